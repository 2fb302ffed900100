import datetime as dt
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading import misses_by_request
from planner_cli.errors import InputError
from planner_cli.language.reader.trip import read_trip
from tests.support.trips import MONDAY, NOW, gazetteer, helsinki, plan_in

WORDS = (
    "add drop swap move for to on at in and no not with day days 2 14:00 7 99 € Rome Ateneum the "
    "first museum lunch tickets start later kids aged , . ? instead of Tuesday 5 June staying then"
)


def read(text, now=NOW, **context):
    return read_trip(text, gazetteer=gazetteer(), now=now, **context)


def test_tidy_requests_are_read_as_labelled(shared_data):
    missed = misses_by_request(shared_data)
    assert sum(not misses for misses in missed.values()) >= 0.95 * len(missed)


def test_a_rambling_request():
    reading = read(
        "hi!! so me and my gf r going to barcelona for like 4 days in june, we r vegan and "
        "kinda broke lol, wanna see sagrada familia and park guell"
    )
    edit = reading.edit
    assert (edit.destinations[0].place, edit.days, edit.people) == ("barcelona", 4, 2)
    assert (edit.diets, edit.spending, reading.unread) == (("vegan",), "thrifty", ())
    assert [wish.text for wish in edit.wishes] == ["sagrada familia", "park guell"]


def test_a_misspelt_request():
    edit = read("pls plan 2 dayz in Seatle wiht musuems").edit
    assert (edit.destinations[0].place, edit.days, edit.wishes[0].activity) == (
        "Seatle",
        2,
        "museum",
    )


def test_a_length_may_stand_before_the_town():
    assert read("a two-day Rome trip").edit.days == 2


def test_today_is_the_date_in_that_city():
    now = dt.datetime(2027, 1, 14, 20, tzinfo=dt.UTC)
    assert read("Auckland today", now).edit.dates[0].start == dt.date(2027, 1, 15)


def test_words_that_no_rule_places_are_reported():
    assert read("Rome, with zorbing").unread == ("zorbing",)


def test_any_run_of_words_is_read_or_refused_with_a_reason():
    trip = plan_in(*helsinki(), days=2, start=MONDAY + dt.timedelta(1))

    @settings(max_examples=300, derandomize=True, deadline=None, database=None)
    @given(st.lists(st.sampled_from(WORDS.split()), max_size=10), st.booleans())
    def check(words, is_follow_up):
        text = " ".join(words)
        context = {"brief": trip.brief, "plan": trip.plan} if is_follow_up else {}
        with suppress(InputError):
            assert all(run in text for run in read(text, **context).unread)

    check()
