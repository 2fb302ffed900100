"""Getting from one stop to the next: by which mode, and how long to allow for it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, inf
from typing import Literal

from planner_cli.domain.geo import Point
from planner_cli.domain.place import Place
from planner_cli.domain.plan import Leg
from planner_cli.domain.routing import DETOUR, Connection, Walker
from planner_cli.domain.trip_data import CityData, RoutedWalk
from planner_cli.planning.trip.clock import round_up
from planner_cli.planning.trip.leg_times import LegTimes, Vehicle
from planner_cli.planning.trip.party import Party

Mode = Literal["walk"] | Vehicle

TOWN_KM = 15
"""A place further than this from the centre is a day trip."""
ROAD_KM = 25
TRANSIT_POPULATION = 30_000
TOLERATED_DETOUR = 1.5
"""A walk may be this much over the party's limit, when a ride would be no quicker."""
FURTHEST_STOP_KM = 1.0
UNMAPPED_MINUTES = 15
CAR_MARGINS = {"taxi": 7, "drive": 15}
"""Minutes allowed beyond a car's time on empty roads: for traffic, and to hail it or park it."""
PATIENCE_MINUTES, PATIENCE_TAXIS = 30, 2
"""Public transport is worth it up to these minutes plus this many times a taxi's."""
THRIFTY_PATIENCE = 1.5
NO_CONNECTION = "The stored timetable has no good connection then; other operators may."


@dataclass(frozen=True, eq=False)
class Spot:
    """Where a visit is. One that no map confirms is taken to be about the centre of town."""

    point: Point
    place: str | None = None
    drive_minutes: int = 0
    """For an unmapped outing, how far out of town it is assumed to be."""

    @classmethod
    def of(cls, place: Place) -> "Spot":
        """Make the spot of a mapped place."""
        return cls(place, place.id)


Hop = tuple[Spot | None, Spot | None]
"""Where a leg starts and ends. None is wherever in town the party likes."""


class Legs:
    """The legs of one party in one city."""

    def __init__(self, known: CityData, party: Party, walks: Iterable[RoutedWalk]) -> None:
        self.centre = Spot(known.city)
        self._city, self._streets, self._party = known.city, known.streets, party
        likes_taxis = party.mobility == "little_walking" or party.spending == "lavish"
        has_transit = known.transit is not None or known.city.population >= TRANSIT_POPULATION
        self._takes_transit = party.spending == "thrifty" or (has_transit and not likes_taxis)
        self._transit = known.transit
        furthest_stop_km = min(party.longest_walk_km, FURTHEST_STOP_KM)
        self._walker = Walker(party.walking_kmh, furthest_stop_km, party.needs_step_free)
        self._times = LegTimes(self._walker, known.streets)
        self._walks = {(walk.origin, walk.destination): walk for walk in walks}
        self._known: dict[Hop, tuple[Leg | None, int]] = {}
        self._between_places: dict[tuple[str, str], Leg] = {}

    def between(
        self, origin: Spot | None, destination: Spot | None, mode: Mode | None = None
    ) -> Leg | None:
        """Give the typical leg, by the mode that suits the party unless one is asked for."""
        if mode is None:
            return self._look_up(origin, destination)[0]
        origin, destination = origin or self.centre, destination or self.centre
        if mode == "walk":
            return self._walk(origin, destination, inf)
        return self._by_vehicle(origin, destination, mode)

    def minutes(self, origin: Spot | None, destination: Spot | None) -> int:
        """Give the time to allow for the typical leg."""
        return self._look_up(origin, destination)[1]

    def is_remote(self, spot: Spot) -> bool:
        """Say whether a visit there is a day trip."""
        return bool(spot.drive_minutes) or spot.point.km_to(self._city) > TOWN_KM

    def door(self, spot: Spot) -> Point:
        """Give the point that a spot's legs are routed to."""
        if self._streets and spot.place:
            return self._streets.door(spot.place, spot.point)
        return spot.point

    def follows_timetable(self, origin: Spot | None, destination: Spot | None) -> bool:
        """Say whether this leg depends on when it is made."""
        leg = self.between(origin, destination)
        if leg is None or leg.mode == "walk" or not (self._transit and self._takes_transit):
            return False
        return self._is_located(origin or self.centre, destination or self.centre)

    def connections(self, hop: Hop, earliest: dt.datetime, due: dt.datetime) -> list[Connection]:
        """List the rides worth taking that arrive when due, and the first that is later."""
        origin, destination = (self.door(spot or self.centre) for spot in hop)
        patience = dt.timedelta(minutes=self._patience(origin, destination))
        earliest = max(earliest, due - 1.5 * patience)
        if self._transit is None:
            return []
        found = self._transit.connections(origin, destination, earliest, due, self._walker)
        return [each for each in found if each.arrives - each.leaves <= patience]

    def without_timetable(self, hop: Hop) -> list[Leg]:
        """List what is left when no ride will do, the cheapest first."""
        origin, destination = (spot or self.centre for spot in hop)
        walk = self._walk(origin, destination, self._party.longest_walk_km * TOLERATED_DETOUR)
        legs = filter(None, (walk, self._by_vehicle(origin, destination)))
        return [self._explained(leg, origin, destination, NO_CONNECTION) for leg in legs]

    def _look_up(self, origin: Spot | None, destination: Spot | None) -> tuple[Leg | None, int]:
        if (origin, destination) not in self._known:
            leg = self._choose(origin, destination)
            self._known[origin, destination] = leg, time_to_allow(leg) if leg else 0
        return self._known[origin, destination]

    def _choose(self, origin: Spot | None, destination: Spot | None) -> Leg | None:
        if origin is None or destination is None:
            if not any(spot and self.is_remote(spot) for spot in (origin, destination)):
                return None
            origin, destination = origin or self.centre, destination or self.centre
        elif origin is destination and (origin.place or origin.drive_minutes):
            return None
        if origin.place and destination.place:
            places = origin.place, destination.place
            if places not in self._between_places:
                self._between_places[places] = self._walk_or_ride(origin, destination)
            return self._between_places[places]
        ride = self._ride(origin, destination)
        if self._is_located(origin, destination):
            return ride
        if drive := origin.drive_minutes + destination.drive_minutes:
            return Leg(mode="drive", minutes=max(drive, ride.minutes))
        return Leg(mode=ride.mode, minutes=max(ride.minutes, UNMAPPED_MINUTES))

    def _is_located(self, origin: Spot, destination: Spot) -> bool:
        """On a day trip, the centre stands for the town well enough."""
        ends = origin, destination
        if any(spot.drive_minutes for spot in ends):
            return False
        return all(spot.place for spot in ends) or any(map(self.is_remote, ends))

    def _walk_or_ride(self, origin: Spot, destination: Spot) -> Leg:
        limit = self._party.longest_walk_km
        walk = self._walk(origin, destination, limit * TOLERATED_DETOUR)
        if walk and (walk.km or 0) <= limit:
            return walk
        # The online router is asked only about a walk that is already in the plan.
        if walk and walk.basis == "router":
            return walk
        ride = self._ride(origin, destination)
        if walk and walk.minutes <= ride.minutes + _margin(ride):
            return walk
        return self._explained(ride, origin, destination)

    def _walk(self, origin: Spot, destination: Spot, furthest_km: float) -> Leg | None:
        routed = self._routed_walk(origin, destination)
        return self._times.on_foot(self.door(origin), self.door(destination), furthest_km, routed)

    def _ride(self, origin: Spot, destination: Spot) -> Leg:
        if not self._takes_transit:
            return self._by_vehicle(origin, destination)
        if self._transit is None or not self._is_located(origin, destination):
            ride = self._by_vehicle(origin, destination, "transit")
            return ride if (ride.km or 0) <= ROAD_KM else self._by_vehicle(origin, destination)
        start, end = self.door(origin), self.door(destination)
        # Many restaurants are weighed for each meal, and one search from the sight times them all.
        if _is_for_a_meal(origin) and not _is_for_a_meal(destination):
            start, end = end, start
        minutes = self._transit.typical_minutes(start, end, self._walker)
        if minutes is None or minutes > self._patience(start, end):
            return self._by_vehicle(origin, destination)
        km = round(start.km_to(end) * DETOUR, 1)
        return Leg(mode="transit", minutes=ceil(minutes), km=km, routed=True, basis="typical")

    def _by_vehicle(self, origin: Spot, destination: Spot, mode: Vehicle | None = None) -> Leg:
        """Water may lie between, so a routed distance outweighs the straight line."""
        start, end = self.door(origin), self.door(destination)
        road = self._times.road(start, end)
        km = start.km_to(end) * DETOUR
        if road:
            km = road.km + road.off_street_km
        elif routed := self._routed_walk(origin, destination):
            km = max(km, routed.km)
        return self._times.by_vehicle(mode or ("drive" if km > ROAD_KM else "taxi"), km, road)

    def _explained(self, leg: Leg, origin: Spot, destination: Spot, *reasons: str) -> Leg:
        start, end = self.door(origin), self.door(destination)
        obstacle = self._times.obstacle(start, end, self._party.longest_walk_km)
        note = " ".join(filter(None, (*reasons, obstacle)))
        return leg.replace(note=note) if note else leg

    def _routed_walk(self, origin: Spot, destination: Spot) -> RoutedWalk | None:
        return self._walks.get((origin.place or "", destination.place or ""))

    def _patience(self, origin: Point, destination: Point) -> float:
        taxi = self._times.by_vehicle("taxi", origin.km_to(destination) * DETOUR, None)
        minutes = PATIENCE_MINUTES + PATIENCE_TAXIS * taxi.minutes
        return minutes * THRIFTY_PATIENCE if self._party.spending == "thrifty" else minutes


def time_to_allow(leg: Leg) -> int:
    """Give the minutes that a plan keeps free for a leg."""
    return round_up(leg.minutes + _margin(leg))


def _margin(leg: Leg) -> int:
    """An estimate includes it already."""
    return CAR_MARGINS.get(leg.mode, 0) if leg.routed else 0


def _is_for_a_meal(spot: Spot) -> bool:
    return isinstance(spot.point, Place) and spot.point.category in ("restaurant", "cafe")
