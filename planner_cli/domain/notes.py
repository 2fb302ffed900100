"""What a result says about itself: caveats, credits, misses and questions."""

from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from planner_cli.domain.record import Record

T = TypeVar("T")


class Notice(Record):
    """A warning. Scripts match on `code`."""

    code: str
    message: str


class Unmet(Record):
    wish: str
    reason: str


class Source(Record):
    name: str
    url: str
    as_of: date | None = None
    credit: str | None = None
    """The attribution that the licence asks for."""


class Question(Record):
    text: str
    options: tuple[str, ...] = ()


class WebPage(Record):
    title: str
    url: str
    excerpt: str


@dataclass(frozen=True)
class Sourced(Generic[T]):
    """A value with where it came from."""

    value: T
    sources: tuple[Source, ...] = ()
    warnings: tuple[Notice, ...] = ()
    stale: bool = False
    """True when it is an expired copy, served because the service gave nothing."""
