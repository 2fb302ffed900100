"""What a result says about itself: caveats, credits, misses and questions."""

from dataclasses import dataclass
from datetime import date
from typing import Generic, Self, TypeVar

from planner_cli.domain.record import Record
from planner_cli.errors import ModelError

T_co = TypeVar("T_co", covariant=True)


class Notice(Record):
    """A warning. Scripts match on `code`."""

    code: str
    message: str

    @classmethod
    def of_model(cls, error: ModelError, consequence: str) -> Self:
        """The warning that a model's call failed, and what followed from that."""
        message = " ".join(filter(None, (error.message, consequence, error.hint)))
        return cls(code="model_failed", message=message)


class Unmet(Record):
    """A wish that the plan could not meet, and why."""

    wish: str
    reason: str


class Source(Record):
    """Where some facts came from, with the credit that is due."""

    name: str
    url: str
    as_of: date | None = None
    credit: str | None = None
    """The attribution that the licence asks for."""


class Question(Record):
    """What the planner needs to know before it can go on."""

    text: str
    options: tuple[str, ...] = ()


class WebPage(Record):
    """A result of a web search."""

    title: str
    url: str
    excerpt: str
    about: str | None = None
    """The wish that it was looked up for."""


@dataclass(frozen=True)
class Sourced(Generic[T_co]):
    """A value with where it came from."""

    value: T_co
    sources: tuple[Source, ...] = ()
    warnings: tuple[Notice, ...] = ()
    stale: bool = False
    """True when it is an expired copy, served because the service gave nothing."""
