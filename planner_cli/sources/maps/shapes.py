"""Where a line or an outline is, and what ground it covers."""

from collections.abc import Sequence
from math import cos, radians, sqrt
from typing import NamedTuple

import shapely

from planner_cli.domain.geo import Point
from planner_cli.sources.box import KM_PER_DEGREE

OUTLINE_TOLERANCE = 0.03
"""How far a stored outline may stray from the mapped one, as a share of its width."""
OUTLINE_DECIMALS = 5
"""About a metre."""

Line = Sequence[tuple[float, float]]
"""Latitudes and longitudes."""


class Shape(NamedTuple):
    """The point that stands for an object, and its extent if it has one."""

    point: Point
    area_m2: float | None = None
    outline: str | None = None
    """None where the file cuts the outline, so that the area is an estimate."""


def line_shape(lines: Sequence[Line]) -> Shape:
    """Place a street or a trail halfway along its longest part."""
    longest = max(lines, key=len)
    lat, lon = longest[len(longest) // 2]
    return Shape(Point(lat=lat, lon=lon))


def area_shape(lines: Sequence[Line]) -> Shape:
    """Join the lines into an area, and place it at a point that lies within it."""
    paths = [shapely.LineString([(lon, lat) for lat, lon in line]) for line in lines if line[1:]]
    ground = shapely.union_all(shapely.make_valid(shapely.get_parts(shapely.polygonize(paths))))
    is_whole = ground.area > 0
    if not is_whole:
        ground = shapely.MultiLineString(paths).convex_hull
    if not ground.area:
        return line_shape(lines)
    middle = ground.centroid
    if not ground.contains(middle):  # As with a curved beach.
        middle = ground.representative_point()
    point = Point(lat=round(middle.y, 7), lon=round(middle.x, 7))
    area = ground.area * (KM_PER_DEGREE * 1000) ** 2 * cos(radians(point.lat))
    if not is_whole:
        return Shape(point, area)
    simple = ground.simplify(OUTLINE_TOLERANCE * sqrt(ground.area))
    return Shape(point, area, shapely.to_wkt(simple, rounding_precision=OUTLINE_DECIMALS))
