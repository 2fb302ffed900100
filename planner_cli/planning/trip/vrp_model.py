"""A few new days as one problem for the solver, and its answer as their visits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from pyvrp.stop import MaxIterations

from planner_cli.planning.trip.agenda import Agenda, Priority, Visit
from planner_cli.planning.trip.capacity import DayCapacity, suggested_visits
from planner_cli.planning.trip.clock import DAY, TimeWindow
from planner_cli.planning.trip.legs import Spot
from planner_cli.planning.trip.sights import Sight
from planner_cli.planning.trip.solver import Instance, Option, Tour, best_tours

ITERATIONS = 450
MAX_PENALTY = 15
CHOOSING, GROUPING = 1, 4
"""What a minute of travel costs. Beside the sights' worth it is too slight to shape the days,
so a second run takes the chosen sights as given and groups them by neighbourhood."""
GROUPING_SLACK_MINUTES = 45
UNIT = 60
"""The load of one sight, so that one too many weighs like an hour too many."""
MONEY_UNITS = 300
DAY_ON_THE_CLOCK = 3 * DAY
MEAL_LEEWAY = TimeWindow(-30, 45)
SAME_AREA_KM = 0.6
MAX_AREAS = 10


@dataclass(frozen=True)
class _Candidate:
    day: int
    visit: Visit
    spot: Spot


def solve_days(days: Sequence[Agenda], sights: Sequence[Sight], capacity: DayCapacity) -> None:
    """Choose among the sights and order the days. If no answer fits, they stay as they were."""
    if sights:
        _solve(days, _Model(days, sights, capacity), CHOOSING)
    if any(day.sights for day in days) and not days[0].town.is_outline:
        looser = DayCapacity(capacity.sights + 1, capacity.minutes + GROUPING_SLACK_MINUTES, None)
        _solve(days, _Model(days, (), looser), GROUPING)


def _solve(days: Sequence[Agenda], model: "_Model", travel_cost: int) -> None:
    problem = replace(model.problem(), travel_cost=travel_cost)
    tours = best_tours(problem, MaxIterations(ITERATIONS))
    if tours is None:
        return
    orders = [day.with_all(model.visits(tour)) for day, tour in zip(days, tours, strict=True)]
    if None not in orders:
        for day, order in zip(days, orders, strict=True):
            day.visits = order or []


class _Model:
    def __init__(
        self, days: Sequence[Agenda], sights: Sequence[Sight], capacity: DayCapacity
    ) -> None:
        self._days, self._capacity, self._town = days, capacity, days[0].town
        firm = [visit.spot for day in days for visit in day.visits if visit.spot]
        self._spots = list(dict.fromkeys([*firm, *(sight.spot for sight in sights)]))
        self._spots = self._spots or [self._town.base]
        self._areas = _areas(self._spots)
        self._candidates: list[_Candidate] = []
        self._starts = [self._add_firm(index, day) for index, day in enumerate(days)]
        self._candidates += [
            _Candidate(index, visit, sight.spot)
            for sight in sights
            for index, day in enumerate(days)
            for visit in suggested_visits(sight, day)
        ]
        visits = [each.visit for each in self._candidates]
        self._kinds = list({v.sight.kind.key: v.sight.kind for v in visits if v.sight}.values())

    def problem(self) -> Instance:
        legs, ends = self._town.legs, [self._town.home, *self._spots]
        travel = np.array([[0 if a is b else legs.minutes(a, b) for b in ends] for a in ends])
        locations = {spot: index for index, spot in enumerate(self._spots, start=1)}
        ids = dict.fromkeys(each.visit.id for each in self._candidates)
        groups = {visit_id: index for index, visit_id in enumerate(ids)}
        options = [
            Option(
                group=groups[each.visit.id],
                location=locations[each.spot],
                earliest=each.day * DAY_ON_THE_CLOCK + self._window(each).first,
                latest=each.day * DAY_ON_THE_CLOCK + self._window(each).last,
                duration=each.visit.minutes,
                prize=each.visit.worth,
                loads=self._loads(each.visit),
            )
            for each in self._candidates
        ]
        required = frozenset(groups[visit.id] for day in self._days for visit in day.visits)
        tours = [self._tour(index, day) for index, day in enumerate(self._days)]
        return Instance(travel, options, tours, MAX_PENALTY, required)

    def visits(self, tour: list[int]) -> list[Visit]:
        return [self._candidates[index].visit for index in tour]

    def _add_firm(self, index: int, day: Agenda) -> tuple[int, ...]:
        """Add every way to make the day's visits, and give the ways that it has now."""
        current = []
        here = next((visit.spot for visit in day.visits if visit.spot), self._areas[0])
        for visit in day.visits:
            here = visit.spot or here
            current.append(len(self._candidates))
            self._candidates.append(_Candidate(index, visit, here))
            if visit.spot is None:
                areas = (area for area in self._areas if area is not here)
                self._candidates += [_Candidate(index, visit, area) for area in areas]
            elif visit.sight and not visit.stays_put:
                self._candidates += [
                    _Candidate(number, replace(other, priority=visit.priority), here)
                    for number, another in enumerate(self._days)
                    for other in suggested_visits(visit.sight, another)
                ]
        return tuple(current)

    def _window(self, candidate: _Candidate) -> TimeWindow:
        """The solver is blind to preferred times, so a meal is held close to its own."""
        visit, day = candidate.visit, self._days[candidate.day]
        if visit.meal_slot is None:
            return visit.starts
        near = TimeWindow(*(visit.preferred_start + minutes for minutes in MEAL_LEEWAY))
        return near.within(visit.starts) if near.holds(day.start_of(visit)) else visit.starts

    def _loads(self, visit: Visit) -> tuple[int, ...]:
        is_sight, money = visit.kind == "activity", self._capacity.money
        pays = visit.priority == Priority.SUGGESTED and money is not None
        share = float(visit.charge.amount) / max(float(money or 0), 0.01) if pays else 0
        return (
            UNIT * is_sight,
            visit.minutes * is_sight,
            ceil(MONEY_UNITS * min(share, 2)),
            *(UNIT * (visit.category == kind.key) for kind in self._kinds),
        )

    def _tour(self, index: int, day: Agenda) -> Tour:
        capacity = self._capacity
        limits = (
            UNIT * capacity.sights,
            capacity.minutes,
            MONEY_UNITS,
            *(UNIT * kind.per_day for kind in self._kinds),
        )
        taken = [
            sum(loads)
            for loads in zip((0,) * len(limits), *map(self._loads, day.visits), strict=True)
        ]
        is_bounded = all(visit.priority != Priority.FIXED for visit in day.visits)
        first, last = day.away if is_bounded else TimeWindow(0, 2 * DAY)
        offset = index * DAY_ON_THE_CLOCK
        limits = tuple(map(max, limits, taken))
        return Tour(offset + first, offset + last, limits, self._starts[index])


def _areas(spots: list[Spot]) -> list[Spot]:
    """A few spots that stand for the rest. A meal with no restaurant yet is had at one of them."""
    areas: list[Spot] = []
    for spot in spots:
        if all(spot.point.km_to(area.point) > SAME_AREA_KM for area in areas):
            areas.append(spot)
    return areas[:MAX_AREAS]
