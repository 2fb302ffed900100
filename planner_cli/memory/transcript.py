"""Every finished turn of a thread, with the plans as that turn left them."""

from langgraph.store.base import BaseStore, GetOp, Item, PutOp

from planner_cli.domain.history import Entry, Revision
from planner_cli.memory.database import report_corruption
from planner_cli.memory.locks import thread_key

# Well under SQLite's limit on the parameters of one statement.
_KEYS_PER_QUERY = 500


class Transcript:
    """One thread's turns, keyed by number so that a turn that runs twice is written once."""

    def __init__(self, store: BaseStore, thread: str) -> None:
        self._store = store
        self._namespace = ("transcript", thread_key(thread))

    def write(self, entry: Entry) -> None:
        """Store a finished turn."""
        self._store.put(self._namespace, str(entry.turn), entry.dump())

    def revision(self, turn: int) -> Revision:
        """Read the plans as a turn left them. That turn must have changed one."""
        [entry] = self._read(range(turn, turn + 1))
        assert entry.revision is not None
        return entry.revision

    def entries(self, turns: int) -> list[Entry]:
        """Read the first `turns` turns, in order."""
        return [entry for batch in _batches(turns) for entry in self._read(batch)]

    def erase(self, turns: int) -> None:
        """Delete the first `turns` turns."""
        for batch in _batches(turns):
            self._store.batch(PutOp(self._namespace, str(turn), None) for turn in batch)

    def _read(self, turns: range) -> list[Entry]:
        with report_corruption("a transcript"):
            items = self._store.batch(
                GetOp(self._namespace, str(turn), refresh_ttl=False) for turn in turns
            )
            values = (item.value if isinstance(item, Item) else None for item in items)
            return [Entry.model_validate(value) for value in values]


def _batches(turns: int) -> list[range]:
    numbers = range(1, turns + 1)
    return [numbers[first : first + _KEYS_PER_QUERY] for first in range(0, turns, _KEYS_PER_QUERY)]
