"""One stay, with everything that its days have in common."""

from dataclasses import dataclass

from planner_cli.domain.geo import City
from planner_cli.domain.place import Place
from planner_cli.planning.trip.costs import Tariff
from planner_cli.planning.trip.legs import Legs, Spot
from planner_cli.planning.trip.party import Party
from planner_cli.planning.trip.sights import Sight


@dataclass(frozen=True, eq=False)
class Town:
    city: City
    party: Party
    places: dict[str, Place]
    sights: dict[str, Sight]
    """Best first."""
    legs: Legs
    tariff: Tariff
    is_outline: bool
    lodging: str | None
    hotel: Place | None
    home: Spot | None
    """Where days start and end, when the user has named a lodging."""

    @property
    def base(self) -> Spot:
        return self.home or self.legs.centre
