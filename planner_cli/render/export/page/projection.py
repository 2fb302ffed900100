"""Fitting points into a frame in Web Mercator, the projection that map tiles use."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from planner_cli.domain.geo import EARTH_RADIUS_KM, Point

WIDTH, HEIGHT = 420, 380
MARGIN = 52
TILE_SIZE = 256
MAX_ZOOM = 16.5
MAX_LATITUDE = 85.05
MAX_SCALE_BAR = 90

Position = complex
"""Right and down from the frame's top left. Complex numbers give the geometry for free."""

CENTRE = Position(WIDTH / 2, HEIGHT / 2)


@dataclass(frozen=True)
class Tile:
    """A map tile's address, and where it lies in the frame."""

    zoom: int
    column: int
    row: int
    corner: Position
    size: float


@dataclass(frozen=True)
class Viewport:
    """The part of the world that a map's frame shows."""

    anchor: Point
    """A point in view. Longitudes are counted from it, so the date line splits no map."""
    middle: Position
    """The frame's centre, on a world one unit wide."""
    zoom: float

    @classmethod
    def fitting(cls, points: Sequence[Point]) -> "Viewport":
        """Choose the closest view that holds all the points."""
        spots = [_on_world(point, points[0]) for point in points]
        xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
        low, high = Position(min(xs), min(ys)), Position(max(xs), max(ys))
        span = high - low
        per_pixel = max(span.real / (WIDTH - 2 * MARGIN), span.imag / (HEIGHT - 2 * MARGIN))
        zoom = -math.log2(per_pixel * TILE_SIZE) if per_pixel else MAX_ZOOM
        return cls(points[0], (low + high) / 2, min(zoom, MAX_ZOOM))

    @property
    def world_size(self) -> float:
        """The equator's length at this zoom, in the frame's units."""
        return TILE_SIZE * math.pow(2, self.zoom)

    def position(self, point: Point) -> Position:
        """Project a point into the frame."""
        return CENTRE + (_on_world(point, self.anchor) - self.middle) * self.world_size

    def point(self, position: Position) -> Point:
        """Find the point that a position in the frame shows."""
        world = self.middle + (position - CENTRE) / self.world_size
        latitude = math.atan(math.sinh((0.5 - world.imag) * math.tau))
        return Point(lat=math.degrees(latitude), lon=(world.real - 0.5) * 360)

    def tiles(self) -> tuple[Tile, ...]:
        """List the tiles that the frame shows."""
        zoom = max(round(self.zoom), 0)
        count = 2**zoom
        size = self.world_size / count
        origin = self.middle * self.world_size - CENTRE
        columns = range(math.floor(origin.real / size), math.ceil((origin.real + WIDTH) / size))
        rows = range(math.floor(origin.imag / size), math.ceil((origin.imag + HEIGHT) / size))
        return tuple(
            Tile(zoom, column % count, row, Position(column, row) * size - origin, size)
            for row in rows
            if 0 <= row < count
            for column in columns
        )

    def scale_bar(self) -> tuple[float, float]:
        """Choose a round number of kilometres, and give its length in the frame."""
        parallel_km = 2 * math.pi * EARTH_RADIUS_KM * math.cos(_latitude(self.anchor))
        km_per_pixel = parallel_km / self.world_size
        longest = km_per_pixel * MAX_SCALE_BAR
        unit = math.pow(10, math.floor(math.log10(longest)))
        km = max(step * unit for step in (1, 2, 5) if step * unit <= longest)
        return km, km / km_per_pixel


def _latitude(point: Point) -> float:
    return math.radians(max(-MAX_LATITUDE, min(point.lat, MAX_LATITUDE)))


def _on_world(point: Point, anchor: Point) -> Position:
    longitude = anchor.lon + math.remainder(point.lon - anchor.lon, 360)
    northing = math.asinh(math.tan(_latitude(point)))
    return Position(0.5 + longitude / 360, 0.5 - northing / math.tau)
