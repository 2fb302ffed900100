"""What the sources know about a trip: all that the planner may rely on."""

from dataclasses import dataclass

from planner_cli.domain.forecast import DayWeather
from planner_cli.domain.geo import City
from planner_cli.domain.money import Rate
from planner_cli.domain.notes import Notice, Source
from planner_cli.domain.place import Place
from planner_cli.domain.plan import Proposal


@dataclass(frozen=True)
class CityData:
    city: City
    places: tuple[Place, ...] = ()
    """Sights, restaurants, lodgings and day-trip finds. Empty means an outline."""
    weather: tuple[DayWeather, ...] = ()
    unverified: tuple[Proposal, ...] = ()
    """Proposals that match no mapped place."""


@dataclass(frozen=True)
class RoutedWalk:
    """A walk between two places, timed by a routing service."""

    origin: str
    destination: str
    minutes: int
    km: float


@dataclass(frozen=True)
class TripData:
    cities: tuple[CityData, ...]
    """One for each stay of the brief, in order."""
    rates: tuple[Rate, ...] = ()
    walks: tuple[RoutedWalk, ...] = ()
    sources: tuple[Source, ...] = ()
    warnings: tuple[Notice, ...] = ()
