"""What a schedule assumed, and what the user should know of it."""

from collections.abc import Iterator, Sequence

from planner_cli.domain.brief import Brief
from planner_cli.domain.days import date_label
from planner_cli.domain.money import convert
from planner_cli.domain.notes import Notice
from planner_cli.domain.plan import Plan
from planner_cli.domain.text import count_of, join_words
from planner_cli.domain.trip_data import TripData
from planner_cli.planning.trip.agenda import Agenda
from planner_cli.planning.trip.resolve import ResolvedTrip

SPENDING = {"thrifty": "thrifty", "moderate": "mid-range", "lavish": "generous"}


def assumptions_of(
    plan: Plan, agendas: Sequence[Agenda], brief: Brief, resolved: ResolvedTrip, data: TripData
) -> Iterator[str]:
    party = agendas[0].town.party
    if brief.budget is None:
        yield f"No budget given: assumed {SPENDING[party.spending]} meals and entry fees."
    elif plan.budget and brief.budget.currency != resolved.currency:
        stated = brief.budget.total(resolved.people, len(resolved.days))
        rate = next(each for each in data.rates if convert(stated, resolved.currency, (each,)))
        yield f"Your budget of {stated} is {plan.budget} at the rate of {date_label(rate.date)}."
    if brief.pace is None and party.pace != "moderate":
        yield f"Assumed a {party.pace} pace, to suit the party."
    for booking in brief.bookings:
        if booking.day is None and len(resolved.days) > 1:
            yield f"No day given for {booking.name}: put on the first with that time free."
    ends = (stop for day in plan.days for stop in (*day.stops[:1], *day.stops[-1:]))
    for name in dict.fromkeys(
        stop.name for stop in ends if stop.booked and stop.kind == "transfer"
    ):
        yield f"{name}: taken to be your way into town or out of it, with nothing planned beyond."
    if resolved.now.astimezone(agendas[0].town.city.zone).date() in resolved.dates:
        yield "Today is planned from the present time on."
    if brief.cuisines and plan.outline:
        yield f"For meals, look for {join_words(brief.cuisines, 'or').replace('_', ' ')} food."
    if any(stop.place and stop.kind != "rest" and stop.hours == "assumed" for stop in plan.stops):
        yield 'Stops marked "hours assumed" have no opening hours on the map: check them first.'
    journeys = "travel to and between the cities" if len(brief.stays) > 1 else "getting there"
    yield (
        "Costs are for the whole party, and are estimates where marked ~. They cover entry, meals "
        f"shown and local fares, and leave out lodging and {journeys}."
    )


def warnings_of(plan: Plan, agendas: Sequence[Agenda], brief: Brief) -> Iterator[Notice]:
    currency = plan.total.currency
    if brief.budget and plan.budget is None:
        message = (
            f"No exchange rate from {brief.budget.currency} to {currency} could be had, so the "
            f"plan was not held to your budget. Give the budget in {currency}, or go online."
        )
        yield Notice(code="no_rate", message=message)
    rates = agendas[0].town.tariff.rates
    for price in brief.prices:
        if convert(price.amount, currency, rates) is None:
            message = f"With no exchange rate, the price of {price.subject} is still an estimate."
            yield Notice(code="no_rate", message=message)
    for town in dict.fromkeys(agenda.town for agenda in agendas):
        if town.lodging and town.hotel is None and not town.is_outline:
            message = f"{town.lodging} is not on the map, so it is taken to be in the centre."
            yield Notice(code="lodging_not_mapped", message=message)
        used = {stop.id for stop in plan.stops}
        is_used_up = all(key in used for key, sight in town.sights.items() if sight.suggestible)
        empty = sum(a.town is town and not (a.sights or a.is_free) for a in agendas)
        if empty and is_used_up:
            message = (
                f"The map of {town.city.name} has too few sights for this long a stay, "
                f"which leaves {count_of(empty, 'day')} free."
            )
            yield Notice(code="few_sights", message=message)
