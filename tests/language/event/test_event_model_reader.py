import datetime as dt

from planner_cli.domain.event_edits import EventEdit, EventReading
from planner_cli.language.event.model_reader import complete_with_model
from planner_cli.sources.gazetteer import PackagedGazetteer
from tests.support.events import NOW, plan_of, resolved_event
from tests.support.models.scripted import ScriptedModel


def completed(message, form, by_rules):
    given = {"brief": resolved_event("wedding").brief, "plan": plan_of("wedding")}
    model, gazetteer = ScriptedModel(form), PackagedGazetteer()
    return complete_with_model(model, message, by_rules, gazetteer=gazetteer, now=NOW, **given)


def test_a_follow_up_in_another_language_is_traced_to_its_words():
    message = "6 vegetarianos, el catering cuesta 90 euros por persona, añade una rifa a las 21:30"
    price = {"quote": "90 euros por persona", "number": 90, "currency": "EUR", "per_guest": True}
    form = {
        "language": "es",
        "diets": [{"quote": "6 vegetarianos", "diet": "vegetarian", "number": 6}],
        "prices": [{**price, "subject": "Catering"}],
        "programme": [
            {"quote": "una rifa a las 21:30", "action": "add", "name": "rifa", "time": "21:30"},
            {"quote": "añade", "action": "add", "name": "Fireworks"},
        ],
    }
    reading = completed(message, form, EventReading(unread=(message,)))
    [need], [quote], [item] = reading.edit.diets, reading.edit.quotes, reading.edit.items
    assert (need.diet, need.count) == ("vegetarian", 6)
    assert (quote.subject, quote.price.amount, quote.price.per_guest) == ("catering", 90, True)
    assert (item.name, item.start.time) == ("rifa", dt.time(21, 30))
    assert (reading.unread, reading.language) == ((), "es")


def test_in_english_the_model_adds_to_the_rules_and_leaves_the_rest_unread():
    by_rules = EventReading(edit=EventEdit(guests=90), unread=("beneath the stars", "llamas"))
    form = {"setting": {"quote": "beneath the stars", "value": "outdoor"}}
    reading = completed("90 guests, beneath the stars, llamas", form, by_rules)
    assert reading.edit == EventEdit(guests=90, setting="outdoor")
    assert reading.unread == ("llamas",)


def test_a_reading_with_nothing_traceable_leaves_that_of_the_rules():
    by_rules = EventReading(unread=("llamas",))
    form = {"language": "fi", "guests": {"quote": "llamas", "number": 40}}
    assert completed("llamas", form, by_rules) == by_rules


def test_a_mention_of_the_event_does_not_rename_it():
    form = {
        "occasion": {"quote": "our big day", "value": "wedding"},
        "setting": {"quote": "beneath the stars", "value": "outdoor"},
    }
    reading = completed("our big day beneath the stars", form, EventReading(unread=("stars",)))
    assert reading.edit == EventEdit(setting="outdoor")
