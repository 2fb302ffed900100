"""One stored feed, as arrays, and the file that holds it."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planner_cli.domain.maps import TimetableInfo
from planner_cli.sources.maps.formats import TIMETABLE
from planner_cli.sources.transit.calendar import EXCEPTION, WEEK, Calendar

STOP = np.dtype([("lat", "<f8"), ("lon", "<f8"), ("step_free", "?")])
"""`step_free`, here and of a trip, is false only where the feed says so."""
CALL = np.dtype(
    [("stop", "<i4"), ("arrives", "<i4"), ("departs", "<i4"), ("boards", "?"), ("alights", "?")]
)
"""Times are seconds after the trip's start, so trips that differ only in that share calls."""
TRIP = np.dtype(
    [
        ("first_call", "<i4"),
        ("calls", "<i4"),
        ("start", "<i4"),
        ("line", "<i4"),
        ("service", "<i4"),
        ("step_free", "?"),
        ("by_frequency", "?"),
    ]
)
CHANGE = np.dtype([("from_stop", "<i4"), ("to_stop", "<i4"), ("seconds", "<f4")])
"""The least time that the feed allows for a change; infinite where it allows none."""

Table = NDArray[Any]
_TABLES = {"stops": STOP, "calls": CALL, "trips": TRIP, "changes": CHANGE}
_CALENDAR = {"weeks": WEEK, "exceptions": EXCEPTION}


@dataclass(frozen=True)
class Timetable:
    """Stops, lines and services are numbered by their place in these tables."""

    info: TimetableInfo
    stop_names: list[str]
    lines: list[tuple[str, str]]
    """Each one's name and mode."""
    stops: Table
    calls: Table
    trips: Table
    changes: Table
    calendar: Calendar


def write_timetable(timetable: Timetable, path: Path) -> None:
    """Write a new file."""
    parts = {name: getattr(timetable, name).tobytes() for name in _TABLES}
    parts |= {name: getattr(timetable.calendar, name).tobytes() for name in _CALENDAR}
    parts["names"] = json.dumps([timetable.stop_names, timetable.lines]).encode()
    with TIMETABLE.create(path) as database:
        database.execute("INSERT INTO about VALUES (?)", (timetable.info.model_dump_json(),))
        for name, body in parts.items():
            database.execute("INSERT INTO parts VALUES (?, ?)", (name, zlib.compress(body)))


def read_timetable(path: Path, info: TimetableInfo) -> Timetable:
    """Read the file that `info` describes."""
    with TIMETABLE.open(path) as database:
        rows = database.execute("SELECT name, body FROM parts")
        parts = {name: zlib.decompress(body) for name, body in rows}
        stop_names, lines = json.loads(parts["names"])
        return Timetable(
            info=info,
            stop_names=stop_names,
            lines=[(name, mode) for name, mode in lines],
            calendar=Calendar(
                *(np.frombuffer(parts[name], row) for name, row in _CALENDAR.items())
            ),
            **{name: np.frombuffer(parts[name], row) for name, row in _TABLES.items()},
        )
