"""Reading the places out of an OpenStreetMap file of any size."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from osmium.filter import IdFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY

from planner_cli.domain.geo import Point
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold, one_line
from planner_cli.sources.maps.namesakes import Sign
from planner_cli.sources.maps.osm_reader import OsmReader
from planner_cli.sources.maps.rules import Tags, map_rules
from planner_cli.sources.maps.shapes import Line, Shape, area_shape, line_shape
from planner_cli.sources.maps.tags import classify, place_from_tags

SETTLEMENTS = {"city", "town", "village", "hamlet", "borough", "suburb", "quarter"}
_UNDATED = datetime.fromtimestamp(0, UTC)


class Settlement(NamedTuple):
    """A town or district that the file marks."""

    point: Point
    names: tuple[str, ...]
    """Those in Latin letters."""


Found = Place | Settlement | Sign


class Extract:
    """One reading of a file. Unfinished relations wait in `pending`."""

    def __init__(self, reader: OsmReader, pending: sqlite3.Connection, country: str) -> None:
        self._reader, self._country = reader, country
        self._objects, self._positions = reader.objects, reader.positions
        self._pending = pending
        self._pending.executescript(
            """CREATE TEMP TABLE relations (id INT, tags TEXT);
               CREATE TEMP TABLE members (relation INT, way INT, PRIMARY KEY (relation, way));
               CREATE TEMP TABLE lines (way INTEGER PRIMARY KEY, corners TEXT);"""
        )
        self._newest = _UNDATED

    @property
    def passes(self) -> tuple[Callable[[], Iterator[Found]], ...]:
        """The readings, in order. Ways come after all nodes, as some tools write them before."""
        return self._read_nodes, self._read_ways, self._read_relations

    @property
    def as_of(self) -> date | None:
        """The newest edit among the objects read."""
        return self._newest.date() if self._newest > _UNDATED else None

    def _read_nodes(self) -> Iterator[Found]:
        for item in self._objects(NODE | RELATION, self._positions, *_candidates()):
            tags = self._tags(item)
            if item.is_relation():
                self._set_aside(item, tags)
            elif item.location.valid():
                point = Point(lat=item.lat, lon=item.lon)
                if tags.get("place") in SETTLEMENTS:
                    names = (one_line(name) for key, name in tags.items() if "name" in key)
                    yield Settlement(point, tuple(name for name in names if _is_latin(name)))
                yield from _sign(point, tags)
                yield from self._place(f"node/{item.id}", Shape(point), tags)

    def _read_ways(self) -> Iterator[Found]:
        for way in self._objects(WAY, *_candidates(), self._positions):
            tags = self._tags(way)
            if not (line := self._line(way)):
                continue
            yield from _sign(line_shape([line]).point, tags)
            if classify(tags):
                shape = area_shape([line]) if way.is_closed() else line_shape([line])
                yield from self._place(f"way/{way.id}", shape, tags)

    def _read_relations(self) -> Iterator[Found]:
        self._store_member_lines()
        query = "SELECT corners FROM members JOIN lines USING (way) WHERE relation = ?"
        for number, text in self._pending.execute("SELECT id, tags FROM relations"):
            tags = json.loads(text)
            rows = self._pending.execute(query, (number,))
            if lines := [json.loads(corners) for (corners,) in rows]:
                encloses = tags.get("type") in {"multipolygon", "boundary"}
                shape = area_shape(lines) if encloses else line_shape(lines)
                yield from self._place(f"relation/{number}", shape, tags)

    def _place(self, osm_id: str, shape: Shape, tags: Tags) -> Iterator[Place]:
        if tags.get("boundary") == "administrative" and not shape.outline and "place" not in tags:
            return  # A stretch of border is no district.
        place = place_from_tags(osm_id, shape.point, tags, shape.area_m2, country=self._country)
        if place:
            yield place.replace(outline=shape.outline) if place.is_sight else place

    def _set_aside(self, relation: Any, tags: Tags) -> None:
        if not classify(tags):
            return
        ways = [each.ref for each in relation.members if each.type == "w" and each.role != "inner"]
        if tags.get("type") == "route":
            ways = ways[:1]  # A trail is placed where it starts.
        self._pending.execute(
            "INSERT INTO relations VALUES (?, ?)", (relation.id, json.dumps(tags))
        )
        members = [(relation.id, way) for way in ways]
        self._pending.executemany("INSERT OR IGNORE INTO members VALUES (?, ?)", members)

    def _store_member_lines(self) -> None:
        (lowest,) = self._pending.execute("SELECT min(way) FROM members").fetchone()
        if lowest is None:
            return
        wanted = (way for (way,) in self._pending.execute("SELECT way FROM members"))
        filters = [IdFilter(wanted)] if lowest > 0 else []  # It cannot hold an editor's ids.
        for way in self._objects(WAY, *filters, self._positions):
            if line := self._line(way):
                row = (way.id, json.dumps(line))
                self._pending.execute("INSERT OR REPLACE INTO lines VALUES (?, ?)", row)

    def _line(self, way: Any) -> Line:
        return [corner for corner in self._reader.corners(way) if corner]

    def _tags(self, item: Any) -> Tags:
        self._newest = max(self._newest, item.timestamp)
        return {tag.k: tag.v for tag in item.tags}


def _candidates() -> tuple[KeyFilter, KeyFilter]:
    """Filters that run in libosmium, so that Python sees few of a file's objects."""
    rules = map_rules()
    rule_sets = (rules.categories, rules.venues, rules.stops, rules.signs)
    keys = {key for rule_set in rule_sets for key in rule_set.by_key}
    return KeyFilter("name", "name:en"), KeyFilter(*keys)


def _sign(point: Point, tags: Tags) -> Iterator[Sign]:
    rules = map_rules()
    is_stop = bool(rules.stops.outcomes(tags))
    if "name" in tags and (is_stop or rules.signs.outcomes(tags)):
        yield Sign(tags["name"], point, is_stop)


def _is_latin(name: str) -> bool:
    return fold(name).isascii()
