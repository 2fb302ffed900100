"""A stored map as shapes and routes to draw."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from planner_cli.domain.geo import Point
from planner_cli.domain.notes import Notice
from planner_cli.domain.routing import StreetMode
from planner_cli.domain.street_map import Layer
from planner_cli.errors import StorageError
from planner_cli.sources.box import Box
from planner_cli.sources.maps.ground import read_ground
from planner_cli.sources.maps.sea import sea_in
from planner_cli.sources.maps.side_file import damage_notice
from planner_cli.sources.streets import access
from planner_cli.sources.streets.edges import Edges, unpack
from planner_cli.sources.streets.router import StreetRouter
from planner_cli.sources.streets.street_file import TILES_PER_DEGREE, read_edges

WIDEST_DETAILED_DEGREES = 0.2
"""In a wider box, only the main roads can be told apart."""


class StoredStreetMap:
    """The streets and ground round a plan's points. Unreadable streets raise StorageError."""

    def __init__(self, streets: Path, ground: Path, points: Sequence[Point]) -> None:
        self._streets, self._ground = streets, ground
        self._router = StreetRouter(read_edges(streets, points), {}, points[0])
        self.warnings: list[Notice] = []
        """The files that turned out to be damaged while the map was drawn."""

    def layers(self, south_west: Point, north_east: Point) -> dict[Layer, list[BaseGeometry]]:
        """Give the shapes in a box, in longitude and latitude. Some may reach beyond it."""
        box = Box(south_west.lat, south_west.lon, north_east.lat, north_east.lon)
        layers: dict[Layer, list[BaseGeometry]] = {}
        try:
            layers |= _street_layers(self._streets, box)
            if self._ground.exists():  # Older imports have none.
                ground = read_ground(self._ground, box)
                water = [*ground["water"], *sea_in(box, ground["coast"])]
                layers |= {"green": ground["green"], "water": water, "river": ground["river"]}
        except StorageError as error:
            self.warnings.append(damage_notice(error))
        return layers

    def path(self, origin: Point, destination: Point, mode: StreetMode) -> tuple[Point, ...]:
        """Trace the quickest way along the streets. It is empty when there is none."""
        return self._router.path(origin, destination, mode)


def _street_layers(path: Path, box: Box) -> dict[Layer, list[BaseGeometry]]:
    is_detailed = box.north - box.south <= WIDEST_DETAILED_DEGREES
    # Each point brings the tiles round it.
    count = int((box.east - box.west) * TILES_PER_DEGREE / 2) + 3 if is_detailed else 2
    lats, lons = np.linspace(box.south, box.north, count), np.linspace(box.west, box.east, count)
    edges = read_edges(path, [Point(lat=lat, lon=lon) for lat in lats for lon in lons])
    edges = edges[box.holds(*unpack(edges["tail"])) | box.holds(*unpack(edges["head"]))]
    is_road = edges["uses"] & access.MAIN_ROAD > 0
    if not is_detailed:
        return {"road": _lines(edges[is_road])}
    is_driven = edges["uses"] & (access.CAR_ALONG | access.CAR_AGAINST) > 0
    return {
        "path": _lines(edges[~is_road & ~is_driven]),
        "street": _lines(edges[~is_road & is_driven]),
        "road": _lines(edges[is_road]),
    }


def _lines(edges: Edges) -> list[BaseGeometry]:
    if not len(edges):
        return []
    lats, lons = unpack(np.stack([edges["tail"], edges["head"]], axis=1))
    pieces = shapely.multilinestrings(np.stack([lons, lats], axis=2))
    return list(shapely.get_parts(shapely.line_merge(pieces)))
