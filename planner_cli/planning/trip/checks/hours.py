"""Whether a place is open throughout a visit."""

import datetime as dt
from zoneinfo import ZoneInfo

from opening_hours import State

from planner_cli.domain.geo import Point
from planner_cli.planning.opening_rules import opening_rules

SAMPLE_STEP = dt.timedelta(minutes=5)
LAST_MINUTE = dt.timedelta(minutes=1)


def is_open(
    hours: str, start: dt.datetime, end: dt.datetime, point: Point, country: str
) -> bool | None:
    """Whether it is open between two of its own times; None when the hours cannot be read."""
    zone = start.tzinfo if isinstance(start.tzinfo, ZoneInfo) else None
    rules = opening_rules(hours, start.date(), point, country, zone)
    if rules is None:
        return None
    first, last = start.replace(tzinfo=None), end.replace(tzinfo=None) - LAST_MINUTE
    moments = [first + SAMPLE_STEP * step for step in range((last - first) // SAMPLE_STEP + 1)]
    return all(rules.state(moment)[0] == State.OPEN for moment in (*moments, max(first, last)))
