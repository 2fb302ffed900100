"""What an exported page may ask of a stored map, in order to draw it."""

from typing import TYPE_CHECKING, Literal, Protocol

from planner_cli.domain.geo import Point
from planner_cli.domain.routing import StreetMode

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Layer = Literal["green", "water", "river", "path", "street", "road"]
"""From the bottom up. The first two are areas, and the rest lines."""


class StreetMap(Protocol):
    """The streets, water and parks round one town."""

    def layers(self, south_west: Point, north_east: Point) -> dict[Layer, list["BaseGeometry"]]:
        """Give the shapes in a box, in longitude and latitude. Some may reach beyond it."""

    def path(self, origin: Point, destination: Point, mode: StreetMode) -> tuple[Point, ...]:
        """Trace the quickest way along the streets. It is empty when there is none."""
