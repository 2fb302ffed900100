"""Putting several answers together without losing a credit or a warning."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from planner_cli.domain.notes import Notice, Source, Sourced

T = TypeVar("T")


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
