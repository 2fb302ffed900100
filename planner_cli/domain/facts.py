"""What users have said about themselves, kept across threads."""

from typing import Literal

from planner_cli.domain.record import Record

FactKey = Literal["name", "home", "diet", "mobility", "units", "currency"]


class Fact(Record):
    """`diet` is `Diet` values joined by ", "; `mobility` a `Mobility`; `currency` an ISO code."""

    key: FactKey
    value: str
