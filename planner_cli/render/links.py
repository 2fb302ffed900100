"""Links that open a maps app, and the rule for links that come from outside."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urlencode

from planner_cli.domain.geo import Point
from planner_cli.domain.plan import Leg

MAPS = "https://www.google.com/maps"
MAX_ROUTE_POINTS = 11
"""Both ends and the nine waypoints that one link can carry."""

_TRAVEL_MODES = {"walk": "walking", "transit": "transit", "taxi": "driving", "drive": "driving"}
_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(/|$)")
_NEXT_ADDRESS = re.compile(r";\s*(?=https?://|www\.)")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)


def web_link(address: str | None) -> str | None:
    """An http(s) address with nothing that could end a link early. Any other is dropped."""
    address = _NEXT_ADDRESS.split(address or "")[0]
    if _BARE_HOST.match(address):
        address = f"https://{address}"
    if not _WEB_ADDRESS.match(address):
        return None
    return quote(address, safe="%/:?#@!$&+,;=")


def directions_to(point: Point, leg: Leg | None = None) -> str:
    """With no origin, the app starts from wherever the reader is standing."""
    mode = _TRAVEL_MODES.get(leg.mode) if leg else None
    return _maps_link("dir", destination=_coordinates(point), travelmode=mode)


def directions_through(points: Sequence[Point], *, on_foot: bool) -> tuple[str, ...]:
    """One link, or several that follow on from each other when the route is long."""
    links = []
    for first in range(0, len(points) - 1, MAX_ROUTE_POINTS - 1):
        origin, *between, destination = map(_coordinates, points[first : first + MAX_ROUTE_POINTS])
        links.append(
            _maps_link(
                "dir",
                origin=origin,
                destination=destination,
                waypoints="|".join(between),
                travelmode="walking" if on_foot else None,
            )
        )
    return tuple(links)


def map_search(name: str, city: str) -> str:
    return _maps_link("search", query=f"{name}, {city}")


def _maps_link(action: str, **parameters: str | None) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"{MAPS}/{action}/?{urlencode({'api': 1, **given})}"


def _coordinates(point: Point) -> str:
    return f"{point.lat:.6f},{point.lon:.6f}"
