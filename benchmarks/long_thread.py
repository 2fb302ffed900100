"""A thread's 1,000th turn against its 10th, in time and in the size of the database."""

import contextlib
import io
import itertools
import os
import shutil
import statistics
import time
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.setting import fresh_home
from planner_cli.cli.app import run
from planner_cli.memory.database import FILE_NAME

FIRST_TURN = ("travel", "Two days in Helsinki for two, museums and architecture")
LATER_TURNS = (
    ("travel", "lunch at 12"),
    ("chat", "when is lunch?"),
    ("travel", "lunch at 1"),
    ("chat", "Thank you, that looks good"),
)
MEASURED_TURN = ("travel", "start at 11")
REPEATS = 21


def measure() -> list[Figure]:
    """Turns run in this process, since the cost of starting Python would hide any growth."""
    with fresh_home() as home:
        database = home / FILE_NAME
        turns = itertools.chain([FIRST_TURN], itertools.cycle(LATER_TURNS))
        after = {}
        for number, turn in enumerate(itertools.islice(turns, 1000), start=1):
            _send(turn)
            if number in (9, 100, 999, 1000):
                after[number] = Path(shutil.copy(database, home / f"after-{number}"))
        rounds = [[_time_next_turn(after[n], database) for n in (9, 999)] for _ in range(REPEATS)]
        tenth, thousandth = map(statistics.median, zip(*rounds, strict=True))
        small, large = (after[number].stat().st_size / 1e6 for number in (100, 1000))
    return [
        Figure(
            "The 1,000th turn against the 10th",
            thousandth / tenth,
            "×",
            at_most=1.2,
            detail=f"{thousandth:.3f} s against {tenth:.3f} s",
        ),
        Figure(
            "The database at 1,000 turns against 100",
            large / small,
            "×",
            at_most=12,
            detail=f"{large:.1f} MB against {small:.1f} MB",
        ),
    ]


def _time_next_turn(saved: Path, database: Path) -> float:
    shutil.copy(saved, database)
    with database.open("rb") as copied:
        # Otherwise the turn's first commit would pay for writing out the copy.
        os.fsync(copied)
    started = time.perf_counter()
    _send(MEASURED_TURN)
    return time.perf_counter() - started


def _send(turn: tuple[str, str]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        if code := run([*turn, "--thread", "long", "--quiet"]):
            raise RuntimeError(f"{turn} ended with exit code {code}")
