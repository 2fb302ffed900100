import json

import pytest

from planner_cli.domain.brief import Price
from planner_cli.domain.event import Claim
from planner_cli.domain.notes import Notice, Unmet
from planner_cli.render.export.files import Format
from tests.support.exports import cost, day, euros, exported, party, stop, trip

every_format = pytest.mark.parametrize("format_", Format)

ASIDES = {
    "introduction": "Secret introduction",
    "assumptions": ("Secret assumption",),
    "unmet": (Unmet(wish="Secret wish", reason="Secret shortfall"),),
    "warnings": (Notice(code="over", message="Secret warning"),),
}


def unfolded(subject, format_, **options):
    return exported(subject, format_, **options).replace("\r\n ", "")


def private_trip(name="Ateneum"):
    notes = ("Secret: you paid €45 each.", "Take the lift.")
    visit = stop(name, cost=cost(987), notes=notes, description="Secret: the cheapest in town")
    subject = trip(day(visit), budget=876, tips=("Secret tip",), **ASIDES)
    price = Price(subject="Secret price", amount=euros(987))
    return subject.replace(brief=subject.brief.replace(prices=(price,), spending="thrifty"))


def private_party():
    programme = tuple(item.replace(note="Secret cue") for item in party().plan.programme)
    research = (Claim(topic="Secret topic", text="Secret claim", url="https://example.org"),)
    subject = party(programme=programme, research=research, savings=("Secret saving",))
    return subject.replace(**ASIDES)


@every_format
def test_a_trip_keeps_its_stops_and_says_nothing_of_money(format_):
    text = unfolded(private_trip(), format_, for_guests=True, thread="Secret thread")
    assert "Ateneum" in text
    assert "Take the lift." in text
    words = ("Secret", "€", "EUR", '"987', '"876', ",987", "thrifty", "Cost", "Estimated")
    assert [word for word in words if word in text] == []


@every_format
def test_an_event_keeps_only_where_to_be_and_when(format_):
    text = unfolded(private_party(), format_, for_guests=True)
    assert "Dinner" in text
    assert "Old Hall" in text
    words = (
        *("Secret", "€", "EUR", "7777", "5555", "4321", "Catering", "Cheapest", "Gatecrashers"),
        *("Sign the contract", "Load-in", "Boathouse", "Round tables", "Checklist", "Risk", "Cost"),
    )
    assert [word for word in words if word in text] == []


@every_format
def test_the_organiser_gets_it_all(format_):
    text = unfolded(private_party(), format_)
    assert "Sign the contract" in text
    assert "Load-in" in text


def test_cancelled_entries_give_nothing_away():
    moved_on = party(checklist=(), programme=party().plan.programme[1:2])
    text = unfolded(moved_on, "ics", earlier=[private_party()], for_guests=True)
    assert "Cancelled: Dancing" in text
    assert [word for word in ("Secret", "Sign the contract", "Load-in") if word in text] == []


@pytest.mark.parametrize(
    "note",
    ["45 euros each", "CHF 30", "1,200 JPY", "₹500", "120 kr", "Your price", "To keep to budget"],
)
def test_a_note_about_money_is_left_out(note):
    subject = trip(day(stop("Ateneum", notes=(note,))))
    assert note in exported(subject, "md")
    assert note not in exported(subject, "md", for_guests=True)


def test_json_keeps_its_keys_and_empties_them():
    document = json.loads(exported(party(), "json", for_guests=True))
    plan = document["plan"]
    assert (document["brief"]["budget"], plan["total"], plan["budget"]) == (None, None, None)
    assert (plan["costs"], plan["risks"], plan["checklist"]) == ([], [], [])
