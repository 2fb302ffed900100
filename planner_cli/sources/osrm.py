"""Walking times along real streets, from an OSRM server with a foot profile."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from planner_cli.domain.geo import Point
from planner_cli.domain.notes import Source, Sourced
from planner_cli.domain.record import Json, Record
from planner_cli.errors import SourceError
from planner_cli.sources.net.fetcher import Fetcher, empty_reply
from planner_cli.sources.net.service import RateLimit, Service

OSRM = Service(
    key="OSRM",
    name="OSRM",
    public_url="https://routing.openstreetmap.de/routed-foot",
    path="/route/v1/foot",
    source=Source(
        name="OSRM",
        url="https://routing.openstreetmap.de/about.html",
        credit="Walking routes by OSRM, from data © OpenStreetMap contributors; "
        "fix the map at https://www.openstreetmap.org/fixthemap",
    ),
    lifetime=timedelta(days=90),
    allowance=RateLimit("openstreetmap.de", per_seconds=1),
)

MAX_SNAP_METRES = 300
"""OSRM starts from the nearest path however far it is, even in another country."""
FASTEST_WALK_KMH = 8
"""OSRM ignores the profile in the address, so a server built for cars answers too."""
ESTIMATED = "Some walking times are estimates."


class Walk(Record):
    """One leg of a route."""

    seconds: float
    metres: float


def walks(fetcher: Fetcher, points: Sequence[Point]) -> Sourced[tuple[Walk | None, ...]]:
    """Time the walk between each point and the next, or None where there is no usable one.

    It takes one request. Legs are cached one by one, so a shorter or equal day takes none.
    """
    positions = [f"{point.lon:.6f},{point.lat:.6f}" for point in points]
    legs = [";".join(pair) for pair in pairwise(positions)]

    def load(_missing: list[str]) -> dict[str, tuple[Walk, ...]]:
        path = "/" + ";".join(positions)
        reply = fetcher.http.json(OSRM, {"overview": "false"}, path=path, explained=(400,))
        return dict(zip(legs, read_walks(reply, len(legs)), strict=True))

    known = fetcher.get_many(OSRM, legs, tuple[Walk, ...], load, ESTIMATED)
    found = tuple(next(iter(known.value.get(leg, ())), None) for leg in legs)
    return Sourced(found, known.sources, known.warnings, known.stale)


def read_walks(reply: Json, count: int) -> list[tuple[Walk, ...]]:
    """Read a reply into one walk, or none, for each leg."""
    if reply["code"] in ("NoRoute", "NoSegment"):
        return [()] * count
    if reply["code"] != "Ok":
        raise SourceError(OSRM.name, f"{OSRM.name} refused the route.", f"Check {OSRM.variable}.")
    if not reply["routes"]:
        raise empty_reply(OSRM)
    gaps = [point.get("distance", 0) for point in reply.get("waypoints", [{}] * (count + 1))]
    legs = zip(reply["routes"][0]["legs"], pairwise(gaps), strict=True)
    return [_walk(leg, ends) for leg, ends in legs]


def _walk(leg: Json, gaps: tuple[float, float]) -> tuple[Walk, ...]:
    walk = Walk(seconds=leg["duration"], metres=leg["distance"])
    too_fast = walk.metres * 3.6 > FASTEST_WALK_KMH * walk.seconds
    return () if too_fast or max(gaps) > MAX_SNAP_METRES else (walk,)
