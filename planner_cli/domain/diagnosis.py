"""One thing that `planner doctor` found."""

from typing import Literal

from planner_cli.domain.record import Record


class Diagnosis(Record):
    """One finding of `planner doctor`, with its remedy."""

    subject: str
    state: Literal["ok", "absent", "problem"]
    """What is `absent` is optional."""
    detail: str
    remedy: str | None = None
