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
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def newest_first(self) -> list[ThreadSummary]:
        rows = self._connection.execute(f"SELECT {_COLUMNS} FROM threads ORDER BY recency DESC")
        return [_summary(row) for row in rows]

    def get(self, thread: str) -> ThreadSummary | None:
        query = f"SELECT {_COLUMNS} FROM threads WHERE id = ?"
        row = self._connection.execute(query, (thread,)).fetchone()
        return row and _summary(row)

    def require(self, thread: str) -> ThreadSummary:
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
        query = "UPDATE threads SET unfinished = ? WHERE id = ?"
        self._connection.execute(query, (unfinished, thread))

    def record_turn(
        self, thread: str, turns: int, kind: str, title: str | None, now: datetime
    ) -> None:
        self._connection.execute(
            """UPDATE threads SET turns = ?, kind = ?, title = coalesce(?, title), unfinished = 0,
               updated = ?, recency = (SELECT max(recency) + 1 FROM threads) WHERE id = ?""",
            (turns, kind, title and title[:TITLE_LENGTH], _stamp(now), thread),
        )

    def remove(self, thread: str) -> None:
        self._connection.execute("DELETE FROM threads WHERE id = ?", (thread,))


def list_threads(folder: Path) -> list[ThreadSummary]:
    path = folder / FILE_NAME
    if not exists(path):
        return []
    with open_database(path) as connection:
        return ThreadIndex(connection).newest_first()


def latest_thread(folder: Path) -> str:
    threads = list_threads(folder)
    if not threads:
        raise InputError(
            "There is no conversation to continue.", "Leave out --continue to start one."
        )
    return threads[0].id


def new_thread_id() -> str:
    return secrets.token_hex(4)


def _summary(row: tuple[object, ...]) -> ThreadSummary:
    summary = ThreadSummary._make(row)
    return summary._replace(unfinished=bool(summary.unfinished))


def _stamp(now: datetime) -> str:
    return now.isoformat(timespec="seconds")
