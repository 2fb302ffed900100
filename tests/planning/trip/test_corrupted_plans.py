"""The checker must catch each fault when it is put into a sound plan."""

import datetime as dt
from dataclasses import replace
from functools import cache

import pytest

from tests.support.trips import MONDAY, helsinki, plan_in

HOUR = dt.timedelta(hours=1)


@cache
def sound():
    request = "museums and a park, 400 euros. Tickets for Kiasma on day 2 at 14:00"
    return plan_in(*helsinki(), request, days=2, start=MONDAY + dt.timedelta(1))


def with_stops(change):
    """The sound plan after `change` has been applied to each day's list of stops."""
    planned = sound()
    days = [day.replace(stops=change(list(day.stops))) for day in planned.plan.days]
    plan = planned.plan.replace(days=days)
    spent = sum(stop.cost.amount for stop in plan.stops if stop.cost)
    plan = plan.replace(total=plan.total.replace(amount=spent))
    return replace(planned, schedule=planned.schedule.replace(plan=plan))


def each(test, change):
    return lambda stops: [change(stop) if test(stop) else stop for stop in stops]


def shifted(hours):
    return lambda stop: stop.replace(start=stop.start + hours * HOUR, end=stop.end + hours * HOUR)


def is_lunch(stop):
    return stop.category == "lunch"


def with_a_sight_twice(stops):
    sight = next(stop for stop in stops if stop.kind == "activity" and not stop.booked)
    return [*stops, shifted(12)(sight)]


FAULTS = {
    "closed": each(lambda stop: stop.kind == "activity" and stop.opening_hours, shifted(-9)),
    "overlap": each(is_lunch, lambda stop: stop.replace(end=stop.end + 4 * HOUR)),
    "short_leg": each(is_lunch, lambda stop: stop.replace(lat=stop.lat + 0.1)),
    "repeat": with_a_sight_twice,
    "no_meal": lambda stops: [stop for stop in stops if not is_lunch(stop)],
    "booking_moved": each(lambda stop: stop.booked, shifted(0.25)),
    "over_budget": each(is_lunch, lambda s: s.replace(cost=s.cost.replace(amount=500))),
    "wish_lost": lambda stops: [stop for stop in stops if "park" not in stop.offers],
    "dark": each(lambda stop: stop.outdoors, shifted(-24 * 0.6)),
}


def test_the_sound_plan_has_no_finding():
    assert sound().findings == ()


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_is_caught(code):
    assert code in {finding.code for finding in with_stops(FAULTS[code]).findings}


def test_a_gap_shorter_than_its_own_leg_is_caught():
    def slow(stop):
        return stop.replace(travel=stop.travel.replace(minutes=300))

    findings = with_stops(each(lambda stop: stop.category == "dinner", slow)).findings
    assert {finding.code for finding in findings} == {"short_leg"}


def test_a_total_that_does_not_add_up_is_caught():
    planned = sound()
    plan = planned.plan.replace(total=planned.plan.total.replace(amount=1))
    wrong = replace(planned, schedule=planned.schedule.replace(plan=plan))
    assert [finding.code for finding in wrong.findings] == ["wrong_total"]
