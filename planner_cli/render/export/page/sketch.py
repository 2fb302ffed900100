"""A day's route as a drawing that reads with or without the map beneath it."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from planner_cli.domain.geo import Point
from planner_cli.render.export.page.labels import FOOTER, Label, LabelBox, place_label, shortened
from planner_cli.render.export.page.projection import CENTRE, Position, Viewport
from planner_cli.render.wording import distance

MARKER_SIZE = 32
"""On a phone the frame shrinks by a sixth, which leaves a disc of over 24 px to tap."""
BEND = 0.12
"""A leg with no path is an arc, so that nobody takes it for a street to follow."""
FAR_FACTOR = 5
"""A stop this many times further out than the rest goes to the frame's edge."""
NEIGHBOURHOOD_KM = 0.6

_NUDGES = tuple(
    cmath.rect(ring * (MARKER_SIZE + 2), turn * math.tau / (6 * ring))
    for ring in range(1, 5)
    for turn in range(6 * ring)
)


@dataclass(frozen=True)
class MapPoint:
    """A numbered place to draw."""

    number: int
    name: str
    point: Point
    kind: str
    on_foot: bool = True
    """How it is reached."""
    path: tuple[Point, ...] = ()
    """The way here along the streets, where that is known."""


@dataclass(frozen=True)
class Marker:
    """A place's numbered disc. A far one stands at the frame's edge."""

    visit: MapPoint
    at: Position
    spot: Position
    """Where the place is. `at` differs when that is already taken."""
    is_far: bool


@dataclass(frozen=True)
class Arc:
    """A leg, as a quadratic curve."""

    start: Position
    end: Position
    on_foot: bool

    @property
    def control(self) -> Position:
        """The curve's control point."""
        return (self.start + self.end) / 2 + (self.end - self.start) * BEND * -1j

    def along(self, share: float) -> Position:
        """Return the point at a share of the way, from 0 to 1."""
        rest = 1 - share
        return rest**2 * self.start + 2 * rest * share * self.control + share**2 * self.end


@dataclass(frozen=True)
class Track:
    """A leg along the streets."""

    corners: tuple[Position, ...]
    on_foot: bool


@dataclass(frozen=True)
class Sketch:
    """Everything that is drawn on one map."""

    viewport: Viewport
    markers: tuple[Marker, ...]
    arcs: tuple[Arc, ...]
    labels: tuple[Label, ...]
    tracks: tuple[Track, ...] = ()


def sketch_of(visits: Sequence[MapPoint], *, joined: bool = True) -> Sketch | None:
    """Lay out the visits in order, or return None when there are none to draw."""
    if not visits:
        return None
    places = {visit.number: visit for visit in reversed(visits)}
    near = _main_cluster([places[number].point for number in sorted(places)])
    legs = [(a, b) for a, b in pairwise(visits) if joined and a.point != b.point]
    # A far marker is not where its place is, so no street leads to it.
    traced = [(a, b) for a, b in legs if b.path and a.point in near and b.point in near]
    walked = (point for _, visit in traced if visit.on_foot for point in visit.path)
    viewport = Viewport.fitting([*near, *walked])
    markers: dict[int, Marker] = {}
    for number, visit in sorted(places.items()):
        markers[number] = _marker(visit, viewport, markers.values())
    arcs = tuple(
        Arc(markers[origin.number].spot, markers[visit.number].spot, visit.on_foot)
        for origin, visit in legs
        if (origin, visit) not in traced
    )
    tracks = tuple(
        Track(tuple(map(viewport.position, visit.path)), visit.on_foot) for _, visit in traced
    )
    route = [arc.along(step / 24) for arc in arcs for step in range(24)]
    route += [corner for track in tracks for corner in track.corners]
    drawn = tuple(markers.values())
    return Sketch(viewport, drawn, arcs, _labels(drawn, route, near[0]), tracks)


def _main_cluster(points: Sequence[Point]) -> list[Point]:
    """All but the few far enough out to shrink the rest to a dot. The most central is first."""
    hub = min(points, key=lambda point: sum(map(point.km_to, points)))
    outwards = sorted(points, key=hub.km_to)
    for count in range(max(2, math.ceil(len(points) / 2)), len(points)):
        reach = max(hub.km_to(outwards[count - 1]), NEIGHBOURHOOD_KM)
        if hub.km_to(outwards[count]) > FAR_FACTOR * reach:
            return outwards[:count]
    return outwards


def _marker(visit: MapPoint, viewport: Viewport, placed: Iterable[Marker]) -> Marker:
    offset = viewport.position(visit.point) - CENTRE
    overshoot = max(
        abs(offset.real) / (CENTRE.real - MARKER_SIZE),
        abs(offset.imag) / (CENTRE.imag - FOOTER - MARKER_SIZE / 2 - 1),
    )
    spot = CENTRE + offset / max(overshoot, 1)
    taken = [marker.at for marker in placed]

    def is_free(at: Position) -> bool:
        is_clear = all(abs(at - other) >= MARKER_SIZE for other in taken)
        return is_clear and LabelBox(at, MARKER_SIZE, MARKER_SIZE).is_in_frame

    at = next(filter(is_free, (spot + nudge for nudge in (0, *_NUDGES))), spot)
    return Marker(visit, at, spot, is_far=overshoot > 1)


def _labels(markers: Sequence[Marker], route: Sequence[Position], hub: Point) -> tuple[Label, ...]:
    taken = [LabelBox(marker.at, MARKER_SIZE, MARKER_SIZE) for marker in markers]
    labels = []
    for marker in sorted(markers, key=lambda marker: (not marker.is_far, marker.visit.kind)):
        others = [other.at for other in markers if other is not marker]
        tries = (place_label(text, marker.at, others, taken, route) for text in _texts(marker, hub))
        if label := next(filter(None, tries), None):
            labels.append(label)
            taken.append(label.box)
    return tuple(labels)


def _texts(marker: Marker, hub: Point) -> tuple[str, ...]:
    """Best first. A far marker must keep its distance, or it would seem to be close by."""
    # Isolated, so that a right-to-left name keeps its ellipsis and its place in the line.
    name = f"\N{FIRST STRONG ISOLATE}{shortened(marker.visit.name)}\N{POP DIRECTIONAL ISOLATE}"
    if not marker.is_far:
        return (name,)
    away = distance(hub.km_to(marker.visit.point))
    return f"{away} to {name}", f"{away} away", away
