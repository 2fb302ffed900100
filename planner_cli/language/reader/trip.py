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

Rule = Callable[[Reading], None]


def _outside_names(rule: Rule) -> Rule:
    """Keep a rule from finding a party in `The Three Smiths`, or a time in `Start Line`."""

    def read(reading: Reading) -> None:
        names = reading.known_names()
        for name in names:
            name.claim()
        rule(reading)
        for name in names:
            name.release()

    return read


RULES: tuple[Rule, ...] = (
    destinations.guess_city,
    enquiries.read_enquiry,
    enquiries.read_refresh,
    destinations.read_lodging,
    _outside_names(journeys.read_journeys),
    sums.read_prices,
    bookings.read_bookings,
    _outside_names(party.read_party),
    _outside_names(sums.read_budget),
    _outside_names(manner.read_diet),
    _outside_names(manner.read_manner),
    hours.read_meal_times,
    _outside_names(hours.read_day_hours),
    _outside_names(hours.read_shifts),
    _outside_names(timing.read_extra_days),
    hours.read_free_days,
    destinations.read_destinations,
    _outside_names(timing.read_first_dates),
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
