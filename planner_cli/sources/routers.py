"""Opening the stored streets and timetables of a town, for one plan."""

import datetime as dt
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from planner_cli.domain.days import date_label
from planner_cli.domain.geo import City, Point
from planner_cli.domain.maps import TimetableInfo
from planner_cli.domain.notes import Notice, Source, Sourced
from planner_cli.domain.place import Place
from planner_cli.domain.routing import Streets, Transit
from planner_cli.errors import StorageError
from planner_cli.sources.box import DAY_TRIP_KM, Box
from planner_cli.sources.maps.formats import STREETS
from planner_cli.sources.maps.library import MapLibrary, town_radius_km
from planner_cli.sources.maps.side_file import damage_notice
from planner_cli.sources.sourced import joined

if TYPE_CHECKING:
    from planner_cli.sources.streets.router import StreetRouter

MARGIN_KM = 5
"""How far beyond the places a change of vehicle may be."""


class Routers(NamedTuple):
    """What is stored for a town."""

    streets: Streets | None = None
    transit: Transit | None = None


def open_routers(
    maps: MapLibrary, city: City, places: Sequence[Place], first_date: dt.date, today: dt.date
) -> Sourced[Routers]:
    """Load what lies round these places. A file that cannot be read costs only itself."""
    if not places:
        return Sourced(Routers())
    streets = _streets(maps, city, places)
    transit = _transit(maps, city, places, streets.value, first_date, today)
    return joined(Routers(streets.value, transit.value), [streets, transit])


def _streets(
    maps: MapLibrary, city: City, places: Sequence[Place]
) -> Sourced["StreetRouter | None"]:
    info = maps.import_for(city)
    if info is None or not info.streets:
        return Sourced(None)
    # SciPy is loaded only when there are streets to search.
    from planner_cli.sources.streets.router import StreetRouter
    from planner_cli.sources.streets.street_file import read_doors, read_edges

    path = maps.side_file(info, STREETS)
    try:
        edges = read_edges(path, [city, *places])
        doors = read_doors(path, [place.id for place in places])
    except StorageError as error:
        return Sourced(None, warnings=(damage_notice(error),))
    return Sourced(StreetRouter(edges, doors, city))


def _transit(
    maps: MapLibrary,
    city: City,
    places: Sequence[Place],
    streets: "StreetRouter | None",
    first_date: dt.date,
    today: dt.date,
) -> Sourced[Transit | None]:
    stored, warnings = maps.timetables.inventory()
    town, timetables = Box.around(city, town_radius_km(city)), []
    for info in stored:
        if info.city.km_to(city) > DAY_TRIP_KM:
            continue
        try:
            timetable = maps.timetables.read(info)
        except StorageError as error:
            warnings.append(damage_notice(error))
            continue
        if town.holds(timetable.stops["lat"], timetable.stops["lon"]).any():
            timetables.append(timetable)
    if not timetables:
        return Sourced(None, warnings=tuple(warnings))
    from planner_cli.sources.transit.router import TransitRouter

    used = [timetable.info for timetable in timetables]
    warnings += expiry_warnings(used, today)
    router = TransitRouter(timetables, streets, city, _box_round([city, *places]), first_date)
    return Sourced(router, tuple(map(_source, used)), tuple(warnings))


def expiry_warnings(timetables: Sequence[TimetableInfo], today: dt.date) -> list[Notice]:
    """Warn of each timetable whose last date has passed."""
    return [_expired(info) for info in timetables if info.last < today]


def _expired(info: TimetableInfo) -> Notice:
    command = shlex.join(["planner", "places", "import", "FEED.zip", "--city", info.city.label])
    message = (
        f"The timetable of {info.agency} ended on {date_label(info.last)}, so lines and times may "
        f"have changed. Check them, or add the current one: {command}"
    )
    return Notice(code="old_timetable", message=message)


def _source(info: TimetableInfo) -> Source:
    url = info.licence or info.url or "https://gtfs.org/"
    return Source(name=info.agency, url=url, credit=f"Timetable by {info.agency}")


def _box_round(points: Sequence[Point]) -> Box:
    lats, lons = [point.lat for point in points], [point.lon for point in points]
    south_west = Box.around(Point(lat=min(lats), lon=min(lons)), MARGIN_KM)
    north_east = Box.around(Point(lat=max(lats), lon=max(lons)), MARGIN_KM)
    return Box(south_west.south, south_west.west, north_east.north, north_east.east)
