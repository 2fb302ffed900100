"""Which versions of a thread's plans have gone out to guests as a calendar."""

from langgraph.store.base import BaseStore

from planner_cli.memory.database import report_corruption
from planner_cli.memory.locks import thread_key

_NAMESPACE = ("guest_calendars",)


class GuestCalendars:
    """One thread's record, so that a later calendar cancels only what guests were sent."""

    def __init__(self, store: BaseStore, thread: str) -> None:
        self._store = store
        self._key = thread_key(thread)

    def add(self, kind: str, version: int) -> set[int]:
        """Record a version of the `trip` or the `event`, and return all those recorded of it."""
        with report_corruption("the list of guests' calendars"):
            item = self._store.get(_NAMESPACE, self._key, refresh_ttl=False)
            sent = item.value if item else {}
            versions = {*sent.get(kind, ()), version}
        self._store.put(_NAMESPACE, self._key, {**sent, kind: sorted(versions)})
        return versions

    def erase(self) -> None:
        """Forget the thread's record."""
        self._store.delete(_NAMESPACE, self._key)
