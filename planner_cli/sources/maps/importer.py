"""Writing a map file from an OpenStreetMap extract, in memory that does not grow with it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

from planner_cli.domain.geo import City, Point
from planner_cli.domain.maps import MapInfo
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold, one_line
from planner_cli.sources.box import Box
from planner_cli.sources.maps.extract import Extract, Found, Settlement
from planner_cli.sources.maps.map_file import SCHEMA
from planner_cli.sources.maps.merge import merge_places
from planner_cli.sources.maps.namesakes import Sign, with_namesakes
from planner_cli.sources.maps.osm_reader import OsmReader

OnProgress = Callable[[float, int], None]
"""Told the share of the work done, from 0 to 1, and the number of places found so far."""

TILES_PER_DEGREE = 4
"""Duplicates are merged one tile at a time."""
STRAY_SHARE = 0.02
REPORT_EVERY = 200


def write_map(
    source: OsmReader, target: Path, city: City, on_progress: OnProgress, crop: Box | None = None
) -> None:
    """Write `target`. Only a download is cropped."""
    with closing(sqlite3.connect(target)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
        database.executescript(
            """CREATE TEMP TABLE found (tile TEXT, json TEXT);
               CREATE TEMP TABLE signs (tile TEXT, name TEXT, lat, lon, is_stop);
               CREATE INDEX temp.signs_by_tile ON signs (tile);"""
        )
        extract = Extract(source, database, city.country)
        steps = len(extract.passes) + 1
        found = 0
        for step, read in enumerate(extract.passes):
            on_progress(step / steps, found)
            for item in read():
                point = item if isinstance(item, Place) else item.point
                if crop and not crop.holds(point.lat, point.lon):
                    continue
                _stage(database, item)
                if not isinstance(item, Place):
                    continue
                found += 1
                if found % REPORT_EVERY == 0:
                    on_progress(step / steps, found)
        on_progress(1 - 1 / steps, found)
        count = _merge_tiles(database, city)
        info = MapInfo(
            city=city,
            file_name=one_line(source.path.name),
            downloaded=crop is not None,
            as_of=extract.as_of,
            places=count,
            span_km=_span_km(database, count) if count else 0,
        )
        database.execute("INSERT INTO about VALUES (?)", (info.model_dump_json(),))
        database.commit()
        on_progress(1, count)


def _stage(database: sqlite3.Connection, item: Found) -> None:
    if isinstance(item, Settlement):
        rows = [(fold(name), item.point.lat, item.point.lon, name) for name in item.names]
        database.executemany("INSERT OR IGNORE INTO settlements VALUES (?, ?, ?, ?)", rows)
    elif isinstance(item, Sign):
        row = (_tile(item.point), item.name, item.point.lat, item.point.lon, item.is_stop)
        database.execute("INSERT INTO signs VALUES (?, ?, ?, ?, ?)", row)
    else:
        database.execute("INSERT INTO found VALUES (?, ?)", (_tile(item), _json(item)))


def _tile(point: Point) -> str:
    return f"{point.lat * TILES_PER_DEGREE // 1} {point.lon * TILES_PER_DEGREE // 1}"


def _signs_in(database: sqlite3.Connection, tile: str) -> Iterator[Sign]:
    query = "SELECT name, lat, lon, is_stop FROM signs WHERE tile = ?"
    for name, lat, lon, is_stop in database.execute(query, (tile,)):
        yield Sign(name, Point(lat=lat, lon=lon), bool(is_stop))


def _merge_tiles(database: sqlite3.Connection, city: City) -> int:
    count = 0
    rows = database.execute("SELECT tile, json FROM found ORDER BY tile, rowid")
    for tile, in_tile in groupby(rows, key=lambda row: row[0]):
        places = merge_places(Place.model_validate_json(text) for _, text in in_tile)
        for place in with_namesakes(places, _signs_in(database, tile), city.name):
            count += 1
            database.execute("INSERT INTO places VALUES (?, ?)", (count, _json(place)))
            position = (count, place.lat, place.lat, place.lon, place.lon)
            database.execute("INSERT INTO positions VALUES (?, ?, ?, ?, ?)", position)
    return count


def _span_km(database: sqlite3.Connection, count: int) -> float:
    """The diagonal of the box that holds the places, strays aside."""

    def edge(side: str, order: str) -> float:
        query = f"SELECT {side} FROM positions ORDER BY {side} {order} LIMIT 1 OFFSET ?"
        return float(database.execute(query, (int(count * STRAY_SHARE),)).fetchone()[0])

    south_west = Point(lat=edge("south", "ASC"), lon=edge("west", "ASC"))
    north_east = Point(lat=edge("north", "DESC"), lon=edge("east", "DESC"))
    return round(south_west.km_to(north_east), 1)


def _json(place: Place) -> str:
    return place.model_dump_json(exclude_defaults=True)
