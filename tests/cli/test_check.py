import datetime as dt

import pytest

from tests.support.cli import stops_of
from tests.support.services.towns import add_seattle
from tests.support.services.weather import Sky

WET = Sky(wet_hours=range(24))


@pytest.fixture
def ids(services):
    return add_seattle(services)


@pytest.fixture
def trip(planner, ids):
    return planner("travel", "Seattle, 4 to 5 May, a park and a museum", "-t", "t", "--json").json


def tags_of(services, name):
    return next(each.tags for each in services.world.elements if each.tags["name"] == name)


def check(planner, *flags):
    return planner("check", "-t", "t", "--json", *flags)


def test_an_unchanged_world_is_clear(planner, trip):
    outcome = check(planner)
    assert (outcome.code, outcome.json["status"], outcome.json["findings"]) == (0, "clear", [])


def test_rain_and_new_hours_name_both_stops_and_change_nothing(planner, services, trip):
    before = planner("threads", "show", "t", "--json").json
    services.forecast.sky = WET
    tags_of(services, "Harbour Museum")["opening_hours"] = "Sa 10:00-12:00"
    outcome = check(planner)

    found = {(finding["stop"], finding["code"]) for finding in outcome.json["findings"]}
    assert (outcome.code, found) == (4, {("Cedar Park", "rain"), ("Harbour Museum", "closed")})
    assert planner("threads", "show", "t", "--json").json == before
    text = planner("check", "-t", "t").out
    assert "planner travel -t t 'swap Harbour Museum for something else'" in text


@pytest.mark.parametrize("every_day", [False, True])
def test_the_follow_up_mends_the_finding(planner, services, trip, ids, every_day):
    park = next(stop for stop in stops_of(trip) if stop["place"] == ids["park"])
    services.forecast.days[dt.date.fromisoformat(park["start"][:10])] = WET
    if every_day:
        services.forecast.sky = WET
    [finding] = check(planner).json["findings"]
    assert finding["follow_up"].startswith("swap" if every_day else "move")
    assert planner("travel", finding["follow_up"], "-t", "t").code == 0
    assert check(planner).code == 0


def test_a_restaurant_that_has_closed_down_is_replaced(planner, services, trip):
    tags_of(services, stops_of(trip, "meal")[0]["name"])["disused"] = "yes"
    [finding] = check(planner).json["findings"]
    assert finding["code"] == "gone"
    assert planner("travel", finding["follow_up"], "-t", "t").code == 0
    assert check(planner).code == 0


def test_days_that_are_over_are_not_checked(planner, services, trip, monkeypatch):
    services.forecast.days[dt.date(2027, 5, 4)] = WET
    monkeypatch.setenv("PLANNER_NOW", "2027-05-05T13:00:00Z")
    assert check(planner).code == 0


@pytest.mark.parametrize("service", ["forecast", "overpass"])
def test_cached_data_never_counts_as_clear(planner, services, trip, service):
    getattr(services, service).fault = "down"
    outcome = check(planner)
    assert (outcome.code, outcome.json["status"]) == (1, "unchecked")


def test_offline_it_cannot_check(planner, trip):
    assert check(planner, "--offline").code == 1


def test_typical_weather_never_counts_as_clear(planner, ids):
    planner("travel", "a day in Seattle on 3 September", "-t", "t")
    outcome = check(planner)
    assert outcome.code == 1
    assert "no forecast" in outcome.json["unchecked"][0]


def test_an_outdoor_event_in_the_rain_is_sent_indoors(planner, services, ids):
    planner("event", "an outdoor party for 30 in Seattle on 8 May", "-t", "t")
    services.forecast.sky = WET
    outcome = check(planner)
    assert (outcome.code, outcome.json["findings"][0]["follow_up"]) == (4, "move it indoors")


def test_a_thread_that_does_not_exist_is_bad_input(planner):
    outcome = check(planner)
    assert (outcome.code, '"t"' in outcome.json["error"]["message"]) == (2, True)
