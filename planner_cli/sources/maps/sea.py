"""Finding the sea in a box. OpenStreetMap has only coastlines, with the water on their right."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from planner_cli.sources.box import Box

PROBE_DEGREES = 1e-6
SURE_SHARE = 0.9
SHORE_DEGREES = 4e-4
"""About 40 metres."""


def sea_in(box: Box, coast: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Give the areas of sea. Where an extract cuts the coast short, only a strip along it."""
    frame = shapely.box(box.west, box.south, box.east, box.north)
    lines = shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(coast), directed=True))
    corners, owners = shapely.get_coordinates(lines, return_index=True)
    if not len(corners):
        return []
    points = corners[:, 0] + 1j * corners[:, 1]
    steps = np.diff(points)
    is_step = (owners[:-1] == owners[1:]) & (steps != 0)
    starts, steps = points[:-1][is_step], steps[is_step]
    # Several to a step, since a long one may have its middle outside the box.
    along = starts[:, None] + steps[:, None] * np.linspace(0.1, 0.9, 5)
    to_right = (steps / abs(steps) * -1j * PROBE_DEGREES)[:, None]
    wet, dry = along + to_right, along - to_right

    sea: list[BaseGeometry] = []
    faces = shapely.polygonize([shapely.union_all([frame.exterior, *lines])])
    for face in shapely.get_parts(faces):
        wets, drys = (shapely.contains_xy(face, side.real, side.imag).sum() for side in (wet, dry))
        if wets > SURE_SHARE * (wets + drys):
            sea.append(face)
        elif drys < SURE_SHARE * (wets + drys):
            strips = shapely.buffer(lines, -SHORE_DEGREES, single_sided=True)
            sea.append(shapely.union_all(shapely.make_valid(strips)).intersection(face))
    return sea
