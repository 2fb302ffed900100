"""Lasting facts about the user, shared by every thread."""

from typing import get_args

from langgraph.store.base import BaseStore

from planner_cli.domain.facts import Fact, FactKey
from planner_cli.memory.database import report_corruption

_NAMESPACE = ("facts",)


class FactStore:
    """Holds at most one fact under each key."""

    def __init__(self, store: BaseStore) -> None:
        self._store = store

    def all(self) -> tuple[Fact, ...]:
        """Read every fact, in the order of the keys."""
        items = (self._store.get(_NAMESPACE, key, refresh_ttl=False) for key in get_args(FactKey))
        with report_corruption("a lasting fact"):
            return tuple(Fact.model_validate(item.value) for item in items if item)

    def remember(self, fact: Fact) -> None:
        """Store a fact in place of any other with its key."""
        self._store.put(_NAMESPACE, fact.key, fact.dump())

    def forget(self, key: str) -> None:
        """Delete the fact under a key, if there is one."""
        self._store.delete(_NAMESPACE, key)
