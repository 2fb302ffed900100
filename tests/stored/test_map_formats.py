"""Each format of the map file must go on serving plans. Never change these files."""

import shutil
from pathlib import Path

from planner_cli.sources.maps.library import MapLibrary
from tests.support.trips import city

FOLDER = Path(__file__).parent


def warnings_of(result):
    return {warning["code"]: warning["message"] for warning in result["warnings"]}


def test_format_1_still_plans_and_says_how_to_do_better(planner, home):
    shutil.copytree(FOLDER / "format-1/maps", home / "maps")
    result = planner("travel", "a day in Bergen", "--json").json
    assert "Harbour Museum" in [stop["name"] for stop in result["plan"]["days"][0]["stops"]]
    assert "planner places import" in warnings_of(result)["old_map_format"]


def test_format_2_has_outlines_and_namesakes():
    found = MapLibrary(FOLDER / "map-format-2/maps").places_near(city("Bergen, NO"))
    places = {place.name: place for place in found.value}
    assert places["Fjord Park"].outline.startswith("POLYGON")
    assert places["Harbour Museum"].has_own_stop


def test_format_2_plans_a_village_with_no_hint(planner, home):
    shutil.copytree(FOLDER / "map-format-2/maps", home / "maps")
    result = planner("travel", "a day in Smavik", "--json").json
    (day,) = result["plan"]["days"]
    assert day["city"] == "Småvik"
    assert "Harbour Museum" in [stop["name"] for stop in day["stops"]]
    assert "old_map_format" not in warnings_of(result)
