"""The stored streets of one map: edges in tiles, and the doors of its places."""

import json
import sqlite3
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from planner_cli.domain.geo import Point
from planner_cli.sources.maps.formats import STREETS
from planner_cli.sources.streets.access import MAIN_ROAD
from planner_cli.sources.streets.edges import EDGE, Edges, cells_of, grouped, pack

TILES_PER_DEGREE = 50
_ROW = 360 * TILES_PER_DEGREE
_BORDER_TILES = 3
"""How far beyond the places a drive may go round."""


def store_edges(database: sqlite3.Connection, edges: Edges) -> None:
    """Add edges to their tiles, the main roads apart from the rest."""
    is_main = edges["uses"] & MAIN_ROAD > 0
    for main in (False, True):
        some = edges[is_main == main]
        for tile, inside in grouped(some, cells_of(some["tail"], TILES_PER_DEGREE)):
            row = (tile, main, zlib.compress(inside.tobytes()))
            database.execute("INSERT INTO tiles VALUES (?, ?, ?)", row)


def read_edges(path: Path, points: Sequence[Point]) -> Edges:
    """Read every street near the points, and the main roads between them."""
    keys = pack([point.lat for point in points], [point.lon for point in points])
    own = np.unique(cells_of(keys, TILES_PER_DEGREE))
    around = [rows * _ROW + columns for rows in (-1, 0, 1) for columns in (-1, 0, 1)]
    near = np.unique(own[:, None] + around).tolist()
    query = f"""SELECT edges FROM tiles
        WHERE tile BETWEEN ? AND ? AND tile % {_ROW} BETWEEN ? AND ?
        AND (main OR tile IN (SELECT value FROM json_each(?))) ORDER BY tile, main"""
    bounds = (
        (own.min() // _ROW - _BORDER_TILES) * _ROW,
        (own.max() // _ROW + _BORDER_TILES + 1) * _ROW,
        (own % _ROW).min() - _BORDER_TILES,
        (own % _ROW).max() + _BORDER_TILES,
    )
    with STREETS.open(path) as database:
        rows = database.execute(query, (*map(int, bounds), json.dumps(near)))
        return np.frombuffer(b"".join(zlib.decompress(blob) for (blob,) in rows), EDGE)


def read_doors(path: Path, place_ids: Sequence[str]) -> dict[str, bytes]:
    """Read the node keys at which each place can be entered. Not every place has any."""
    query = "SELECT place, nodes FROM doors WHERE place IN (SELECT value FROM json_each(?))"
    with STREETS.open(path) as database:
        return dict(database.execute(query, (json.dumps(place_ids),)))
