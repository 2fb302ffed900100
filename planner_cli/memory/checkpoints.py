"""LangGraph's checkpointer, kept from growing with the square of a conversation."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from planner_cli.memory import database


class Checkpoint(NamedTuple):
    """A thread's state at one step."""

    id: str
    """Ids sort by age, and the empty id of a thread with no checkpoint sorts first."""
    values: dict[str, Any]


def thread_config(thread: str) -> RunnableConfig:
    """Build the config that points a graph or the checkpointer at a thread."""
    return {"configurable": {"thread_id": thread}}


class Checkpoints(SqliteSaver):
    """A SQLite checkpointer that saves each step whole and can drop old or failed ones."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        """Open a cursor under the lock, in a transaction unless told otherwise.

        The connection autocommits, and a step saved in part would pass for a finished one.
        """
        whole = database.transaction(self.conn) if transaction else nullcontext()
        with self.lock, whole, closing(self.conn.cursor()) as cursor:
            yield cursor

    def newest(self, thread: str) -> Checkpoint:
        """Return the thread's last checkpoint, or an empty one when it has none."""
        with database.report_corruption(f'thread "{thread}"'):
            saved = self.get_tuple(thread_config(thread))
            if saved is None:
                return Checkpoint("", {})
            return Checkpoint(saved.checkpoint["id"], saved.checkpoint["channel_values"])

    def keep_only(self, thread: str, checkpoint_id: str) -> None:
        """Delete every other checkpoint of the thread, with its writes."""
        self._delete(thread, "!=", checkpoint_id)

    def rewind_to(self, thread: str, checkpoint_id: str) -> None:
        """Delete the thread's later checkpoints, with their writes."""
        self._delete(thread, ">", checkpoint_id)

    def _delete(self, thread: str, comparison: str, checkpoint_id: str) -> None:
        with self.cursor() as cursor:
            for table in ("checkpoints", "writes"):
                cursor.execute(
                    f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id {comparison} ?",
                    (thread, checkpoint_id),
                )
