import json
import random
from itertools import count, permutations

import pytest

from planner_cli.domain.geo import Point
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.routers import open_routers
from tests.support.made_up_town import QUITO, STREET, at, blank_map
from tests.support.trips import EXTRACTS, MONDAY, city


@pytest.fixture
def library(home):
    return MapLibrary(home / "maps")


def opened(library, town=QUITO):
    places = library.places_near(town, 100).value
    return open_routers(library, town, places, MONDAY, MONDAY).value.streets


@pytest.fixture
def streets_of(library, tmp_path):
    def import_and_open(osm):
        library.import_file(osm.write(tmp_path / "map.osm"), QUITO)
        return opened(library)

    return import_and_open


def km(route):
    return route and pytest.approx(route.km, abs=0.003)


def test_each_mode_takes_its_own_time_along_the_street_and_not_across_the_block(streets_of):
    osm = blank_map()
    osm.way({**STREET, "maxspeed": "50"}, (0, 0), (0, 600), (400, 600))
    streets = streets_of(osm)
    for mode, minutes in (("walk", 12), ("cycle", 4), ("drive", 1.5)):
        route = streets.route(at(-20, 0), at(400, 630), mode)
        assert route == pytest.approx((1, minutes, 0.05), abs=0.01)


def test_two_points_beside_one_edge_go_straight_along_it(streets_of):
    osm = blank_map()
    osm.way(STREET, (0, 0), (0, 90))
    assert km(streets_of(osm).route(at(0, 50), at(0, 30), "walk")) == 0.02


def test_a_car_goes_round_a_one_way_block_where_a_bicycle_is_pushed(streets_of):
    osm = blank_map()
    osm.way({**STREET, "oneway": "yes"}, (0, 0), (0, 500), (500, 500), (500, 0), (0, 0))
    streets = streets_of(osm)
    assert km(streets.route(at(0, 130), at(0, 170), "drive")) == 0.04
    assert km(streets.route(at(0, 170), at(0, 130), "drive")) == 1.96
    assert km(streets.route(at(0, 170), at(0, 130), "cycle")) == 0.04


def test_a_wheelchair_takes_the_ramp_round_the_steps(streets_of):
    osm = blank_map()
    osm.way({"highway": "steps"}, (0, 0), (100, 0))
    osm.way({"highway": "footway"}, (0, 0), (0, 300), (100, 300), (100, 0))
    streets = streets_of(osm)
    assert km(streets.route(at(0), at(100), "walk")) == 0.1
    assert km(streets.route(at(0), at(100), "step_free")) == 0.7


def test_parallel_ways_are_not_added_together(streets_of):
    osm = blank_map()
    osm.way(STREET, (0, 0), (0, 60))
    osm.way({"highway": "footway"}, (0, 0), (20, 30), (0, 60))
    osm.way(STREET, (0, -200), (0, 0))
    osm.way(STREET, (0, 60), (0, 260))
    assert km(streets_of(osm).route(at(0, -200), at(0, 260), "walk")) == 0.46


def test_an_island_keeps_its_own_streets_and_has_no_way_to_the_shore(streets_of):
    osm = blank_map()
    osm.way(STREET, (0, -3000), (0, 3000))
    osm.way({"highway": "footway"}, (250, 0), (250, 1200))
    streets = streets_of(osm)
    assert km(streets.route(at(250, 0), at(250, 500), "walk")) == 0.5
    for mode in ("walk", "drive"):
        assert streets.route(at(0), at(250, 500), mode) is None


def test_a_stray_path_and_a_tunnel_are_passed_over_for_the_street(streets_of):
    osm = blank_map()
    osm.way(STREET, (0, 0), (0, 2000))
    osm.way({"highway": "footway"}, (60, 500), (60, 520))
    osm.way({**STREET, "tunnel": "yes"}, (0, 2000), (55, 2000), (55, 0))
    assert streets_of(osm).route(at(0), at(60, 510), "walk").off_street_km == pytest.approx(
        0.06, 0.01
    )


def test_a_point_far_from_any_street_is_not_covered(streets_of):
    osm = blank_map()
    osm.way({"highway": "footway"}, (0, 0), (0, 500))
    streets = streets_of(osm)
    assert streets.covers(at(200), "walk")
    assert not streets.covers(at(900), "walk")
    assert not streets.covers(at(0), "drive")


@pytest.mark.parametrize("ids", [count(1), count(-1, -1)], ids=["extract", "editor"])
def test_a_way_that_the_extract_cuts_is_not_joined_across_the_gap(streets_of, ids):
    osm = blank_map(ids=ids)
    osm.way(STREET, (0, 0), (0, 1200), 999_999, (0, 2000), (0, 3200))
    streets = streets_of(osm)
    assert km(streets.route(at(0), at(0, 1200), "walk")) == 1.2
    assert streets.route(at(0), at(0, 3000), "walk") is None


def test_main_roads_lead_to_a_day_trip_across_blocks_of_the_map(streets_of):
    osm = blank_map()
    osm.node({"name": "Cascada", "tourism": "attraction"}, 60_000, 500)
    # Each side road ends on the main road, some of them from another block.
    osm.way({"highway": "primary"}, *((north, 0) for north in range(0, 60_001, 50)))
    osm.way(STREET, (60_000, 500), (60_000, 0))
    assert km(streets_of(osm).route(at(0), at(60_000, 500), "drive")) == pytest.approx(60.5, 0.001)


def test_a_junction_on_the_border_of_two_blocks_is_kept(streets_of):
    border = round((-0.2 - QUITO.lat) * 111_195)
    osm = blank_map()
    osm.node({"name": "Mirador", "tourism": "viewpoint"}, border)
    osm.way(STREET, *((border + 10, east) for east in (0, 20, 40)))
    osm.way(STREET, (border - 50, 20), (border + 10, 20))
    assert km(streets_of(osm).route(at(border - 50, 20), at(border + 10, 40), "walk")) == 0.08


@pytest.mark.parametrize(
    ("gates", "door"),
    [
        ({}, (100, 0)),
        ({"west": {"barrier": "gate"}}, (300, -200)),
        ({"west": {"entrance": "yes"}, "east": {"entrance": "main"}}, (300, 200)),
        ({"west": {"entrance": "service"}, "east": {"barrier": "gate", "access": "no"}}, (100, 0)),
    ],
)
def test_a_place_is_entered_by_its_best_entrance_or_its_edge_by_the_street(streets_of, gates, door):
    osm = blank_map()
    osm.way(STREET, (90, -600), (90, 600))
    west, east = osm.node(gates.get("west"), 300, -200), osm.node(gates.get("east"), 300, 200)
    ring = ((100, -200), west, (500, -200), (500, 200), east, (100, 200), (100, -200))
    park = osm.way({"name": "El Ejido", "leisure": "park"}, *ring)
    assert streets_of(osm).door(f"osm:way/{park}", at(300)).km_to(at(*door)) < 0.04


def test_a_route_does_not_depend_on_what_was_asked_before(library, tmp_path):
    chance, osm = random.Random(1), blank_map()
    for north in range(0, 1000, 125):
        for east in range(0, 1000, 125):
            for corner in ((north + 125, east), (north, east + 125)):
                oneway = chance.choice(("yes", "-1", "no"))
                osm.way({**STREET, "oneway": oneway}, (north, east), corner)
    library.import_file(osm.write(tmp_path / "map.osm"), QUITO)
    points = [at(chance.uniform(0, 1000), chance.uniform(0, 1000)) for _ in range(8)]
    questions = [(*pair, mode) for pair in permutations(points, 2) for mode in ("walk", "drive")]
    one, other = opened(library), opened(library)
    answers = {question: one.route(*question) for question in questions}
    chance.shuffle(questions)
    assert {question: other.route(*question) for question in questions} == answers
    assert all(answers.values())


def test_las_palmas_agrees_with_osrm(library, shared_data):
    town = city(EXTRACTS["las-palmas"])
    library.import_file(shared_data / "osm/las-palmas.osm.pbf", town)
    streets = opened(library, town)
    osrm = json.loads((shared_data / "transit/las-palmas/osrm-seconds.json").read_text())
    points = dict(enumerate(Point(lat=lat, lon=lon) for lat, lon in osrm["points"][:40]))
    for mode, profile, furthest_km in (("walk", "foot", 2.5), ("drive", "car", 50)):
        gaps = [
            abs(streets.route(points[a], points[b], mode).minutes - osrm[profile][a][b] / 60)
            for a, b in permutations(points, 2)
            if points[a].km_to(points[b]) <= furthest_km
        ]
        assert sum(gap <= 2 for gap in gaps) >= 0.9 * len(gaps) > 100
