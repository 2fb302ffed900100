"""When the day starts and ends, and whether `at 7` is morning or evening."""

import datetime as dt

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.event import EventBrief
from planner_cli.domain.event_edits import Clock, EventEdit
from planner_cli.errors import InputError
from planner_cli.planning.event.running_order import DAY

SHORTEST_MINUTES = 30
HOURS_BEFORE_THE_START = 3
"""A time is taken to lie in the twelve hours that begin this long before the event does."""
EARLIEST_USUAL_HOUR = 7


def edit_times(brief: EventBrief, edit: EventEdit) -> EventBrief:
    if edit.start:
        usual = _usual_start(brief)
        start = min(_readings(edit.start), key=lambda time: _oddness(time, usual))
        brief = brief.replace(time=start)
    if edit.later_minutes:
        brief = brief.replace(
            time=shifted(_usual_start(brief), edit.later_minutes),
            end=brief.end and shifted(brief.end, edit.later_minutes),
        )
    if edit.end:
        start = _usual_start(brief)
        end = min(_readings(edit.end), key=lambda time: _minutes_from(start, time) or DAY)
        brief = brief.replace(end=end, minutes=None)
    elif edit.minutes is not None:
        brief = brief.replace(end=None, minutes=edit.minutes)
    return _checked(brief)


def during_event(clock: Clock, brief: EventBrief) -> dt.time:
    opening = shifted(_usual_start(brief), -60 * HOURS_BEFORE_THE_START)
    opening = max(opening, dt.time(EARLIEST_USUAL_HOUR))
    if _usual_start(brief).hour >= 12:  # `At 12` is midnight at an afternoon wedding.
        opening = max(opening, dt.time(12, 1))
    return min(_readings(clock), key=lambda time: _minutes_from(opening, time))


def shifted(time: dt.time, minutes: int) -> dt.time:
    return dt.time(*divmod((time.hour * 60 + time.minute + minutes) % DAY, 60))


def _usual_start(brief: EventBrief) -> dt.time:
    return brief.time or event_types()[brief.type or DEFAULT_TYPE].start


def _readings(clock: Clock) -> tuple[dt.time, ...]:
    return (clock.time, shifted(clock.time, DAY // 2)) if clock.either_half else (clock.time,)


def _minutes_from(start: dt.time, time: dt.time) -> int:
    return ((time.hour - start.hour) * 60 + time.minute - start.minute) % DAY


def _oddness(start: dt.time, usual: dt.time) -> tuple[bool, int]:
    distance = abs((start.hour - usual.hour) * 60 + start.minute - usual.minute)
    return not EARLIEST_USUAL_HOUR <= start.hour <= 22, distance


def _checked(brief: EventBrief) -> EventBrief:
    start = _usual_start(brief)
    minutes = _minutes_from(start, brief.end) if brief.end else brief.minutes
    if minutes is not None and not SHORTEST_MINUTES <= minutes <= DAY:
        raise InputError(
            f"From {start:%H:%M}, that makes the event {minutes:,} minutes long.",
            "A day's programme takes from half an hour to 24 hours. Give more days for longer.",
        )
    return brief
