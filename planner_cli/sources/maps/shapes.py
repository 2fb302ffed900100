"""Where a line or an outline is, and how much ground it covers."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, radians

from planner_cli.domain.geo import Point

KM_PER_DEGREE = 111.195

Line = Sequence[tuple[float, float]]
"""Latitudes and longitudes."""


def locate(lines: Sequence[Line], *, encloses: bool) -> tuple[Point, float | None]:
    """A point that stands for the lines, and their area in square metres if they enclose one."""
    if not encloses:
        longest = max(lines, key=len)
        lat, lon = longest[len(longest) // 2]
        return Point(lat=lat, lon=lon), None
    lats, lons = zip(*(corner for line in lines for corner in line), strict=True)
    lat, lon = (min(lats) + max(lats)) / 2, (min(lons) + max(lons)) / 2
    rings = [line for line in lines if line[0] == line[-1]]
    # An outline drawn in pieces is estimated by taking its corners in turn round the middle.
    loose = [corner for line in lines if line[0] != line[-1] for corner in line]
    loose.sort(key=lambda corner: atan2(corner[0] - lat, corner[1] - lon))
    square_degrees = sum(_area(ring, lat, lon) for ring in (*rings, loose + loose[:1]))
    area = square_degrees * (KM_PER_DEGREE * 1000) ** 2 * cos(radians(lat))
    return Point(lat=round(lat, 7), lon=round(lon, 7)), area


def _area(ring: Line, lat: float, lon: float) -> float:
    corners = [(north - lat, east - lon) for north, east in ring]
    return abs(sum(x1 * y2 - x2 * y1 for (y1, x1), (y2, x2) in pairwise(corners))) / 2
