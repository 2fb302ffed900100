"""What benchmarks run in: the test data, and a data folder of their own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from benchmarks.figure import SkippedError

NOW = "2027-05-01T09:00:00Z"


def shared_data() -> Path:
    if folder := os.environ.get("PLANNER_TEST_DATA"):
        return Path(folder)
    raise SkippedError("PLANNER_TEST_DATA does not name the folder of extracts and recordings")


@contextmanager
def fresh_home() -> Iterator[Path]:
    """Offline, with no model, at a fixed time, in this process and its children."""
    with tempfile.TemporaryDirectory() as home:
        variables = {"HOME": home, "OFFLINE": "1", "MODEL": "none", "NOW": NOW}
        with mock.patch.dict(os.environ, {f"PLANNER_{k}": v for k, v in variables.items()}):
            yield Path(home)
