"""How much may be added to a day unasked."""

from dataclasses import dataclass
from decimal import Decimal

from planner_cli.planning.trip.agenda import Agenda, Visit
from planner_cli.planning.trip.openings import likely_closed, visits_to
from planner_cli.planning.trip.sights import Sight


@dataclass(frozen=True)
class DayCapacity:
    sights: int
    minutes: int
    money: Decimal | None
    """For entry fees. None is no limit."""

    def admits(self, agenda: Agenda, sight: Sight) -> bool:
        visits = agenda.sights
        return (
            len(visits) < self.sights
            and sum(visit.minutes for visit in visits) + sight.minutes <= self.minutes
            and sum(visit.category == sight.kind.key for visit in visits) < sight.kind.per_day
        )


def suggested_visits(sight: Sight, agenda: Agenda) -> list[Visit]:
    """Only a wish is worth the risk of a closed door, or a stop outside the touring hours."""
    if likely_closed(sight, agenda):
        return []
    return visits_to(sight, agenda, agenda.hours if sight.kind.evening else agenda.touring)
