"""Reading a message about a trip, one small rule after another."""

from collections.abc import Callable
from datetime import datetime

from planner_cli.domain.brief import Brief
from planner_cli.domain.edits import TripReading
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.plan import Plan
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.rules import (
    bookings,
    changes,
    destinations,
    enquiries,
    hours,
    journeys,
    manner,
    party,
    sums,
    timing,
    wishes,
)
from planner_cli.language.reader.spelling import respelt

RULES: tuple[Callable[[Reading], None], ...] = (
    destinations.guess_city,
    enquiries.read_enquiry,
    enquiries.read_refresh,
    destinations.read_lodging,
    journeys.read_journeys,
    sums.read_prices,
    bookings.read_bookings,
    party.read_party,
    sums.read_budget,
    manner.read_diet,
    manner.read_manner,
    hours.read_meal_times,
    hours.read_day_hours,
    hours.read_shifts,
    timing.read_extra_days,
    hours.read_free_days,
    destinations.read_destinations,
    timing.read_first_dates,
    changes.read_swaps,
    changes.read_moves,
    wishes.read_anything_more,
    wishes.read_wishes,
    timing.read_dates_and_length,
)
"""Each claims the words that it reads, so the narrower rules come first."""


def read_trip(
    message: str,
    *,
    gazetteer: Gazetteer,
    now: datetime,
    brief: Brief | None = None,
    plan: Plan | None = None,
) -> TripReading:
    """With a plan, the message is read as a follow-up to it."""
    words, corrections = respelt(message, gazetteer)
    reading = Reading(words, gazetteer, now, brief or Brief(), plan, notes=corrections)
    for rule in RULES:
        rule(reading)
    return reading.result()
