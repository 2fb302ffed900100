"""LangGraph's checkpointer, kept from growing with the square of a conversation."""

import sqlite3
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver


class Checkpoint(NamedTuple):
    id: str
    """Ids sort by age, and the empty id of a thread with no checkpoint sorts first."""
    values: dict[str, Any]


def thread_config(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread}}


class Checkpoints(SqliteSaver):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))

    def newest(self, thread: str) -> Checkpoint:
        saved = self.get_tuple(thread_config(thread))
        if saved is None:
            return Checkpoint("", {})
        return Checkpoint(saved.checkpoint["id"], saved.checkpoint["channel_values"])

    def keep_only(self, thread: str, checkpoint_id: str) -> None:
        self._delete(thread, "!=", checkpoint_id)

    def rewind_to(self, thread: str, checkpoint_id: str) -> None:
        self._delete(thread, ">", checkpoint_id)

    def _delete(self, thread: str, comparison: str, checkpoint_id: str) -> None:
        with self.lock, self.conn:
            self.conn.execute("BEGIN IMMEDIATE")
            for table in ("checkpoints", "writes"):
                self.conn.execute(
                    f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id {comparison} ?",
                    (thread, checkpoint_id),
                )
