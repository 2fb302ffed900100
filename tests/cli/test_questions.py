"""Only a missing city, or an ambiguous place or date, is asked about."""

import pexpect
import pytest

from tests.support.cli import PLANNER


@pytest.fixture
def say(planner):
    return lambda message: planner("travel", message, "-t", "t", "--json")


def test_the_answer_to_a_missing_city_keeps_the_rest_of_the_request(say):
    assert say("three days for four people, we love parks").code == 3
    brief = say("helsinki").json["brief"]
    assert (brief["stays"][0]["city"], brief["days"], brief["people"]) == ("Helsinki", 3, 4)
    assert brief["interests"] == ["parks"]


@pytest.mark.parametrize("answer", ["Illinois", "the one in Illinois", "Springfield, IL"])
def test_namesakes_are_offered_and_one_is_picked_by_its_region(say, answer):
    asked = say("two days in Springfield")
    assert asked.code == 3
    assert len(asked.json["question"]["options"]) > 1
    [stay] = say(answer).json["brief"]["stays"]
    assert (stay["city"], stay["region"], stay["days"]) == ("Springfield", "Illinois", 2)


def test_a_region_offers_its_towns_by_number(say):
    options = say("a day trip in california").json["question"]["options"]
    assert options[1].startswith(say("2").json["brief"]["stays"][0]["city"])


def test_an_ambiguous_place_and_date_are_asked_about_in_turn(say):
    assert say("a day in Springfield on 3/4/2028").code == 3
    assert say("1").json["question"]["options"] == ["3 April 2028", "4 March 2028"]
    assert say("March").json["brief"]["start"] == "2028-03-04"


def test_a_misspelt_city_is_read_and_the_reading_stated(say):
    assert 'Read "Seatle" as Seattle' in " ".join(say("a day in Seatle").json["assumptions"])


def test_a_question_survives_a_turn_of_another_graph(say, planner):
    say("two days in Springfield")
    planner("chat", "My name is Ana", "-t", "t")
    assert say("Missouri").json["brief"]["stays"][0]["region"] == "Missouri"


def test_a_terminal_asks_on_the_spot():
    terminal = pexpect.spawn(PLANNER[0], [*PLANNER[1:], "travel", "one day"], timeout=120)
    terminal.expect("Which city")
    terminal.sendline("Helsinki")
    terminal.expect("Day 1")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
