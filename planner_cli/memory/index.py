"""The list of threads, in a table that can be read without loading LangGraph."""

import secrets
import sqlite3
from datetime import datetime
from pathlib import Path

from planner_cli.domain.thread import ThreadSummary
from planner_cli.errors import InputError
from planner_cli.memory.database import FILE_NAME, exists, open_database

TITLE_LENGTH = 60
_COLUMNS = "id, uid, kind, title, turns, unfinished, updated"


class ThreadIndex:
    """One row for each thread: its title, its turns and how recently it was used."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def newest_first(self) -> list[ThreadSummary]:
        """List every thread, starting with the one last added to."""
        rows = self._connection.execute(f"SELECT {_COLUMNS} FROM threads ORDER BY recency DESC")
        return [_summary(row) for row in rows]

    def get(self, thread: str) -> ThreadSummary | None:
        """Return a thread's row, or None."""
        query = f"SELECT {_COLUMNS} FROM threads WHERE id = ?"
        row = self._connection.execute(query, (thread,)).fetchone()
        return row and _summary(row)

    def require(self, thread: str) -> ThreadSummary:
        """Return a thread's row, or raise InputError."""
        if summary := self.get(thread):
            return summary
        raise InputError(f'There is no thread "{thread}".', "`planner threads list` shows them.")

    def add(self, thread: str, kind: str, title: str, now: datetime) -> None:
        """List a new thread as the most recent one."""
        self._connection.execute(
            """INSERT INTO threads VALUES
               (?, ?, ?, ?, 0, 1, ?, (SELECT coalesce(max(recency), 0) + 1 FROM threads))""",
            (thread, secrets.token_hex(8), kind, title[:TITLE_LENGTH], _stamp(now)),
        )

    def mark(self, thread: str, *, unfinished: bool) -> None:
        """Record whether the thread has a turn that began and has not finished."""
        query = "UPDATE threads SET unfinished = ? WHERE id = ?"
        self._connection.execute(query, (unfinished, thread))

    def record_turn(
        self, thread: str, turns: int, kind: str, title: str | None, now: datetime
    ) -> None:
        """Record a finished turn and make the thread the most recent. None keeps its title."""
        self._connection.execute(
            """UPDATE threads SET turns = ?, kind = ?, title = coalesce(?, title), unfinished = 0,
               updated = ?, recency = (SELECT max(recency) + 1 FROM threads) WHERE id = ?""",
            (turns, kind, title and title[:TITLE_LENGTH], _stamp(now), thread),
        )

    def remove(self, thread: str) -> None:
        """Delete the thread's row, and nothing else of it."""
        self._connection.execute("DELETE FROM threads WHERE id = ?", (thread,))


def list_threads(folder: Path) -> list[ThreadSummary]:
    """List a data folder's threads, most recent first, creating nothing."""
    path = folder / FILE_NAME
    if not exists(path):
        return []
    with open_database(path) as connection:
        return ThreadIndex(connection).newest_first()


def latest_thread(folder: Path) -> str:
    """Return the id of the thread last added to, or raise InputError."""
    threads = list_threads(folder)
    if not threads:
        raise InputError(
            "There is no conversation to continue.", "Leave out --continue to start one."
        )
    return threads[0].id


def new_thread_id() -> str:
    """Make a random id that is short enough to type."""
    return secrets.token_hex(4)


def _summary(row: tuple[object, ...]) -> ThreadSummary:
    summary = ThreadSummary._make(row)
    return summary._replace(unfinished=bool(summary.unfinished))


def _stamp(now: datetime) -> str:
    return now.isoformat(timespec="seconds")
