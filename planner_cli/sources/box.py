"""A rectangle of the map, as services are asked for one."""

from math import cos, radians
from typing import Any, NamedTuple

from planner_cli.domain.geo import Point

KM_PER_DEGREE = 111.2
DAY_TRIP_KM = 100


class Box(NamedTuple):
    """An area between two latitudes and two longitudes."""

    south: float
    west: float
    north: float
    east: float

    @classmethod
    def around(cls, centre: Point, km: float) -> "Box":
        """The box that reaches so far from a point."""
        up = km / KM_PER_DEGREE
        across = up / cos(radians(centre.lat))
        edges = (
            max(centre.lat - up, -90),
            max(centre.lon - across, -180),
            min(centre.lat + up, 90),
            min(centre.lon + across, 180),
        )
        return cls(*(round(edge, 4) for edge in edges))

    @property
    def centre(self) -> Point:
        """Its middle."""
        lat, lon = (self.south + self.north) / 2, (self.west + self.east) / 2
        return Point(lat=round(lat, 7), lon=round(lon, 7))

    @property
    def square_degrees(self) -> float:
        """Its size in degrees of latitude times longitude."""
        return (self.north - self.south) * (self.east - self.west)

    @property
    def square_metres(self) -> float:
        """Its size on the ground, roughly."""
        return self.square_degrees * (KM_PER_DEGREE * 1000) ** 2 * cos(radians(self.south))

    def holds(self, lat: Any, lon: Any) -> Any:
        """Whether a point is inside or, given arrays, which points are."""
        return (lat >= self.south) & (lat <= self.north) & (lon >= self.west) & (lon <= self.east)

    def touches(self, other: "Box") -> bool:
        """Whether the two share any ground."""
        return (
            self.south <= other.north
            and self.north >= other.south
            and self.west <= other.east
            and self.east >= other.west
        )
