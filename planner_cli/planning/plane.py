"""A town's coordinates as kilometres on a flat plane, for many points at once."""

from collections.abc import Sequence
from math import cos, radians

import numpy as np
from numpy.typing import NDArray

from planner_cli.domain.geo import EARTH_RADIUS_KM, Point

KM_PER_DEGREE = radians(EARTH_RADIUS_KM)

Array = NDArray[np.float64]


def km_per_degree(origin: Point) -> Array:
    """What a degree of longitude and one of latitude measure near a point."""
    return np.array([KM_PER_DEGREE * cos(radians(origin.lat)), KM_PER_DEGREE])


def positions(points: Sequence[Point], origin: Point) -> Array:
    """A row for each point, of kilometres east and north at the scale of `origin`."""
    degrees = np.array([(point.lon, point.lat) for point in points]).reshape(-1, 2)
    return np.asarray(degrees * km_per_degree(origin))


def km_matrix(points: Sequence[Point]) -> Array:
    """The straight-line distance between every two points."""
    xy = positions(points, points[0])
    return np.asarray(np.linalg.norm(xy[:, None] - xy[None], axis=2))
