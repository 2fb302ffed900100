"""Each day before anything is chosen: its hours, and the journeys that bound it."""

import datetime as dt
from collections.abc import Sequence

from planner_cli.domain.brief import Booking, Brief, Journey
from planner_cli.domain.plan import Leg
from planner_cli.domain.trip_data import TripData
from planner_cli.planning.trip.agenda import Agenda, Priority, Visit
from planner_cli.planning.trip.clock import (
    DAY,
    HOUR,
    TimeWindow,
    clock_text,
    minute_of,
    minute_on,
    round_up,
)
from planner_cli.planning.trip.legs import intercity_leg
from planner_cli.planning.trip.meals import usual_start
from planner_cli.planning.trip.resolve import ResolvedTrip
from planner_cli.planning.trip.town import Town

WAKING = TimeWindow(7 * HOUR + 30, DAY + HOUR)
CHILDRENS_BEDTIME = 21 * HOUR + 30
DAWN = 5 * HOUR
"""A time before this belongs to the night before."""
NOON = 12 * HOUR
SHORTEST_TOURING = 7 * HOUR
BEFORE_DINNER = 75
SETTING_OFF = 9 * HOUR
SETTLING_IN = 30
TO_TOWN = {"air": 90, "rail": 30, "sea": 45, "road": 15, None: 30}
BEFORE_LEAVING = {"air": 180, "rail": 45, "sea": 75, "road": 15, None: 45}
TERMINALS = {"air": "airport", "rail": "station", "sea": "port"}
NO_TIME = TimeWindow(DAY, 0)


def blank_agendas(
    brief: Brief, resolved: ResolvedTrip, data: TripData, towns: Sequence[Town]
) -> list[Agenda]:
    agendas = []
    for number, day in enumerate(resolved.days, start=1):
        town = towns[day.stay]
        hours, touring = _hours(brief, day.date, resolved, town)
        weather = (each for each in data.cities[day.stay].weather if each.date == day.date)
        is_free = any(free.among(resolved.dates) == day.date for free in brief.free_days)
        agenda = Agenda(number, day.date, town, hours, touring, next(weather, None), is_free)
        agendas.append(agenda)
    _add_journeys(agendas, brief, resolved)
    for agenda in agendas:
        now = minute_on(agenda.date, resolved.now.astimezone(agenda.town.city.zone))
        _narrow(agenda, TimeWindow(round_up(now, 15), WAKING.last + DAY))
    return agendas


def _hours(
    brief: Brief, date: dt.date, resolved: ResolvedTrip, town: Town
) -> tuple[TimeWindow, TimeWindow]:
    start = end = None
    for hours in brief.hours:
        if hours.day is None or hours.day.among(resolved.dates) == date:
            start = minute_of(hours.start) if hours.start is not None else start
            end = minute_of(hours.end) if hours.end is not None else end
    if end is None:
        end = CHILDRENS_BEDTIME if town.party.has_children else WAKING.last
    pace_limits = town.party.pace_limits
    waking = TimeWindow(WAKING.first if start is None else start, end + DAY * (end < DAWN))
    first = pace_limits.starts if start is None else start
    last = max(
        pace_limits.ends, usual_start("dinner", town) - BEFORE_DINNER, first + SHORTEST_TOURING
    )
    return waking, TimeWindow(first, last).within(waking)


def _add_journeys(agendas: list[Agenda], brief: Brief, resolved: ResolvedTrip) -> None:
    booked = {
        booking.day.among(resolved.dates) if booking.day else resolved.dates[0]: booking
        for booking in brief.bookings
        if booking.kind == "transfer"
    }
    for before, agenda in zip([None, *agendas], agendas, strict=False):
        if before is None or before.town is not agenda.town:
            _enter_town(before, agenda, booked)
    last = booked.get(agendas[-1].date)
    if last and minute_of(last.start) >= NOON:
        _narrow(agendas[-1], TimeWindow(0, minute_of(last.start) - BEFORE_LEAVING[None]))
    if brief.arrival:
        _arrive(agendas, brief.arrival, resolved)
    if brief.departure:
        _depart(agendas, brief.departure, resolved)


def _enter_town(
    before: Agenda | None, agenda: Agenda, booked: dict[dt.date | None, Booking]
) -> None:
    """A booked train or flight is the journey there, on that day or the afternoon before."""
    today, eve = booked.get(agenda.date), booked.get(before.date) if before else None
    if today and (before or minute_of(today.start) < NOON):
        arrives = minute_of(today.end or today.start)
        _narrow(agenda, TimeWindow(round_up(arrives + SETTLING_IN), 2 * DAY))
    elif before and eve and minute_of(eve.start) >= NOON:
        _narrow(before, TimeWindow(0, minute_of(eve.start) - BEFORE_LEAVING[None]))
    elif before:
        origin, city = before.town.city, agenda.town.city
        leg = intercity_leg(origin, city)
        start = max(SETTING_OFF, agenda.hours.first)
        minutes = min(leg.minutes, DAY - start - 15)
        name = f"Travel from {origin.name} to {city.name}"
        _add_transfer(agenda, "transfer", name, start, minutes, leg)
        _narrow(agenda, TimeWindow(start + minutes + SETTLING_IN, 2 * DAY))


def _arrive(agendas: list[Agenda], journey: Journey, resolved: ResolvedTrip) -> None:
    date = (journey.day and journey.day.among(resolved.dates)) or resolved.dates[0]
    start, minutes = minute_of(journey.time), TO_TOWN[journey.by]
    for agenda in agendas:
        if agenda.date < date:
            _narrow(agenda, NO_TIME)
        elif agenda.date == date:
            terminal = TERMINALS.get(journey.by or "")
            name = f"Arrive, and get from the {terminal} into town" if terminal else "Arrive"
            _add_transfer(agenda, "arrival", name, start, minutes)
            _narrow(agenda, TimeWindow(round_up(start + minutes), 2 * DAY))


def _depart(agendas: list[Agenda], journey: Journey, resolved: ResolvedTrip) -> None:
    date = (journey.day and journey.day.among(resolved.dates)) or resolved.dates[-1]
    leaves = minute_of(journey.time)
    start = max(leaves - BEFORE_LEAVING[journey.by], 0)
    for agenda in agendas:
        if agenda.date > date:
            _narrow(agenda, NO_TIME)
        elif agenda.date == date:
            terminal = TERMINALS.get(journey.by or "")
            name = f"To the {terminal}, leaving" if terminal else "Get ready to leave"
            _add_transfer(
                agenda, "departure", f"{name} at {clock_text(leaves)}", start, leaves - start
            )
            _narrow(agenda, TimeWindow(0, start))


def _add_transfer(
    agenda: Agenda, category: str, name: str, start: int, minutes: int, leg: Leg | None = None
) -> None:
    visit = Visit(
        id=f"day{agenda.number}-{category}",
        name=name,
        kind="transfer",
        category=category,
        spot=None,
        starts=TimeWindow(start, start),
        minutes=minutes,
        priority=Priority.FIXED,
        stays_put=True,
        preferred_start=start,
        leg=leg,
    )
    agenda.visits = sorted([*agenda.visits, visit], key=lambda each: each.starts)


def _narrow(agenda: Agenda, limit: TimeWindow) -> None:
    agenda.hours = agenda.hours.within(limit)
    agenda.touring = agenda.touring.within(limit)
