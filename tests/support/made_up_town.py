"""A made-up map and timetable of Quito, where a degree is as long east as it is north.

Positions are metres north and east of the centre. An avenue runs 6 km north from the old town to
the new, and bus 12 runs along it.
"""

import zipfile
from functools import cache

from planner_cli.domain.geo import Point
from planner_cli.sources.gazetteer import PackagedGazetteer
from tests.support.osm import METRES_PER_DEGREE, OsmFile

QUITO = cache(PackagedGazetteer)().find("Quito").cities[0]
STREET = {"highway": "residential"}
OPEN = {"opening_hours": "Mo-Su 08:00-22:00", "website": "https://example.org", "fee": "yes"}
STOPS = {"Teatro": 0, "Mercado": 2000, "Estadio": 4000, "Puerto": 6000}
WEEKDAYS = "monday,tuesday,wednesday,thursday,friday,saturday,sunday"


def at(north, east=0):
    return Point(
        lat=QUITO.lat + north / METRES_PER_DEGREE, lon=QUITO.lon + east / METRES_PER_DEGREE
    )


def blank_map(**options):
    """With the one sight that an import needs."""
    osm = OsmFile(QUITO.lat, QUITO.lon, **options)
    osm.node({"name": "Museo Central", "tourism": "museum", "wikidata": "Q42", **OPEN}, 0, 10)
    return osm


def town_map():
    osm = blank_map()
    osm.way({"highway": "primary"}, *((north, 0) for north in range(-500, 6501, 500)))
    osm.node({"name": "Museo del Puerto", "tourism": "museum", "wikidata": "Q43", **OPEN}, 6000, 10)
    osm.node({"name": "Hotel Sur", "tourism": "hotel"}, -100, 10)
    for number, north in enumerate((100, 200, 5800, 5900)):
        osm.node({"name": f"Cocina {'ABCD'[number]}", "amenity": "restaurant", **OPEN}, north, 10)
    return osm


def clock(minutes):
    return f"{minutes // 60:02}:{minutes % 60:02}:00"


def stop_rows(stops):
    points = {
        name: at(*where) if isinstance(where, tuple) else at(where) for name, where in stops.items()
    }
    rows = (f"{name},{name},{point.lat:.7f},{point.lon:.7f}" for name, point in points.items())
    return "\n".join(("stop_id,stop_name,stop_lat,stop_lon", *rows))


def feed_tables(trips=None, stops=STOPS, agency="Buses Andinos"):
    """`trips` maps `line/name` to its calls, as `Teatro 10:00, Puerto 10:15`. All run daily.

    By default bus 12 runs both ways every 20 minutes, from 06:04 to 23:04.
    """
    if trips is None:
        trips = {
            f"12/{way}{start}": ", ".join(
                f"{stop} {clock(start + 5 * index)}" for index, stop in enumerate(order)
            )
            for way, order in (("up", [*STOPS]), ("down", [*STOPS][::-1]))
            for start in range(364, 1385, 20)
        }
    lines = dict.fromkeys(trip.partition("/")[0] for trip in trips)
    calls = (
        f"{trip},{time},{time},{stop},{sequence}"
        for trip, text in trips.items()
        for sequence, call in enumerate(text.split(", "), start=1)
        for stop, _, time in [call.partition(" ")]
    )
    return {
        "agency.txt": "agency_name,agency_url,agency_timezone\n"
        f"{agency},https://buses.example,America/Guayaquil",
        "stops.txt": stop_rows(stops),
        "routes.txt": "\n".join(
            ("route_id,route_short_name,route_type", *(f"{line},{line},3" for line in lines))
        ),
        "trips.txt": "\n".join(
            ("route_id,service_id,trip_id", *(f"{t.partition('/')[0]},daily,{t}" for t in trips))
        ),
        "stop_times.txt": "\n".join(
            ("trip_id,arrival_time,departure_time,stop_id,stop_sequence", *calls)
        ),
        "calendar.txt": f"service_id,{WEEKDAYS},start_date,end_date\n"
        "daily,1,1,1,1,1,1,1,20270101,20271231",
    }


def write_feed(path, tables):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in tables.items():
            if text is not None:
                archive.writestr(name, text)
    return path
