"""The walks of real plans, against a real OSRM server built from the same extracts."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import chain, pairwise
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from benchmarks.commands import PLANNER, run
from benchmarks.figure import Figure, SkippedError
from benchmarks.setting import fresh_home, shared_data

CITIES = {
    "helsinki": "Helsinki",
    "monaco": "Monaco",
    "las-palmas": "Las Palmas de Gran Canaria",
    "rome-esquilino": "Rome",
    "singapore-bayfront": "Singapore",
}
REQUESTS = ("5 days", "3 days, packed, parks and churches", "2 days, museums, vegetarian")
TOLERANCE_MINUTES = 2
SECONDS_TO_START = 30


def measure() -> list[Figure]:
    """Plan each extract with its streets and without, and time the same walks with OSRM."""
    routed, estimated = {}, {}
    for extract, city in CITIES.items():
        file = shared_data() / "osm" / f"{extract}.osm.pbf"
        with fresh_home() as home, _osrm(file, home) as url:
            run([PLANNER, "places", "import", str(file), "--city", city, "--quiet"])
            routed[extract] = _errors(url, city)
            for streets in home.glob("maps/*.streets"):
                streets.unlink()
            estimated[extract] = _errors(url, city)
    return [
        _figure("Walks on the stored streets", routed, at_least=90),
        _figure("Estimated walks", estimated, at_least=None),
    ]


def _errors(url: str, city: str) -> list[float]:
    """By how many minutes each walk is too long. Those that OSRM cannot route are left out."""
    walks = {walk for request in REQUESTS for walk in _walks(request, city)}
    times = [(_routed(url, ends), minutes) for ends, minutes in walks]
    return [shown - real for real, shown in times if real is not None]


def _figure(name: str, errors: dict[str, list[float]], at_least: int | None) -> Figure:
    good = {key: sum(abs(gap) <= TOLERANCE_MINUTES for gap in gaps) for key, gaps in errors.items()}
    every = list(chain(*errors.values()))
    too_short = sum(gap < -TOLERANCE_MINUTES for gap in every)
    return Figure(
        f"{name} within 2 minutes of OSRM",
        100 * sum(good.values()) / len(every),
        "%",
        at_least=at_least,
        detail=", ".join(f"{key} {good[key]} of {len(errors[key])}" for key in good)
        + f"\nmedian {median(every):.1f} minutes too long; {too_short} too short",
    )


def _walks(request: str, city: str) -> Iterator[tuple[str, int]]:
    """Each walk's two ends as OSRM takes them, with the minutes that the plan shows."""
    command = [PLANNER, "travel", request, "--city", city, "--json", "--quiet"]
    plan = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["plan"]
    for day in plan["days"]:
        located: list[dict[str, Any]] = [stop for stop in day["stops"] if stop["place"]]
        for origin, stop in pairwise(located):
            if stop["travel"] and stop["travel"]["mode"] == "walk":
                ends = ";".join(f"{end['lon']},{end['lat']}" for end in (origin, stop))
                yield ends, stop["travel"]["minutes"]


def _routed(url: str, ends: str) -> float | None:
    reply = httpx.get(f"{url}/route/v1/foot/{ends}", trust_env=False).json()
    return reply["routes"][0]["duration"] / 60 if reply["code"] == "Ok" else None


@contextmanager
def _osrm(extract: Path, folder: Path) -> Iterator[str]:
    package = _osrm_package()
    programs, data = package / "bin", folder / "map.osrm"
    (folder / "map.osm.pbf").symlink_to(extract)
    profile = package / "share" / "profiles" / "foot.lua"
    run([str(programs / "osrm-extract"), "-p", str(profile), str(folder / "map.osm.pbf")])
    for step in ("osrm-partition", "osrm-customize"):
        run([str(programs / step), str(data)])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [programs / "osrm-routed", "-a", "MLD", "-i", "127.0.0.1", "-p", str(port), data]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _osrm_package() -> Path:
    if folder := os.environ.get("OSRM_PACKAGE"):
        return Path(folder)
    if (spec := find_spec("osrm")) and spec.origin:
        return Path(spec.origin).parent
    raise SkippedError("osrm-bindings needs Python 3.12; or set OSRM_PACKAGE to its `osrm` folder")


def _wait_for(port: int) -> None:
    for _ in range(SECONDS_TO_START * 10):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("osrm-routed did not start")
