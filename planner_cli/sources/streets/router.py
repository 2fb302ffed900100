"""Ways between points along the stored streets, searched for as they are asked about."""

from collections import Counter, OrderedDict
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from planner_cli.domain.geo import Point
from planner_cli.domain.routing import WALKING_KMH, Route, StreetMode
from planner_cli.sources.grid import Floats, flatten
from planner_cli.sources.streets.edges import Edges, unpack
from planner_cli.sources.streets.graph import TENTH_OF_A_SECOND, Anchor, StreetGraph

LatLon = tuple[float, float]

FURTHEST_STREET_METRES = {"walk": 300, "step_free": 300, "cycle": 300, "drive": 1000}
"""A car may have to stop at the edge of an old town."""
KERB_METRES = 80
"""A road further off than this may lie across water, so there must be a walk to it."""
MIDDLE_WEIGHT = 0.2
"""A door's distance from the middle of its place counts this much beside that from a street."""
ONE_WAY_MODES = ("cycle", "drive")
FIRST_SEARCH_MINUTES = 20
SAVED_SEARCH_BYTES = 100_000_000
FEWEST_SAVED_SEARCHES = 8
_MINUTE = 600 * TENTH_OF_A_SECOND


class _Search(NamedTuple):
    minutes: float
    tree: Floats


class StreetRouter:
    """The streets round one town. It is not to be shared between threads."""

    def __init__(self, edges: Edges, doors: Mapping[str, bytes], centre: Point) -> None:
        self._edges, self._doors, self._lat = edges, doors, centre.lat
        self._graphs: dict[StreetMode, StreetGraph] = {}
        self._anchors: dict[tuple[StreetMode, LatLon], Anchor | None] = {}
        self._searches: OrderedDict[tuple[StreetMode, Anchor, bool], _Search] = OrderedDict()
        self._asked: Counter[tuple[StreetMode, int]] = Counter()
        self._chosen_doors: dict[str, Point] = {}
        self._walkable_roads: dict[LatLon, bool] = {}

    def door(self, place_id: str, point: Point) -> Point:
        """Find a place's entrance or edge. One with no outline keeps its point."""
        if place_id not in self._doors:
            return point
        if place_id not in self._chosen_doors:
            lats, lons = unpack(np.frombuffer(self._doors[place_id], "<i8"))
            doors = flatten(lats, lons, self._lat)
            anchors = self._graph("walk").anchors(doors, FURTHEST_STREET_METRES["walk"])
            gaps = [anchor.gap if anchor else inf for anchor in anchors]
            from_middle = abs(doors - flatten(point.lat, point.lon, self._lat))
            best = np.argmin(gaps + MIDDLE_WEIGHT * from_middle)
            door = Point(lat=round(lats[best], 7), lon=round(lons[best], 7))
            self._chosen_doors[place_id] = door if anchors[best] else point
        return self._chosen_doors[place_id]

    def covers(self, point: Point, mode: StreetMode) -> bool:
        """Say whether a street for this mode lies near the point."""
        return self._anchor(point, mode) is not None

    def route(
        self, origin: Point, destination: Point, mode: StreetMode, within_minutes: float = inf
    ) -> Route | None:
        """Find the quickest way, or None when there is none that short."""
        start, end = self._anchor(origin, mode), self._anchor(destination, mode)
        if start is None or end is None:
            return None
        self._asked.update(((mode, start.edge), (mode, end.edge)))
        backwards = False
        # Most questions share one end with many others, and one search answers them all.
        is_end_shared = self._asked[mode, end.edge] > self._asked[mode, start.edge]
        if is_end_shared and (mode, start, False) not in self._searches:
            start, end = end, start
            if backwards := mode in ONE_WAY_MODES:
                start, end = start.reversed(), end.reversed()
        limits = [within_minutes] if within_minutes < inf else [FIRST_SEARCH_MINUTES, inf]
        for minutes in limits:
            cost = start.cost_to(end, self._tree(mode, start, minutes, backwards))
            if cost < minutes * _MINUTE:
                tenths, decimetres = divmod(cost, TENTH_OF_A_SECOND)
                return Route(decimetres / 10_000, tenths / 600, (start.gap + end.gap) / 1000)
        return None

    def path(self, origin: Point, destination: Point, mode: StreetMode) -> tuple[Point, ...]:
        """Trace the quickest way from door to door. It is empty when there is none."""
        start, end = self._anchor(origin, mode), self._anchor(destination, mode)
        corners = self._graph(mode).corners(start, end) if start and end else []
        degree = complex(flatten(1, 1, self._lat))
        points = [Point(lat=at.imag / degree.imag, lon=at.real / degree.real) for at in corners]
        return (origin, *points, destination) if points else ()

    def walks(
        self, origin: LatLon, ends: Sequence[LatLon], mode: StreetMode, within_km: float
    ) -> Floats:
        """Measure the walk to each end in km: infinite if too long, NaN if off the map."""
        start, *anchors = self._anchor_all([origin, *ends], mode)
        km = np.full(len(ends), np.nan)
        if start is None or not any(anchors):
            return km
        minutes = within_km / WALKING_KMH * 60
        tree = self._tree(mode, start, minutes, backwards=False)
        for index, end in enumerate(anchors):
            if end:
                cost = start.cost_to(end, tree)
                metres = cost % TENTH_OF_A_SECOND / 10 if cost < minutes * _MINUTE else inf
                km[index] = (start.gap + metres + end.gap) / 1000
        return km

    def _tree(self, mode: StreetMode, start: Anchor, minutes: float, backwards: bool) -> Floats:
        """The costs from one anchor, right at least as far as `minutes`."""
        key = mode, start, backwards
        search = self._searches.pop(key, None)
        if search is None or search.minutes < minutes:
            tree = self._graph(mode).search(start, minutes * _MINUTE, backwards=backwards)
            search = _Search(minutes, tree)
        self._searches[key] = search
        room = max(SAVED_SEARCH_BYTES / search.tree.nbytes, FEWEST_SAVED_SEARCHES)
        if len(self._searches) > room:
            self._searches.popitem(last=False)
        return search.tree

    def _anchor(self, point: Point, mode: StreetMode) -> Anchor | None:
        spot = point.lat, point.lon
        (anchor,) = self._anchor_all([spot], mode)
        if mode == "drive" and anchor and anchor.gap > KERB_METRES:
            if spot not in self._walkable_roads:
                self._walkable_roads[spot] = self._is_walkable(spot, anchor)
            if not self._walkable_roads[spot]:
                return None
        return anchor

    def _is_walkable(self, spot: LatLon, road: Anchor) -> bool:
        paths = self._graph("walk")
        kerb = np.array([self._graph("drive").position(road)])
        (here,), (there,) = self._anchor_all([spot], "walk"), paths.anchors(kerb, KERB_METRES)
        return not (here and there) or paths.network(here) == paths.network(there)

    def _anchor_all(self, spots: Sequence[LatLon], mode: StreetMode) -> list[Anchor | None]:
        if new := [spot for spot in spots if (mode, spot) not in self._anchors]:
            lats, lons = zip(*new, strict=True)
            positions = flatten(lats, lons, self._lat)
            anchors = self._graph(mode).anchors(positions, FURTHEST_STREET_METRES[mode])
            self._anchors.update(zip(((mode, spot) for spot in new), anchors, strict=True))
        return [self._anchors[mode, spot] for spot in spots]

    def _graph(self, mode: StreetMode) -> StreetGraph:
        if mode not in self._graphs:
            self._graphs[mode] = StreetGraph(self._edges, mode, self._lat)
        return self._graphs[mode]
