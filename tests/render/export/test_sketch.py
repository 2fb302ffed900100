import random
from itertools import combinations

import pytest

from planner_cli.domain.geo import Point
from planner_cli.render.export.page.labels import LabelBox
from planner_cli.render.export.page.projection import CENTRE, Viewport
from planner_cli.render.export.page.sketch import MARKER_SIZE, MapPoint, sketch_of

TOWN = [(60.170, 24.944), (60.168, 24.952), (60.172, 24.937), (60.165, 24.940)]


def sketch(coordinates):
    return sketch_of(
        [
            MapPoint(number, f"Stop number {number}", Point(lat=lat, lon=lon), "activity")
            for number, (lat, lon) in enumerate(coordinates, 1)
        ]
    )


def test_null_island_lies_where_four_tiles_meet():
    viewport = Viewport.fitting([Point(lat=0, lon=0)])
    [tile] = [tile for tile in viewport.tiles() if abs(tile.corner - CENTRE) < 0.01]
    assert tile.column == tile.row == 2 ** (tile.zoom - 1)


def test_the_latitude_of_mercators_quarter_line_lies_between_two_rows():
    viewport = Viewport.fitting([Point(lat=66.51326044, lon=90)])
    [tile] = [tile for tile in viewport.tiles() if abs(tile.corner - CENTRE) < 0.01]
    assert (tile.column / 2**tile.zoom, tile.row / 2**tile.zoom) == (0.75, 0.25)


def test_the_scale_bar_measures_the_drawing():
    drawn = sketch(TOWN)
    km, length = drawn.viewport.scale_bar()
    first, second = drawn.markers[:2]
    measured = abs(first.spot - second.spot) / length * km
    assert measured == pytest.approx(first.visit.point.km_to(second.visit.point), rel=0.01)


def test_a_far_stop_goes_to_the_edge_and_leaves_the_town_its_scale():
    drawn = sketch([*TOWN, (60.39, 25.66)])
    assert drawn.viewport.zoom == sketch(TOWN).viewport.zoom
    assert [marker.is_far for marker in drawn.markers] == [False] * 4 + [True]
    assert drawn.labels[0].text.startswith("46 km to ")


def test_far_stops_with_no_room_for_their_names_still_say_how_far_they_are():
    coordinates = [*TOWN, (60.0, 24.944), (60.0, 24.9441)]
    name = "A name that is far too long to fit"
    drawn = sketch_of(
        [
            MapPoint(number, name, Point(lat=lat, lon=lon), "activity")
            for number, (lat, lon) in enumerate(coordinates, 1)
        ]
    )
    assert [label.text.removesuffix(" away") for label in drawn.labels[:2]] == ["18 km", "18 km"]


def test_the_date_line_does_not_split_a_map():
    drawn = sketch([(-16.8, 179.99), (-16.8, -179.99)])
    assert drawn.viewport.zoom > 12
    assert drawn.markers[0].at.real < drawn.markers[1].at.real
    assert all(0 <= tile.column < 2**tile.zoom for tile in drawn.viewport.tiles())


@pytest.mark.parametrize("spread", [0, 0.0002, 0.01, 3])
def test_nothing_overlaps_or_leaves_the_frame(spread):
    chance = random.Random(7)
    for count in range(1, 15):
        drawn = sketch([(chance.gauss(60, spread), chance.gauss(25, spread)) for _ in range(count)])
        markers = [LabelBox(marker.at, MARKER_SIZE, MARKER_SIZE) for marker in drawn.markers]
        labels = [label.box for label in drawn.labels]
        assert all(box.is_in_frame for box in markers + labels)
        assert all(abs(a.centre - b.centre) >= MARKER_SIZE for a, b in combinations(markers, 2))
        assert not any(label.meets(marker) for label in labels for marker in markers)
        assert not any(a.meets(b) for a, b in combinations(labels, 2))
        assert len(drawn.viewport.tiles()) <= 16


@pytest.mark.parametrize("spread", [0.0002, 0.002, 0.01])
def test_a_label_is_nearer_to_its_own_marker_than_to_any_other(spread):
    chance = random.Random(7)
    drawn = sketch([(chance.gauss(60, spread), chance.gauss(25, spread)) for _ in range(9)])
    assert drawn.labels
    for label in drawn.labels:
        nearest = min(drawn.markers, key=lambda marker: label.box.distance_to(marker.at))
        assert nearest.visit.name in label.text
