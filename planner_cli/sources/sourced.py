"""Putting several answers together without losing a credit or a warning."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from planner_cli.domain.notes import Notice, Source, Sourced
from planner_cli.errors import OfflineError, SourceError

T = TypeVar("T")
Default = TypeVar("Default")

SOURCE_FAILED = "source_failed"


def joined(value: T, parts: Sequence[Sourced[Any]], warnings: Iterable[Notice] = ()) -> Sourced[T]:
    """`value` with the credits and warnings of the answers it was made from, each once."""
    sources: dict[tuple[str, str], Source] = {}
    for part in parts:
        for source in part.sources:
            sources.setdefault((source.name, source.url), source)
    notices = [*(notice for part in parts for notice in part.warnings), *warnings]
    return Sourced(
        value,
        tuple(sources.values()),
        tuple(dict.fromkeys(notices)),
        stale=any(part.stale for part in parts),
    )


def optional(
    ask: Callable[[], Sourced[T]], default: Default, consequence: str
) -> Sourced[T | Default]:
    """The answer or else `default`, with a warning unless the run is offline anyway."""
    try:
        return ask()
    except SourceError as error:
        return Sourced(default, warnings=failure_notices(error, consequence))


def failure_notices(error: SourceError, consequence: str) -> tuple[Notice, ...]:
    """The warning for a failed source. Being offline by choice needs none."""
    return () if isinstance(error, OfflineError) else (failure_notice(error, consequence),)


def failure_notice(error: SourceError, consequence: str) -> Notice:
    """The warning that a source failed, and what followed from that."""
    message = " ".join(filter(None, (error.message, consequence, error.hint)))
    return Notice(code=SOURCE_FAILED, message=message)
