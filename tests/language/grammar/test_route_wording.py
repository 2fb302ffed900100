"""Wording about transport, outings, ships, each town's dates and stated prices."""

import re
from pathlib import Path

import pytest

from planner_cli.domain.actions.routes import AskAboutExpense, AskForLodging, AskForOuting
from planner_cli.language.grammar.plans import read_message
from tests.support.reading import hear, situation, summary_of

CHANGES = {
    "We have a car.": "Getting about: by car",
    "no car, public transport only": "Getting about: by public transport and not by car",
    "we prefer walking to taking the bus": "Getting about: on foot",
    "we're renting e-bikes on Wednesday": "Getting about: by bicycle on Wednesday",
    "no taxis or ubers": "Getting about: not by taxi",
    "I can't walk more than half a mile at a go": "Getting about: walks of up to 0.8 km",
    "keep walks under 12 minutes": "Getting about: walks of up to 1 km",
    "walk in the daytime, cab home after dinner": "Getting about: on foot and by taxi after dinner",
    "Porvoo for a day?": "Day trips: Porvoo",
    "give Thursday over to Porvoo, by bus": "Day trips: Porvoo on Thursday by public transport",
    "we want to see Porvoo on day 2": "Day trips: Porvoo on day 2",
    "a full day at Suomenlinna": "Day trips: Suomenlinna",
    "is there room for half a day in Espoo?": "Day trips: Espoo in the afternoon",
    "we go on to Turku via Salo for an hour": "On the way: Salo for 1 h on the way to Turku",
    "we have to be back on the ship by 4": "All aboard: 16:00 on the last day",
    "the ship sails at 18:00 on day 1 and we must be on board 30 minutes before": (
        "All aboard: 17:30 on day 1"
    ),
    "the airbnb cost us 600 total": "Stated costs: Lodging €600",
    "two rooms at 95 a night": "Stated costs: Lodging €95 a night × 2",
    "the train is 35 each way": "Stated costs: Train €35 × 2",
    "we've decided against hiring a car": "Getting about: not by car",
    "my brother's lending us his car on Wednesday": "Getting about: by car on Wednesday",
    "3 km in one day is the most that we can walk": "Getting about: up to 3 km on foot a day",
    "We mustn't miss Porvoo. Could we give the Thursday over to it?": (
        "Day trips: Porvoo on Thursday"
    ),
    "a day in Porvoo? We'd give up Kiasma for it": "Day trips: Porvoo on day 2",
    "none of us wants to drive": "Getting about: not by car",
    "can u fit in a day trip to porvoo": "Day trips: Porvoo",
    "Scrap Wednesday, we're going to Porvoo": "Day trips: Porvoo on Wednesday",
    "on the drive to Turku could we break for lunch in Salo?": (
        "On the way: Salo for 2 h on the way to Turku"
    ),
    "the ship sails at 6 on Thursday and they want everyone on by 5:30": (
        "All aboard: 17:30 on Thursday"
    ),
    "Hotel's sorted, came to 410 all in": "Stated costs: Lodging €410",
    "flights are booked, 2 x 130": "Stated costs: Flights €130 × 2",
    "car hire is 45 a day": "Stated costs: Car €45 a day",
}
ABOUT_SOMETHING_ELSE = [
    "we took taxis everywhere last time",
    "my car just needed new brakes",
    "should we rent a car?",
    "is it better to take a taxi or the metro?",
    "add a bike tour",
    "we love walking",
    "long walks are fine",
    "add a walk around town",
    "we take the train home on Thursday at 5",
    "we did a day trip to Porvoo last year",
    "is Porvoo worth a day trip?",
    "the hotel is 10 minutes from the station",
    "the hotel is 200 metres from Kiasma",
    "the hotel wants 15 a night city tax",
    "our budget is 900 including the hotel",
    "we can spend up to 120 a night on a hotel",
    "we arrive by train",
    "the public transport here is great",
    "we'll grab something from a supermarket",
    "we have kids who drive us mad",
    "we left a bag in the taxi",
    "can you help me rent a car in Las Vegas",
    "we're staying in Espoo",
    "keep Wednesday free, we're seeing cousins in Espoo",
    "stop at a supermarket on the way to the hotel",
]
QUESTIONS = {
    "where's a good area to stay?": AskForLodging(),
    "any 4 star hotels near Ateneum?": AskForLodging(kind="hotel", near="Ateneum", stars=4),
    "could you suggest a quiet guesthouse with a lift?": AskForLodging(
        kind="guest_house", needs="quiet, a lift"
    ),
    "what do flights from Manchester cost?": AskAboutExpense(what="journey"),
    "what's a room go for in June?": AskAboutExpense(what="lodging"),
    "what day trips can we do?": AskForOuting(),
}
LABELS = ("Getting about", "Day trips", "On the way", "All aboard", "Stated costs")


def manuals_examples():
    page = (Path(__file__).parents[3] / "docs" / "getting-about.md").read_text(encoding="utf-8")
    rows = (line for line in page.splitlines() if line.startswith("|"))
    return [example for row in rows for example in re.findall("`(.*?)`", row)]


@pytest.mark.parametrize("message", manuals_examples())
def test_the_manuals_examples_are_read_whole(message):
    reading = read_message(message, situation("helsinki"))
    assert reading.actions
    assert reading.unread == ()


@pytest.mark.parametrize(("message", "change"), CHANGES.items())
def test_a_follow_up_changes_just_what_it_says(message, change):
    assert summary_of(message, "helsinki") == [change]


@pytest.mark.parametrize("message", ABOUT_SOMETHING_ELSE)
def test_the_same_words_in_another_sense_set_nothing(message):
    assert not any(line.startswith(LABELS) for line in summary_of(message, "helsinki"))


@pytest.mark.parametrize(("message", "question"), QUESTIONS.items())
def test_a_question_is_read_with_its_details(message, question):
    assert read_message(message, situation("helsinki")).actions == (question,)


def test_a_first_request_takes_them_all():
    assert summary_of("Naples with a day trip to Pompeii, we have a car, hotel is 120 a night") == [
        "Destination: Naples, Campania, IT",
        "Party: 2 people",
        "Getting about: by car",
        "Day trips: Pompeii",
        "Stated costs: Lodging €120 a night",
    ]


@pytest.mark.parametrize("message", ["York by train from London", "York, long walks are fine"])
def test_the_way_there_or_a_pastime_chooses_no_transport(message):
    assert not any(line.startswith("Getting about") for line in summary_of(message))


def test_a_port_of_call_is_the_town_of_a_first_request():
    brief = hear("Our cruise ship docks in Tallinn at 8am on 12 June, all aboard 4:30pm").brief
    assert (brief.stays[0].city.name, brief.days) == ("Tallinn", 1)
    assert (brief.arrival.time.hour, f"{brief.all_aboard[0].time:%H:%M}") == (8, "16:30")


def test_a_first_request_shares_each_day_of_travel_between_its_towns():
    brief = hear("Monaco 8-9 June, Nice 9-11 June, Cannes 11-12 June").brief
    stays = [(stay.city.name, stay.days) for stay in brief.stays]
    assert stays == [("Monaco", 1), ("Nice", 2), ("Cannes", 2)]


@pytest.mark.parametrize(
    ("message", "more"),
    [
        ("a day trip to Porvoo", []),
        ("day out in Porvoo by train", ["Getting about: by public transport"]),
    ],
)
def test_with_no_other_town_a_day_trip_is_the_whole_trip(message, more):
    assert summary_of(message) == ["Destination: Porvoo, Uusimaa, FI", "Length: 1 day", *more]


@pytest.mark.parametrize(
    ("message", "start", "lengths"),
    [
        ("Lisbon 11-13 June, then Porto 14-16", None, "Lisbon, PT (3 days) → Porto, PT (3 days)"),
        (
            "Lisbon 11-13 June and Porto 13-16 June",
            None,
            "Lisbon, PT (2 days) → Porto, PT (4 days)",
        ),
        ("then Porto from the 13th to the 14th", None, "Lisbon, PT (2 days) → Porto, PT (2 days)"),
        (
            "we'll be in Porto from the 7th and get to Lisbon on the 11th",
            "Start: 7 June 2027",
            "Porto, PT (4 days) → Lisbon, PT (3 days)",
        ),
    ],
)
def test_each_town_gets_its_dates(message, start, lengths):
    changes = summary_of(message, "lisbon")
    assert f"Destination: {lengths}" in changes
    assert [line for line in changes if line.startswith("Start")] == [start] * bool(start)


@pytest.mark.parametrize(
    "message",
    [
        "Lisbon 11-15 June and Porto 12-16 June",
        "Lisbon 11-13 June, then Porto 20-22 June",
        "hotel is -50 a night",
        "all aboard is at 25:00",
        "we dock at 8am on day 1, all aboard is 9am on day 1",
        "no walks longer than 5 m",
        "stop in Coimbra for 12 hours on the way to Porto",
    ],
)
def test_the_impossible_is_an_error(message):
    assert summary_of(message, "lisbon") == "error"
