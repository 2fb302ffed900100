"""The nearest reading is offered as a question, and applies only on a yes."""

import pytest

from tests.support.models.actions import act, reading
from tests.support.models.script import by_schema

UNCLEAR = "zorp the numbers"
FIRST = {
    "travel": ("a day in Helsinki on 8 June for two", "people", 2),
    "event": ("a birthday party for 30 in Helsinki on 12 June", "guests", 30),
}


class Thread:
    """A plan, with an open offer to make it five people."""

    def __init__(self, planner, command, kind):
        self.planner, self.command = planner, command
        request, self.key, self.before = FIRST[kind]
        assert self.say(request, "--model", "none").code == 0
        self.offer = self.say(UNCLEAR)

    def say(self, message, *flags):
        return self.planner(self.command, message, "-t", "t", "--json", *flags)

    @property
    def count(self):
        return self.planner("threads", "show", "t", "--json").json["brief"][self.key]


@pytest.fixture(params=["travel", "event"])
def thread(request, planner, model):
    guess = reading(act("change_head_count", UNCLEAR, set=5))
    model.say(by_schema("{}", Actions=guess))
    return Thread(planner, request.param, request.param)


def test_an_offer_exits_3_and_changes_nothing(thread):
    assert thread.offer.code == 3
    assert "changed nothing. Did you mean this?" in thread.offer.json["question"]["text"]
    assert thread.count == thread.before


@pytest.mark.parametrize("command", [None, "chat"])
def test_yes_applies_it(thread, command):
    thread.command = command or thread.command

    assert thread.say("yes please").code == 0
    assert thread.count == 5


@pytest.mark.parametrize("command", [None, "chat"])
def test_no_turns_it_down_for_good(thread, command):
    thread.command = command or thread.command

    declined = thread.say("no thanks")
    thread.say("yes")

    assert (declined.code, declined.json["question"]) == (0, None)
    assert thread.count == thread.before


def test_another_request_is_applied_alone_and_closes_it(thread):
    other = thread.say("the budget is 900 euros")
    thread.say("yes")

    assert (other.code, other.json["brief"]["budget"]["amount"]) == (0, "900")
    assert thread.count == thread.before


def test_an_offer_beside_a_change_is_a_warning_that_yes_still_answers(thread, model):
    budget = act("change_budget", "900 euros", set=900)
    both = reading(budget, act("change_head_count", UNCLEAR, set=7))
    model.say(by_schema("{}", Actions=both))

    changed = thread.say(f"900 euros, and {UNCLEAR}")

    assert (changed.code, thread.count) == (0, thread.before)
    assert {"unread_words", "did_you_mean"} <= {each["code"] for each in changed.json["warnings"]}
    assert (thread.say("yes").json["brief"]["budget"]["amount"], thread.count) == ("900", 7)


def test_the_templates_offer_a_near_miss_without_a_model(planner):
    planner("travel", FIRST["travel"][0], "-t", "t")

    offer = planner("travel", "make it three people if Sam is free", "-t", "t", "--json")
    accepted = planner("travel", "yes", "-t", "t", "--json")

    assert (offer.code, offer.json["brief"]["people"]) == (3, 2)
    assert (accepted.code, accepted.json["brief"]["people"]) == (0, 3)
