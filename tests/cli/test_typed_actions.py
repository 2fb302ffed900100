"""`--actions`: changing a plan with no English."""

import json
from pathlib import Path

import pytest

from tests.support.cli import in_new_process, stops_of

HELSINKI = [{"type": "set_destination", "place": "Helsinki"}, {"type": "change_length", "set": 1}]


@pytest.fixture
def act(planner):
    def apply(actions, *more, command="travel", encoding="utf-8"):
        text = actions if isinstance(actions, str) else json.dumps(actions)
        Path("actions.json").write_text(text, encoding=encoding)
        return planner(command, "--actions", "actions.json", "-t", "t", "--json", *more)

    return apply


def test_actions_plan_a_trip_and_then_change_it(act):
    sight = stops_of(act(HELSINKI).json, "activity")[0]

    changed = act({"type": "remove_stop", "stop": sight["id"], "day": None})

    assert changed.code == 0
    assert changed.json["plan"]["version"] == 2
    assert sight["place"] not in [stop["place"] for stop in stops_of(changed.json)]


def test_an_event_takes_its_actions_from_standard_input():
    actions = [
        {"type": "set_occasion", "sort": "wedding"},
        HELSINKI[0],
        {"type": "change_head_count", "set": 80},
    ]
    done = in_new_process("event", "--actions", "-", "--json", input=json.dumps(actions))

    assert (done.json["brief"]["type"], done.json["brief"]["guests"]) == ("wedding", 80)


def test_an_action_overrides_the_text_and_a_flag_overrides_both(act):
    actions = [{"type": "change_length", "set": 2}, {"type": "change_head_count", "set": 3}]
    brief = act(actions, "Five days in Helsinki for two", "--people", 4, "--dry-run").json["brief"]

    assert (brief["stays"][0]["city"], brief["days"], brief["people"]) == ("Helsinki", 2, 4)


def test_an_action_answers_a_question(act):
    assert act([{"type": "set_destination", "place": "Springfield"}, HELSINKI[1]]).code == 3

    assert len(act(HELSINKI[0]).json["plan"]["days"]) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(act, encoding):
    assert act(HELSINKI, "--dry-run", encoding=encoding).json["brief"]["days"] == 1


@pytest.mark.parametrize(
    ("action", "remedy"),
    [
        ({"type": "remove_stops"}, 'did you mean "remove_stop"'),
        ({"type": "set_alcohol", "served": True}, "a trip has no action"),
        ({"stop": "x"}, 'with a "type"'),
        ("add a park", 'with a "type"'),
        ({"type": "remove_stop"}, '"stop" is missing'),
        ({"type": "remove_stop", "stop": " "}, "a stop's id or name"),
        ({"type": "set_pace", "pace": "slow"}, "relaxed, moderate, packed"),
        ({"type": "add_wish", "what": "x", "kind": "musem"}, "one of museum, "),
        ({"type": "add_wish", "what": "x", "days": 2}, 'did you mean "day"'),
        ({"type": "clear_day", "day": "soon"}, "YYYY-MM-DD"),
        ({"type": "clear_day", "day": {}}, "YYYY-MM-DD"),
        ({"type": "set_hours", "start": "7"}, "HH:MM"),
        ({"type": "set_hours", "start": "25:00"}, "HH:MM"),
        ({"type": "change_length", "add": 10**400}, "a whole number"),
        ({"type": "set_diet", "diet": "vegan", "count": -5}, "at least 1"),
        ({"type": "change_length", "set": True}, "a whole number"),
        ({"type": "change_budget", "set": 5, "currency": "euro"}, "ISO 4217"),
    ],
)
def test_a_bad_action_says_how_to_mend_it_and_none_is_applied(act, planner, action, remedy):
    refused = act([HELSINKI[0], action])

    assert refused.code == 2
    assert refused.json["error"]["message"].startswith("Action 2")
    assert remedy in refused.json["error"]["message"]
    assert planner("threads", "list", "--json").json["threads"] == []


@pytest.mark.parametrize(
    ("text", "cause"), [("", "not JSON"), ('[\n{"type"}]', "line 2"), ("[]", "a list of 1 to")]
)
def test_a_file_that_holds_no_actions_is_refused(act, text, cause):
    refused = act(text)

    assert refused.code == 2
    assert cause in refused.json["error"]["message"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--actions", "gone.json"), "No such file"), (("-", "--actions", "-"), "cannot both")],
)
def test_actions_that_cannot_be_read_are_refused(planner, arguments, cause):
    refused = planner("travel", *arguments)

    assert refused.code == 2
    assert cause in refused.err
