"""Stretches of the year: `this weekend`, `next week`, `late October`, `spring`, `Easter`."""

import calendar
import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from planner_cli.language.entities.day_names import (
    MONTH,
    YEAR,
    Calendar,
    month_number,
    next_weekday,
    year_number,
)
from planner_cli.language.entities.numbers import count_in
from planner_cli.language.entities.text import Hit, Span
from planner_cli.language.entities.vocabulary import lexicon, table

LONG_WEEKEND = r"(?:long|bank holiday|(?:3|three)[- ]day) weekend"

_PARTS = {
    **dict.fromkeys(("early", "beginning", "start", "first half"), 0),
    **dict.fromkeys(("mid", "middle"), 1),
    **dict.fromkeys(("late", "end", "second half"), 2),
}
_PART = rf"(?:(?:the )?(?P<part>{'|'.join(_PARTS)})(?: of(?: the)?)? )?"
_WHICH = r"(?:(?P<which>this|next|the coming) )?"
_YEAR = rf"(?:,? (?:of )?(?P<year>{YEAR}|next year|this year))?"
_NTH = r"(?:(?:the )?(?P<nth>first|second|third|fourth|last|1st|2nd|3rd|4th) "
_MONTH_PERIOD = (
    rf"{_NTH}(?:full )?(?P<unit>week(?:end)?) (?:of |in )?)?{_PART}"
    rf"(?:{_WHICH}(?P<month>{MONTH})|(?:the )?(?P<later>month after next)"
    rf"|(?P<near>this|next|(?<=of )the) month){_YEAR}"
)
_SEASON_MONTHS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_NUMBERED_WEEK = (
    r"(?:calendar week|cw|kw|(?:^|(?<=in )|(?<=during ))week(?= \d\d(?! of| preg)))"
    r" (?P<week>[1-4]?\d|5[0-2])"
)
_SEASON = (
    rf"{_PART}{_WHICH}(?P<season>{'|'.join(_SEASON_MONTHS)})(?: ?time)?"
    rf"(?! (?:palace|garden|sport|street|in love|asleep|roll|lea[fv]|colou?r|foliage)){_YEAR}"
)
_WEEK = (
    rf"{_PART}(?P<which>this coming|this|next|the coming|coming) (?:long )?"
    r"(?P<unit>week ?end|week|year)"
    r"|(?:the )?(?P<later>week(?:end)?) after (?:the )?next"
    r"|(?:at|on|over) the (?P<near>weekend)(?! of)"
)


@dataclass(frozen=True)
class TimeOfYear:
    """A stretch of the year that some words name."""

    span: Span
    first: dt.date
    last: dt.date
    start: dt.date
    """The day on which a trip in this period is taken to start."""
    days: int | None = None
    """Set when the words also give the length, as `this weekend` does."""


def find_periods(span: Span, when: Calendar) -> Iterator[TimeOfYear]:
    """Every period, the narrowest kinds first."""
    for hit in span.find_all(_WEEK):
        if not (hit["unit"] == "year" and hit.before(rf"{MONTH},?(?: of)?")):
            yield _week(hit, when.today)
    for hit in span.find_all(_NUMBERED_WEEK):
        yield _numbered_week(hit, when.today)
    for words, feast in lexicon("calendar", "feasts").find_all(span):
        if not (words.after(r"markets?|lights|island|shopping") or words.before("chinese|lunar")):
            yield _feast(words, feast, when)
    for hit in span.find_all(_MONTH_PERIOD):
        if hit.lower not in ("may", "march", "mar", "jan") or _is_month(hit):
            yield _month(hit, when.today)
    for hit in span.find_all(_SEASON):
        if hit.lower not in ("fall", "spring") or not hit.before("hot|to|we|i|not|will"):
            yield _season(hit, when)


def weekend_from(day: dt.date, span: Span) -> tuple[dt.date, int]:
    """The first day and the length of the first weekend that starts on or after a day."""
    if span.message.find(LONG_WEEKEND):
        return next_weekday(calendar.FRIDAY, day), 3
    return next_weekday(calendar.SATURDAY, day), 2


def _is_month(hit: Hit) -> bool:
    if hit.before(r"in|for|during|of|to|around|it|about"):
        return True
    return not hit.after(r"(?!for|with|instead|please|on|in|trip|long weekend)[a-z]+")


def _week(hit: Hit, today: dt.date) -> TimeOfYear:
    ahead = 2 if hit["later"] else int(hit["which"] == "next")
    if hit["unit"] == "year":
        first = max(today, dt.date(today.year + ahead, 1, 1))
        return TimeOfYear(
            hit, first, dt.date(first.year, 12, 31), max(first, dt.date(first.year, 6, 1))
        )
    monday = today + dt.timedelta(7 * ahead - today.weekday())
    sunday = monday + dt.timedelta(6)
    if not hit.find("week ?end"):
        start = max(monday + dt.timedelta(2 * _PARTS.get(hit["part"], 0)), today)
        return TimeOfYear(hit, start, sunday, start)
    start = max(weekend_from(monday, hit)[0], today)
    return TimeOfYear(hit, start, sunday, start, (sunday - start).days + 1)


def _numbered_week(hit: Hit, today: dt.date) -> TimeOfYear:
    mondays = (dt.date.fromisocalendar(today.year + n, int(hit["week"]) or 1, 1) for n in range(2))
    monday = next((day for day in mondays if day + dt.timedelta(6) >= today), today)
    return TimeOfYear(hit, max(monday, today), monday + dt.timedelta(6), max(monday, today))


def _feast(words: Span, feast: str, when: Calendar) -> TimeOfYear:
    """A holiday's weekend runs from it to the Sunday, or from the Saturday to it."""
    rules, today = table("calendar")["dates"], when.today
    rule = rules.get(f"{feast}_{when.country}", rules[feast])
    weekend = words.after(r"(?:long |holiday )?weekend")
    stated = (weekend or words).after(YEAR)
    years = [int(stated.lower)] if stated else [today.year, today.year + 1]
    dates = [_feast_date(rule, year) for year in years]
    start = date = next((date for date in dates if date >= today), dates[-1])
    days = None
    if following := words.before("(?:the )?day after"):
        day = date + dt.timedelta(1)
        return TimeOfYear(following.through(words), day, day, day)
    if words.after("monday") and date.weekday() == calendar.MONDAY:  # `Bank holiday Monday`.
        return TimeOfYear(words, date, date, date)
    over = words.before("over") if "weekend_days" in rule else None
    if over or words.message.find("weekend|bank holiday"):
        start, days = weekend_from(date - dt.timedelta(2), words)
        if "weekend_days" in rule:
            days = rule["weekend_days"]
            start = date - dt.timedelta(2 if date.weekday() == calendar.MONDAY else 0)
        start = max(start, min(date, today))
    span = (over or words).through(stated or weekend or words).with_before("this|next")
    return TimeOfYear(span, start, start, start, days)


def _feast_date(rule: dict[str, int], year: int) -> dt.date:
    if "after_easter" in rule:
        from dateutil.easter import easter

        return easter(year) + dt.timedelta(rule["after_easter"])
    date = dt.date(year, rule["month"], rule["day"])
    return next_weekday(rule["weekday"], date) if "weekday" in rule else date


def _month(hit: Hit, today: dt.date) -> TimeOfYear:
    month = month_number(hit["month"]) if hit["month"] else today.month
    if hit["near"] == "next" or hit["later"]:
        month = (month + bool(hit["later"])) % 12 + 1

    def in_year(year: int) -> TimeOfYear:
        first = dt.date(year, month, 1)
        last = first.replace(day=calendar.monthrange(year, month)[1])
        if not hit["nth"]:
            return _part_of(hit, first, last, first)
        week = last - dt.timedelta(7 if hit["unit"] == "weekend" else 6)
        if hit["nth"] != "last":
            week = first + dt.timedelta(7 * (count_in(hit["nth"]) - 1))
        start, days = weekend_from(week, hit) if hit["unit"] == "weekend" else (week, None)
        return TimeOfYear(hit, start, start + dt.timedelta((days or 7) - 1), start, days)

    return _next(hit, in_year, today)


def _season(hit: Hit, when: Calendar) -> TimeOfYear:
    month = (_SEASON_MONTHS[hit["season"]] + 6 * when.southern - 1) % 12 + 1

    def in_year(year: int) -> TimeOfYear:
        first = dt.date(year, month, 1)
        middle, after = ((first + dt.timedelta(days)).replace(day=1) for days in (35, 95))
        return _part_of(hit, first, after - dt.timedelta(1), middle)

    return _next(hit, in_year, when.today)


def _part_of(hit: Hit, first: dt.date, last: dt.date, usual: dt.date) -> TimeOfYear:
    if not hit["part"]:
        return TimeOfYear(hit, first, last, usual)
    third = dt.timedelta(((last - first).days + 1) // 3)
    part = _PARTS[hit["part"]]
    start = first + third * part
    return TimeOfYear(hit, start, last if part == 2 else start + third, start + third * part * 0.2)


def _next(hit: Hit, in_year: Callable[[int], TimeOfYear], today: dt.date) -> TimeOfYear:
    """The stated year's period, or else the first that is not over."""
    if year := year_number(hit["year"], today):
        period = in_year(year)
    else:
        periods = map(in_year, range(today.year - 1, today.year + 2))
        if hit["which"] == "next":
            period = next(period for period in periods if period.first > today)
        else:
            period = next(period for period in periods if period.last >= today)
    if period.last < today:
        return period
    start = period.start if period.start >= today else min(today + dt.timedelta(1), period.last)
    if not period.days and hit.message.find("weekend"):
        start = weekend_from(start, hit)[0]
    return TimeOfYear(hit, max(period.first, today), period.last, start, period.days)
