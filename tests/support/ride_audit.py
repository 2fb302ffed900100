"""Whether a plan's rides are in a GTFS zip. It shares no code with the product."""

import csv
import datetime as dt
import io
import zipfile
from collections import defaultdict
from itertools import pairwise
from zoneinfo import ZoneInfo


class RideAudit:
    """For feeds that give every stop its times."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            tables = {
                name.removesuffix(".txt"): list(
                    csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig")))
                )
                for name in archive.namelist()
                if name != "shapes.txt"
            }
        self._zone = ZoneInfo(tables["agency"][0]["agency_timezone"])
        self._weeks = tables.get("calendar", [])
        self._exceptions = {
            (row["service_id"], row["date"]): row["exception_type"] == "1"
            for row in tables.get("calendar_dates", [])
        }
        names = {row["stop_id"]: " ".join(row["stop_name"].split()) for row in tables["stops"]}
        lines = {row["route_id"]: row["route_short_name"] for row in tables["routes"]}
        calls = defaultdict(list)
        for row in sorted(tables["stop_times"], key=lambda row: int(row["stop_sequence"])):
            times = _seconds(row["arrival_time"]), _seconds(row["departure_time"])
            calls[row["trip_id"]].append((names[row["stop_id"]], *times))
        shifts = defaultdict(list)
        for row in tables.get("frequencies", []):
            span = _seconds(row["start_time"]), _seconds(row["end_time"]), int(row["headway_secs"])
            shifts[row["trip_id"]] += [
                start - calls[row["trip_id"]][0][2] for start in range(*span)
            ]
        self._runs = defaultdict(list)
        for row in tables["trips"]:
            for shift in shifts.get(row["trip_id"], [0]):
                run = row["service_id"], shift, calls[row["trip_id"]]
                self._runs[lines[row["route_id"]]].append(run)

    def faults(self, plan):
        """Describe each ride of a plan, as JSON, that the feed lacks or that misses its stops."""
        faults = []
        for day in plan["days"]:
            for before, stop in pairwise(day["stops"]):
                rides = stop["travel"]["rides"] if stop["travel"] else []
                faults += [f"Not in the feed: {ride}" for ride in rides if not self.has(ride)]
                times = [ride[key] for ride in rides for key in ("departs", "arrives")]
                times = [*map(dt.datetime.fromisoformat, (before["end"], *times, stop["start"]))]
                if rides and times != sorted(times):
                    faults.append(f"No time for the rides to {stop['name']}: {rides}")
        return faults

    def has(self, ride):
        departs, arrives = (dt.datetime.fromisoformat(ride[key]) for key in ("departs", "arrives"))
        today = departs.astimezone(self._zone).date()
        for date in (today, today - dt.timedelta(days=1)):
            zero = dt.datetime.combine(date, dt.time(12), self._zone).timestamp() - 12 * 3600
            for service, shift, calls in self._runs[ride["line"]]:
                boarding = ride["from"], departs.timestamp() - zero - shift
                alighting = ride["to"], arrives.timestamp() - zero - shift
                for index, (name, _, leaves) in enumerate(calls):
                    later = (call[:2] for call in calls[index + 1 :])
                    if (
                        (name, leaves) == boarding
                        and alighting in later
                        and self._is_on(service, date)
                    ):
                        return True
        return False

    def _is_on(self, service, date):
        day, weekday = f"{date:%Y%m%d}", f"{date:%A}".lower()
        usually = any(
            row["service_id"] == service
            and row[weekday] == "1"
            and row["start_date"] <= day <= row["end_date"]
            for row in self._weeks
        )
        return self._exceptions.get((service, day), usually)


def _seconds(text):
    hours, minutes, seconds = map(int, text.split(":"))
    return hours * 3600 + minutes * 60 + seconds
