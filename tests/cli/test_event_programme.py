"""A programme holds through what organisers really say, on the real command."""

import datetime as dt
from decimal import Decimal

import pytest

from tests.support.events import turku_map

WEDDING = "a wedding for 60 in Turku on 12 June"
OFFSITE = "a three-day offsite for 25 in Turku from 15 September"
CONCERT = "a concert for 5,000 in Colombo on 19 May 2027"


@pytest.fixture
def say(planner):
    def send(*messages):
        for message in messages:
            outcome = planner("event", message, "-t", "e", "--json")
            assert outcome.code == 0, outcome.out
        return outcome.json

    return send


def hours(result):
    items = result["plan"]["programme"]
    return {item["id"]: (item["start"][11:16], item["end"][11:16]) for item in items}


def of_day(result, day):
    return {key: times for key, times in hours(result).items() if key.startswith(f"day-{day}/")}


def keyed(result, part):
    return {line["key"]: line for line in result["plan"][part]}


def cost(result, key):
    return Decimal(keyed(result, "costs")[key]["amount"])


def minutes(item):
    length = dt.datetime.fromisoformat(item["end"]) - dt.datetime.fromisoformat(item["start"])
    return length // dt.timedelta(minutes=1)


def test_the_length_of_a_talk_is_not_the_length_of_the_day(say):
    result = say("a conference for 300 in Turku, 24 talks of 30 minutes")
    items = result["plan"]["programme"]
    assert [minutes(item) for item in items if item["is_talk"]] == [30] * 24
    assert hours(result)["day-1/keynote"] == ("09:15", "10:00")
    assert result["unmet"] == []


def test_one_days_end_changes_that_day_and_what_it_costs(say):
    before, after = say(OFFSITE), say("day 2 ends at 3pm")
    assert max(end for _, end in of_day(after, 2).values()) == "15:00"
    assert [of_day(after, day) for day in (1, 3)] == [of_day(before, day) for day in (1, 3)]
    assert cost(after, "side_days") == cost(before, "side_days") / 2


def test_a_late_arrival_leaves_an_afternoon_and_no_lunch_to_pay_for(say):
    before, after = say(OFFSITE), say("we arrive at 2pm on the first day")
    first = of_day(after, 1)
    assert first["day-1/arrival"][0] == "14:00"
    assert first["day-1/group_dinner"] == ("19:00", "21:00")
    assert "day-1/meal" not in first
    assert of_day(after, 2) == of_day(before, 2)
    assert cost(after, "food") * 3 == cost(before, "food") * 2


@pytest.mark.parametrize(
    ("times", "dinner"),
    [
        ("ceremony at 5:30pm, dinner at 7pm", "19:00"),
        ("ceremony at 4pm, dinner at 5:30pm", "17:30"),
        ("ceremony at 1:30pm, dinner at 3:30pm, dancing at 7pm", "15:30"),
        ("dinner at 3:30pm, dancing at 7pm", "15:30"),
        ("ceremony at 4:15pm, dinner at 5:30pm, cake at 6:30pm", "17:30"),
        ("ceremony at 5:30pm, dinner at 7pm, dancing at 8pm", "19:00"),
    ],
)
def test_guests_are_seated_before_the_one_dinner(say, times, dinner):
    result = say(f"{WEDDING}, {times}")
    [meal] = [item for item in result["plan"]["programme"] if "dinner" in item["name"].lower()]
    assert meal["start"][11:16] == dinner
    assert hours(result)["day-1/seating"][1] == dinner
    assert hours(result).get("day-1/reception", ("", ""))[1] < dinner
    assert all(
        minutes(item) <= 15 for item in result["plan"]["programme"] if "First" in item["name"]
    )


@pytest.mark.parametrize(
    ("request_", "first", "last"),
    [
        (f"{WEDDING} at 4pm, we can't get into the venue before noon", "12:00", None),
        (f"{WEDDING} at 4pm, we have to be out by midnight", None, "00:00"),
        ("a party for 40 in Turku at 7pm, we must be cleared out by 11pm", None, "23:00"),
        (
            "a workshop in Turku, the room is ours from 9am and we must be out by 5pm",
            "09:00",
            "17:00",
        ),
    ],
)
def test_the_crew_keeps_to_the_venues_hours(say, request_, first, last):
    times = hours(say(request_))
    assert first in (None, times["day-1/load_in"][0])
    assert last in (None, times["day-1/load_out"][1])
    assert times.get("day-1/ceremony", ("16:00",))[0] == "16:00"


def test_an_added_item_is_at_its_time_and_dinner_stays(say):
    before = hours(say(WEDDING))
    added = ("a security sweep at 12:00", "a flash mob at 21:00", "hair and makeup at 11am")
    after = hours(say(*(f"add {each}" for each in added)))
    new = {key: start for key, (start, _) in after.items() if key not in before}
    assert new == {
        "day-1/security_sweep": "12:00",
        "day-1/flash_mob": "21:00",
        "day-1/hair_and_makeup": "11:00",
    }
    assert after["day-1/meal"] == before["day-1/meal"]


def test_family_photos_are_an_item_of_their_own(say):
    times = hours(say(WEDDING, "20 minutes for family photos straight after the ceremony"))
    assert times["day-1/family_photos"] == ("15:45", "16:05")
    assert (times["day-1/reception"][0], times["day-1/meal"][0]) == ("16:05", "18:00")


def test_a_curfew_shortens_the_evening_and_says_so(say):
    result = say(WEDDING, "there is a 10pm noise curfew")
    assert (hours(result)["day-1/ceremony"][0], hours(result)["day-1/close"][1]) == (
        "15:00",
        "22:00",
    )
    assert any("curfew of 22:00. Shortened" in line for line in result["assumptions"])


def test_what_cannot_fit_is_unmet(say):
    result = say(WEDDING, "there is a 10pm noise curfew", "add fireworks at 11pm")
    assert [miss["wish"] for miss in result["unmet"]] == ["Fireworks"]


def test_doors_open_when_they_are_said_to(say):
    assert hours(say(CONCERT, "doors open at 4pm"))["day-1/doors"][0] == "16:00"


def test_no_party_bags_keeps_the_pick_up(say):
    result = say("a birthday party for 15 kids aged 6 in Turku", "no party bags")
    assert "party_bags" not in keyed(result, "costs")
    assert "known adult" in result["plan"]["programme"][-2]["note"]


def test_parents_at_a_childrens_party_are_fed_but_get_no_bag(say):
    lines = keyed(say("a 6th birthday party in Turku, 10 kids and 8 parents"), "logistics")
    assert (lines["meals"]["quantity"], lines["party_bags"]["quantity"]) == (18, 11)


def test_an_offsite_has_different_days_and_a_hotel_for_its_bedrooms(say, planner, tmp_path):
    planner("places", "import", turku_map(tmp_path / "turku.osm"), "--city", "Turku")
    result = say(OFFSITE)
    items = result["plan"]["programme"]
    days = [{i["name"] for i in items if i["day"] == day and i["for_guests"]} for day in (1, 2, 3)]
    assert all(day - days[at - 1] - days[at - 2] for at, day in enumerate(days))
    assert result["plan"]["venues"][0]["name"] == "Harbour Hotel"
    elsewhere = say("use Great Hall")["plan"]["risks"]
    assert any("Great Hall is not known to have any" in risk["risk"] for risk in elsewhere)


def test_a_large_concert_on_a_dry_holiday_has_no_bar_but_an_ambulance_and_parking(say):
    result = say(CONCERT)
    needs = keyed(result, "logistics")
    assert "bartenders" not in needs
    assert (needs["ambulances"]["quantity"], needs["parking"]["quantity"]) == (1, 834)
    assert any("may not be sold on Vesak" in line for line in result["assumptions"])
    assert "bartenders" in keyed(say("move it to 29 May"), "logistics")


def test_a_bus_is_a_cost_and_no_head_count(say):
    result = say(WEDDING, "we need a shuttle bus for 40 guests")
    assert (result["plan"]["guests"], cost(result, "transport") > 0) == (60, True)


def test_a_style_of_meal_and_a_diet_in_one_message(say):
    result = say(WEDDING, "buffet rather than sit down, and 14 are vegetarian")
    assert "buffet" in keyed(result, "costs")["food"]["item"]
    assert keyed(result, "logistics")["diet_vegetarian"]["quantity"] == 14


def test_a_meal_named_by_its_dishes_is_still_the_lunch(say):
    result = say("lunch for 35 in Helsinki on 12 June, Thai food", "move lunch to 1")
    meals = [item for item in result["plan"]["programme"] if "Lunch" in item["name"]]
    assert [(item["name"], item["start"][11:16]) for item in meals] == [
        ("Lunch: Thai food", "13:00")
    ]
