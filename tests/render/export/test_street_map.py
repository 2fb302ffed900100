"""The page's map, drawn from an imported one."""

import re
import shutil
from pathlib import Path

import pytest
import shapely

from planner_cli.domain.geo import Point
from planner_cli.sources.box import Box
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.maps.sea import sea_in
from planner_cli.sources.streets.street_map import StoredStreetMap
from tests.support.browser import offline_browser
from tests.support.made_up_town import OPEN, QUITO, STREET, at, blank_map

CORNERS = ((0, 0), (0, 400), (400, 400), (400, 0))


@pytest.fixture
def town(home, tmp_path):
    """Two museums, with a lake between them that the only street goes round."""
    osm = blank_map()
    osm.node({"name": "Museo Norte", "tourism": "museum", "wikidata": "Q43", **OPEN}, 400, 10)
    osm.way(STREET, *CORNERS)
    osm.multipolygon({"natural": "water"}, north=200)
    osm.square({"leisure": "park"}, north=-60)
    osm.way({"natural": "coastline"}, (-5000, 440), (5000, 440))
    MapLibrary(home / "maps").import_file(osm.write(tmp_path / "town.osm"), QUITO)
    (streets,) = (home / "maps").glob("*.streets")
    return streets


@pytest.fixture
def street_map(town):
    return StoredStreetMap(town, town.with_suffix(".ground"), [QUITO])


@pytest.fixture
def page(town, planner):
    def export():
        planner("travel", "A day in Quito, museums", "-t", "q")
        return planner("export", "-t", "q", "-f", "html")

    return export


def layers_of(html):
    return re.findall(r'<path class="(green|water|river|path|street|road)"', html)


def spot(north, east=0):
    return shapely.Point(at(north, east).lon, at(north, east).lat)


def test_a_path_goes_round_by_the_streets(street_map):
    path = street_map.path(at(0, 10), at(400, 10), "walk")

    assert sum(map(Point.km_to, path, path[1:])) == pytest.approx(1.18, abs=0.01)
    for corner in CORNERS[1:3]:
        assert min(map(at(*corner).km_to, path)) < 0.001


def test_a_path_along_one_edge_does_not_double_back(street_map):
    path = street_map.path(at(0, 30), at(0, 50), "walk")

    assert sum(map(Point.km_to, path, path[1:])) == pytest.approx(0.02, abs=0.001)


def test_there_is_no_path_to_a_place_off_the_streets(street_map):
    assert street_map.path(at(0, 10), at(3000), "walk") == ()


def test_lakes_parks_and_the_sea_are_where_the_map_has_them(street_map):
    layers = street_map.layers(at(-500, -500), at(900, 900))
    water, green = shapely.union_all(layers["water"]), shapely.union_all(layers["green"])

    assert water.contains(spot(200))
    assert water.contains(spot(0, 800))
    assert not water.contains(spot(0, 300))
    assert green.contains(spot(-60))


def test_an_island_stays_dry():
    island = shapely.LineString([(0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6), (0.4, 0.4)])

    assert shapely.union_all(sea_in(Box(0, 0, 1, 1), [island])).area == pytest.approx(0.96)


def test_a_coast_that_is_cut_short_floods_no_land():
    sea = shapely.union_all(sea_in(Box(0, 0, 1, 1), [shapely.LineString([(0.5, -1), (0.5, 0.5)])]))

    assert sea.bounds == pytest.approx((0.5, 0, 0.5004, 0.5))


def test_the_page_draws_the_stored_map_and_asks_for_no_tile(page):
    html = page().out

    assert layers_of(html) == ["green", "water", "street"]
    assert 'class="route traced"' in html
    assert "<image data-tile" not in html


def test_an_older_import_shows_its_streets_alone(town, page):
    town.with_suffix(".ground").unlink()
    exported = page()

    assert (layers_of(exported.out), exported.err) == (["street"], "")


@pytest.mark.parametrize(("suffix", "layers"), [(".ground", ["street"]), (".streets", [])])
def test_a_damaged_file_is_named_and_costs_only_itself(town, page, suffix, layers):
    town.with_suffix(suffix).write_bytes(b"damaged" * 100)
    exported = page()

    assert "cannot be read" in exported.err
    assert layers_of(exported.out) == layers
    assert ("<image data-tile" in exported.out) == (not layers)


def test_removing_a_map_removes_its_ground(town, planner):
    planner("places", "remove", town.stem)

    assert list(town.parent.glob(f"{town.stem}.*")) == []


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_a_real_three_day_page_is_small_and_shows_streets_offline(planner, shared_data):
    planner("places", "import", shared_data / "osm" / "monaco.osm.pbf", "--city", "Monaco")
    planner("travel", "Three days in Monaco", "-o", "plan.html")
    file, requests = Path("plan.html").resolve(), []

    with offline_browser(viewport={"width": 390, "height": 800}) as browser:
        tab = browser.new_page()
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(file.as_uri())
        for media in ("screen", "print"):
            tab.emulate_media(media=media)
            streets = tab.locator(".backdrop .street").all()
            assert [each.is_visible() for each in streets] == [True] * 3

    assert requests == [file.as_uri()]
    assert file.stat().st_size < 1_000_000
