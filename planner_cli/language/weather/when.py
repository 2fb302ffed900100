"""The time that a weather question is about, on the place's own clock."""

import datetime as dt
from collections.abc import Sequence

from planner_cli.domain.days import DateSpan, DayRef
from planner_cli.domain.geo import City
from planner_cli.errors import InputError
from planner_cli.language.reader.dates import Dates, find_dates, still_ahead
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.numbers import COUNT, NUMBER, ORDINAL, count_in
from planner_cli.language.reader.periods import weekend_from
from planner_cli.language.reader.times import find_clock
from planner_cli.language.weather.query import Period

MAX_DAYS = 366
MAX_YEARS_AHEAD = 100

_SECONDS = {"s": 1, "mi": 60, "h": 3_600, "d": 86_400, "w": 604_800, "f": 1_209_600}
_SECONDS |= {"mo": 30 * _SECONDS["d"], "y": 31_557_600}
_UNIT = r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|fortnight|month|year)s?"
_AMOUNT = rf"(?P<count>half an?|{NUMBER}|{COUNT})(?P<half> and a half)? ?(?P<unit>{_UNIT})"
_AMOUNTS = rf"{_AMOUNT}(?:(?:,| and|, and)? {COUNT} {_UNIT})*"
_NOW = (
    r"(?:right |just )?now|currently|current(?! (?:loc|pos|pla|spo|are|cit))|presently"
    r"|at (?:the|this) (?:moment|time|minute)|at present|atm"
)
_PARTS = {
    r"overnight": (22, 30),
    r"tonight(?:'?s)?|tonite|night(?: ?time)?": (18, 30),
    r"(?:early )?morning|breakfast(?: ?time)?": (6, 12),
    r"afternoon": (12, 18),
    r"evening|(?:dinner|supper)(?: ?time)?": (18, 23),
    r"(?:lunch|brunch)(?: ?time)?": (12, 14),
    r"(?<=at )(?:dawn|sunrise|daybreak)": (5, 8),
    r"(?<=at )(?:dusk|sunset)": (17, 21),
}
_PLAN_DAY = rf"day (?P<number>{COUNT})|(?:the |our |my )?(?P<nth>{ORDINAL}|last|final) day(?! of)"


def periods_at(
    words: str,
    city: City,
    now: dt.datetime,
    usual: Period | None = None,
    planned: tuple[dt.date, ...] = (),
) -> tuple[Period, ...]:
    when = Calendar(city.today(now), southern=city.lat < 0, trip=planned)
    return read_periods(Message(words), now.astimezone(city.zone), when, usual)


def separate_times(words: str, city: City, now: dt.datetime) -> list[str]:
    """`in July and in January` is two questions, where `Monday and Tuesday` is one."""
    found = list(find_dates(Message(words), Calendar(city.today(now), southern=city.lat < 0)))
    are_periods = len(found) > 1 and all(dates.period for dates in found)
    return [dates.span.with_before("in").text for dates in found] if are_periods else [words]


def read_periods(
    span: Span, now: dt.datetime, when: Calendar, usual: Period | None = None
) -> tuple[Period, ...]:
    """Claim the words for a time, and give its readings: two if day and month could swap.

    `now` is local. Words that name no day mean `usual`, or else today.
    Raises InputError for a date that is impossible or past.
    """
    if period := _hours_ahead(span, now) or _moment(span, now):
        return (period,)
    part = next((hours for words, hours in _PARTS.items() if span.says(words)), None)
    if part and span.says(r"tonight(?:'?s)?|tonite") and now.hour < 5:
        part = (now.hour, 6)
    length = _length(span)
    days = _plan_day(span, when) or _dates(span, when, length)
    hours = _clock_hours(span, part) or part
    span.take_all("|".join(_PARTS))
    is_now = bool(span.take_all(_NOW))
    is_later = bool(span.take_all(r"later(?: on)?|soon|(?:the )?rest of the day|all day"))
    if days:
        return tuple(_at(day.replace(now=is_now), hours) for day in days)
    if usual and not is_now and not usual.now:
        return (_at(usual, hours or usual.hours),)
    is_over = hours is not None and hours[1] <= now.hour
    day = now.date() + dt.timedelta(is_over)
    return (_at(Period(first=day, last=day, now=not (hours or is_later)), hours),)


def _at(days: Period, hours: tuple[int, int] | None) -> Period:
    """Hours narrow one day. A run of days is told by the day."""
    if hours is None or (days.days > 1 and days.hours is None):
        return days
    return Period(first=days.first, last=days.first + dt.timedelta(hours[1] > 24), hours=hours)


def _run(first: dt.date, days: int) -> Period:
    if not 1 <= days <= MAX_DAYS:
        raise InputError(f"That is {days:,} days of weather.", f"Ask for 1 to {MAX_DAYS} days.")
    return Period(first=first, last=first + dt.timedelta(days - 1))


def _seconds(amounts: Span) -> float:
    total = 0.0
    for hit in amounts.find_all(_AMOUNT):
        count = 0.5 if hit["count"].startswith("half") else count_in(hit["count"])
        unit = _SECONDS.get(hit["unit"][:2]) or _SECONDS[hit["unit"][0]]
        total += (count + 0.5 * bool(hit["half"])) * unit
    return total


def _hours_ahead(span: Span, now: dt.datetime) -> Period | None:
    hit = span.take(rf"(?:the )?(?:next|coming) (?:(?P<count>{COUNT}) ?)?(?:h(?:ou)?rs?|h)")
    if not hit:
        return None
    end = now.hour + 1 + (count_in(hit["count"]) if hit["count"] else 1)
    days = _run(now.date(), (end - 1) // 24 + 1)
    return days if days.days > 2 else days.replace(hours=(now.hour, end))


def _moment(span: Span, now: dt.datetime) -> Period | None:
    """`in two hours`, `ten minutes from now`, `in 3 years`."""
    hit = span.find(rf"(?:in (?:about )?)?{_AMOUNTS} from (?:right )?(?:now|today)") or span.find(
        rf"in (?:about )?{_AMOUNTS}(?:'?s?'? time)?"
    )
    if not hit or (hit["unit"][0] not in "sh" and hit["unit"][:2] != "mi" and find_clock(span)):
        return None
    ahead = _seconds(hit)
    if ahead > MAX_YEARS_AHEAD * _SECONDS["y"]:
        raise InputError(f'"{hit.text}" is too far ahead.', "Ask about a nearer date.")
    hit.claim()
    then = (now.astimezone(dt.UTC) + dt.timedelta(seconds=ahead)).astimezone(now.tzinfo)
    by_the_hour = hit.says(r"\d*(?:sec|min|hour|hr)\w*")
    return _at(_run(then.date(), 1), (then.hour, then.hour + 1) if by_the_hour else None)


def _length(span: Span) -> int | None:
    """`the next 5 days`, `10-day forecast`, `the week ahead`."""
    counted = span.find(
        rf"(?:(?:the )?(?:next|coming) )?(?P<count>{COUNT})[- ](?P<unit>day|week)s?"
        r"(?! (?:from|ago|trip|out)| in (?!the))"
    ) or span.find(rf"(?:the )?(?:next|coming) (?P<count>{COUNT}) (?P<unit>day|week|month)s?")
    if counted and not counted.before("in") and counted.lower != "a day":
        seconds = _SECONDS.get(counted["unit"][:2]) or _SECONDS[counted["unit"][0]]
        counted.claim()
        return count_in(counted["count"]) * seconds // _SECONDS["d"]
    if span.take(r"(?:the )?(?:next|coming) fortnight"):
        return 14
    week = r"the (?:coming |next )?week(?: ahead)?(?! of| after| ?end)|week ahead|weekly|all week"
    return 7 if span.take(rf"{week}|(?:the )?(?:next|coming) days|extended") else None


def _plan_day(span: Span, when: Calendar) -> tuple[Period, ...]:
    hit = span.take(_PLAN_DAY) if when.trip else None
    if not hit:
        return ()
    counted = hit["number"] or hit["nth"]
    day = DayRef(number=-1 if counted in ("last", "final") else count_in(counted))
    if date := day.among(when.trip):
        return (_run(date, 1),)
    raise InputError(f"The plan has no {day}.", f"Its last day is day {len(when.trip)}.")


def _dates(span: Span, when: Calendar, length: int | None) -> tuple[Period, ...]:
    found = list(find_dates(span, when))
    exact = [dates for dates in found if dates.period is None]
    readings = [_readings(dates, when, length) for dates in exact or found[:1]]
    for dates in found:
        dates.claim()
    if len(readings) == 1:
        return readings[0]
    if readings:
        first = min(periods[0].first for periods in readings)
        return (_run(first, (max(periods[0].last for periods in readings) - first).days + 1),)
    if weekend := span.take(r"(?:the )?(?:long )?weekend"):
        first, days = weekend_from(when.today - dt.timedelta(1), weekend)
        return (_run(first, days).replace(first=max(first, when.today)),)
    return (_run(when.today, length),) if length is not None else ()


def _readings(dates: Dates, when: Calendar, length: int | None) -> tuple[Period, ...]:
    spans: Sequence[DateSpan] = still_ahead(dates, when).spans
    if dates.period:
        spans = [dates.period]
    elif dates.span.matches(r"[a-z]+day") and not dates.span.says("today"):
        # On a thread with a plan, `Tuesday` is the plan's.
        planned = DayRef(weekday=spans[0].start.weekday()).among(when.trip)
        spans = [DateSpan(start=planned or spans[0].start)]
    if dates.span.before(r"until|till|through|thru") and len(spans) == 1 and not spans[0].days:
        return (_run(when.today, (spans[0].start - when.today).days + 1),)
    return tuple(_run(each.start, length or each.days or 1) for each in spans)


def _clock_hours(span: Span, part: tuple[int, int] | None) -> tuple[int, int] | None:
    clock = find_clock(span)
    if clock is None:
        return None
    usual_hour = min(part[0] + 3, 21) if part else 14
    start, end = clock.start(usual_hour), clock.end(usual_hour)
    is_after, is_before = clock.span.before("after"), clock.span.before("before|until|till")
    clock.claim()
    first = start.hour or 24 * (clock.first == "midnight")
    if end:
        last = end.hour + bool(end.minute)
        return start.hour, last if last > start.hour else last + 24
    if is_before and first:
        return 0, first
    return first, max(24, first + 1) if is_after else first + 1
