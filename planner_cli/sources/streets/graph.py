"""The streets that one mode of travel may use, as a graph to search."""

from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from planner_cli.domain.routing import WALKING_KMH, StreetMode
from planner_cli.sources.grid import Floats, Grid, Integers, Positions, flatten, least_of_each
from planner_cli.sources.streets import access
from planner_cli.sources.streets.edges import PIECE_METRES, Edges, unpack

CYCLING_KMH = 15
TENTH_OF_A_SECOND = 2**24
"""A cost is a whole number: tenths of a second in the high bits and decimetres in the low.

One search thus gives both time and length, and sums are exact in either direction.
"""

OFF_THE_NETWORK_METRES = 40
FRAGMENT_METRES = 150
SHORTEST_NETWORK_METRES = 1000
"""A street that is cut off from the largest network counts as further away than it is, and a
mere fragment as further still. So a place keeps to its own island, but not to a stray path."""
_FIRST_LOOK_METRES = 60
_POINTS_AT_ONCE = 500


class Anchor(NamedTuple):
    """Where a point joins the streets."""

    edge: int
    share: float
    """How far along the edge, from 0 to 1."""
    gap: float
    """Metres from the point."""
    tail: int
    head: int
    from_tail: float
    from_head: float
    to_tail: float
    to_head: float
    """The edge's two nodes, and the costs between them and here."""

    def reversed(self) -> "Anchor":
        """Give the anchor as it is on the graph with every direction turned round."""
        *position, from_tail, from_head, to_tail, to_head = self
        return Anchor._make((*position, to_tail, to_head, from_tail, from_head))

    def cost_to(self, end: "Anchor", tree: Floats) -> float:
        """Read the cost of reaching `end` from the search that began here."""
        cost = float(min(tree[end.tail] + end.from_tail, tree[end.head] + end.from_head))
        if end.edge != self.edge:
            return cost
        if end.share == self.share:
            return 0
        if end.share > self.share:
            further, nearer = end.from_tail, self.from_tail
        else:
            further, nearer = end.from_head, self.from_head
        return min(cost, further - nearer) if further < inf else cost


class StreetGraph:
    """One mode's edges, with the cost of each in both directions."""

    def __init__(self, edges: Edges, mode: StreetMode, true_at_lat: float) -> None:
        along_kmh, against_kmh = _speeds(edges, mode)
        is_usable = (along_kmh > 0) | (against_kmh > 0)
        self._edges = edges = edges[is_usable]
        self._mode = mode
        self._along = _costs(edges["metres"], along_kmh[is_usable])
        self._against = _costs(edges["metres"], against_kmh[is_usable])
        keys, nodes = np.unique(np.append(edges["tail"], edges["head"]), return_inverse=True)
        self._tails, self._heads = np.split(nodes, 2)
        self._positions = flatten(*unpack(keys), true_at_lat)
        self._forwards = self._matrix(self._along, self._against)
        _, self._networks = connected_components(self._forwards, connection="strong")
        self._stops = np.flatnonzero(edges["uses"] & access.NO_STOPPING == 0)
        middles = (self._positions[self._tails] + self._positions[self._heads]) / 2
        self._grid = Grid(middles[self._stops])

    def anchors(self, positions: Positions, furthest_metres: float) -> list[Anchor | None]:
        """Join each position to its street, or to none when all are too far."""
        found: dict[int, Anchor] = {}
        for first in range(0, len(positions), _POINTS_AT_ONCE):
            waiting = list(range(first, min(first + _POINTS_AT_ONCE, len(positions))))
            for reach in (_FIRST_LOOK_METRES, furthest_metres):
                is_last = reach == furthest_metres
                for index, anchor, score in self._nearest(positions[waiting], reach):
                    if score <= reach or (is_last and anchor.gap <= reach):
                        found[waiting[index]] = anchor
                waiting = [index for index in waiting if index not in found]
                if not waiting:
                    break
        return [found.get(index) for index in range(len(positions))]

    def position(self, anchor: Anchor) -> complex:
        """Give the point on the street."""
        tail, head = self._positions[[anchor.tail, anchor.head]]
        return complex(tail + (head - tail) * anchor.share)

    def network(self, anchor: Anchor) -> int:
        """Number the part of the graph within which every node reaches every other."""
        return int(self._networks[anchor.tail])

    def search(self, start: Anchor, limit: float, *, backwards: bool) -> Floats:
        """Find the cost of reaching each node. Backwards, `start` must be reversed too."""
        matrix = self._starting_at(start, backwards)
        return np.ravel(dijkstra(matrix, indices=[len(self._positions)], limit=limit))

    def corners(self, start: Anchor, end: Anchor) -> list[complex]:
        """List the positions along the quickest way, or none if there is no way."""
        origin = len(self._positions)
        matrix = self._starting_at(start, backwards=False)
        (costs,), (before,) = dijkstra(matrix, indices=[origin], return_predecessors=True)
        cost = start.cost_to(end, costs)
        if cost == inf:
            return []
        ways_in = {
            costs[end.tail] + end.from_tail: end.tail,
            costs[end.head] + end.from_head: end.head,
        }
        # A way along a single edge passes no node.
        node, corners = ways_in.get(cost, origin), [self.position(end)]
        while node != origin:
            corners.append(complex(self._positions[node]))
            node = before[node]
        return [self.position(start), *reversed(corners)]

    def _starting_at(self, start: Anchor, backwards: bool) -> "csr_array[np.float64]":
        matrix = self._backwards if backwards else self._forwards
        # The last node stands for the start, and is joined to both ends of its edge.
        matrix.indices[-2:] = start.head, start.tail
        matrix.data[-2:] = start.to_head, start.to_tail
        return matrix

    @cached_property
    def _backwards(self) -> "csr_array[np.float64]":
        return self._matrix(self._against, self._along)

    def _matrix(self, along: Floats, against: Floats) -> "csr_array[np.float64]":
        """Built by hand, since SciPy would add parallel edges together."""
        size = len(self._positions) + 1
        pairs = np.append(self._tails * size + self._heads, self._heads * size + self._tails)
        costs = np.append(along, against)
        order = np.flatnonzero(np.isfinite(costs))
        order = order[np.argsort(pairs[order])]
        cheapest = order[least_of_each(pairs[order], costs[order])]
        tails, heads = np.divmod(pairs[cheapest], size)
        rows = np.append(np.searchsorted(tails, np.arange(size)), len(tails) + 2).astype(np.int32)
        columns = np.append(heads, [0, size - 1]).astype(np.int32)
        return csr_array((np.append(costs[cheapest], [1, 1]), columns, rows), shape=(size, size))

    @cached_property
    def _penalties(self) -> Floats:
        """For each edge, how much further away it counts."""
        networks = self._networks[self._tails]
        is_inside = networks == self._networks[self._heads]
        lengths = np.bincount(networks, self._edges["metres"] * is_inside)[networks] * is_inside
        penalties = np.full(len(lengths), float(OFF_THE_NETWORK_METRES))
        # What steps cut off is no stray path, and a wheelchair cannot be lifted over them.
        if self._mode != "step_free":
            penalties[lengths < SHORTEST_NETWORK_METRES] = FRAGMENT_METRES
        penalties[lengths == lengths.max()] = 0
        return penalties

    def _nearest(self, positions: Positions, reach: float) -> list[tuple[int, Anchor, float]]:
        owners, near = self._grid.pairs(positions, reach + PIECE_METRES)
        if not len(owners):
            return []
        edges: Integers = self._stops[near]
        tails = self._positions[self._tails[edges]]
        spans, offsets = self._positions[self._heads[edges]] - tails, positions[owners] - tails
        shares = ((offsets * spans.conj()).real / np.maximum(abs(spans) ** 2, 1e-6)).clip(0, 1)
        gaps = abs(offsets - shares * spans)
        scores = gaps + self._penalties[edges]
        best = least_of_each(owners, scores)
        edges, shares = edges[best], shares[best]
        from_tail, to_head = _split(self._along[edges], shares)
        to_tail, from_head = _split(self._against[edges], shares)
        nodes = self._tails[edges], self._heads[edges]
        columns = (edges, shares, gaps[best], *nodes, from_tail, from_head, to_tail, to_head)
        anchors = map(Anchor, *(column.tolist() for column in columns))
        return list(zip(owners[best].tolist(), anchors, scores[best].tolist(), strict=True))


def _speeds(edges: Edges, mode: StreetMode) -> tuple[Floats, Floats]:
    """Km/h along and against each edge, and 0 where that is not allowed."""

    def where(use: int, kmh: Floats | float, otherwise: Floats | float = 0.0) -> Floats:
        return np.where(edges["uses"] & use, kmh, otherwise)

    if mode == "drive":
        kmh = edges["kmh"].astype(float)
        return where(access.CAR_ALONG, kmh), where(access.CAR_AGAINST, kmh)
    if mode == "step_free":
        return where(access.STEP_FREE, WALKING_KMH), where(access.STEP_FREE, WALKING_KMH)
    on_foot = where(access.FOOT, WALKING_KMH)
    if mode == "cycle":  # A bicycle can be pushed.
        along, against = access.BIKE_ALONG, access.BIKE_AGAINST
        return where(along, CYCLING_KMH, on_foot), where(against, CYCLING_KMH, on_foot)
    return on_foot, on_foot


def _costs(metres: Floats, kmh: Floats) -> Floats:
    decimetres = np.maximum(np.rint(metres.astype(float) * 10), 1)
    with np.errstate(divide="ignore"):
        return np.asarray(np.rint(decimetres * 3.6 / kmh) * TENTH_OF_A_SECOND + decimetres)


def _split(costs: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The cost of each edge before a point and after it. Both parts of a barred edge are barred."""
    is_barred = np.isinf(costs)
    costs = np.where(is_barred, 0, costs)
    tenths, decimetres = np.divmod(costs, TENTH_OF_A_SECOND)
    before = np.rint(tenths * shares) * TENTH_OF_A_SECOND + np.rint(decimetres * shares)
    after = costs - before
    before[is_barred & (shares > 0)] = after[is_barred & (shares < 1)] = inf
    return before, after
