"""The streets, water and parks beneath a map's markers, as SVG paths."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from planner_cli.domain.street_map import Layer, StreetMap
from planner_cli.render.export.page.projection import HEIGHT, WIDTH, Position, Viewport

STEPS_PER_PIXEL = 2
"""Paths are written in whole steps, which keeps them short."""
BLEED = 12
"""Shapes are cut this far outside the frame, so that no cut shows."""
MAX_CHARACTERS = 200_000
"""For one map, which keeps a page of three under 1 MB."""
LEAST_ZOOM: dict[Layer, float] = {"path": 13, "street": 11.5}
"""Further out, these only make the map grey."""

_BY_IMPORTANCE: tuple[Layer, ...] = ("road", "water", "street", "green", "river", "path")
_AREAS = ("green", "water")
_STREETS = {"road", "street", "path"}


def backdrop_of(street_map: StreetMap, viewport: Viewport) -> dict[Layer, str]:
    """Draw each layer from the bottom up, or nothing if no stored street is in view."""
    south_west = viewport.point(Position(-BLEED, HEIGHT + BLEED))
    north_east = viewport.point(Position(WIDTH + BLEED, -BLEED))
    shapes = street_map.layers(south_west, north_east)
    drawn: dict[Layer, str] = {}
    room = MAX_CHARACTERS
    for layer in _BY_IMPORTANCE:
        if shapes.get(layer) and viewport.zoom >= LEAST_ZOOM.get(layer, 0):
            data = _path_data(shapes[layer], viewport, is_area=layer in _AREAS)
            if 0 < len(data) <= room:
                drawn[layer] = data
                room -= len(data)
    if not drawn.keys() & _STREETS:
        return {}
    return {layer: drawn[layer] for layer in get_args(Layer) if layer in drawn}


def _path_data(shapes: Sequence[BaseGeometry], viewport: Viewport, *, is_area: bool) -> str:
    def project(corners: NDArray[Any]) -> NDArray[Any]:
        lons, lats = np.radians(corners).T
        world = 0.5 + 0.5j + (lons - 1j * np.arcsinh(np.tan(lats))) / (2 * np.pi)
        spots = (world - viewport.middle) * viewport.world_size + Position(WIDTH, HEIGHT) / 2
        return np.column_stack([spots.real, spots.imag])

    frame = shapely.box(-BLEED, -BLEED, WIDTH + BLEED, HEIGHT + BLEED)
    projected = shapely.make_valid(shapely.transform(np.array(shapes), project))
    parts = shapely.get_parts(shapely.intersection(projected, frame))
    parts = shapely.simplify(parts, 1 / STEPS_PER_PIXEL)
    if is_area:
        # Holes wind the other way, so that they stay empty while overlaps stay filled.
        parts = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(parts)))
    return "".join(_line(shapely.get_coordinates(part)) for part in parts)


def _line(corners: NDArray[Any]) -> str:
    whole = np.rint(corners * STEPS_PER_PIXEL).astype(int)
    steps = [f"{x} {y}" for x, y in np.diff(whole, axis=0).tolist() if x or y]
    if not steps:
        return ""
    return f"M{whole[0, 0]} {whole[0, 1]}l{' '.join(steps)}".replace(" -", "-")
