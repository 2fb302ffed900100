"""Writing a street file from an OpenStreetMap extract, one block of the map at a time."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

import numpy as np
from osmium.osm import RELATION, WAY

from planner_cli.sources.box import Box
from planner_cli.sources.grid import Floats
from planner_cli.sources.maps.formats import STREETS
from planner_cli.sources.maps.osm_reader import OsmReader
from planner_cli.sources.streets.access import Access, access_of
from planner_cli.sources.streets.doors import Entrances
from planner_cli.sources.streets.edges import (
    EDGE,
    cells_of,
    grouped,
    joined_between_junctions,
    segments_of,
    unpack,
)
from planner_cli.sources.streets.street_file import store_edges

BLOCKS_PER_DEGREE = 5
"""Memory is bounded by the streets of one block. A block is a whole number of tiles."""
WAYS_IN_A_BATCH = 20_000

_PENDING = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE segments (block INT, segments BLOB, arrivals BLOB);
CREATE INDEX by_block ON segments (block);
CREATE TABLE outlines (place TEXT, corners BLOB);
CREATE INDEX by_place ON outlines (place);
"""


def write_streets(
    reader: OsmReader, target: Path, areas: Collection[str], within: Box | None = None
) -> float:
    """Write `target` with the doors of the places in `areas`, and give its kilometres of street.

    Working files are left in its folder.
    """
    with closing(sqlite3.connect(target.with_suffix(".pending"))) as pending:
        pending.executescript(_PENDING)
        _read_ways(reader, pending, _outline_owners(reader, areas), within)
        with STREETS.create(target) as database:
            database.executemany("INSERT INTO doors VALUES (?, ?)", _doors(reader, pending))
            return _store_blocks(pending, database) / 1000


def _outline_owners(reader: OsmReader, areas: Collection[str]) -> dict[int, list[str]]:
    """The places whose outline each way is a part of."""
    owners = defaultdict(list)
    for place in areas:
        if place.startswith("osm:way/"):
            owners[int(place.removeprefix("osm:way/"))].append(place)
    for relation in reader.objects(RELATION):
        if (place := f"osm:relation/{relation.id}") in areas:
            for member in relation.members:
                if member.type == "w" and member.role != "inner":
                    owners[member.ref].append(place)
    return owners


def _read_ways(
    reader: OsmReader, pending: sqlite3.Connection, owners: dict[int, list[str]], within: Box | None
) -> None:
    lines: list[Floats] = []
    accesses: list[Access] = []
    for way in reader.objects(WAY, reader.positions):
        for place in owners.get(way.id, ()):
            rows = [(place, line.tobytes()) for line in reader.stretches(way)]
            pending.executemany("INSERT INTO outlines VALUES (?, ?)", rows)
        if "highway" in way.tags and (access := access_of(way.tags)):
            for line in reader.stretches(way):
                lines.append(line)
                accesses.append(access)
        if len(lines) >= WAYS_IN_A_BATCH:
            _stage(pending, lines, accesses, within)
            lines, accesses = [], []
    if lines:
        _stage(pending, lines, accesses, within)


def _stage(
    pending: sqlite3.Connection, lines: list[Floats], accesses: list[Access], within: Box | None
) -> None:
    """A segment belongs to the block that it starts in. One that it ends in keeps that node."""
    segments = segments_of(lines, accesses)
    if within:
        lats, lons = unpack(segments["tail"])
        segments = segments[within.holds(lats, lons)]
    starts_in, ends_in = (cells_of(segments[end], BLOCKS_PER_DEGREE) for end in ("tail", "head"))
    for block, own in grouped(segments, starts_in):
        pending.execute("INSERT INTO segments VALUES (?, ?, x'')", (block, own.tobytes()))
    crosses = starts_in != ends_in
    for block, nodes in grouped(segments["head"][crosses], ends_in[crosses]):
        pending.execute("INSERT INTO segments VALUES (?, x'', ?)", (block, nodes.tobytes()))


def _store_blocks(pending: sqlite3.Connection, database: sqlite3.Connection) -> float:
    metres = 0.0
    rows = pending.execute("SELECT block, segments, arrivals FROM segments ORDER BY block, rowid")
    for _, block in groupby(rows, key=lambda row: row[0]):
        _, own, arrivals = zip(*block, strict=True)
        segments = np.frombuffer(b"".join(own), EDGE)
        if len(segments):
            edges = joined_between_junctions(segments, np.frombuffer(b"".join(arrivals), "<i8"))
            store_edges(database, edges)
            metres += float(edges["metres"].sum(dtype=float))
    return metres


def _doors(reader: OsmReader, pending: sqlite3.Connection) -> Iterator[tuple[str, bytes]]:
    entrances = Entrances(reader)
    rows = pending.execute("SELECT place, corners FROM outlines ORDER BY place, rowid")
    for place, parts in groupby(rows, key=lambda row: row[0]):
        outline = [np.frombuffer(corners).reshape(-1, 2) for _, corners in parts]
        yield place, entrances.doors(outline).astype("<i8").tobytes()
