"""Whether every ride that a plan names is in the feed, by a check that shares no code with it."""

import datetime as dt
import json
import os
import random
import subprocess
from collections import Counter

from benchmarks.commands import PLANNER, run
from benchmarks.figure import Figure
from benchmarks.setting import fresh_home, shared_data
from tests.support.ride_audit import RideAudit

CITY = "Las Palmas de Gran Canaria"
PLANS = 20
PARTIES = ("for two", "cheap", "with our kids aged 3 and 9", "wheelchair accessible", "packed")
HOTELS = ("", "staying at Hotel Santa Catalina", "staying at Hotel Parque")
WISHES = ("museums", "a beach", "a garden", "nightlife", "a market")


def measure() -> list[Figure]:
    """Plan seeded trips on dates that the feed covers, and look up each ride in its zip."""
    extract = shared_data() / "osm/las-palmas.osm.pbf"
    feed = shared_data() / "transit/las-palmas/las-palmas-gtfs.zip"
    audit, faults, counts = RideAudit(feed), [], Counter[str]()
    with fresh_home():
        os.environ["PLANNER_NOW"] = "2023-02-25T09:00:00Z"
        for file in (extract, feed):
            run([PLANNER, "places", "import", str(file), "--city", CITY, "--quiet"])
        for seed in range(PLANS):
            plan = json.loads(subprocess.check_output(_command(random.Random(seed))))["plan"]
            faults += audit.faults(plan)
            legs = [stop["travel"] for day in plan["days"] for stop in day["stops"]]
            for leg in filter(None, legs):
                counts.update({"rides": len(leg["rides"]), f"{leg['mode']} legs": 1})
    detail = ", ".join(f"{count} {name}" for name, count in counts.items())
    name = f"Rides of {PLANS} plans that the feed lacks, or that do not fit"
    return [Figure(name, len(faults), "", at_most=0, detail="\n".join((detail, *faults)))]


def _command(chance: random.Random) -> list[str]:
    words = ", ".join(filter(None, map(chance.choice, (PARTIES, WISHES, HOTELS))))
    start = dt.date(2023, 3, 1) + dt.timedelta(chance.randrange(365))
    return [
        PLANNER,
        "travel",
        f"3 days, {words}",
        "--city",
        CITY,
        f"--start={start}",
        "--json",
        "-q",
    ]
