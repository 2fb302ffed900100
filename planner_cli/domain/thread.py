"""A thread as the list of threads shows it."""

from typing import NamedTuple


# Not a Record: listing threads should not pay for importing pydantic.
class ThreadSummary(NamedTuple):
    """A thread as `threads list` shows it."""

    id: str
    uid: str
    """Random, so that two people's threads of one name stay apart in a calendar."""
    kind: str
    title: str
    turns: int
    unfinished: bool
    updated: str
