"""Each rule alone on a phrase: the fields that it must read, and nothing else."""

import datetime as dt
from functools import cache

import pytest

from planner_cli.domain.brief import Brief
from planner_cli.errors import InputError
from planner_cli.language.reader.message import Message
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
from tests.support.trips import MONDAY, NOW, city, gazetteer, helsinki, plan_in

DAY_2 = {"number": 2}
EUR = {"currency": "EUR"}
PARK, MUSEUMS = {"text": "park", "activity": "park"}, {"text": "museums", "activity": "museum"}


def stays(*places):
    return {"destinations": [{"place": p} if isinstance(p, str) else p for p in places]}


def dates(start, days=None):
    return {"dates": [{"start": start, **({"days": days} if days else {})}]}


def budget(amount, currency, **each):
    return {"budget": {"amount": amount, "currency": currency, **each}}


FIRST_MESSAGES = {
    destinations.read_destinations: {
        "Portland, Maine": stays("Portland, Maine"),
        "a nice day reading in Bath": stays("Bath"),
        "a day in Nice": stays("Nice"),
        "from Denver to Austin": {"origin": "Denver", **stays("Austin")},
        "from Myrtle Beach to Twin Falls": {"origin": "Myrtle Beach", **stays("Twin Falls")},
        "starting in Boston and ending in Reno": {"origin": "Boston", **stays("Reno")},
        "Italy: Rome, Florence and Venice": stays("Rome", "Florence", "Venice"),
        "Naples with a day trip to Capri": stays("Naples"),
        "two days in Denver then two in Moab": stays(
            {"place": "Denver", "days": 2}, {"place": "Moab", "days": 2}
        ),
    },
    destinations.read_lodging: {
        "we're staying at Hotel Kämp in Helsinki": {
            "lodgings": [{"name": "Hotel Kämp", "place": "helsinki"}]
        },
        "we've booked Hotel Kämp": {"lodgings": [{"name": "Hotel Kämp"}]},
        "staying at a nice hotel": {},
    },
    timing.read_dates_and_length: {
        "21 to 25 August": dates("2027-08-21", 5),
        "Aug 21-25": dates("2027-08-21", 5),
        "21.–25.8.": dates("2027-08-21", 5),
        "Dec 30 to Jan 2": dates("2027-12-30", 4),
        "this weekend": dates("2027-05-01", 2),
        "next Friday": dates("2027-05-07"),
        "tomorrow": {**dates("2027-05-02"), "days": 1},
        "25/3/2028": dates("2028-03-25"),
        "3/25/2028": dates("2028-03-25"),
        "3/4/2028": {"dates": [{"start": "2028-04-03"}, {"start": "2028-03-04"}]},
        "three nights": {"days": 4},
    },
    party.read_party: {
        "my wife and I": {"people": 2},
        "2 adults and 2 kids": {"people": 4, "children": [None, None]},
        "me and 3 friends": {"people": 4},
        "solo": {"people": 1},
        "with my 80 year old mother": {"people": 2},
        "with my parents": {"people": 3},
        "family of 4 (kids 6 and 9)": {"people": 4, "children": [6, 9]},
        "with our 3 year old and a baby": {"people": 4, "children": [3, 0]},
        "me and my toddler, aged 2": {"people": 2, "children": [2]},
        "for 3 days": {},
        "to visit my sister": {},
    },
    sums.read_budget: {
        "$2k": budget("2000", "USD"),
        "1,500 dollars": budget("1500", "USD"),
        "€1 500": budget("1500", "EUR"),
        "¥30,000": budget("30000", "JPY"),
        "Rs 2 million": budget("2000000", "LKR"),
        "99,50 euros": budget("99.50", "EUR"),
        "100 euros each per day": budget("100", "EUR", per_person=True, per_day=True),
    },
    manner.read_manner: {
        "not too much walking": {"mobility": "little_walking"},
        "she uses a wheelchair, so no long walks": {"mobility": "wheelchair"},
        "nothing too expensive, and not rushed": {"pace": "relaxed", "spending": "thrifty"},
        "an easy hike": {},
    },
    manner.read_diet: {"gluten-free and halal": {"diets": ["gluten_free", "halal"]}},
    journeys.read_journeys: {
        "we land at 14:00 and fly home at 11:00 on day 2": {
            "arrival": {"time": "14:00:00", "by": "air"},
            "departure": {"time": "11:00:00", "by": "air", "day": DAY_2},
        },
        "leave the hotel at 9": {},
    },
    hours.read_day_hours: {
        "start at 10 and back by 6": {"hours": [{"start": "10:00:00"}, {"end": "18:00:00"}]},
        "9am to 5pm": {"hours": [{"start": "09:00:00", "end": "17:00:00"}]},
    },
    hours.read_meal_times: {"lunch at 1": {"meal_times": [{"meal": "lunch", "start": "13:00:00"}]}},
    bookings.read_bookings: {
        "we have tickets for Kiasma on day 2 at 14:00": {
            "bookings": [{"name": "Kiasma", "day": DAY_2, "start": "14:00:00"}]
        },
        "dinner with friends on Tuesday at 7": {
            "bookings": [
                {
                    "name": "dinner with friends",
                    "kind": "meal",
                    "day": {"weekday": 1},
                    "start": "19:00:00",
                }
            ]
        },
        "train 1 April 09:12-11:25": {
            "bookings": [
                {
                    "name": "train",
                    "kind": "transfer",
                    "day": {"date": "2028-04-01"},
                    "start": "09:12:00",
                    "end": "11:25:00",
                }
            ]
        },
    },
    wishes.read_wishes: {
        "no museums": {"avoid": [MUSEUMS]},
        "museums are not our thing": {"avoid": [MUSEUMS]},
        "we don't like museums but love a park": {"wishes": [PARK], "avoid": [MUSEUMS]},
        "no museums, a park": {"wishes": [PARK], "avoid": [MUSEUMS]},
        "no park, zoo or museums": {"avoid": [PARK, {"text": "zoo", "activity": "zoo"}, MUSEUMS]},
        "less museums more park": {"wishes": [PARK], "avoid": [MUSEUMS]},
        "don't miss the Louvre": {"wishes": [{"text": "Louvre", "named": True}]},
        "two museums": {"wishes": [{**MUSEUMS, "at_least": 2}]},
        "a park on day 2": {"wishes": [{**PARK, "day": DAY_2}]},
        "Thai food": {"cuisines": ["thai"]},
    },
}
ATENEUM = {"text": "Ateneum"}
FOLLOW_UPS = {
    destinations.read_destinations: {
        "actually, Rome instead": stays("Rome"),
        "add two days in Tallinn": {"added_destinations": [{"place": "Tallinn", "days": 2}]},
        "add a park in Helsinki": {},
    },
    timing.read_extra_days: {
        "add a day": {"extra_days": 1},
        "one day less": {"extra_days": -1},
        "a week later": dates("2027-06-15"),
    },
    party.read_party: {"my mum is joining": {"extra_people": 1}, "my wife is vegan": {}},
    sums.read_budget: {"remove the budget": {"lifts_budget": True}},
    hours.read_shifts: {
        "start later": {"shifts": [{"start_minutes": 60}]},
        "end the day 30 minutes earlier": {"shifts": [{"end_minutes": -30}]},
    },
    hours.read_free_days: {"keep day 2 free": {"free_days": [DAY_2]}},
    sums.read_prices: {
        "Ateneum is 45 euros each": {
            "prices": [{"stop": ATENEUM, "amount": {"amount": "45", **EUR}, "per_person": True}]
        },
        "lunch at 1:30": {},
    },
    changes.read_swaps: {
        "swap Ateneum for a park": {"swaps": [{"stop": ATENEUM, "replacement": PARK}]},
        "a park instead of Ateneum": {"swaps": [{"stop": ATENEUM, "replacement": PARK}]},
        "replace Ateneum with something else": {"swaps": [{"stop": ATENEUM}]},
    },
    changes.read_moves: {
        "move Ateneum to day 2": {"moves": [{"stop": ATENEUM, "day": DAY_2}]},
        "more time at Ateneum": {"moves": [{"stop": ATENEUM, "extra_minutes": 30}]},
    },
    wishes.read_wishes: {
        "Ateneum is closed": {"removals": [ATENEUM]},
        "I don't want to go to Ateneum": {"removals": [ATENEUM]},
        "drop the first museum": {
            "removals": [{"text": "museum", "activity": "museum", "ordinal": 1}]
        },
    },
    enquiries.read_refresh: {"refresh the plan": {"replan": True}},
}


@cache
def trip():
    return plan_in(*helsinki(), people=4, days=3, start=MONDAY + dt.timedelta(1))


def read(rule, text, planned=None):
    brief, plan = (planned.brief, planned.plan) if planned else (Brief(), None)
    reading = Reading(Message(text), gazetteer(), NOW, brief, plan, city("Colombo"))
    rule(reading)
    return reading.result()


def rows(table):
    return [
        pytest.param(rule, text, fields, id=text)
        for rule, cases in table.items()
        for text, fields in cases.items()
    ]


@pytest.mark.parametrize(("rule", "text", "fields"), rows(FIRST_MESSAGES))
def test_a_rule_on_a_first_message(rule, text, fields):
    assert read(rule, text).edit.model_dump(mode="json", exclude_defaults=True) == fields


@pytest.mark.parametrize(("rule", "text", "fields"), rows(FOLLOW_UPS))
def test_a_rule_on_a_follow_up(rule, text, fields):
    assert read(rule, text, trip()).edit.model_dump(mode="json", exclude_defaults=True) == fields


@pytest.mark.parametrize(
    ("text", "about"),
    [("when is lunch?", "when"), ("how much is day 2?", "cost"), ("where's Ateneum", "where")],
)
def test_a_question_is_an_enquiry_and_no_edit(text, about):
    reading = read(enquiries.read_enquiry, text, trip())
    assert (reading.enquiry.about, reading.edit.is_empty, reading.unread) == (about, True, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [("30 February", "no such date"), ("25 to 21 August", "ends before"), ("5 May 2020", "past")],
)
def test_an_impossible_date_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        read(timing.read_dates_and_length, text)
