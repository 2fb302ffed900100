"""Reading when each trip calls where, and mending what agencies leave out."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from planner_cli.sources.grid import Flags, Integers, flatten
from planner_cli.sources.transit.gtfs import NO_TIME, Feed, seconds, whole
from planner_cli.sources.transit.timetable import Table

UNKNOWN = -1
DAY_SECONDS = 24 * 3600
_ROW = np.dtype(
    [(name, "i4") for name in ("trip", "stop", "sequence", "arrives", "departs")]
    + [("boards", "?"), ("alights", "?")]
)


def read_stop_times(
    feed: Feed, trips: Mapping[str, int], stop_numbers: Mapping[str, int], stops: Table
) -> tuple[Table, int]:
    """Give the calls in order of trip and sequence, with both times, and count those left out.

    Left out are the calls of an unknown trip or stop, and of a trip whose times run backwards.
    """
    required = {
        "trip_id": lambda text: trips.get(text.strip(), UNKNOWN),
        "stop_id": lambda text: stop_numbers.get(text.strip(), UNKNOWN),
        "stop_sequence": lru_cache(maxsize=1000)(whole),
        "arrival_time": seconds,
        "departure_time": seconds,
    }
    optional = dict.fromkeys(("pickup_type", "drop_off_type"), _is_served)
    rows = np.fromiter(feed.rows("stop_times.txt", required, optional), _ROW)
    known = np.flatnonzero((rows["trip"] != UNKNOWN) & (rows["stop"] != UNKNOWN))
    unknown = len(rows) - len(known)
    _, in_order = np.unique(
        rows["trip"][known].astype(np.int64) << 32 | rows["sequence"][known], return_index=True
    )
    rows = rows[known[in_order]]
    for own, other in (("arrives", "departs"), ("departs", "arrives")):
        rows[own] = np.where(rows[own] == NO_TIME, rows[other], rows[own])
    listed = len(rows)
    rows = rows[_between_times(rows)]
    if len(rows):
        _carry_past_midnight(rows)
        _interpolate(rows, stops)
    rows = rows[~np.isin(rows["trip"], _running_backwards(rows))]
    return rows, unknown + listed - len(rows)


@lru_cache(maxsize=16)
def _is_served(text: str) -> bool:
    """1 is never, and 2 only by telephoning. 3 is on request to the driver."""
    return whole(text) not in (1, 2)


def _between_times(rows: Table) -> Flags:
    """Calls before a trip's first time or after its last cannot be timed."""
    trips, is_timed = rows["trip"], rows["departs"] != NO_TIME
    timed_before = np.maximum.accumulate(np.where(is_timed, trips, UNKNOWN))
    timed_after = np.minimum.accumulate(np.where(is_timed, trips, 2**31 - 1)[::-1])[::-1]
    return np.asarray((timed_before == trips) & (timed_after == trips))


def _carry_past_midnight(rows: Table) -> None:
    """Some feeds follow 23:58 with 00:03, where the standard asks for 24:03."""
    timed = np.flatnonzero(rows["departs"] != NO_TIME)
    trips, arrives, departs = (rows[name][timed] for name in ("trip", "arrives", "departs"))
    starts_trip = np.diff(trips, prepend=UNKNOWN) != 0
    on_the_way = ~starts_trip & (arrives < np.roll(departs, 1) - DAY_SECONDS // 2)
    at_the_stop = departs < arrives - DAY_SECONDS // 2
    if on_the_way.any() or at_the_stop.any():
        on_arrival = np.cumsum(on_the_way) + np.cumsum(at_the_stop) - at_the_stop
        on_arrival -= np.maximum.accumulate(on_arrival * starts_trip)
        rows["arrives"][timed] += on_arrival * DAY_SECONDS
        rows["departs"][timed] += (on_arrival + at_the_stop) * DAY_SECONDS


def _interpolate(rows: Table, stops: Table) -> None:
    """Time each blank call by its distance between the timed calls on either side."""
    is_blank = rows["departs"] == NO_TIME
    if not is_blank.any():
        return
    positions = flatten(stops["lat"], stops["lon"], stops["lat"][rows["stop"][0]])
    passed = np.cumsum(abs(np.diff(positions[rows["stop"]], prepend=0)) + 1)
    blank, timed = np.flatnonzero(is_blank), np.flatnonzero(~is_blank)
    following = np.searchsorted(timed, blank)
    before, after = timed[following - 1], timed[following]
    share = (passed[blank] - passed[before]) / (passed[after] - passed[before])
    left, reached = rows["departs"][before], rows["arrives"][after]
    rows["arrives"][blank] = rows["departs"][blank] = np.rint(left + share * (reached - left))


def _running_backwards(rows: Table) -> Integers:
    is_wrong = rows["departs"] < rows["arrives"]
    same_trip = rows["trip"][1:] == rows["trip"][:-1]
    is_wrong[1:] |= same_trip & (rows["arrives"][1:] < rows["departs"][:-1])
    return np.unique(rows["trip"][is_wrong])
