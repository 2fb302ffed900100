"""The services' answers that are kept with a downloaded city, and outlast the cache."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from planner_cli.errors import StorageError
from planner_cli.sources.maps.formats import ANSWERS
from planner_cli.sources.maps.scratch import scratch_in
from planner_cli.sources.net.cache import CacheEntry

log = logging.getLogger(__name__)


def read_saved(folder: Path, keys: Sequence[str]) -> dict[str, CacheEntry]:
    """Look for these answers in every city's file. The services stand in for a damaged one."""
    found = {}
    for path in sorted(folder.glob(f"*{ANSWERS.suffix}")):
        try:
            with ANSWERS.open(path) as database:
                for key in keys:
                    query = "SELECT body, fetched FROM answers WHERE key = ?"
                    for body, fetched in database.execute(query, (key,)):
                        found[key] = CacheEntry(
                            zlib.decompress(body), datetime.fromisoformat(fetched)
                        )
        except StorageError as error:
            log.warning("%s", error.message)
    return found


def save(path: Path, answers: Mapping[str, CacheEntry]) -> None:
    """Replace a city's file, once the new one is whole."""
    with scratch_in(path.parent, "The guide") as scratch:
        with ANSWERS.create(scratch / "draft") as database:
            for key, entry in answers.items():
                row = (key, entry.fetched.isoformat(), zlib.compress(entry.body))
                database.execute("INSERT INTO answers VALUES (?, ?, ?)", row)
        (scratch / "draft").replace(path)
