"""Finding rides in feeds as agencies publish them."""

import datetime as dt
import random
from itertools import combinations, count
from math import inf

import pytest

from planner_cli.domain.routing import Walker
from planner_cli.sources.box import Box
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.routers import open_routers
from planner_cli.sources.transit.importer import read_feed
from planner_cli.sources.transit.router import TransitRouter
from tests.support.made_up_town import (
    QUITO,
    STOPS,
    STREET,
    WEEKDAYS,
    at,
    blank_map,
    clock,
    feed_tables,
    write_feed,
)
from tests.support.ride_audit import RideAudit
from tests.support.trips import MONDAY, city

ONE_TRIP = {"12/a": "Teatro 10:00:00, Mercado 10:05:00, Estadio 10:10:00, Puerto 10:15:00"}
TEN = ["12 Teatro 10:00 Puerto 10:15"]


@pytest.fixture
def router(tmp_path):
    names = count()

    def make(*feeds):
        paths = (write_feed(tmp_path / f"{next(names)}.zip", tables) for tables in feeds)
        timetables = [read_feed(path, QUITO, 15) for path in paths]
        return TransitRouter(timetables, None, QUITO, Box.around(QUITO, 50), MONDAY)

    return make


def first(transit, when="2027-06-07 09:30", origin=(0,), destination=(6000,), walker=None):
    leaves = dt.datetime.fromisoformat(when).replace(tzinfo=QUITO.zone)
    found = transit.connections(at(*origin), at(*destination), leaves, leaves, walker or Walker())
    return min(found, key=lambda each: each.arrives, default=None)


def rides(*arguments, **options):
    found = first(*arguments, **options)
    return [
        f"{ride.line} {ride.from_stop} {ride.departs:%H:%M} {ride.to_stop} {ride.arrives:%H:%M}"
        for ride in (found.rides if found else ())
    ]


def with_column(table, name, value_of):
    header, *rows = table.splitlines()
    return "\n".join((f"{header},{name}", *(f"{row},{value_of(row)}" for row in rows)))


def test_a_connection_allows_for_both_walks_and_a_minute_to_board(router):
    transit = router(feed_tables(ONE_TRIP))
    found = first(transit, origin=(0, 320), destination=(6000, 160))
    assert (f"{found.leaves:%H:%M}", f"{found.arrives:%H:%M}") == ("09:54", "10:17")
    assert not found.is_typical
    assert first(transit, "2027-06-07 09:55", origin=(0, 320)) is None


def test_the_typical_time_includes_the_wait(router):
    transit = router(feed_tables())
    assert 15 + 5 <= transit.typical_minutes(at(0), at(6000), Walker()) <= 15 + 15
    assert transit.typical_minutes(at(0), at(6000, 3000), Walker()) is None


def test_an_express_that_leaves_later_and_overtakes_is_taken(router):
    express = {"12/x": "Teatro 10:02:00, Puerto 10:09:00"}
    assert rides(router(feed_tables(ONE_TRIP | express))) == ["12 Teatro 10:02 Puerto 10:09"]


def test_blank_times_are_filled_in_by_distance(router):
    trips = {"12/a": "Teatro 10:00:00, Cerca, Estadio, Puerto 10:30:00"}
    transit = router(feed_tables(trips, {**STOPS, "Cerca": 1200}))
    assert rides(transit, origin=(1200,), destination=(4000,)) == ["12 Cerca 10:06 Estadio 10:20"]


@pytest.mark.parametrize(("exact", "is_by_frequency"), [("", True), ("1", False)])
def test_frequencies_repeat_a_trip_until_their_end(router, exact, is_by_frequency):
    rows = (
        f"trip_id,start_time,end_time,headway_secs,exact_times\n12/a,14:00:00,15:00:00,1200,{exact}"
    )
    transit = router(feed_tables(ONE_TRIP) | {"frequencies.txt": rows})
    assert rides(transit, "2027-06-07 14:10") == ["12 Teatro 14:20 Puerto 14:35"]
    assert first(transit, "2027-06-07 14:10").is_by_frequency == is_by_frequency
    assert rides(transit, "2027-06-07 14:50") == rides(transit, "2027-06-07 09:30") == []


def test_calendar_dates_add_and_remove_days(router):
    tables = feed_tables(ONE_TRIP)
    tables["calendar.txt"] = tables["calendar.txt"].replace("1,1,1,1,1,1,1", "1,1,1,1,1,0,0")
    tables["calendar_dates.txt"] = (
        "service_id,date,exception_type\ndaily,20270608,2\ndaily,20270612,1"
    )
    transit = router(tables)
    running = [day for day in range(7, 14) if rides(transit, f"2027-06-{day:02} 09:30")]
    assert running == [7, 9, 10, 11, 12]


def test_calendar_dates_alone_are_a_calendar(router):
    dates = "service_id,date,exception_type\ndaily,20270607,1\ndaily,20270609,1"
    transit = router(feed_tables(ONE_TRIP) | {"calendar.txt": None, "calendar_dates.txt": dates})
    assert [rides(transit, f"2027-06-0{day} 09:30") for day in (7, 8, 9)] == [TEN, [], TEN]


@pytest.mark.parametrize("calls", ["24:05:00, Puerto 24:15:00", "00:05:00, Puerto 00:15:00"])
def test_a_trip_past_midnight_belongs_to_the_day_before(router, calls):
    tables = feed_tables({"N1/a": f"Teatro 23:55:00, Mercado {calls}"})
    tables["calendar.txt"] = tables["calendar.txt"].replace("1,1,1,1,1,1,1", "1,0,0,0,0,0,0")
    transit = router(tables)
    assert rides(transit, "2027-06-08 00:00", origin=(2000,)) == ["N1 Mercado 00:05 Puerto 00:15"]
    assert rides(transit, "2027-06-07 00:00", origin=(2000,)) == []


def test_a_date_beyond_the_feed_takes_an_ordinary_day_of_the_same_weekday(router):
    tables = feed_tables(ONE_TRIP)
    tables["calendar.txt"] = f"service_id,{WEEKDAYS},start_date,end_date\n"
    tables["calendar.txt"] += "daily,1,0,0,0,0,0,0,20260101,20261231"
    tables["calendar_dates.txt"] = "service_id,date,exception_type\ndaily,20261228,2"
    transit = router(tables)
    for monday in ("2027-06-07", "2025-06-02"):
        found = first(transit, f"{monday} 09:30")
        assert found.is_typical
        assert found.rides[0].departs.isoformat() == f"{monday}T10:00:00-05:00"
    assert rides(transit, "2027-06-08 09:30") == []


def test_one_stray_service_does_not_keep_a_feed_in_date(tmp_path):
    tables = feed_tables()
    tables["trips.txt"] = tables["trips.txt"].replace("daily", "stray", 1)
    tables["calendar.txt"] += "\nstray,1,0,0,0,0,0,0,20270101,99991231"
    last = read_feed(write_feed(tmp_path / "f.zip", tables), QUITO, 15).info.last
    assert dt.date(2027, 12, 31) <= last <= dt.date(2028, 1, 3)


@pytest.mark.parametrize(
    ("date", "departs"), [("2027-03-27", "04:00"), ("2027-03-28", "03:00"), ("2027-10-31", "04:00")]
)
def test_times_are_in_the_agencys_zone_also_when_its_clocks_change(router, date, departs):
    tables = feed_tables(ONE_TRIP)
    tables["agency.txt"] = tables["agency.txt"].replace("America/Guayaquil", "Europe/Madrid")
    assert f"{first(router(tables), f'{date} 02:30').rides[0].departs:%H:%M}" == departs


@pytest.mark.parametrize(
    ("column", "stop"), [("pickup_type", "Teatro"), ("drop_off_type", "Puerto")]
)
@pytest.mark.parametrize(
    ("code", "found"), [("", TEN), ("1", []), ("2", []), ("3", TEN), ("1.0", [])]
)
def test_nobody_boards_or_gets_off_where_the_feed_forbids_it(router, column, stop, code, found):
    tables = feed_tables(ONE_TRIP)
    tables["stop_times.txt"] = with_column(
        tables["stop_times.txt"], column, lambda row: code if stop in row else "0"
    )
    assert rides(router(tables)) == found


@pytest.mark.parametrize(
    ("table", "column"),
    [("trips.txt", "wheelchair_accessible"), ("stops.txt", "wheelchair_boarding")],
)
def test_a_wheelchair_avoids_what_the_feed_marks_as_barred(router, table, column):
    tables = feed_tables(ONE_TRIP)
    transit = router(tables | {table: with_column(tables[table], column, lambda _: 2)})
    assert (rides(transit), rides(transit, walker=Walker(step_free=True))) == (TEN, [])


def reversed_rows(text):
    header, *rows = text.splitlines()
    return "\n".join((header, *rows[::-1]))


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda name, text: (name, f"\ufeff{text}"),
        lambda name, text: (name, text.replace("\n", "\r\n") + "\r\n\r\n  \r\n"),
        lambda name, text: (name, text.replace(",", " , ")),
        lambda name, text: (name, '"' + text.replace(",", '","').replace("\n", '"\n"') + '"'),
        lambda name, text: (name, text.replace("\n", ",,\n") + ",,"),
        lambda name, text: (name, text + "\n" + text.partition("\n")[2]),
        lambda name, text: (name, reversed_rows(text)),
        lambda name, text: (name, text.replace(":00,", ",").replace("10:05", "")),
        lambda name, text: (f"GTFS 2027/{name.upper()}", text),
    ],
    ids=["bom", "crlf", "spaces", "quotes", "commas", "twice", "unsorted", "minutes", "folder"],
)
def test_an_untidy_feed_reads_as_a_tidy_one(router, rewrite):
    assert rides(router(dict(rewrite(*table) for table in feed_tables(ONE_TRIP).items()))) == TEN


def test_a_trip_from_beyond_the_map_is_used_where_it_passes(router):
    trips = {"7/a": "Lejos 06:00:00, Teatro 10:00:00, Nowhere 10:05:00, Puerto 10:15:00"}
    transit = router(feed_tables(trips, {**STOPS, "Lejos": -300_000}))
    assert rides(transit) == ["7 Teatro 10:00 Puerto 10:15"]


def test_two_feeds_with_the_same_ids_make_one_network(router):
    south = feed_tables({"1/a": "A 10:00:00, B 10:10:00"}, {"A": 0, "B": 3000})
    north = feed_tables(
        {"1/a": "A 10:11:00, B 10:20:00", "1/b": "A 10:14:00, B 10:25:00"}, {"A": 3100, "B": 6000}
    )
    assert rides(router(south, north)) == ["1 A 10:00 B 10:10", "1 A 10:14 B 10:25"]


@pytest.mark.parametrize(("rule", "onward"), [("0,", ["10:12"]), ("2,300", ["10:20"]), ("3,", [])])
def test_a_change_takes_as_long_as_the_feed_says(router, rule, onward):
    trips = {
        "1/a": "Teatro 10:00:00, Mercado 10:10:00",
        "2/a": "Mercado 10:12:00, Puerto 10:22:00",
        "2/b": "Mercado 10:20:00, Puerto 10:30:00",
    }
    rules = f"from_stop_id,to_stop_id,transfer_type,min_transfer_time\nMercado,Mercado,{rule}"
    found = rides(router(feed_tables(trips) | {"transfers.txt": rules}))
    assert [ride.split()[2] for ride in found[1:]] == onward


def test_nobody_changes_across_a_river(home, tmp_path):
    osm, library = blank_map(), MapLibrary(home / "maps")
    osm.way(STREET, (0, 0), (3000, 0))
    osm.way(STREET, (3200, 0), (6000, 0))
    trips = {"1/a": "A 10:00:00, B 10:10:00", "2/a": "C 10:30:00, D 10:40:00"}
    tables = feed_tables(trips, {"A": 0, "B": 3000, "C": 3200, "D": 6000})
    osm.node({"name": "Mirador", "tourism": "viewpoint"}, 6000)

    def rides_found():
        library.import_file(osm.write(tmp_path / "map.osm"), QUITO)
        library.import_feed(write_feed(tmp_path / "feed.zip", tables), QUITO)
        places = library.places_near(QUITO).value
        return len(rides(open_routers(library, QUITO, places, MONDAY, MONDAY).value.transit))

    assert rides_found() == 0
    osm.way({"highway": "footway"}, (3000, 0), (3200, 0))
    assert rides_found() == 2


@pytest.mark.parametrize("seed", range(15))
def test_the_earliest_arrival_is_that_of_trying_every_ride(router, seed):
    chance = random.Random(seed)
    stops = {f"S{number}": 1500 * number for number in range(7)}
    runs = []
    for _ in range(14):
        times = sorted(chance.sample(range(600, 700), 3))
        runs.append(list(zip(chance.sample(list(stops), 3), times, strict=True)))
    trips = {
        f"{number}/a": ", ".join(f"{stop} {clock(time)}" for stop, time in run)
        for number, run in enumerate(runs)
    }
    reached = {"S0": 590}
    for _ in range(3):
        before = dict(reached)
        for run in runs:
            for (stop, time), (later, then) in combinations(run, 2):
                if time > before.get(stop, inf):
                    reached[later] = min(reached.get(later, inf), then)
    transit = router(feed_tables(trips, stops))
    for stop in [*stops][1:]:
        found = first(transit, "2027-06-07 09:50", destination=(stops[stop],))
        arrives = found and found.rides[-1].arrives
        assert (arrives and arrives.hour * 60 + arrives.minute) == reached.get(stop)


def test_sao_paulos_metro_runs_by_its_frequencies(shared_data):
    town, path = city("São Paulo"), shared_data / "transit/sao-paulo/spo.zip"
    timetable = read_feed(path, town, 15)
    transit = TransitRouter([timetable], None, town, Box.around(town, 40), dt.date(2019, 5, 13))
    luz, jabaquara = (
        town.replace(lat=-23.5366, lon=-46.6343),
        town.replace(lat=-23.646, lon=-46.641),
    )
    leaves = dt.datetime(2019, 5, 13, 14, tzinfo=town.zone)
    found = transit.connections(luz, jabaquara, leaves, leaves + dt.timedelta(hours=1), Walker())
    audit = RideAudit(path)
    assert len({each.rides[0].departs for each in found}) > 5
    assert all(audit.has(ride.dump()) for each in found for ride in each.rides)
    assert {each.rides[-1].mode for each in found} == {"metro"}
