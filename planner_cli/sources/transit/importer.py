"""Making a town's timetable of a GTFS feed."""

import datetime as dt
from collections import defaultdict
from math import inf
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from planner_cli.domain.geo import City
from planner_cli.domain.maps import TimetableInfo
from planner_cli.domain.text import join_words, one_line
from planner_cli.errors import InputError
from planner_cli.sources.box import DAY_TRIP_KM, Box
from planner_cli.sources.transit.calendar import Calendar
from planner_cli.sources.transit.gtfs import (
    NO_TIME,
    UNCHANGED,
    Feed,
    degrees,
    open_feed,
    seconds,
    whole,
)
from planner_cli.sources.transit.stop_times import read_stop_times
from planner_cli.sources.transit.timetable import CALL, CHANGE, STOP, TRIP, Table, Timetable

MAX_TRIPS = 5_000_000
MAX_NAME_LENGTH = 80
AGENCIES_NAMED = 2
NOT_STEP_FREE = 2
TIMED_CHANGE, NO_CHANGE = 2, 3
MODES = {
    "tram": (0, *range(900, 1000)),
    "metro": (1, *range(400, 405), *range(500, 700)),
    "train": (2, *range(100, 200), *range(300, 400)),
    "ferry": (4, *range(1000, 1100), *range(1200, 1300)),
    "cable car": (5, 6, *range(1300, 1400)),
    "funicular": (7, *range(1400, 1500)),
    "monorail": (12, 405),
    "flight": tuple(range(1100, 1200)),
}
"""By `route_type`, basic or extended. Anything else is a bus."""
_MODE_OF = {code: mode for mode, codes in MODES.items() for code in codes}


class _Stops(NamedTuple):
    numbers: dict[str, int]
    names: list[str]
    table: Table
    platforms: dict[str, list[int]]
    """The stops inside each station."""


class _Trip(NamedTuple):
    line: int
    service: int
    step_free: bool


def read_feed(path: Path, city: City, town_km: float) -> Timetable:
    """Read what runs within day-trip range of a town. Something must stop within `town_km`."""
    with open_feed(path) as feed:
        agency, url, timezone = _read_agency(feed)
        stops = _read_stops(feed)
        _require_stops_in_town(feed, stops.table, city, town_km)
        line_numbers, lines = _read_lines(feed)
        services: dict[str, int] = {}
        trip_numbers, listed = _read_trips(feed, line_numbers, services)
        calendar = Calendar.read(feed, services)

        rows, skipped = read_stop_times(feed, trip_numbers, stops.numbers, stops.table)
        # A trip starts at its first stop, even when that is out of range.
        starts = np.full(len(listed), np.iinfo(np.int32).max, np.int32)
        np.minimum.at(starts, rows["trip"], rows["departs"])
        in_reach = Box.around(city, DAY_TRIP_KM).holds(stops.table["lat"], stops.table["lon"])
        repeats = _read_frequencies(feed, trip_numbers)
        calls, trips = _shared_calls(rows[in_reach[rows["stop"]]], listed, starts, repeats)
        if not len(trips):
            raise feed.fault(
                f"none of its trips has a line, and times at two stops near {city.name}"
            )
        span = calendar.span(trips["service"])
        if span is None:
            raise feed.fault("its calendar has no date on which a trip runs")

        served, calls["stop"] = np.unique(calls["stop"], return_inverse=True)
        _require_stops_in_town(feed, stops.table[served], city, town_km)
        info = TimetableInfo(
            city=city,
            agency=agency,
            url=url,
            file_name=feed.name,
            timezone=timezone,
            first=dt.date.fromordinal(span[0]),
            last=dt.date.fromordinal(span[1]),
            stops=len(served),
            lines=len(np.unique(trips["line"])),
            trips=len(trips),
            skipped=skipped,
        )
        names = [stops.names[stop] for stop in served]
        changes = _read_changes(feed, stops, served.tolist())
        return Timetable(info, names, lines, stops.table[served], calls, trips, changes, calendar)


def _name(text: str) -> str:
    return one_line(text)[:MAX_NAME_LENGTH]


def _read_agency(feed: Feed) -> tuple[str, str, str]:
    """The names of the agencies, a site, and the zone that all of the feed's times are in."""
    optional = {"agency_name": _name, "agency_url": one_line}
    rows = list(feed.rows("agency.txt", {"agency_timezone": _name}, optional))
    timezone = next((zone for zone, _, _ in rows if zone), "")
    try:
        ZoneInfo(timezone)
    except (KeyError, ValueError, OSError):
        cause = f'agency.txt has "{timezone}" as its agency_timezone, not a name like Europe/Rome'
        raise feed.fault(cause) from None
    names = list(dict.fromkeys(name for _, name, _ in rows if name)) or [feed.name]
    if len(names) > AGENCIES_NAMED:
        names = [names[0], "others"]
    sites = (url for _, _, url in rows if url.startswith(("http://", "https://")))
    return join_words(names), next(sites, ""), timezone


def _read_stops(feed: Feed) -> _Stops:
    required = {"stop_id": str.strip, "stop_lat": degrees, "stop_lon": degrees}
    optional = {"stop_name": _name, "parent_station": str.strip, "wheelchair_boarding": whole}
    rows = {row[0]: row[1:] for row in feed.rows("stops.txt", required, optional)}
    numbers: dict[str, int] = {}
    names, table, platforms = [], [], defaultdict(list)
    for stop_id, (lat, lon, name, parent, access) in rows.items():
        # 0, 0 is how some feeds say that they do not know.
        if not (stop_id and abs(lat) <= 90 and abs(lon) <= 180) or lat == lon == 0:
            continue
        if parent in rows:
            _, _, station_name, _, station_access = rows[parent]
            name, access = name or station_name, access or station_access
            platforms[parent].append(len(numbers))
        numbers[stop_id] = len(numbers)
        names.append(name or _name(stop_id))
        table.append((lat, lon, access != NOT_STEP_FREE))
    return _Stops(numbers, names, np.array(table, STOP), platforms)


def _require_stops_in_town(feed: Feed, stops: Table, city: City, town_km: float) -> None:
    if not Box.around(city, town_km).holds(stops["lat"], stops["lon"]).any():
        raise InputError(
            f"Nothing in {feed.name} stops within {town_km:.0f} km of {city.label}.",
            f"Name the town that this timetable serves. {UNCHANGED}",
        )


def _read_lines(feed: Feed) -> tuple[dict[str, int], list[tuple[str, str]]]:
    required = {"route_id": str.strip, "route_type": whole}
    optional = {"route_short_name": _name, "route_long_name": _name}
    lines = {
        route: (short or long or _name(route), _MODE_OF.get(code, "bus"))
        for route, code, short, long in feed.rows("routes.txt", required, optional)
    }
    return {route: number for number, route in enumerate(lines)}, list(lines.values())


def _read_trips(
    feed: Feed, lines: dict[str, int], services: dict[str, int]
) -> tuple[dict[str, int], list[_Trip]]:
    """Each trip's number, and the trips of known lines. It fills in `services`."""
    required = dict.fromkeys(("trip_id", "route_id", "service_id"), str.strip)
    trips = {}
    rows = feed.rows("trips.txt", required, {"wheelchair_accessible": whole})
    for trip, route, service, access in rows:
        if route in lines:
            number = services.setdefault(service, len(services))
            trips[trip] = _Trip(lines[route], number, access != NOT_STEP_FREE)
    return {trip: number for number, trip in enumerate(trips)}, list(trips.values())


def _read_frequencies(feed: Feed, trips: dict[str, int]) -> dict[int, dict[int, bool]]:
    """For each repeated trip, the times at which it starts, and whether they are approximate."""
    starts: dict[int, dict[int, bool]] = defaultdict(dict)
    if not feed.has("frequencies.txt"):
        return starts
    required = {"trip_id": str.strip, "start_time": seconds, "end_time": seconds}
    rows = feed.rows("frequencies.txt", {**required, "headway_secs": whole}, {"exact_times": whole})
    count = 0
    for trip, first, end, headway, is_exact in rows:
        if trip not in trips:
            continue
        if headway == 0 or NO_TIME in (first, end):
            raise feed.fault(f'frequencies.txt lacks a time or a headway for "{_name(trip)}"')
        if end < first:
            end += 24 * 3600
        times = range(first, end, headway)
        count += len(times)
        if count > MAX_TRIPS:
            raise feed.fault(f"frequencies.txt makes more than {MAX_TRIPS:,} trips")
        starts[trips[trip]].update(dict.fromkeys(times, not is_exact))
    return starts


def _shared_calls(
    rows: Table, listed: list[_Trip], starts: Table, repeats: dict[int, dict[int, bool]]
) -> tuple[Table, Table]:
    """The calls, with each pattern of stops and running times stored once, and the trips."""
    calls = np.empty(len(rows), CALL)
    for name in ("stop", "boards", "alights"):
        calls[name] = rows[name]
    for name in ("arrives", "departs"):
        calls[name] = rows[name] - starts[rows["trip"]]

    first_calls: dict[bytes, int] = {}
    stored = 0
    trips = []
    columns = np.unique(rows["trip"], return_index=True, return_counts=True)
    for number, first, count in zip(*(column.tolist() for column in columns), strict=True):
        if count < 2:
            continue
        pattern = calls[first : first + count].tobytes()
        if pattern not in first_calls:
            first_calls[pattern] = stored
            stored += count
        for start, by_frequency in repeats.get(number, {starts[number]: False}).items():
            trips.append((first_calls[pattern], count, start, *listed[number], by_frequency))
    return np.frombuffer(b"".join(first_calls), CALL).copy(), np.array(trips, TRIP)


def _read_changes(feed: Feed, stops: _Stops, served: list[int]) -> Table:
    """The rules for changing between stops. Those for particular lines or trips are left out."""
    if not feed.has("transfers.txt"):
        return np.empty(0, CHANGE)
    renumbered = {stop: number for number, stop in enumerate(served)}

    def platforms(text: str) -> list[int]:
        own = stops.numbers.get(text.strip())
        inside = stops.platforms.get(text.strip(), [])
        return [renumbered[stop] for stop in (own, *inside) if stop in renumbered]

    particular = ("from_route_id", "to_route_id", "from_trip_id", "to_trip_id")
    columns = {
        **dict.fromkeys(("from_stop_id", "to_stop_id"), platforms),
        **dict.fromkeys(("transfer_type", "min_transfer_time"), whole),
        **dict.fromkeys(particular, str.strip),
    }
    changes = {}
    for origins, destinations, kind, least, *scope in feed.rows("transfers.txt", {}, columns):
        if kind in (TIMED_CHANGE, NO_CHANGE) and not any(scope):
            pairs = ((origin, destination) for origin in origins for destination in destinations)
            changes.update(dict.fromkeys(pairs, least if kind == TIMED_CHANGE else inf))
    return np.array([(*pair, least) for pair, least in changes.items()], CHANGE)
