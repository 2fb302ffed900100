import datetime as dt
from decimal import Decimal

import pytest

from planner_cli.domain.event import ChosenVenue, EventBrief, Venue
from planner_cli.domain.event_edits import Clock, EventEdit, ItemNote, Sum
from planner_cli.domain.money import Money
from planner_cli.errors import InputError
from planner_cli.planning.event.edits.apply import apply_event_edit
from tests.support.events import NOW, TURKU, plan_of

HALL = Venue(name="Hall", place="osm:node/1", why="")
DOLLARS = Money(amount=Decimal(20_000), currency="USD")


def edited(kind="wedding", said=None, **edit):
    brief = EventBrief(type=kind, city=TURKU, **(said or {}))
    plan = plan_of(kind, venues=[HALL], date=brief.date).replace(budget=brief.budget)
    return apply_event_edit(brief, EventEdit(**edit), plan, NOW.date()).brief


def around(hour):
    return Clock(time=dt.time(hour), either_half=True)


@pytest.mark.parametrize(
    ("kind", "hour", "meant"), [("conference", 10, 10), ("conference", 3, 15), ("wedding", 10, 22)]
)
def test_the_kind_of_event_settles_morning_or_evening(kind, hour, meant):
    [slot] = edited(kind, items=[ItemNote(name="raffle", new=True, start=around(hour))]).slots
    assert slot.start.hour == meant


def test_moving_the_ceremony_moves_the_day():
    brief = edited(items=[ItemNote(name="ceremony", start=around(4))])
    assert (brief.time, brief.slots) == (dt.time(16), ())


@pytest.mark.parametrize(
    ("edit", "amount"),
    [
        ({"budget": Sum(amount=10_000)}, 10_000),
        ({"extra_budget": Sum(amount=-5000)}, 15_000),
        ({"budget_factor": Decimal("0.8")}, 16_000),
    ],
)
def test_a_bare_sum_stays_in_the_budgets_currency(edit, amount):
    assert edited(said={"budget": DOLLARS}, **edit).budget == DOLLARS.replace(amount=amount)


def test_a_budget_for_each_guest_follows_the_head_count():
    each = Money(amount=Decimal(80), currency="EUR")
    assert edited(said={"guests": 100, "budget_each": each}, extra_guests=20).budget.amount == 9600


def test_another_town_loses_the_venue_and_keeps_the_rest():
    said = {"guests": 90, "budget": DOLLARS, "venue": ChosenVenue(name="Hall")}
    brief = edited(said=said, city=TURKU.replace(name="Raisio"))
    assert (brief.venue, brief.guests, brief.budget) == (None, 90, DOLLARS)


def test_a_suggested_venue_that_proves_too_small_is_refused():
    assert edited(venue_capacity=60).refused_venues == (HALL.place,)
    assert edited(venue_capacity=160).venue.capacity == 160


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"extra_guests": -100}, "0 guests"),
        ({"extra_days": -1}, "0 days"),
        ({"later_days": 10**9}, "years away"),
        ({"budget_factor": Decimal(-1)}, "nothing to spend"),
        ({"minutes": 5}, "5 minutes long"),
        ({"items": [ItemNote(name="quiz", new=True, day={"number": 3})]}, "has 1 day"),
    ],
)
def test_an_impossible_result_is_refused(edit, cause):
    with pytest.raises(InputError, match=cause):
        edited(**edit)
