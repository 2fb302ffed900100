"""Making time for meals, before it is known where they will be."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from planner_cli.data import load_table
from planner_cli.domain.brief import Brief, Meal, MealTime
from planner_cli.domain.notes import Unmet
from planner_cli.domain.place import Place
from planner_cli.planning.trip.agenda import Agenda, Hold, Sitting, Visit
from planner_cli.planning.trip.clock import Span, minute_of
from planner_cli.planning.trip.costs import TABLES, Table
from planner_cli.planning.trip.legs import Spot
from planner_cli.planning.trip.party import CHILDRENS_DINNER_BY
from planner_cli.planning.trip.town import Town

MINUTES: dict[Meal, int] = {"breakfast": 45, "lunch": 60, "dinner": 75}
USUAL_LEEWAY = Span(-60, 105)
SQUEEZED_LEEWAY = Span(-120, 180)
"""Around a booking that takes the usual hour."""
WALK_THERE, WALK_ON = 10, 10
"""Set aside for reaching a restaurant that has still to be chosen."""
LATE_DINING = 20 * 60
"""Where people dine later than this, kitchens are not open at a child's usual hour."""


def add_meals(agendas: Sequence[Agenda], brief: Brief) -> list[Unmet]:
    """A meal outside the day's hours is left out; one that bookings crowd out is unmet."""
    dates = [agenda.date for agenda in agendas]
    unmet = []
    for agenda in agendas:
        today = [
            time
            for time in brief.meal_times
            if time.day is None or time.day.among(dates) == agenda.date
        ]
        for meal in MINUTES:
            asked = next((time for time in reversed(today) if time.meal == meal), None)
            is_booked = any(visit.category == meal for visit in agenda.visits)
            sittings = [] if is_booked else _sittings(meal, asked, agenda, brief)
            if sittings and not any(_add(agenda, sitting) for sitting in sittings):
                reason = "Your bookings leave no time for it. Take something along."
                unmet.append(Unmet(wish=f"{meal} on day {agenda.number}", reason=reason))
    return unmet


def unseated(agenda: Agenda, sitting: Sitting) -> Visit:
    """The meal with its walks, wherever the party then is."""
    visit = seated(agenda, sitting, None)
    first = max(sitting.starts.first - WALK_THERE, agenda.away.first)
    return replace(
        visit,
        starts=Span(first, max(sitting.starts.last - WALK_THERE, first)),
        preferred_start=sitting.usual_start - WALK_THERE,
        minutes=sitting.minutes + WALK_THERE + WALK_ON,
        seated=False,
    )


def seated(agenda: Agenda, sitting: Sitting, place: Place | None) -> Visit:
    meal, tariff = sitting.meal, agenda.town.tariff
    stop_id = f"day{agenda.number}-{meal}"
    unnamed = f"Picnic {meal}" if sitting.table == Table.PICNIC else meal.capitalize()
    name = place.name if place else unnamed
    return Visit(
        id=stop_id,
        name=name,
        kind="meal",
        category=meal,
        spot=Spot.of(place) if place else None,
        starts=sitting.starts,
        minutes=sitting.minutes,
        charge=tariff.stated(stop_id, (meal, name), ()) or tariff.meal(meal, sitting.table),
        hold=Hold.WISHED,
        stays_put=True,
        preferred_start=sitting.usual_start,
        place=place,
        sitting=sitting,
    )


def with_meals_unseated(agenda: Agenda, visits: Sequence[Visit]) -> list[Visit]:
    return [unseated(agenda, visit.sitting) if visit.sitting else visit for visit in visits]


def _add(agenda: Agenda, sitting: Sitting) -> bool:
    for visit in (unseated(agenda, sitting), seated(agenda, sitting, None)):
        if visits := agenda.with_visit(agenda.visits, visit):
            agenda.visits = visits
            return True
    return False


def _sittings(meal: Meal, asked: MealTime | None, agenda: Agenda, brief: Brief) -> list[Sitting]:
    """The ways to have the meal, best first."""
    if (asked and asked.start is None) or (asked is None and meal == "breakfast"):
        return []
    lengths = (pin.minutes for pin in brief.pins if pin.stop_id == f"day{agenda.number}-{meal}")
    minutes = next(filter(None, lengths), MINUTES[meal])
    is_exact = asked is not None and asked.start is not None
    usual = minute_of(asked.start) if asked and asked.start else usual_start(meal, agenda.town)
    fits = Span(agenda.away.first, agenda.away.last - minutes)
    leeways = (Span(0, 0),) * is_exact + (USUAL_LEEWAY, SQUEEZED_LEEWAY)
    windows = [Span(usual + early, usual + late).within(fits) for early, late in leeways]
    if windows[is_exact].is_empty:
        return []
    table = TABLES[agenda.town.party.spending]
    return [Sitting(meal, each, usual, minutes, table) for each in windows if not each.is_empty]


def usual_start(meal: Meal, town: Town) -> int:
    usual = minute_of(_customs(town.city.country)[meal])
    if meal == "dinner" and town.party.has_children:
        return min(usual, CHILDRENS_DINNER_BY + 60 * (usual >= LATE_DINING))
    return usual


@cache
def _customs(country: str) -> dict[str, Any]:
    general, *local = load_table("meal_hours")["customs"]
    return {**general, **next((row for row in local if country in row["countries"]), {})}
