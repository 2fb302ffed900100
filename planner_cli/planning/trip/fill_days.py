"""Filling the days with sights: new days by the solver, and kept days one stop at a time."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from math import ceil

from planner_cli.planning.trip.agenda import Agenda, Priority
from planner_cli.planning.trip.budget import BudgetTracker
from planner_cli.planning.trip.capacity import DayCapacity, suggested_visits
from planner_cli.planning.trip.sights import Sight
from planner_cli.planning.trip.town import Town
from planner_cli.planning.trip.vrp_model import solve_days

DAYS_SOLVED_TOGETHER = 3
"""One model for a long trip takes far more memory and finds worse days."""
CANDIDATES_PER_STOP = 1.7
FEWEST_CANDIDATES = 16
CANDIDATES_FOR_A_GAP = 30
FEWEST_SIGHTS_A_DAY = 2
TIDYING_ROUNDS = 3


def fill_days(agendas: Sequence[Agenda], budget_tracker: BudgetTracker) -> None:
    open_days = [day for day in agendas if day.has_room and _has_touring(day)]
    for day in open_days:
        if day.is_kept:
            top_up(day, agendas, budget_tracker)
    waiting = [day for day in open_days if not day.is_kept]
    for town, grouped in groupby(tuple(waiting), key=lambda day: day.town):
        days = list(grouped)
        while days:
            size = ceil(len(days) / ceil(len(days) / DAYS_SOLVED_TOGETHER))
            sights = _unused(town, agendas)
            capacity = _capacity(days, sights, budget_tracker, len(waiting))
            count = max(ceil(size * capacity.sights * CANDIDATES_PER_STOP), FEWEST_CANDIDATES)
            block, days, waiting = days[:size], days[size:], waiting[size:]
            solve_days(block, _varied(sights, size, count), capacity)
            for day in block:
                _tidy(day)
                top_up(day, agendas, budget_tracker, capacity)


def top_up(
    day: Agenda,
    agendas: Sequence[Agenda],
    budget_tracker: BudgetTracker,
    capacity: DayCapacity | None = None,
) -> None:
    """Add the best unused sights that fit in, without dropping or reordering anything."""
    if not _has_touring(day):
        return
    pace_limits, left = day.town.party.pace_limits, budget_tracker.left
    capacity = capacity or DayCapacity(pace_limits.sights, pace_limits.minutes, None)
    most = None if left is None else day.cost() + max(min(left, capacity.money or left), Decimal(0))
    for sight in _unused(day.town, agendas)[:CANDIDATES_FOR_A_GAP]:
        visits = suggested_visits(sight, day) if capacity.admits(day, sight) else []
        for visit in sorted(visits, key=lambda each: -each.worth):
            order = day.with_visit(day.visits, visit)
            if order is None or (most is not None and day.cost(order) > most):
                continue
            if (day.penalty(order) or 0) - (day.penalty(day.visits) or 0) < visit.worth / 2:
                day.visits = order
                break


def _has_touring(day: Agenda) -> bool:
    return not day.is_free and not day.touring.is_empty


def _unused(town: Town, agendas: Sequence[Agenda]) -> list[Sight]:
    """A second branch of one place, under the same name, counts as used."""
    visits = [visit for agenda in agendas for visit in agenda.visits]
    ids, names = {visit.id for visit in visits}, {visit.name for visit in visits if visit.place}
    unused = []
    for sight in town.sights.values():
        if sight.suggestible and sight.id not in ids and sight.name not in names:
            unused.append(sight)
            names.update([sight.name] if sight.place else [])
    return unused


def _varied(sights: list[Sight], days: int, count: int) -> list[Sight]:
    """The best, without many more of a kind than the days can take."""
    chosen: list[Sight] = []
    for sight in sights:
        alike = sum(other.kind is sight.kind for other in chosen)
        if alike <= days * sight.kind.per_day:
            chosen.append(sight)
        if len(chosen) == count:
            break
    return chosen


def _capacity(
    days: list[Agenda], sights: list[Sight], budget_tracker: BudgetTracker, unplanned: int
) -> DayCapacity:
    """Where sights or money are scarce, each day gets only its share."""
    pace_limits, left = days[0].town.party.pace_limits, budget_tracker.left
    share = ceil((len(sights) + sum(len(day.sights) for day in days)) / len(days))
    return DayCapacity(
        sights=min(pace_limits.sights, max(share, FEWEST_SIGHTS_A_DAY)),
        minutes=pace_limits.minutes,
        money=None if left is None else max(left, Decimal(0)) / unplanned,
    )


def _tidy(day: Agenda) -> None:
    """Move single stops for as long as that evens out the day, which the solver does not weigh."""
    for _ in range(TIDYING_ROUNDS):
        before = day.visits
        for visit in before:
            others = [each for each in day.visits if each is not visit]
            order = day.with_visit(others, visit) if visit.priority != Priority.FIXED else None
            if order and (day.penalty(order) or 0) < (day.penalty(day.visits) or 0):
                day.visits = order
        if day.visits is before:
            return
