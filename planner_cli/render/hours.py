"""A place's opening hours on one day, in words."""

import datetime as dt

from opening_hours import State

from planner_cli.domain.geo import City
from planner_cli.domain.plan import Stop
from planner_cli.planning.opening_rules import opening_rules
from planner_cli.render.wording import clock

DAY = dt.timedelta(days=1)
NIGHT = dt.timedelta(hours=6)
"""Hours that end this soon after midnight belong to the evening before."""


def hours_on(date: dt.date, stop: Stop, city: City) -> str | None:
    """Word a stop's mapped hours as `Open 10:00–18:00`. Unreadable ones are quoted whole."""
    if stop.hours != "known" or not stop.opening_hours:
        return None
    rules = opening_rules(stop.opening_hours, date, stop.point or city, city.country, city.zone)
    if rules is None:
        return f"Hours: {stop.opening_hours}"
    midnight = dt.datetime.combine(date, dt.time())
    dawn = midnight + DAY + NIGHT
    spans = []
    for opens, closes, state, comment in rules.intervals(midnight, dawn):
        start, end = opens.replace(tzinfo=None), (closes or dawn).replace(tzinfo=None)
        is_last_night = start == midnight and end <= midnight + NIGHT
        if state == State.OPEN and start.date() == date and not is_last_night:
            span = _span(start, min(end, dawn), midnight)
            spans.append(f"{span} ({comment})" if comment else span)
    return f"Open {', '.join(spans)}" if spans else "Closed that day, by the map"


def _span(start: dt.datetime, end: dt.datetime, midnight: dt.datetime) -> str:
    if start == midnight and end >= midnight + DAY:
        return "all day"
    if end == midnight + DAY + NIGHT:
        return f"from {clock(start)}"
    if end == midnight + DAY:
        return f"{clock(start)}–24:00"
    return f"{clock(start)}–{clock(end)}"
