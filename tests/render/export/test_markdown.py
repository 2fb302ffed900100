from planner_cli.domain.units import IMPERIAL
from tests.support.exports import day, exported, party, stop, trip, two_days


def headings(text):
    return [line.removeprefix("## ") for line in text.splitlines() if line.startswith("## ")]


def test_a_trip_lists_its_days_then_costs_packing_and_sources():
    text = exported(two_days(), "md")
    assert text.startswith("# 2 days in Helsinki\n\n7–8 June 2027 · 2 people\n")
    assert headings(text) == [
        "Day 1: Monday 7 June",
        "Day 2: Tuesday 8 June",
        "Costs",
        "Packing list",
        "Sources",
    ]
    assert "- **12:30–13:30** 2. Kämp Café · Lunch · ~€46 · hours assumed\n" in text
    assert "€164.50 under the budget of €300" in text
    assert "- [ ] Swimwear and a towel: for Löyly\n" in text


def test_the_small_hours_belong_to_the_evening_before():
    text = exported(party(), "md")
    assert "- **01:00–01:30 (Tue)** Coaches\n" in text
    assert "Tuesday 8 June" not in headings(text)


def test_weather_is_in_the_units_of_the_user():
    text = exported(two_days(), "md", units=IMPERIAL)
    assert "48 to 55°F" in text
    assert "°C" not in text


def test_an_outline_says_so_and_has_no_directions():
    text = exported(trip(day(stop("Museum", place=None, lat=None, lon=None)), outline=True), "md")
    assert "> This is an outline" in text
    assert "Directions" not in text


def test_an_empty_day_is_listed():
    assert "Nothing is planned." in exported(trip(day()), "md")
