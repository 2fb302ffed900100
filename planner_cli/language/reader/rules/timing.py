"""When the trip is, and for how long."""

import datetime as dt

from planner_cli.domain.days import DateSpan
from planner_cli.language.reader.dates import read_dates
from planner_cli.language.reader.day_names import WEEKDAY
from planner_cli.language.reader.lengths import read_length
from planner_cli.language.reader.numbers import COUNT, count_in
from planner_cli.language.reader.reading import Reading

_UNIT = r"(?P<unit>days?|nights?|weeks?)"
_HOW_MANY = rf"(?P<n>{COUNT}|another|the last|the final)"
_LONGER = (
    rf"(?:add|extend(?: it| the trip| the stay)?(?: by)?) {_HOW_MANY}(?: more| extra)? {_UNIT}"
    r"(?! trip| (?:in|at) (?!the end)| out| of)",
    rf"{_HOW_MANY} (?:more|extra|additional) {_UNIT}(?! in)",
    rf"(?:stay )?{_HOW_MANY} {_UNIT} (?:longer|more)",
    rf"(?P<n>another) {_UNIT}(?! in)",
)
_SHORTER = (
    rf"(?:remove|drop|cut|lose|skip|cancel|shorten(?: it| the trip)? by) {_HOW_MANY} {_UNIT}",
    rf"{_HOW_MANY} {_UNIT} (?:shorter|less|fewer)",
    rf"{_HOW_MANY} (?:less|fewer) {_UNIT}",
)
_POSTPONED = rf"(?:(?:move|push|shift)\w* )?(?P<n>{COUNT}) {_UNIT} (?P<way>later|earlier)"
_IN_PASSING = r"(?:one|a) (?:night|day)|day ?trip"
"""In `sushi one night` or `a day at the beach`, these are no new length for the trip."""
_RESIZING = r"make it|only|just|shorten|cut|instead"
_A_LONGER_STAY = r"start\w*|from (?:to\w+|this)|arriv\w+|leav\w+|fly\w*|trip|holiday|day \d+|then"
_REDATING = r"move|shift|push|postpone|reschedule|switch|back"


def read_extra_days(reading: Reading) -> None:
    """`add a day`, `one day less`, `a week later`."""
    if reading.plan is None:
        return
    message = reading.message
    for patterns, sign in ((_LONGER, 1), (_SHORTER, -1)):
        for hit in filter(None, map(message.take, patterns)):
            reading.set(extra_days=sign * _days(hit["n"], hit["unit"]))
    if message.take(rf"(?:remove|drop|cut|skip|cancel) day {len(reading.plan.days)}(?=\W*$)"):
        reading.set(extra_days=-1)
    if moved := message.take(_POSTPONED):
        days = _days(moved["n"], moved["unit"]) * (1 if moved["way"] == "later" else -1)
        message.take(_REDATING)
        reading.add("dates", DateSpan(start=reading.plan.dates[0] + dt.timedelta(days)))


def read_first_dates(reading: Reading) -> None:
    """In a whole request a date is the trip's. In a follow-up it is first offered to the wishes."""
    if not reading.revises:
        read_dates_and_length(reading)


def read_dates_and_length(reading: Reading) -> None:
    message = reading.message
    if "dates" not in reading.edit and (dates := read_dates(message, reading.calendar)):
        reading.add("dates", *dates.spans)
        reading.notes += filter(None, [dates.note])
        dates.span.statement.take_all(_REDATING)
    elif "dates" not in reading.edit and not reading.revises:
        _date_from_journeys(reading)
    is_in_passing = reading.revises and message.says(_IN_PASSING) and not message.says(_RESIZING)
    if "days" not in reading.edit and not is_in_passing and (length := read_length(message)):
        reading.set(days=length.days)
        message.take(r"shorten|extend|cut")
        if length.nights:
            reading.note(length.span, f"{length.days} days")
    elif not reading.revises and "days" not in reading.edit and _is_just_that_day(reading):
        reading.set(days=1)


def _is_just_that_day(reading: Reading) -> bool:
    """`Berlin tomorrow` is one day, and `Berlin from tomorrow` is not."""
    message = reading.message
    is_named = message.says(rf"today|tonight|tomorrow|(?:this|on|an? \w+) {WEEKDAY}")
    is_near = is_named and not message.says(_A_LONGER_STAY)
    spans = reading.edit.get("dates", ())
    is_open_ended = (
        "bookings" not in reading.edit
        and len(spans) == 1
        and spans[0].days is None
        and "departure" not in reading.edit
    )
    return is_near and is_open_ended and len(reading.edit.get("destinations", ())) <= 1


def _date_from_journeys(reading: Reading) -> None:
    journeys = (reading.edit.get(name) for name in ("arrival", "departure"))
    first, last = (journey.day.date if journey and journey.day else None for journey in journeys)
    if first:
        days = (last - first).days + 1 if last and last >= first else None
        reading.add("dates", DateSpan(start=first, days=days))


def _days(count: str, unit: str) -> int:
    return (count_in(count) or 1) * (7 if unit.startswith("week") else 1)
