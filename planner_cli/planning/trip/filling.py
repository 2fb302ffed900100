"""Filling the days with sights: new days by the solver, and kept days one stop at a time."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from math import ceil

from planner_cli.planning.trip.agenda import Agenda, Hold
from planner_cli.planning.trip.allowance import Allowance, suggested_visits
from planner_cli.planning.trip.budget import Purse
from planner_cli.planning.trip.sights import Sight
from planner_cli.planning.trip.touring import solve_days
from planner_cli.planning.trip.town import Town

DAYS_SOLVED_TOGETHER = 3
"""One model for a long trip takes far more memory and finds worse days."""
CANDIDATES_PER_STOP = 1.7
FEWEST_CANDIDATES = 16
CANDIDATES_FOR_A_GAP = 30
FEWEST_SIGHTS_A_DAY = 2
TIDYING_ROUNDS = 3


def fill_days(agendas: Sequence[Agenda], purse: Purse) -> None:
    open_days = [day for day in agendas if day.has_room and _has_touring(day)]
    for day in open_days:
        if day.is_kept:
            top_up(day, agendas, purse)
    waiting = [day for day in open_days if not day.is_kept]
    for town, grouped in groupby(tuple(waiting), key=lambda day: day.town):
        days = list(grouped)
        while days:
            size = ceil(len(days) / ceil(len(days) / DAYS_SOLVED_TOGETHER))
            sights = _unused(town, agendas)
            allowance = _allowance(days, sights, purse, len(waiting))
            count = max(ceil(size * allowance.sights * CANDIDATES_PER_STOP), FEWEST_CANDIDATES)
            block, days, waiting = days[:size], days[size:], waiting[size:]
            solve_days(block, _varied(sights, size, count), allowance)
            for day in block:
                _tidy(day)
                top_up(day, agendas, purse, allowance)


def top_up(
    day: Agenda, agendas: Sequence[Agenda], purse: Purse, allowance: Allowance | None = None
) -> None:
    """Add the best unused sights that fit in, without dropping or reordering anything."""
    if not _has_touring(day):
        return
    stamina, left = day.town.party.stamina, purse.left
    allowance = allowance or Allowance(stamina.sights, stamina.minutes, None)
    most = (
        None if left is None else day.cost() + max(min(left, allowance.money or left), Decimal(0))
    )
    for sight in _unused(day.town, agendas)[:CANDIDATES_FOR_A_GAP]:
        visits = suggested_visits(sight, day) if allowance.admits(day, sight) else []
        for visit in sorted(visits, key=lambda each: -each.worth):
            order = day.with_visit(day.visits, visit)
            if order is None or (most is not None and day.cost(order) > most):
                continue
            if (day.strain(order) or 0) - (day.strain(day.visits) or 0) < visit.worth / 2:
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


def _allowance(days: list[Agenda], sights: list[Sight], purse: Purse, unplanned: int) -> Allowance:
    """Where sights or money are scarce, each day gets only its share."""
    stamina, left = days[0].town.party.stamina, purse.left
    share = ceil((len(sights) + sum(len(day.sights) for day in days)) / len(days))
    return Allowance(
        sights=min(stamina.sights, max(share, FEWEST_SIGHTS_A_DAY)),
        minutes=stamina.minutes,
        money=None if left is None else max(left, Decimal(0)) / unplanned,
    )


def _tidy(day: Agenda) -> None:
    """Move single stops for as long as that evens out the day, which the solver does not weigh."""
    for _ in range(TIDYING_ROUNDS):
        before = day.visits
        for visit in before:
            others = [each for each in day.visits if each is not visit]
            order = day.with_visit(others, visit) if visit.hold != Hold.FIXED else None
            if order and (day.strain(order) or 0) < (day.strain(day.visits) or 0):
                day.visits = order
        if day.visits is before:
            return
