"""`planner travel` from the first sentence through its follow-ups, on the bundled sample."""

import io
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from tests.support.cli import in_new_process, stops_of

HELSINKI = "Two days in Helsinki for two, museums and architecture, 300 euros"
SEATTLE = (
    "Can you create a itinerary for a day trip in Seattle with boating and swimming options. "
    "Need a complete plan"
)
RAFTING = "Can you add white water rafting to this itinerary"


@pytest.fixture
def say(planner):
    def send(message, *flags, thread="t"):
        outcome = planner("travel", message, "-t", thread, "--json", *flags)
        assert outcome.code == 0, outcome.out
        return outcome.json

    return send


def places_of(document):
    return {stop["place"] for stop in stops_of(document) if stop["place"]}


def categories_of(document):
    return {stop["category"] for stop in stops_of(document)}


def test_one_sentence_gives_real_places_in_the_promised_json(say):
    result = say(HELSINKI, thread="fi")
    assert (result["schema"], result["thread"], result["kind"]) == (1, "fi", "travel")
    assert result["question"] is result["error"] is result["forecast"] is None
    promised_brief = {
        "stays": [
            {"city": "Helsinki", "region": "Uusimaa", "country": "FI", "days": 2, "lodging": None}
        ],
        "origin": None,
        "start": None,
        "days": 2,
        "people": 2,
        "children": [],
        "budget": {"amount": "300", "currency": "EUR"},
        "interests": ["museums", "architecture"],
        "avoid": [],
        "bookings": [],
    }
    assert {key: result["brief"][key] for key in promised_brief} == promised_brief
    assert result["plan"]["version"] == 1
    assert any(source["as_of"] == "2019-04-21" for source in result["sources"])
    for stop in stops_of(result, "activity") + stops_of(result, "meal"):
        assert stop["place"].startswith("osm:")
        assert datetime.fromisoformat(stop["start"]).utcoffset() == timedelta(hours=3)
        assert stop["hours"] in ("known", "assumed")
        assert stop["cost"].keys() == {"amount", "currency", "estimated"}
    costs = [Decimal(stop["cost"]["amount"]) for stop in stops_of(result) if stop["cost"]]
    assert sum(costs) == Decimal(result["plan"]["total"]["amount"]) <= 300


def test_a_follow_up_in_a_new_process_changes_only_what_it_names(say):
    before = say(HELSINKI)
    follow_up = "drop the first museum and add a park"
    after = in_new_process("travel", follow_up, "-t", "t", "--json").json
    museum = next(stop for stop in stops_of(before) if stop["category"] == "museum")
    [park] = [
        stop for stop in stops_of(after, "activity") if stop["place"] not in places_of(before)
    ]
    others = places_of(before) - {museum["place"]}
    assert museum["place"] not in places_of(after)
    assert park["category"] in ("park", "garden")
    assert len(others & places_of(after)) >= 0.9 * len(others)
    assert museum["name"] in " ".join(after["changes"])
    assert park["name"] in " ".join(after["changes"])
    assert after["plan"]["version"] == 2


def test_a_wish_that_the_map_cannot_meet_is_unmet_and_the_plan_stays(say):
    before, after = say(HELSINKI), say("add a sauna")
    assert ["sauna" in miss["wish"] for miss in after["unmet"]] == [True]
    assert after["plan"]["days"] == before["plan"]["days"]


def test_the_same_request_gives_the_same_plan(say):
    assert say(HELSINKI, thread="a")["plan"] == say(HELSINKI, thread="b")["plan"]


def test_a_city_with_no_map_gets_an_outline_that_takes_follow_ups(say):
    outline = say(SEATTLE, thread="1")
    assert {"boating", "swimming", "lunch"} <= categories_of(outline)
    assert places_of(outline) == set()
    assert any("places import" in warning["message"] for warning in outline["warnings"])
    after = say(RAFTING, thread="1")
    unmet = " ".join(miss["wish"] for miss in after["unmet"])
    for wish in ("boating", "swimming", "rafting"):
        assert wish in categories_of(after) or wish in unmet


def test_a_thread_knows_nothing_of_another(say, planner):
    say(SEATTLE, thread="1")
    asked = planner("travel", RAFTING, "-t", "11", "--json")
    assert (asked.code, asked.json["plan"]) == (3, None)
    assert say("Denver", thread="11")["brief"]["interests"] == ["white water rafting"]
    flagged = say(RAFTING, "--city", "Seattle", thread="111")
    assert flagged["brief"]["interests"] == ["white water rafting"]


def test_a_booking_stays_fixed_through_later_edits(say):
    say(HELSINKI)
    say("we have tickets for Kiasma on day 2 at 14:00")
    for message in ("start later", "make it cheaper", "add a day", "no museums"):
        [booked] = [stop for stop in say(message)["plan"]["days"][1]["stops"] if stop["booked"]]
        assert "Kiasma" in booked["name"]
        assert "T14:00" in booked["start"]


def test_an_edit_leaves_the_days_it_does_not_touch_identical(say):
    before, after = say(HELSINKI), say("lunch at 1:30 on day 2")
    assert after["plan"]["days"][0] == before["plan"]["days"][0]
    assert after["plan"]["days"][1] != before["plan"]["days"][1]


def test_a_question_about_the_plan_changes_nothing(say):
    before, after = say(HELSINKI), say("when is lunch?")
    assert (after["plan"], after["changes"]) == (before["plan"], [])
    assert stops_of(before, "meal")[0]["start"][11:16] in after["reply"]


def test_a_follow_up_that_is_not_understood_says_which_words(say, planner):
    before = say(HELSINKI)
    outcome = planner("travel", "frobnicate the wibble", "-t", "t", "--json")
    assert outcome.code == 3
    assert "wibble" in outcome.json["question"]["text"]
    assert planner("threads", "show", "t", "--json").json["plan"] == before["plan"]


def test_a_trip_can_be_changed_while_under_way(say, monkeypatch):
    say("Helsinki, 7 to 9 June 2027")
    monkeypatch.setenv("PLANNER_NOW", "2027-06-08T06:00:00Z")
    assert say("add a park on day 3")["plan"]["days"][0]["date"] == "2027-06-07"


def test_flags_win_over_the_sentence(say):
    flags = ("--days", 1, "--people", 3, "--start", "2027-07-06", "--budget", "250", "--pace")
    brief = say(HELSINKI, *flags, "relaxed", "--interest", "parks")["brief"]
    assert (brief["days"], brief["people"], brief["start"]) == (1, 3, "2027-07-06")
    assert (brief["pace"], brief["budget"]) == ("relaxed", {"amount": "250", "currency": "EUR"})
    assert brief["interests"] == ["museums", "architecture", "parks"]


def test_a_request_is_read_from_standard_input_as_notepad_saves_it(say, monkeypatch):
    saved = "Two days in Helsinki\r\nfor two\r\n".encode("utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved)))
    assert say("-")["brief"]["people"] == 2


def test_a_dry_run_shows_the_brief_and_saves_nothing(planner):
    result = planner("travel", f"I'm vegan. {HELSINKI}", "--dry-run", "--json").json
    assert (result["brief"]["days"], result["plan"]) == (2, None)
    assert planner("threads", "list", "--json").json["threads"] == []
    assert "vegan" not in planner("memory", "list").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["61 days in Helsinki"], "60 days"),
        (["Helsinki", "--days", "0"], "0 days"),
        (["Helsinki", "--people", "0"], "party of 0"),
        (["Helsinki " * 2300], "20,000"),
        (["Helsinki on 30 February"], "30 February"),
        (["Helsinki", "--pace", "frantic"], "--pace"),
        (["Helsinki", "--continue"], "no conversation"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_leaves_no_thread(planner, arguments, cause):
    outcome = planner("travel", *arguments, "--json")
    assert outcome.code == 2
    assert cause in outcome.json["error"]["message"]
    assert outcome.json["error"]["hint"]
    assert planner("threads", "list", "--json").json["threads"] == []
