"""Getting from one stop to the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from planner_cli.domain.geo import City, Point
from planner_cli.domain.place import Place
from planner_cli.domain.plan import Leg
from planner_cli.domain.trip_data import RoutedWalk
from planner_cli.planning.trip.clock import HOUR, round_up
from planner_cli.planning.trip.party import Party

DETOUR = 1.3
"""Streets are this much longer than the straight line."""
DOOR_MINUTES, DOOR_KM = 6, 0.25
"""A place's point is its middle, not its door. Walks shorter than DOOR_KM get part of this time."""
TOWN_KM = 15
"""A place further than this from the centre is a day trip."""
ROAD_KM = 25
FLIGHT_KM = 650
TRANSIT_POPULATION = 30_000
TOLERATED_DETOUR = 1.5
"""A routed walk this much over the party's limit becomes a ride."""
UNMAPPED_MINUTES = 15

Mode = Literal["transit", "taxi", "drive", "flight"]
RIDES: dict[Mode, tuple[tuple[int, int], ...]] = {
    "transit": ((9, 20), (22, 45)),
    "taxi": ((7, 27), (18, 55)),
    "drive": ((22, 70),),
}
"""Minutes of waiting and km/h, for a slow way and a fast one that takes longer to reach."""
OVERLAND, BY_AIR = (30, 70), (210, 750)


@dataclass(frozen=True, eq=False)
class Spot:
    """Where a visit is. One that no map confirms is taken to be about the centre of town."""

    point: Point
    place: str | None = None
    drive_minutes: int = 0
    """For an unmapped outing, how far out of town it is assumed to be."""

    @classmethod
    def of(cls, place: Place) -> "Spot":
        return cls(place, place.id)


class Legs:
    """The legs of one party in one city. A missing spot is wherever in town they like."""

    def __init__(self, city: City, party: Party, walks: Iterable[RoutedWalk]) -> None:
        self.centre = Spot(city)
        self._city = city
        self._party = party
        self._walks = {(walk.origin, walk.destination): walk for walk in walks}
        self._known: dict[tuple[Spot | None, Spot | None], tuple[Leg | None, int]] = {}

    def between(self, origin: Spot | None, destination: Spot | None) -> Leg | None:
        return self._look_up(origin, destination)[0]

    def minutes(self, origin: Spot | None, destination: Spot | None) -> int:
        """The time to allow, rounded up."""
        return self._look_up(origin, destination)[1]

    def is_remote(self, spot: Spot) -> bool:
        return bool(spot.drive_minutes) or spot.point.km_to(self._city) > TOWN_KM

    def _look_up(self, origin: Spot | None, destination: Spot | None) -> tuple[Leg | None, int]:
        if (origin, destination) not in self._known:
            leg = self._estimate(origin, destination)
            self._known[origin, destination] = leg, round_up(leg.minutes) if leg else 0
        return self._known[origin, destination]

    def _estimate(self, origin: Spot | None, destination: Spot | None) -> Leg | None:
        if origin is None or destination is None:
            if not any(spot and self.is_remote(spot) for spot in (origin, destination)):
                return None
            origin, destination = origin or self.centre, destination or self.centre
        elif origin is destination and (origin.place or origin.drive_minutes):
            return None
        km = origin.point.km_to(destination.point) * DETOUR
        if origin.place and destination.place:
            return self._mapped(km, self._walks.get((origin.place, destination.place)))
        ride = self._ride(km)
        if drive := origin.drive_minutes + destination.drive_minutes:
            return Leg(mode="drive", minutes=max(drive, ride.minutes))
        if ride.minutes > UNMAPPED_MINUTES:
            return ride.replace(km=None)
        return Leg(mode=ride.mode, minutes=UNMAPPED_MINUTES)

    def _mapped(self, km: float, routed: RoutedWalk | None) -> Leg:
        limit = self._party.longest_walk_km
        if km > limit:
            return self._ride(km)
        if routed is None:
            finding_the_door = min(DOOR_MINUTES, DOOR_MINUTES * sqrt(km / DOOR_KM))
            minutes = round_up(km / self._party.walking_kmh * HOUR + finding_the_door, 1) or 1
            return Leg(mode="walk", minutes=minutes, km=round(km, 1))
        if routed.km > limit * TOLERATED_DETOUR:
            return self._ride(km)
        return Leg(mode="walk", minutes=max(routed.minutes, 1), km=round(routed.km, 1), routed=True)

    def _ride(self, km: float) -> Leg:
        if km > ROAD_KM:
            return _timed("drive", km)
        party = self._party
        has_transit = self._city.population >= TRANSIT_POPULATION
        likes_taxis = party.mobility == "little_walking" or party.spending == "lavish"
        by_transit = party.spending == "thrifty" or (has_transit and not likes_taxis)
        return _timed("transit" if by_transit else "taxi", km)


def intercity_leg(origin: City, destination: City) -> Leg:
    """Door to door, by air or else by train, bus or car."""
    km = origin.km_to(destination)
    mode: Mode = "flight" if km > FLIGHT_KM else "transit"
    wait, speed = BY_AIR if km > FLIGHT_KM else OVERLAND
    return Leg(mode=mode, minutes=round_up(wait + km / speed * HOUR, 15), km=round(km))


def _timed(mode: Mode, km: float) -> Leg:
    minutes = min(wait + km / speed * HOUR for wait, speed in RIDES[mode])
    return Leg(mode=mode, minutes=round_up(minutes, 1), km=round(km, 1))
