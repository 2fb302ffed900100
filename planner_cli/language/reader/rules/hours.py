"""The shape of the day: mealtimes, when it starts and ends, and days left free."""

import datetime as dt

from planner_cli.domain.brief import DayHours, MealTime
from planner_cli.domain.edits import Shift
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import COUNT
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.rules.bookings import MEAL_HOURS
from planner_cli.language.reader.things import Thing
from planner_cli.language.reader.times import read_minutes

USUAL_SHIFT_MINUTES = 60
USUAL_START_HOUR, USUAL_END_HOUR = 9, 19
_DAYS = r"(?: (?:the|each|every|our|my))?(?: (?:days?|mornings?))?"
_STARTING = (
    rf"(?:start|begin|set off|set out|head out|get going|leave(?: the hotel)?)(?:s|ing)?{_DAYS}"
    r"|(?:nothing|not|no \w+)(?= before)|wake up|get up"
)
_ENDING = (
    rf"(?:finish|end|stop|wrap up)(?:es|s|ed|ing)?{_DAYS}|done|(?:be )?(?:back|home)"
    r"(?: (?:at|to|in) (?:the|our) (?:hotel|room|apartment))?|in bed|bedtime"
    r"|(?:nothing|not|no \w+)(?= after| past)"
)
_SET_HOURS = {
    r"sleep(?:ing)? in|lie ins?|late (?:starts?|risers?|mornings?)|no early (?:starts?|mornings?)"
    r"|not (?:a )?morning (?:people|person)": DayHours(start=dt.time(11)),
    r"early (?:starts?|birds?|risers?)": DayHours(start=dt.time(8)),
    r"early nights?|no late nights": DayHours(end=dt.time(20, 30)),
}
_FREE = (
    r"free|off|rest|empty|clear|unplanned|nothing(?: planned)?|(?:drop|remove|skip|cancel)(?= day)"
)


def read_meal_times(reading: Reading) -> None:
    """`lunch at 1`, `an earlier dinner on day 2`, `add breakfast`."""
    for thing in reading.things(reading.message):
        if thing.meal is None:
            continue
        when = reading.timeline.near(thing.span)
        start = when.start(MEAL_HOURS[thing.meal]) or _shifted_meal(thing, reading)
        if start is None and thing.span.before(r"add|include|including|with|plus|and"):
            is_missing = thing.meal == "breakfast" or (reading.plan and thing.span.before("add"))
            start = dt.time(MEAL_HOURS[thing.meal]) if is_missing else None
        if start is not None:
            when.claim()
            thing.span.with_before(r"(?:move|shift|push|eat|have)(?: the)?").claim()
            reading.add("meal_times", MealTime(meal=thing.meal, start=start, day=when.day))


def read_day_hours(reading: Reading) -> None:
    """`start at 10`, `back by 6 on day 2`, `9am to 5pm`, `we like to sleep in`."""
    message = reading.message
    for cue in message.find_all(f"(?P<start>{_STARTING})|{_ENDING}"):
        when = reading.timeline.near(cue)
        usual = USUAL_START_HOUR if cue["start"] else USUAL_END_HOUR
        if time := when.start(usual):
            when.claim()
            cue.claim()
            start, end = (time, when.end(usual)) if cue["start"] else (None, time)
            reading.add("hours", DayHours(start=start, end=end, day=when.day))
    for piece in reading.timeline.pieces(message):
        if piece.clock and piece.clock.last and piece.clock.span.says(r"\w*(?:\d:\d\d|[ap]m)\w*"):
            piece.claim()
            hours = DayHours(start=piece.start(USUAL_START_HOUR), end=piece.end(USUAL_START_HOUR))
            reading.add("hours", hours)
    for pattern, hours in _SET_HOURS.items():
        if hit := message.take(pattern):
            when = reading.timeline.near(hit)
            when.claim()
            reading.add("hours", hours.replace(day=when.day))
            edge = (
                f"starting at {hours.start:%H:%M}"
                if hours.start
                else f"ending at {hours.end:%H:%M}"
            )
            reading.note(hit, edge)


def read_shifts(reading: Reading) -> None:
    """`start later`, `finish an hour earlier on day 2`."""
    for statement in reading.message.statements():
        way = statement.find(r"later|late|earlier|early|sooner")
        cue = statement.find(f"(?P<start>{_STARTING}|(?:move|push|shift) everything)|{_ENDING}")
        if not (way and cue) or statement.says(
            rf"{COUNT} days? (?:later|earlier)|week|in late|in early"
        ):
            continue
        when = reading.timeline.within(statement)
        is_too = bool(way.before("too"))
        minutes = _minutes(statement, way) * (-1 if is_too else 1)
        for words in (when, cue):
            words.claim()
        field = "start_minutes" if cue["start"] else "end_minutes"
        reading.add("shifts", Shift(day=when.day, **{field: minutes}))


def read_free_days(reading: Reading) -> None:
    """`keep day 2 free`, `a rest day on Tuesday`."""
    for statement in reading.message.statements():
        cue = statement.find(rf"(?:{_FREE})(?: day(?! ?\d))?")
        when = reading.timeline.near(cue) if cue else None
        if cue and when and when.day and not (when.part or when.clock):
            cue.claim()
            if [thing for thing in reading.things(statement) if thing.sort != "other"]:
                cue.release()
                continue
            when.claim()
            reading.add("free_days", when.day)


def _shifted_meal(thing: Thing, reading: Reading) -> dt.time | None:
    way = thing.span.statement.find(r"earlier|later|early|late")
    if way is None or thing.meal is None or thing.span.statement.says("start|finish"):
        return None
    planned = (stop.start for stop in reading.stops_like(thing))
    usual = dt.datetime.combine(reading.now.date(), dt.time(MEAL_HOURS[thing.meal]))
    minutes = _minutes(thing.span.statement, way) * (-1 if way.before("too") else 1)
    return (next(planned, usual) + dt.timedelta(minutes=minutes)).time()


def _minutes(statement: Span, way: Span) -> int:
    way.claim()
    return (read_minutes(statement) or USUAL_SHIFT_MINUTES) * (1 if "late" in way.lower else -1)
