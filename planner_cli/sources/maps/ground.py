"""The water, coast and green of a map, which are kept only to be drawn."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import shapely
from osmium.filter import IdFilter, TagFilter
from osmium.osm import RELATION, WAY
from shapely.geometry.base import BaseGeometry

from planner_cli.sources.box import Box
from planner_cli.sources.maps.formats import GROUND
from planner_cli.sources.maps.osm_reader import OsmReader

TOLERANCE_DEGREES = 2e-5
"""About two metres, which is under a pixel at the page's closest zoom."""
SMALLEST_SQUARE_DEGREES = 2e-8
"""About 200 square metres."""
LINES = ("coast", "river")

_GREEN = {
    "leisure": ("park", "garden", "golf_course"),
    "landuse": ("forest", "grass", "cemetery", "recreation_ground", "village_green"),
    "natural": ("wood",),
}
_KINDS = {
    ("natural", "coastline"): "coast",
    ("natural", "water"): "water",
    ("landuse", "reservoir"): "water",
    ("waterway", "riverbank"): "water",
    ("waterway", "dock"): "water",
    ("waterway", "river"): "river",
    ("waterway", "canal"): "river",
    **{(key, value): "green" for key, values in _GREEN.items() for value in values},
}


def write_ground(reader: OsmReader, target: Path, within: Box | None = None) -> None:
    """Write `target`, from a reader that already holds the positions of the nodes."""
    with GROUND.create(target) as database:
        for kind, whole in _shapes(reader, database):
            if whole.is_empty or (kind not in LINES and whole.area < SMALLEST_SQUARE_DEGREES):
                continue
            west, south, east, north = whole.bounds
            if within and not within.touches(Box(south, west, north, east)):
                continue
            row = kind, whole.simplify(TOLERANCE_DEGREES).wkb
            number = database.execute("INSERT INTO shapes VALUES (NULL, ?, ?)", row).lastrowid
            bounds = number, south, north, west, east
            database.execute("INSERT INTO bounds VALUES (?, ?, ?, ?, ?)", bounds)


def read_ground(path: Path, box: Box) -> dict[str, list[BaseGeometry]]:
    """Read the shapes that may touch a box, by kind: `coast`, `river`, `water` or `green`."""
    query = """SELECT kind, wkb FROM bounds JOIN shapes USING (id)
        WHERE north >= ? AND east >= ? AND south <= ? AND west <= ? ORDER BY id"""
    shapes = defaultdict(list)
    with GROUND.open(path) as database:
        for kind, wkb in database.execute(query, box):
            try:
                shapes[kind].append(shapely.from_wkb(wkb))
            except shapely.errors.GEOSException as error:
                raise ValueError(error) from None  # Which `open` reports as a damaged file.
    return shapes


def _shapes(reader: OsmReader, database: sqlite3.Connection) -> Iterator[tuple[str, BaseGeometry]]:
    for way in reader.objects(WAY, TagFilter(*_KINDS), reader.positions):
        if kind := _kind(way):
            lines = _lines(reader, way)
            if kind in LINES:
                yield from ((kind, line) for line in lines)
            elif way.is_closed():
                yield kind, _area(lines)
    yield from _multipolygons(reader, database)


def _multipolygons(
    reader: OsmReader, database: sqlite3.Connection
) -> Iterator[tuple[str, BaseGeometry]]:
    """Their ways wait on disk, since a country has more of them than memory holds."""
    database.execute("CREATE TEMP TABLE members (relation INT, kind TEXT, way INT)")
    database.execute("CREATE TEMP TABLE lines (way INTEGER PRIMARY KEY, wkb BLOB)")
    for relation in reader.objects(RELATION, TagFilter(*_KINDS)):
        kind = _kind(relation)
        if kind and kind not in LINES and relation.tags.get("type") == "multipolygon":
            ways = [each.ref for each in relation.members if each.type == "w" and each.ref > 0]
            insert = "INSERT INTO members SELECT DISTINCT ?, ?, value FROM json_each(?)"
            database.execute(insert, (relation.id, kind, json.dumps(ways)))
    wanted = IdFilter(way for (way,) in database.execute("SELECT way FROM members"))
    for way in reader.objects(WAY, wanted, reader.positions):
        row = way.id, shapely.MultiLineString(_lines(reader, way)).wkb
        database.execute("INSERT OR REPLACE INTO lines VALUES (?, ?)", row)
    query = "SELECT relation, kind, wkb FROM members JOIN lines USING (way) ORDER BY relation"
    for (_, kind), rows in groupby(database.execute(query), key=lambda row: row[:2]):
        yield kind, _area([shapely.from_wkb(wkb) for *_, wkb in rows])


def _kind(item: Any) -> str | None:
    tags = item.tags
    if tags.get("tunnel", "no") != "no" or tags.get("location") == "underground":
        return None
    return next((_KINDS[tag.k, tag.v] for tag in tags if (tag.k, tag.v) in _KINDS), None)


def _lines(reader: OsmReader, way: Any) -> list[shapely.LineString]:
    return [shapely.LineString(corners[:, ::-1]) for corners in reader.stretches(way)]


def _area(lines: list[Any]) -> BaseGeometry:
    """The ground within the rings. One that the file cuts open has none."""
    return shapely.build_area(shapely.union_all(lines))
