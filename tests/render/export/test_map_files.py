"""GPX and KML, as parsers that share no code with their writers read them."""

import gpxpy
from fastkml import KML

from tests.support.exports import at, day, exported, party, stop, trip, two_days


def gpx(subject, **options):
    return gpxpy.parse(exported(subject, "gpx", **options))


def kml(subject):
    [document] = KML.from_string(exported(subject, "kml").encode()).features
    return document


def test_gpx_has_a_waypoint_for_each_place_and_a_route_for_each_day_that_moves():
    read = gpx(two_days())
    assert [(point.name, point.latitude, point.longitude) for point in read.waypoints] == [
        ("1.1 Cathedral", 60.1702, 24.9522),
        ("1.2 Lunch: Kämp Café", 60.1679, 24.9473),
        ("1.3 Ateneum", 60.1702, 24.9441),
        ("2.1 Löyly", 60.152, 24.9441),
    ]
    [route] = read.routes
    assert (route.name, len(route.points)) == ("Day 1 · Mon 7 Jun · Helsinki", 3)
    assert read.description == "Sources: © OpenStreetMap contributors"


def test_a_waypoint_says_when_to_be_there():
    cathedral = gpx(two_days()).waypoints[0]
    assert cathedral.description.splitlines()[:2] == ["Mon 7 Jun, 10:00–11:00", "Unioninkatu 29"]
    assert cathedral.link == "https://example.org/cathedral"


def test_a_place_that_the_day_returns_to_is_one_waypoint_at_both_ends_of_the_route():
    hotel = {"kind": "rest", "category": "lodging", "place": "osm:hotel", "lat": 60.16}
    stops = (
        stop("Leave Kämp", at("09:00"), 5, **hotel),
        stop("Ateneum"),
        stop("Back at Kämp", at("18:00"), 5, **hotel),
    )
    read = gpx(trip(day(*stops)))
    assert len(read.waypoints) == 2
    assert "18:00–18:05" in read.waypoints[0].description
    assert [point.latitude for point in read.routes[0].points] == [60.16, 60.1702, 60.16]


def test_kml_has_a_folder_for_each_day_with_longitude_first():
    monday, tuesday = kml(two_days()).features
    *places, line = monday.features
    assert (monday.name, len(places), len(tuesday.features)) == (
        "Day 1 · Mon 7 Jun · Helsinki",
        3,
        1,
    )
    assert (places[0].geometry.x, places[0].geometry.y) == (24.9522, 60.1702)
    assert list(line.geometry.coords) == [place.geometry.coords[0] for place in places]


def test_an_event_is_its_venues_with_the_programme_at_the_first():
    hall, other = gpx(party()).waypoints
    assert (hall.name, other.name) == ("Old Hall", "Alternative: Boathouse")
    assert "Mon 7 Jun, 21:00–01:00 (Tue) Dancing" in hall.description.splitlines()
    assert [place.name for place in kml(party()).features[0].features] == [hall.name, other.name]


def test_a_plan_with_no_coordinates_is_a_valid_file_that_says_why():
    outline = trip(day(stop("Museum", place=None, lat=None, lon=None)), outline=True)
    assert (gpx(outline).waypoints, kml(outline).features) == ([], [])
    assert "This is an outline" in gpx(outline).description


def test_characters_that_xml_forbids_are_dropped():
    subject = trip(day(stop("Caf\uffffé\x0b", lat=0.00001, lon=-70.6)))
    assert gpx(subject).waypoints[0].name == "1.1 Café"
    assert 'lat="0.000010"' in exported(subject, "gpx")
    assert kml(subject).features[0].features[0].name == "1.1 Café"
