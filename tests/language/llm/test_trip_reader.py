"""What is kept of a model's reading. The forms are scripted: some faithful, some invented."""

import datetime as dt
from decimal import Decimal

import pytest

from planner_cli.domain.edits import TripEdit
from planner_cli.errors import ModelError
from planner_cli.language.llm.trip_reader import read_trip_with_model
from planner_cli.sources.gazetteer import PackagedGazetteer
from tests.support.models.scripted import ScriptedModel

NOW = dt.datetime(2027, 5, 1, 9, tzinfo=dt.UTC)


def read(message, *replies):
    model = ScriptedModel(*replies)
    return read_trip_with_model(model, message, gazetteer=PackagedGazetteer(), now=NOW), model


def edit_of(message, language, **form):
    return read(message, {"language": language, **form})[0].edit


def count(of, number, quote):
    return {"of": of, "number": number, "quote": quote}


def order(verb, quote, words=None, kind=None, **details):
    thing = {"thing": {"words": words, "kind": kind}} if words else {}
    return {"verb": verb, "quote": quote, **thing, **details}


def test_a_whole_request_in_german():
    reading, _ = read(
        "Drei Tage München ab 21. August, zu zweit, 600 Euro, gemütlich, Museen aber keine Kirchen",
        {
            "language": "de",
            "towns": [{"name": "Munich", "quote": "München"}],
            "counts": [count("days", 3, "Drei Tage"), count("people", 2, "zu zweit")],
            "dates": {"english": "from 21 August", "quote": "ab 21. August"},
            "budget": {"amount": 600, "currency": "EUR", "quote": "600 Euro"},
            "preferences": [{"value": "relaxed", "quote": "gemütlich"}],
            "orders": [
                order("want", "Museen", "Museen", "museum"),
                order("avoid", "keine Kirchen", "Kirchen", "church"),
            ],
        },
    )

    edit = reading.edit
    assert [town.place for town in edit.destinations] == ["Munich"]
    assert (edit.days, edit.people, edit.pace) == (3, 2, "relaxed")
    assert edit.dates[0].start == dt.date(2027, 8, 21)
    assert (edit.budget.amount, edit.budget.currency) == (Decimal(600), "EUR")
    assert [(wish.text, wish.activity) for wish in edit.wishes] == [("Museen", "museum")]
    assert [wish.activity for wish in edit.avoid] == ["church"]
    assert (reading.language, reading.unread) == ("de", ())


@pytest.mark.parametrize(
    ("message", "language", "name", "town", "length"),
    [
        ("cuatro días en Lisboa", "es", "Lisbon", "Lisboa", "cuatro días"),
        ("quatre jours à Londres", "fr", "London", "Londres", "quatre jours"),
        ("neljä päivää Helsingissä", "fi", "Helsinki", "Helsingissä", "neljä päivää"),
        ("東京で4日間", "ja", "Tokyo", "東京", "4日間"),
    ],
)
def test_towns_and_lengths_in_other_languages(message, language, name, town, length):
    edit = edit_of(
        message, language, towns=[{"name": name, "quote": town}], counts=[count("days", 4, length)]
    )

    assert ([town.place for town in edit.destinations], edit.days) == ([name], 4)


@pytest.mark.parametrize(
    ("name", "uninflected", "quote"), [("Moscow", "Москва", "Москве"), ("Rome", "Рим", "Риме")]
)
def test_a_declined_name_is_traced_through_its_plain_form(name, uninflected, quote):
    town = {"name": name, "uninflected": uninflected, "quote": quote}

    [found] = edit_of(f"выходные в {quote}", "ru", towns=[town]).destinations

    assert PackagedGazetteer().find(found.place).name == name


def test_a_family_given_in_groups():
    edit = edit_of(
        "Roma, 2 adultos y 2 niños de 4 y 9 años",
        "es",
        counts=[
            count("people", 4, "2 adultos y 2 niños"),
            count("children", 2, "2 niños"),
            count("child_age", 4, "4 y 9 años"),
            count("child_age", 9, "9 años"),
        ],
    )

    assert (edit.people, edit.children) == (4, (4, 9))


def test_a_booking_keeps_its_day_and_time():
    booked = order("booked", "entradas para el Prado el martes a las 14:30", "Prado")
    edit = edit_of(
        "tenemos entradas para el Prado el martes a las 14:30",
        "es",
        orders=[booked | {"day": "Tuesday", "time": "14:30", "until": "17:00"}],
    )

    [booking] = edit.bookings
    assert (booking.day.weekday, booking.start, booking.end) == (1, dt.time(14, 30), None)


@pytest.mark.parametrize(
    "invented",
    [
        {"budget": {"amount": 1000, "quote": "a budget of 1000"}},
        {"budget": {"amount": 1000, "quote": "3 Tage"}},
        {"budget": {"amount": 3, "currency": "EUR", "quote": "3"}},
        {"counts": [count("people", 2, "Berlin")]},
        {"counts": [count("people", 3, "3 Tage")]},
        {"counts": [count("children", 1, "Berlin"), count("child_age", 3, "3")]},
        {"towns": [{"name": "Paris", "quote": "Berlin"}]},
        {"towns": [{"name": "Berlin", "quote": "Berlin", "role": "origin"}]},
        {"dates": {"english": "1 June", "quote": "3 Tage"}},
        {"preferences": [{"value": "vegan", "quote": "vegan"}]},
        {"preferences": [{"value": "wheelchair", "quote": "3 Tage Berlin"}]},
        {"orders": [order("want", "museums", "museums", "museum")]},
        {"orders": [order("want", "Berlin", "Berlin", "museum")]},
        {"orders": [order("arrive", "3 Tage Berlin", time="03:00")]},
    ],
    ids=str,
)
def test_what_the_message_does_not_say_is_dropped(invented):
    said = {
        "towns": [{"name": "Berlin", "quote": "Berlin"}],
        "counts": [count("days", 3, "3 Tage")],
    }
    both = said | {key: said[key] + new if key in said else new for key, new in invented.items()}

    assert edit_of("3 Tage Berlin", "de", **both) == edit_of("3 Tage Berlin", "de", **said)


def test_plain_english_needs_no_call():
    reading, model = read("two days in Helsinki, museums")

    assert model.calls == 0
    assert [wish.activity for wish in reading.edit.wishes] == ["museum"]


def test_in_english_the_model_adds_what_the_rules_could_not_place():
    reading, _ = read(
        "two days in Helsinki, museums. Brass-farthing territory",
        {
            "language": "fr",
            "preferences": [
                {"value": "thrifty", "quote": "Brass-farthing territory"},
                {"value": "packed", "quote": "two days"},
            ],
            "orders": [order("avoid", "museums", "museums", "museum")],
        },
    )

    edit = reading.edit
    assert (edit.spending, edit.pace, edit.avoid) == ("thrifty", None, ())
    assert "museum" in [wish.activity for wish in edit.wishes]
    assert [town.place for town in edit.destinations] == ["Helsinki"]
    assert (reading.language, reading.unread) == ("en", ())


def test_words_that_the_model_could_not_place_are_passed_on():
    form = {
        "language": "de",
        "towns": [{"name": "Berlin", "quote": "Berlin"}],
        "not_understood": ["buch mir einen Flug", "words of its own"],
    }

    assert read("Berlin, und buch mir einen Flug", form)[0].unread == ("buch mir einen Flug",)


def test_a_figure_that_the_model_passes_over_is_reported():
    form = {"language": "es", "counts": [count("days", 3, "Tres días")]}

    assert read("Tres días, máximo 400 euros", form)[0].unread == ("400",)


def test_slang_is_still_english_whatever_the_model_calls_it():
    reading, _ = read("Fancy a mooch round Helsinki for 2 days, innit", {"language": "hi"})

    assert (reading.language, reading.edit.days) == ("en", 2)


def test_a_bad_answer_gets_one_repair():
    good = {"language": "de", "counts": [count("days", 2, "zwei Tage")]}

    reading, model = read("zwei Tage", "Gladly!", good)
    assert (reading.edit, model.calls) == (TripEdit(days=2), 2)

    with pytest.raises(ModelError, match="no usable answer"):
        read("zwei Tage", "Gladly!", "Gladly!", good)
