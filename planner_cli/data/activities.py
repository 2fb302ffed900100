"""The kinds of thing that a visitor can do."""

from dataclasses import dataclass
from functools import cache

from planner_cli.data import load_table


@dataclass(frozen=True)
class Activity:
    key: str
    label: str
    minutes: int
    outdoors: bool = False
    day_trip: bool = False
    also: tuple[str, ...] = ()


@cache
def activities() -> dict[str, Activity]:
    return {
        key: Activity(key=key, **{**row, "also": tuple(row.get("also", ()))})
        for key, row in load_table("activities").items()
    }
