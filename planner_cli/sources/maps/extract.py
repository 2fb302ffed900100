"""Reading the places out of an OpenStreetMap file of any size."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import osmium
from osmium.filter import IdFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY

from planner_cli.domain.geo import Point
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold
from planner_cli.errors import InputError
from planner_cli.sources.maps.rules import Tags, map_rules
from planner_cli.sources.maps.shapes import Line, locate
from planner_cli.sources.maps.tags import classify, place_from_tags

FORMATS = {".pbf": "pbf", ".osm": "osm", ".xml": "osm", ".gz": "osm.gz", ".bz2": "osm.bz2"}
SETTLEMENTS = {"city", "town", "village", "borough", "suburb", "quarter"}
_UNDATED = datetime.fromtimestamp(0, UTC)


class Settlement(NamedTuple):
    """A town or district that the file marks."""

    point: Point
    names: tuple[str, ...]


class Extract:
    """One reading of a file. Node positions and unfinished relations wait in `scratch`."""

    def __init__(self, path: Path, scratch: Path, pending: sqlite3.Connection) -> None:
        if path.suffix.lower() not in FORMATS:
            raise InputError(
                f"{path.name} is not named like an OpenStreetMap file.",
                "Give a .osm.pbf, .osm, .osm.gz or .osm.bz2 file. Unpack a .zip first.",
            )
        self._path = path
        # Absolute, because libosmium downloads any name that begins like an address.
        self._file = osmium.io.File(str(path.resolve()), FORMATS[path.suffix.lower()])
        self._index = osmium.index.create_map(f"sparse_file_array,{scratch / 'nodes'}")
        self._positions = osmium.NodeLocationsForWays(self._index)
        self._positions.ignore_errors()  # An extract cuts the ways that cross its edge.
        self._pending = pending
        self._pending.executescript(
            """CREATE TEMP TABLE relations (id INT, tags TEXT);
               CREATE TEMP TABLE members (relation INT, way INT, PRIMARY KEY (relation, way));
               CREATE TEMP TABLE lines (way INTEGER PRIMARY KEY, corners TEXT);"""
        )
        self._newest = _UNDATED

    @property
    def passes(self) -> tuple[Callable[[], Iterator[Place | Settlement]], ...]:
        """To be run in order. Ways come after all nodes, as some tools write them before."""
        return self._read_nodes, self._read_ways, self._read_relations

    @property
    def as_of(self) -> date | None:
        """The newest edit among the objects read."""
        return self._newest.date() if self._newest > _UNDATED else None

    def _read_nodes(self) -> Iterator[Place | Settlement]:
        for item in self._objects(NODE | RELATION, self._positions, *_candidates()):
            tags = self._tags(item)
            if item.is_relation():
                self._set_aside(item, tags)
            elif item.location.valid():
                point = Point(lat=item.lat, lon=item.lon)
                if tags.get("place") in SETTLEMENTS:
                    names = (name for key, name in tags.items() if "name" in key)
                    yield Settlement(point, tuple(name for name in names if _is_latin(name)))
                if place := place_from_tags(f"node/{item.id}", point, tags):
                    yield place

    def _read_ways(self) -> Iterator[Place]:
        for way in self._objects(WAY, *_candidates(), self._positions):
            tags = self._tags(way)
            if classify(tags) and (line := self._line(way)):
                point, area = locate([line], encloses=way.is_closed())
                if place := place_from_tags(f"way/{way.id}", point, tags, area):
                    yield place

    def _read_relations(self) -> Iterator[Place]:
        self._store_member_lines()
        query = "SELECT corners FROM members JOIN lines USING (way) WHERE relation = ?"
        for number, text in self._pending.execute("SELECT id, tags FROM relations"):
            tags = json.loads(text)
            rows = self._pending.execute(query, (number,))
            if lines := [json.loads(corners) for (corners,) in rows]:
                point, area = locate(
                    lines, encloses=tags.get("type") in {"multipolygon", "boundary"}
                )
                if place := place_from_tags(f"relation/{number}", point, tags, area):
                    yield place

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
        corners = (
            (node.lat, node.lon) if node.location.valid() else self._unsaved_node(node.ref)
            for node in way.nodes
        )
        return [corner for corner in corners if corner]

    def _unsaved_node(self, number: int) -> tuple[float, float] | None:
        return self._unsaved_nodes.get(number) if number < 0 else None

    @cached_property
    def _unsaved_nodes(self) -> dict[int, tuple[float, float]]:
        """Editors number new nodes below zero, and the index of positions skips those."""
        nodes = self._objects(NODE)
        return {n.id: (n.lat, n.lon) for n in nodes if n.id < 0 and n.location.valid()}

    def _tags(self, item: Any) -> Tags:
        self._newest = max(self._newest, item.timestamp)
        return {tag.k: tag.v for tag in item.tags}

    def _objects(self, kinds: Any, *filters: Any) -> Iterator[Any]:
        try:
            with osmium.io.Reader(self._file, kinds) as reader:
                yield from osmium.OsmFileIterator(reader, *filters)
        except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
            raise InputError(
                f"{self._path.name} is damaged or is not OpenStreetMap data: {error}.",
                "Download or export it again. Earlier imports are unchanged.",
            ) from None


def _candidates() -> tuple[KeyFilter, KeyFilter]:
    """Filters that run in libosmium, so that Python sees few of a file's objects."""
    rules = map_rules()
    keys = rules.categories.by_key.keys() | rules.venues.by_key.keys()
    return KeyFilter("name", "name:en"), KeyFilter(*keys)


def _is_latin(name: str) -> bool:
    return fold(name).isascii()
