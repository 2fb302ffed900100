"""When it is: the date, how many days, and the hours."""

import datetime as dt

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.days import date_label
from planner_cli.domain.event_edits import Clock
from planner_cli.errors import InputError
from planner_cli.language.event.reading import MOVE_IT, Reading
from planner_cli.language.reader import times
from planner_cli.language.reader.dates import Dates, read_dates
from planner_cli.language.reader.day_names import WEEKDAY, next_weekday, weekday_number
from planner_cli.language.reader.lengths import find_lengths
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import COUNT, count_in
from planner_cli.language.reader.vocabulary import content_words

USUAL_SHIFT_MINUTES = 60
LONGEST_SHIFT_MINUTES = 12 * 60
HALF_DAY_MINUTES = 4 * 60
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 28}
_PARTS_OF_DAY = {"morning": range(5, 12), "afternoon": range(12, 17), "evening": range(17, 24)}
_STARTS = {"morning": dt.time(9, 30), "afternoon": dt.time(14), "evening": dt.time(19)}
_END = r"(?:(?:end|finish|close|stop|wrap)\w*(?: up)?(?: it)?|over|done|curfew(?: is)?)"
_POSTPONE = r"(?:postpone|delay|push|move|bring)(?: it)?"
_START = r"(?:start|begin|kick off|open)\w*(?: it)?"


def clock_of(time: times.Clock, *, last: bool = False) -> Clock:
    one, other = (
        time.end(hour) or time.start(hour) if last else time.start(hour) for hour in (0, 23)
    )
    return Clock(time=one, either_half=one != other)


def read_changes_of_length(reading: Reading) -> None:
    if not reading.plan:
        return
    message = reading.message
    one_more = r"(?:another|an extra|one more|a second|a third) day|a day longer"
    days = rf"(?P<count>{COUNT})(?: more| extra)? days?"
    if message.take(rf"(?:add )?(?:{one_more})"):
        reading.set(extra_days=1)
    elif hit := message.take(rf"(?:add|extend(?: it)?(?: by)?) {days}"):
        reading.set(extra_days=count_in(hit["count"]))
    elif hit := message.take(rf"(?:drop|remove|shorten(?: it)? by) (?:{days}|the last day)"):
        reading.set(extra_days=-count_in(hit["count"] or "1"))
    length = rf"(?P<count>{COUNT}) (?P<unit>{'|'.join(_UNIT_DAYS)})s?"
    for pattern in (
        rf"(?:{MOVE_IT} )?(?:by )?{length} (?:later|(?P<earlier>earlier|sooner))",
        rf"{_POSTPONE}(?: back|(?P<earlier> forward))?(?: by)? {length}",
    ):
        if hit := message.take(pattern):
            days_later = count_in(hit["count"]) * _UNIT_DAYS[hit["unit"]]
            reading.set(later_days=-days_later if hit["earlier"] else days_later)


def read_dates_and_days(reading: Reading) -> None:
    message, plan = reading.message, reading.plan
    if message.take(r"(?:an? )?half(?: a)? day"):
        reading.set(minutes=HALF_DAY_MINUTES)
    if plan and (
        hit := message.find(rf"(?:to|on|it) (?:the |a )?(?P<day>{WEEKDAY})(?![,.]? (?:the )?\d)")
    ):
        _read_weekday_of_the_week(hit, weekday_number(hit["day"]), plan.date, reading)
    elif dates := read_dates(message, reading.calendar):
        _set_dates(dates, reading)
    if length := next(iter(find_lengths(message)), None):
        length.claim()
        reading.set(days=length.days)


def read_hours(reading: Reading) -> None:
    message = reading.message
    if hit := message.find(
        r"(?<![-/.:\d])(?P<first>[7-9]|1[01]) ?(?:-|to) ?(?P<last>[1-6])(?=$|[,.;] )"
    ):
        hit.claim()  # `9-5`, with nothing else to mark it as hours.
        reading.set(
            start=Clock(time=dt.time(int(hit["first"]))),
            end=Clock(time=dt.time(int(hit["last"]) + 12)),
        )
    for clause in message.statements():
        # Beside words that were not understood, a time may belong to something else.
        is_unsure = reading.plan and not clause.says(rf"{_START}|{_END}|it|time|from|until")
        if not (is_unsure and (reading.edit.get("items") or _has_a_stranger(clause))):
            _read_times(clause, reading)
    _read_length(reading)
    _read_part_of_day(reading)


def _has_a_stranger(clause: Span) -> bool:
    time = times.find_clock(clause)
    return bool(time and content_words(clause.until(time.span)))


def _read_times(clause: Span, reading: Reading) -> None:
    while time := times.find_clock(clause, also_after=rf"to|{_START}|{_END}"):
        ending = time.span.before(rf"{_END}(?: at| by| around| before)?|until|till?|by")
        (ending or time.span.with_before(rf"{_START}(?: at)?|@")).through(time.span).claim()
        time.claim()
        if time.last or not ending:
            reading.set(start=clock_of(time))
        if time.last or ending:
            reading.set(end=clock_of(time, last=True))


def _read_length(reading: Reading) -> None:
    """`For three hours`; in a follow-up also `start an hour later` and `an hour longer`."""
    plan, message = reading.plan, reading.message
    change = (
        message.take(r"later|longer|extend|(?P<less>earlier|shorter|shorten)") if plan else None
    )
    minutes = times.read_minutes(message)
    if plan is None or change is None:
        reading.set(**({} if minutes is None else {"minutes": minutes}))
        return
    if (minutes or 0) > LONGEST_SHIFT_MINUTES:
        raise InputError(
            f'"{change.clause.text}" moves it by more than 12 hours.', "Give the new date or time."
        )
    minutes = (minutes or USUAL_SHIFT_MINUTES) * (-1 if change["less"] else 1)
    if change.says("later|earlier") and not change.clause.take(_END):
        reading.set(later_minutes=minutes)
    else:
        last = [item for item in plan.programme if item.for_guests][-1]
        reading.set(end=Clock(time=(last.end + dt.timedelta(minutes=minutes)).time()))


def _read_weekday_of_the_week(
    words: Span, weekday: int, planned: dt.date, reading: Reading
) -> None:
    """`Move it to Friday` means the Friday nearest to the event, not the coming one."""
    date = next_weekday(weekday, max(planned - dt.timedelta(3), reading.calendar.today))
    words.claim()
    reading.set(dates=[{"start": date}])
    reading.notes.append(f"Read {date:%A} as {date_label(date)}.")


def _set_dates(dates: Dates, reading: Reading) -> None:
    """A month or a weekend says when it is, not how long: the event takes its usual weekday."""
    if dates.period is None:
        reading.set(dates=dates.spans)
        reading.notes += filter(None, [dates.note])
        return
    kind = event_types()[reading.edit.get("type") or reading.brief.type or DEFAULT_TYPE]
    start = dates.spans[0].start
    named = reading.message.take(rf"(?P<day>{WEEKDAY})s?")
    usual = next_weekday(weekday_number(named["day"]) if named else kind.weekday, start)
    is_within = (usual - dates.period.start).days < (dates.period.days or 1)
    date = usual if is_within else start
    reading.set(dates=[{"start": date}])
    reading.note(dates.span, f"{date:%A} {date_label(date)}")


def _read_part_of_day(reading: Reading) -> None:
    hit = reading.message.take("|".join(_PARTS_OF_DAY))
    kind = event_types()[reading.edit.get("type") or reading.brief.type or DEFAULT_TYPE]
    usual = reading.brief.time or kind.start
    if hit and "start" not in reading.edit and usual.hour not in _PARTS_OF_DAY[hit.lower]:
        reading.set(start=Clock(time=_STARTS[hit.lower]))
        reading.note(hit, f"a start at {_STARTS[hit.lower]:%H:%M}")
