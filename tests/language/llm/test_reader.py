"""When a model is asked to read, what it is shown, and what becomes of its reading."""

import datetime as dt
import re

import pytest

from planner_cli.domain.actions import actions_for
from planner_cli.language.entities.entity import Situation
from planner_cli.language.llm.reader import prompt_for
from tests.support.models.actions import act, reading
from tests.support.models.script import Refuse
from tests.support.models.scripted import ScriptedModel
from tests.support.reading import hear
from tests.support.scenes import scene
from tests.support.trips import NOW, gazetteer

CONTEXT_TOKENS = 4096
REPLY_TOKENS = 500


def codes(heard):
    return [warning.code for warning in heard.result.warnings]


@pytest.mark.parametrize(
    ("message", "on"),
    [
        ("two days in Helsinki, museums", "travel"),
        ("a wedding for 90 guests in Porto", "event"),
        ("drop the Coach Museum", "lisbon"),
        ("when is lunch on day 2?", "lisbon"),
        ("make it 150 guests", "wedding"),
    ],
)
def test_what_the_templates_match_whole_needs_no_call(message, on):
    model = ScriptedModel()

    assert hear(message, on, model=model).is_whole
    assert model.calls == 0


def test_with_words_left_over_the_models_reading_stands_alone():
    model = ScriptedModel(reading(act("remove_stop", "zorp the carriages", stop="Coach Museum")))

    heard = hear("add a park and zorp the carriages", "lisbon", model=model)

    assert [stop.name for stop in heard.brief.dropped] == ["Coach Museum"]
    assert heard.brief.wishes == scene("lisbon").brief.wishes
    assert model.calls == 1


def test_it_sees_the_trips_brief_and_its_plan_with_ids():
    model, trip = ScriptedModel(reading()), scene("lisbon")

    hear("zorp the carriages", "lisbon", model=model)

    [asked] = model.requests
    assert (asked.schema, asked.user) == ("Actions", "zorp the carriages")
    assert all(fact in asked.system for fact in ("€600", "2 people", "2027-06-11", "2027-05-01"))
    assert all(re.search(f"{stop.id} .*{stop.name}", asked.system) for stop in trip.plan.stops)


def test_it_sees_the_events_brief_venues_and_programme():
    model = ScriptedModel(reading())

    hear("zorp the cake", "wedding", model=model)

    shown = ("Guests: 120", "€30,000", "Venue 2: Grand Central Hotel", "day-1/cake")
    assert all(fact in model.requests[0].system for fact in shown)


@pytest.mark.parametrize("kind", ["travel", "event"])
def test_it_is_told_of_every_action(kind):
    prompt = prompt_for(Situation(gazetteer(), NOW, kind))

    assert all(f"\n{action.name}(" in prompt for action in actions_for(kind))


def most_tokens(text):
    """More than the tokenizers of small models make, which give each digit and mark its own."""
    return len(re.findall(r"[A-Za-z]{1,7}|\n|\S", text))


@pytest.mark.parametrize(("name", "kind"), [("chicago", "travel"), ("conference", "event")])
def test_the_prompt_and_a_reply_fit_a_small_context(name, kind):
    recent = [("user", "Could we fit something else in after that, do you think? " * 20)] * 40

    prompt = prompt_for(Situation(gazetteer(), NOW, kind, scene(name)), recent)

    assert most_tokens(prompt) + REPLY_TOKENS <= CONTEXT_TOKENS


def test_a_reading_that_asks_for_nothing_stands_against_the_templates():
    heard = hear("add a park so the dog can run", "lisbon", model=ScriptedModel(reading()))

    assert (heard.summary, codes(heard)) == ("question", [])
    assert heard.result.reply.startswith("I found no request in")


def test_a_question_is_answered_from_the_plan():
    model = ScriptedModel(
        reading(
            act("ask_about_trip", "wann ist der Turm", about="when", stop="Belém Tower"),
            language="de",
        )
    )

    heard = hear("wann ist der Turm?", "lisbon", model=model)

    assert heard.summary == "answer"
    assert "11:20" in heard.result.reply


def test_what_the_planner_cannot_do_is_refused_in_the_users_words():
    unsupported = act("unsupported", "zorp us a flight", feature="see http://example.com")

    heard = hear("zorp us a flight", "lisbon", model=ScriptedModel(reading(unsupported)))

    assert heard.result.reply.startswith('I cannot plan "zorp us a flight", so that changed')
    assert "example.com" not in heard.result.reply


def test_words_that_it_could_not_place_are_passed_on_if_they_are_the_users():
    reply = reading(act("set_destination", "Berlin", place="Berlin"), language="de")
    reply["not_understood"] = ["buch mir einen Flug", "words of its own"]

    heard = hear("Berlin, und buch mir einen Flug", model=ScriptedModel(reply))

    [warning] = heard.result.warnings
    assert warning.message.startswith('I could not place "buch mir einen Flug", so')


def test_a_figure_that_it_passes_over_is_reported():
    reply = reading(act("set_destination", "Roma", place="Rome"), language="es")

    heard = hear("Roma, máximo 400 euros", model=ScriptedModel(reply))

    assert '"400"' in heard.result.warnings[0].message


def test_a_bad_answer_gets_one_repair():
    model = ScriptedModel(
        "Gladly!", reading(act("change_length", "zwei Tage", set=2), language="de")
    )

    assert hear("nur zwei Tage", "lisbon", model=model).brief.days == 2
    assert model.calls == 2


@pytest.mark.parametrize(
    "reply",
    [
        "Gladly!",
        Refuse(401),
        reading(act("change_length", "a week", set=7)),
        reading(act("fly", "zigzaggy-like")),
        reading(act("set_alcohol", "zigzaggy-like", served=True)),
    ],
    ids=["garbled", "refused", "invented", "no such action", "an event's action"],
)
def test_when_nothing_of_it_survives_the_templates_read_and_the_result_says_so(reply):
    heard = hear("two days in Helsinki, zigzaggy-like", model=ScriptedModel(reply))

    assert (heard.brief.stays[0].city.name, heard.brief.days) == ("Helsinki", 2)
    assert "model_failed" in codes(heard)


def test_an_events_follow_up_in_another_language():
    price = {"amount": 90, "currency": "EUR", "per_person": True}
    reply = reading(
        act("set_diet", "6 vegetarianos", diet="vegetarian", count=6),
        act("add_quote", "90 euros por persona", subject="catering", **price),
        act("add_item", "una rifa a las 21:30", what="rifa", time="21:30"),
        act("add_item", "añade", what="Fireworks"),
        language="es",
    )
    message = "6 vegetarianos, el catering cuesta 90 euros por persona, añade una rifa a las 21:30"

    brief = hear(message, "wedding", model=ScriptedModel(reply)).brief

    [need], [quote], [slot] = brief.diets, brief.quotes, brief.slots
    assert (need.diet, need.count) == ("vegetarian", 6)
    assert (quote.amount.amount, quote.per_guest) == (90, True)
    assert (slot.name, slot.start) == ("Rifa", dt.time(21, 30))
