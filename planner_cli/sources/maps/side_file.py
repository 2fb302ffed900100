"""The files kept beside a map: its streets, its timetables and its saved answers."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from planner_cli.domain.notes import Notice
from planner_cli.errors import StorageError


@dataclass(frozen=True)
class SideFormat:
    """One kind of SQLite file, which is written whole and then only read."""

    noun: str
    suffix: str
    version: int
    schema: str
    remedy: str
    """What to do about one that cannot be read."""

    @contextmanager
    def create(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Open a new file for writing, and commit it at the end."""
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as database:
            database.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA user_version = {self.version}; {self.schema}"
            )
            yield database
            database.commit()

    @contextmanager
    def open(self, path: Path) -> Iterator[sqlite3.Connection]:
        """Open a file for reading. Damage, or a newer format, raises StorageError."""
        address = f"{path.resolve().as_uri()}?immutable=1"
        try:
            with closing(sqlite3.connect(address, uri=True)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > self.version:
                    raise StorageError(
                        f"The {self.noun} {path.stem} was stored by a newer version of planner.",
                        "Upgrade planner.",
                    )
                yield database
        except (sqlite3.Error, zlib.error, LookupError, ValueError):
            raise StorageError(
                f"The {self.noun} {path.stem} cannot be read.", self.remedy
            ) from None


def damage_notice(error: StorageError) -> Notice:
    """Word the warning for a stored file that cannot be used."""
    return Notice(code="damaged_map", message=f"{error.message} {error.hint}")
