"""Answers kept on disk. The cache is a convenience, so no fault in it ever reaches a caller."""

import logging
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

MAX_BYTES = 100_000_000
LOCK_WAIT_SECONDS = 5

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_SCHEMA = """CREATE TABLE IF NOT EXISTS answers
    (key TEXT PRIMARY KEY, fetched REAL NOT NULL, body BLOB NOT NULL)"""
_EVICT_OLDEST = """DELETE FROM answers WHERE rowid IN (SELECT id FROM
    (SELECT rowid AS id, sum(length(key) + length(body)) OVER (ORDER BY rowid DESC) AS held
     FROM answers) WHERE held > ?)"""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CacheEntry:
    """A saved answer, and when it was fetched."""

    body: bytes
    fetched: datetime


class Cache:
    """A SQLite file of compressed answers, from which the oldest are evicted.

    Each operation opens its own connection, which suits threads and processes alike.
    """

    def __init__(self, path: Path, max_bytes: int = MAX_BYTES) -> None:
        self._path = path
        self._max_bytes = max_bytes

    def read(self, keys: Sequence[str]) -> dict[str, CacheEntry]:
        """Read the entries that exist among the keys."""
        return self._select("key = ?", [(key,) for key in keys])

    def read_under(self, prefix: str) -> dict[str, CacheEntry]:
        """Read every entry whose key starts with `prefix`, in the order they were written."""
        return self._select("key >= ? AND key < ?", [(prefix, prefix + "\U0010ffff")])

    def write(self, bodies: Mapping[str, bytes], now: datetime) -> None:
        """Save answers by key, and evict the oldest if the file has grown too large."""
        rows = [(key, now.timestamp(), zlib.compress(body)) for key, body in bodies.items()]
        with self._suppress_faults():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._path.touch(mode=0o600, exist_ok=False)
            with closing(self._connect()) as database, database:
                database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
                if self._path.stat().st_size > self._max_bytes:
                    database.execute(_EVICT_OLDEST, (self._max_bytes,))

    def _select(self, condition: str, cases: Sequence[tuple[str, ...]]) -> dict[str, CacheEntry]:
        query = f"SELECT key, fetched, body FROM answers WHERE {condition} ORDER BY rowid"
        with self._suppress_faults():
            if self._path.exists():
                with closing(self._connect()) as database:
                    return {
                        key: CacheEntry(zlib.decompress(body), datetime.fromtimestamp(fetched, UTC))
                        for case in cases
                        for key, fetched, body in database.execute(query, case)
                    }
        return {}

    def _connect(self) -> sqlite3.Connection:
        # `mode=rw` never creates the file, which SQLite would make readable by everyone.
        address = f"{self._path.absolute().as_uri()}?mode=rw"
        database = sqlite3.connect(
            address, timeout=LOCK_WAIT_SECONDS, isolation_level="IMMEDIATE", uri=True
        )
        try:
            database.execute(_SCHEMA)
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _suppress_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, OSError) as error:
            log.warning("The cache at %s is not usable: %s", self._path, error)
            if isinstance(error, zlib.error) or getattr(error, "sqlite_errorname", "") in _DAMAGE:
                with suppress(OSError):
                    self._path.unlink()
