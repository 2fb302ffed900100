"""A follow-up prints what changed on a terminal, and everything anywhere else."""

import re
import sys

import pytest

from tests.support.cli import stops_of

SECTIONS = re.compile(
    r"^(Day \d|Venues|Programme|Logistics|Budget|Checklist|Risks)(?= ·|  |$)", re.M
)


@pytest.fixture
def on_a_terminal(planner, monkeypatch):
    def invoke(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(sys.stdout, "isatty", lambda: True)
            patch.setenv("TERM", "dumb")
            outcome = planner(*arguments)
        assert outcome.code == 0, outcome.err
        return outcome.out

    return invoke


@pytest.fixture
def change_to_day_2(planner):
    trip = planner("travel", "Three days in Helsinki from 8 June", "-t", "t", "--json").json
    second_day = trip["plan"]["days"][1]["stops"]
    name = next(stop["name"] for stop in stops_of(trip, "activity") if stop in second_day)
    return f"drop {name}"


def test_a_first_plan_is_whole(on_a_terminal):
    text = on_a_terminal("travel", "Two days in Helsinki")
    assert SECTIONS.findall(text) == ["Day 1", "Day 2"]
    assert "Only what changed" not in text


@pytest.mark.parametrize("command", ["travel", "chat"])
def test_a_follow_up_shows_its_day_then_the_changes_then_the_warning(
    on_a_terminal, change_to_day_2, command
):
    text = on_a_terminal(command, change_to_day_2, "-t", "t")
    assert SECTIONS.findall(text) == ["Day 2"]
    assert "Assumptions" not in text
    order = ("Total", "planner threads show t", "What changed", "! The sample map")
    assert sorted(order, key=text.index) == list(order)


@pytest.mark.parametrize("command", ["travel", "chat"])
def test_full_shows_every_day(on_a_terminal, change_to_day_2, command):
    text = on_a_terminal(command, change_to_day_2, "-t", "t", "--full")
    assert SECTIONS.findall(text) == ["Day 1", "Day 2", "Day 3"]


def test_a_pipe_gets_every_day_even_in_colour(planner, change_to_day_2, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = planner("travel", change_to_day_2, "-t", "t").out
    assert re.findall(r"Day \d(?= ·)", text) == ["Day 1", "Day 2", "Day 3"]


@pytest.mark.parametrize(("flags", "days"), [((), 1), (("--full",), 3)])
def test_undo_shows_the_day_that_came_back(planner, on_a_terminal, change_to_day_2, flags, days):
    planner("travel", change_to_day_2, "-t", "t")
    shown = SECTIONS.findall(on_a_terminal("threads", "undo", "t", *flags))
    assert "Day 2" in shown
    assert len(shown) == days


def test_a_quote_shows_the_budget_alone(planner, on_a_terminal):
    planner("event", "a party for 30 in Helsinki on 12 June", "-t", "e")
    assert SECTIONS.findall(on_a_terminal("event", "the DJ quoted 500", "-t", "e")) == ["Budget"]
    whole = on_a_terminal("event", "the DJ quoted 600", "-t", "e", "--full")
    assert len(SECTIONS.findall(whole)) == 6
