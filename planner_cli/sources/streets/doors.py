"""Where the places that have an outline can be entered."""

from array import array
from collections.abc import Sequence

import numpy as np
from osmium.filter import KeyFilter
from osmium.osm import NODE

from planner_cli.sources.grid import Floats, Integers, flatten
from planner_cli.sources.maps.osm_reader import OsmReader
from planner_cli.sources.streets.edges import pack

POINTS_ROUND_AN_EDGE = 24
_WAYS_IN = {"yes", "entrance", "secondary", "shop", "restaurant"}
_GATES = {"gate", "entrance", "turnstile", "kissing_gate", "sally_port"}


class Entrances:
    """The entrances and gates of a file that are open to visitors."""

    def __init__(self, reader: OsmReader) -> None:
        main, others = array("d"), array("d")
        for node in reader.objects(NODE, KeyFilter("entrance", "barrier")):
            tags, entrance = node.tags, node.tags.get("entrance")
            if not node.location.valid() or tags.get("access") in ("no", "private"):
                continue
            if entrance == "main":
                main.extend((node.lat, node.lon))
            elif entrance in _WAYS_IN or (entrance is None and tags.get("barrier") in _GATES):
                others.extend((node.lat, node.lon))
        self._best_first = [np.sort(pack(each[::2], each[1::2])) for each in (main, others) if each]

    def doors(self, outline: Sequence[Floats]) -> Integers:
        """Give an outline's main entrances, or else its others, or else points round its edge."""
        corners = pack(*np.concatenate(outline).T)
        for entrances in self._best_first:
            nearest = entrances[np.searchsorted(entrances, corners) % len(entrances)]
            if (nearest == corners).any():
                return np.unique(corners[nearest == corners])
        return _evenly_spaced(outline)


def _evenly_spaced(lines: Sequence[Floats]) -> Integers:
    corners = np.concatenate(lines)
    lats, lons = corners.T
    steps = abs(np.diff(flatten(lats, lons, lats[0])))
    # The jump from one line to the next is no part of the edge.
    steps[np.cumsum([len(line) for line in lines])[:-1] - 1] = 0
    passed = np.append(0, np.cumsum(steps))
    marks = (np.arange(POINTS_ROUND_AN_EDGE) + 0.5) / POINTS_ROUND_AN_EDGE * passed[-1]
    return pack(np.interp(marks, passed, lats), np.interp(marks, passed, lons))
