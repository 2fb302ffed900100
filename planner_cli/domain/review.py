"""What a saved plan looks like against today's forecast and map."""

import datetime as dt
from typing import Literal

from planner_cli.domain.notes import Source
from planner_cli.domain.record import Record


class Problem(Record):
    code: Literal["rain", "wind", "heat", "closed", "gone"]
    stop_id: str | None
    stop: str
    start: dt.datetime
    message: str
    follow_up: str
    """A message that would mend it."""


class Review(Record):
    thread: str
    kind: Literal["travel", "event"]
    title: str
    problems: tuple[Problem, ...] = ()
    unchecked: tuple[str, ...] = ()
    """What could not be held against fresh data, and why."""
    notes: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()

    @property
    def status(self) -> Literal["clear", "problems", "unchecked"]:
        return "problems" if self.problems else "unchecked" if self.unchecked else "clear"
