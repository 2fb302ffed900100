"""Something that could be put in a plan: a mapped place, or in an outline a kind of place."""

from dataclasses import dataclass
from math import pow as power

from planner_cli.data.activities import Activity
from planner_cli.domain.place import Place
from planner_cli.planning.trip.legs import Spot

ANY_SIGHT = "sightseeing"


@dataclass(frozen=True, eq=False)
class Sight:
    id: str
    name: str
    kind: Activity
    offers: tuple[str, ...]
    spot: Spot
    minutes: int
    score: float
    """About 20 for a modest sight, and 100 for a world-famous one."""
    suggestible: bool
    """Whether it may fill a day without having been asked for."""
    place: Place | None = None
    unverified: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.place.names if self.place else (self.name,)

    @property
    def worth(self) -> int:
        """In minutes of travel that it repays. One great sight outweighs several small ones."""
        return round(2 * power(self.score, 1.25))
