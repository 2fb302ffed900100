"""Turning ways into the edges of a graph.

A node is known by its position, packed into one integer, so no table of nodes is needed.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from planner_cli.sources.box import KM_PER_DEGREE
from planner_cli.sources.grid import Floats, Integers, ranges
from planner_cli.sources.streets.access import Access

EDGE = np.dtype(
    [("tail", "<i8"), ("head", "<i8"), ("metres", "<f4"), ("uses", "u1"), ("kmh", "u1")]
)
Edges = NDArray[Any]
"""An array of EDGE."""

PIECE_METRES = 100
"""No edge is twice this long, so it keeps close to its street and is found by its middle."""
LONGEST_SEGMENT_METRES = 50_000
"""A longer one is a misplaced node."""
_UNITS_PER_DEGREE = 10**7


def pack(lats: ArrayLike, lons: ArrayLike) -> Integers:
    """Make node keys of positions, at OpenStreetMap's own precision."""
    north = np.rint((np.asarray(lats) + 90) * _UNITS_PER_DEGREE).astype(np.int64)
    east = np.rint((np.asarray(lons) + 180) * _UNITS_PER_DEGREE).astype(np.int64)
    return np.asarray(north << 32 | east)


def unpack(keys: Integers) -> tuple[Floats, Floats]:
    """Give the latitudes and longitudes of node keys."""
    return (keys >> 32) / _UNITS_PER_DEGREE - 90, (keys & 0xFFFFFFFF) / _UNITS_PER_DEGREE - 180


def cells_of(keys: Integers, per_degree: int) -> Integers:
    """Number the squares of the map that the nodes lie in, row by row from the south-west."""
    size = _UNITS_PER_DEGREE // per_degree
    return np.asarray((keys >> 32) // size * 360 * per_degree + (keys & 0xFFFFFFFF) // size)


def grouped(edges: Edges, cells: Integers) -> Iterator[tuple[int, Edges]]:
    """Split edges by their cell, keeping their order within each."""
    order = np.argsort(cells, kind="stable")
    numbers, starts = np.unique(cells[order], return_index=True)
    return zip(numbers.tolist(), np.split(edges[order], starts[1:]), strict=False)


def segments_of(lines: Sequence[Floats], accesses: Sequence[Access]) -> Edges:
    """Cut lines of (latitude, longitude) into straight edges no longer than PIECE_METRES."""
    corners = np.concatenate(lines)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    steps = np.diff(corners, axis=0)
    east = steps[:, 1] * np.cos(np.radians(corners[:-1, 0]))
    metres = np.hypot(steps[:, 0], east) * KM_PER_DEGREE * 1000
    is_segment = (owners[:-1] == owners[1:]) & (metres <= LONGEST_SEGMENT_METRES)
    pieces = np.ceil(metres / PIECE_METRES).astype(np.int64) * is_segment

    segment = np.repeat(np.arange(len(steps)), pieces)
    piece = ranges(np.zeros_like(pieces), pieces)
    edges = np.empty(len(segment), EDGE)
    for end, passed in (("tail", piece), ("head", piece + 1)):
        share = (passed / pieces[segment])[:, None]
        edges[end] = pack(*(corners[segment] + steps[segment] * share).T)
    edges["metres"] = metres[segment] / pieces[segment]
    edges["uses"], edges["kmh"] = np.array(accesses)[owners[segment]].T
    return edges


def joined_between_junctions(segments: Edges, kept: Integers) -> Edges:
    """Join consecutive segments where nothing else meets them, but for at the `kept` nodes.

    Most nodes only shape a curve, and a search is quicker without them.
    """
    ends = np.concatenate([segments["tail"], segments["head"], kept])
    _, nodes, meetings = np.unique(ends, return_inverse=True, return_counts=True)
    before, after = segments[:-1], segments[1:]
    starts_edge = np.ones(len(segments), bool)
    starts_edge[1:] = (
        (meetings[nodes[1 : len(segments)]] != 2)
        | (before["head"] != after["tail"])
        | (before["uses"] != after["uses"])
        | (before["kmh"] != after["kmh"])
    )
    metres = segments["metres"].astype(float)
    passed = np.cumsum(metres) - metres
    since_junction = passed - np.maximum.accumulate(passed * starts_edge)
    starts_edge[1:] |= np.diff(since_junction // PIECE_METRES) != 0

    starts = np.flatnonzero(starts_edge)
    edges = segments[starts]
    edges["head"] = segments["head"][np.append(starts[1:], len(segments)) - 1]
    edges["metres"] = np.add.reduceat(metres, starts).round(1)
    return edges
