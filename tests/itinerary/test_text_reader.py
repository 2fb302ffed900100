"""Days, times and names, as people and chatbots write them."""

import datetime as dt

import pytest

from planner_cli.domain.geo import City
from planner_cli.domain.place import Place
from planner_cli.errors import InputError
from planner_cli.itinerary.checks import clock_text
from planner_cli.itinerary.days import date_days
from planner_cli.itinerary.passages import outline_text
from planner_cli.itinerary.place_index import PlaceIndex
from planner_cli.itinerary.text_reader import read_passages
from planner_cli.itinerary.times import uses_24_hours

TODAY, MONDAY = dt.date(2027, 5, 1), dt.date(2027, 6, 7)
TOWN = City(name="Portby", country="GB", timezone="Europe/London", lat=50, lon=0)
PLACES = {
    "Tide Museum": "museum",
    "Jardin Exotique": "garden",
    "Kivisen kappeli": "church",
    "Salt & Rye": "restaurant",
    "Moomin Cafe": "cafe",
    "St. Olave's Cathedral": "church",
}
INDEX = PlaceIndex(
    TOWN,
    [Place(id=name, name=name, category=kind, lat=50, lon=0) for name, kind in PLACES.items()],
)


def read(text, start=MONDAY):
    outline = outline_text(text, TODAY)
    dates = date_days(outline.marks, outline.title, start, TODAY).dates
    reading = read_passages(outline, INDEX, is_24_hour=uses_24_hours(text))
    stops = []
    for _, entry in reading.entries:
        times = "-".join(clock_text(each) for each in (entry.start, entry.end) if each)
        name = entry.places[0].name if entry.places else f"?{entry.title}"
        stops.append(" ".join(filter(None, (f"{dates[entry.day]:%d}", times, name))))
    return stops, [each.line for each in reading.unread_lines()]


@pytest.mark.parametrize(
    "text",
    [
        "- **10:00 AM – 12:00 PM**: Visit the **Tide Museum**, near Salt & Rye",
        "10-12 tide museum",
        "10.00 to 12.00 Tide Museum (open 9:00–17:00)",
        "🕙 10:00 → 12:00 [Tide Museum](https://example.org/15:30)",
        "1. Explore The Tide Museum at 10am (2 hours)",
        "| Start | End | Place |\n|--|--|--|\n| 10:00 | 12:00 | Tide Museum |",
        "1. **Tide Museum**\n   - Time: 10:00-12:00\n   - Why: See the Great Anchor.",
        "### 10:00-12:00\nTide Museum",
        "### 10:00-12:00 Sea Stories\nHead to the Tide Museum for the boats.",
        "Start at 10 a.m. at the Tide Museum, and stay until noon.",
        "Go to the Tide Museum. Be there from 10 to 12.",
        "June 7, 10:00-12:00 Portby Tide Museum",
        "Morning (9:00-13:00)\n- 10:00-12:00 Take in the views from the Tide Museum",
        "10:00-12:00 Tide Museum\n\n## Tips\n- Visit the Jardin Exotique next time.",
    ],
)
def test_one_visit_in_many_layouts(text):
    assert read(text) == (["07 10:00-12:00 Tide Museum"], [])


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ("Exotic Garden", "Jardin Exotique"),
        ("Kivisen kappeli", "Kivisen kappeli"),
        ("Dinner at Salt and Rye", "Salt & Rye"),
        ("Portby Cathedral", "St. Olave's Cathedral"),
        ("St. Olave's", "St. Olave's Cathedral"),
        ("Moomin Museum", "?Moomin Museum"),
        ("Red Tide Puppet Museum", "?Red Tide Puppet Museum"),
        ("Lunch at Blue Heron near the Tide Museum", "?Blue Heron"),
    ],
)
def test_a_name_is_matched_only_to_its_own_place(written, read_as):
    assert read(f"14:00 {written}") == ([f"07 14:00 {read_as}"], [])


@pytest.mark.parametrize(
    ("first", "second", "start"),
    [
        ("## Day 1", "## Day 2: Gardens", MONDAY),
        ("Monday", "**Tuesday**", MONDAY),
        ("Monday 7 June", "Tuesday 8 June", None),
        ("07/06/2027", "08/06/2027", None),
        ("6/7/2027", "6/8/2027", None),
        ("# Portby, June 7-8, 2027\nDay one", "Day two", None),
        ("", "The next day:", MONDAY),
    ],
)
def test_days(first, second, start):
    stops, _ = read(f"{first}\n10:00 Tide Museum\n{second}\n11:00 Jardin Exotique", start)
    assert stops == ["07 10:00 Tide Museum", "08 11:00 Jardin Exotique"]


def test_a_table_may_have_a_column_for_each_day():
    text = "| | Day 1 | Day 2 |\n|-|-|-|\n| 10:00 | Tide Museum | Jardin Exotique |"
    assert read(text)[0] == ["07 10:00 Tide Museum", "08 10:00 Jardin Exotique"]


def test_a_bare_hour_follows_the_stop_before_and_the_meal():
    text = "Tide Museum at 11, then Jardin Exotique at 2, 7:30 dinner at Salt & Rye"
    expected = ["07 11:00 Tide Museum", "07 14:00 Jardin Exotique", "07 19:30 Salt & Rye"]
    assert read(text)[0] == expected


def test_minutes_before_a_name_are_no_date():
    assert read("10:15 Mar Azul")[0] == ["07 10:15 ?Mar Azul"]


def test_two_names_joined_by_and_are_two_stops():
    stops, _ = read("Afternoon: Tide Museum and Jardin Exotique")
    assert stops == ["07 Tide Museum", "07 Jardin Exotique"]


@pytest.mark.parametrize(
    "line",
    ["12:00 that thing ann likes", "25:70 Jardin Exotique", "fish " * 4000, "wing it"],
    ids=range(4),
)
def test_what_is_not_understood_is_listed(line):
    assert read(f"Hi!\n10:00 Tide Museum\n{line}\n19:00 Salt & Rye\nhave fun")[1] == [3]


@pytest.mark.parametrize(
    ("heading", "cause"),
    [("Day 1", "no dates"), ("06/07/2027", "day first or month"), ("31 June", "no such date")],
)
def test_a_date_is_never_guessed(heading, cause):
    with pytest.raises(InputError, match=cause):
        read(f"{heading}\n10:00 Tide Museum", start=None)
