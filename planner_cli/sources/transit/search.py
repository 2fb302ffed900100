"""The earliest arrival at every stop, in one round for each ride.

The rounds are those of RAPTOR (Delling, Pajor and Werneck, 2012). Each scans all the calls of a
few hours at once with NumPy, so trips need no grouping into routes and may overtake each other.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from planner_cli.sources.grid import Flags, Floats, Integers
from planner_cli.sources.transit.timetable import Table

MAX_RIDES = 3


@dataclass(frozen=True)
class Window:
    """The calls of some hours, vehicle by vehicle. Times are seconds since it opened."""

    stops: Integers
    arrives: Floats
    """Infinite where nobody may get off."""
    departs: Floats
    """Minus infinity where nobody may board."""
    firsts: Integers
    """The index of the same vehicle's first call."""
    trips: Integers
    is_typical: Flags

    @classmethod
    def of(cls, calls: Table, vehicles: Integers, trips: Integers, is_typical: Flags) -> Self:
        """Arrange calls that are sorted by their vehicle."""
        return cls(
            stops=calls["stop"].astype(np.int64),
            arrives=np.where(calls["alights"], calls["arrives"], np.inf),
            departs=np.where(calls["boards"], calls["departs"], -np.inf),
            firsts=np.searchsorted(vehicles, vehicles),
            trips=trips,
            is_typical=is_typical,
        )


class Changes(NamedTuple):
    """The seconds from getting off at one stop to boarding at another, or at the same.

    They are sorted by destination, and every stop is the destination of at least one.
    """

    origins: Integers
    destinations: Integers
    seconds: Floats
    firsts: Integers
    """The index of each destination's first change."""


class Step(NamedTuple):
    """One ride, as the calls at its two ends."""

    board: int
    alight: int
    change: int | None
    """The change that leads to it; None for the first ride."""


class Search:
    """From the times at which a traveller can first board at each stop."""

    def __init__(self, window: Window, changes: Changes, ready: Floats) -> None:
        self._window, self._changes = window, changes
        self._ready = [ready]
        self.arrivals: list[Floats] = []
        """At each stop by vehicle, with up to one ride, up to two, and so on."""
        for _ in range(MAX_RIDES):
            if self.arrivals:
                changed = self.arrivals[-1][changes.origins] + changes.seconds
                ready = np.minimum(ready, np.minimum.reduceat(changed, changes.firsts))
                self._ready.append(ready)
            arrivals = np.full(len(ready), np.inf)
            aboard = self._aboard(ready)
            np.minimum.at(arrivals, window.stops[aboard], window.arrives[aboard])
            self.arrivals.append(arrivals)

    def steps(self, stop: int, rides: int) -> list[Step]:
        """Trace back how a stop is reached with up to so many rides."""
        window, changes, ready = self._window, self._changes, self._ready[rides - 1]
        is_arrival = (window.stops == stop) & (window.arrives == self.arrivals[rides - 1][stop])
        alight = int(np.argmax(is_arrival & self._aboard(ready)))
        earlier = slice(window.firsts[alight], alight)
        # The stop with the most time to spare is the one for which the traveller can leave last.
        spare = window.departs[earlier] - ready[window.stops[earlier]]
        board = int(earlier.start + np.argmax(spare))
        at = window.stops[board]
        before = next(count for count, each in enumerate(self._ready) if each[at] == ready[at])
        if before == 0:
            return [Step(board, alight, None)]
        ways = np.flatnonzero(changes.destinations == at)
        times = self.arrivals[before - 1][changes.origins[ways]] + changes.seconds[ways]
        change = int(ways[np.argmin(times)])
        return [*self.steps(changes.origins[change], before), Step(board, alight, change)]

    def _aboard(self, ready: Floats) -> Flags:
        """Whether each call's vehicle could have been boarded at an earlier one."""
        can_board = ready[self._window.stops] <= self._window.departs
        boardings_before: Integers = np.cumsum(can_board) - can_board
        return np.asarray(boardings_before > boardings_before[self._window.firsts])
