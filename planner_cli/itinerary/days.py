"""The words that open a day, and the dates that they stand for."""

import calendar
import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass

from planner_cli.domain.days import date_label
from planner_cli.errors import InputError
from planner_cli.itinerary.entries import Itinerary
from planner_cli.language.entities.dates import find_dates
from planner_cli.language.entities.day_names import (
    WEEKDAY,
    Calendar,
    DayName,
    Written,
    date_of,
    find_day_names,
    next_weekday,
    weekday_number,
)
from planner_cli.language.entities.numbers import ORDINAL, count_in
from planner_cli.language.entities.text import Span

HALF_A_YEAR = dt.timedelta(183)
LONGEST_HEADING_WORDS = 14

_NUMBER = r"\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten"
_NUMBERED = (
    rf"(?:day|dia|día|jour|tag|giorno) ?#?(?P<number>{_NUMBER})(?![:.]\d\d)|d(?P<short>\d)"
    rf"|(?P<nth>{ORDINAL}|first|second|third|fourth|fifth) (?:full )?(?:day|morning)"
)
_NEXT = r"(?:next|following|last|final) (?:day|morning)|day after"
_LEAD = r"\W*(?:(?:and|so|then|now|ok|on|for|come|start|begin|date|your|our|the)\W+){0,4}"
_BETWEEN = r"\W*(?:(?:is|on|the)\W+)*"


@dataclass(frozen=True)
class DayMark:
    """`Day 2`, `Tuesday`, `8 June`, several of those together, or `the next day`."""

    number: int | None = None
    weekday: int | None = None
    written: DayName | None = None
    is_next: bool = False


def find_day_mark(words: Span, today: dt.date, *, anywhere: bool) -> tuple[DayMark, Span] | None:
    """Find the day that some words open with, and give what follows it."""
    written = _written_days(words, today)
    numbered, weekday, following = (words.find(each) for each in (_NUMBERED, WEEKDAY, _NEXT))
    if weekday and weekday.lower in ("sun", "sat", "wed", "mon") and weekday.after(r"[a-z]{2,}"):
        weekday = weekday if written else None
    spans = [numbered, weekday, following, *(each.span for each in written[:1])]
    anywhere = anywhere and len(words.words()) <= LONGEST_HEADING_WORDS
    taken: list[Span] = []
    end = words.start
    for span in sorted(filter(None, spans), key=lambda each: each.start):
        gap = Span(words.message, end, max(end, span.start))
        if anywhere or not gap.text or gap.matches(_BETWEEN if taken else _LEAD):
            taken.append(span)
            end = max(end, span.end)
    if not taken:
        return None
    number = None
    if numbered and numbered in taken:
        number = count_in(numbered["number"] or numbered["short"] or numbered["nth"])
    mark = DayMark(
        number=number,
        weekday=weekday_number(weekday.lower) if weekday and weekday in taken else None,
        written=written[0] if written and written[0].span in taken else None,
        is_next=following in taken,
    )
    return mark, Span(words.message, end, words.end)


def title_mark(words: Span, today: dt.date) -> DayMark | None:
    """Read the first day from a title or an introduction, such as `Rome, 7-9 June`."""
    names = _written_days(words, today)
    if not names:
        return None
    first = names[0]
    for dates in find_dates(words, Calendar(today)):
        if dates.span.holds(first.span) and dates.spans and dates.spans[0].days:
            starts = (span.start for span in dates.spans)
            is_dated = any(each.readings[0].year for each in names[:2])
            readings = tuple(
                Written(day.day, day.month, day.year if is_dated else None) for day in starts
            )
            return DayMark(number=1, written=DayName(dates.span, readings))
    return DayMark(number=1, written=first)


def date_days(
    marks: Sequence[DayMark], title: DayMark | None, start: dt.date | None, today: dt.date
) -> Itinerary:
    """Start an itinerary with a date for each mark. Raises InputError if there can be none."""
    written = _written_dates([*marks, title or DayMark()], start, today)
    result = Itinerary(dates=[])
    first = _first_day(marks, written, start)
    if first is None:
        first = _by_weekday(marks, today)
        result.doubts.append(
            f"The text has no dates, so it was checked from {date_label(first)}. Seasons and "
            "holidays may differ on yours: give --start."
        )
    elif start and first != start:
        result.notes.append(f"The text starts on {date_label(first)}, so --start was not used.")
    for mark, given in zip(marks, written, strict=False):
        date = given or _counted(mark, first, result.dates[-1] if result.dates else None)
        if mark.weekday not in (None, date.weekday()):
            said = calendar.day_name[mark.weekday or 0]
            result.doubts.append(
                f"The text says {said}, but {date_label(date)} is a {date:%A}. The date was used."
            )
        result.dates.append(date)
    return result


def _written_days(words: Span, today: dt.date) -> list[DayName]:
    """`10:15 Mar Azul` holds no date."""
    names = (each for each in find_day_names(words, Calendar(today)) if not each.relative)
    return [each for each in names if not re.search(r"\d:$", words.until(each.span).text[-2:])]


def _written_dates(
    marks: Sequence[DayMark], start: dt.date | None, today: dt.date
) -> list[dt.date | None]:
    """Of day first and month first, the order that fits the weekdays and makes one short trip."""
    orders, errors = [], []
    for order in (0, -1):
        try:
            orders.append(_in_order(marks, order, start, today))
        except InputError as error:
            errors.append(error)
    if not orders:
        raise errors[0]

    def misfit(dates: list[dt.date | None]) -> tuple[int, int]:
        pairs = [(mark, date) for mark, date in zip(marks, dates, strict=True) if date]
        known = [date for _, date in pairs] + ([start] if start else [])
        wrong = sum(mark.weekday not in (None, date.weekday()) for mark, date in pairs)
        return wrong, (max(known) - min(known)).days if known else 0

    if orders[0] != orders[-1] and misfit(orders[0]) == misfit(orders[-1]):
        words = next(mark.written.span.text for mark in marks if mark.written)
        raise InputError(
            f'"{words}" can be read day first or month first.',
            "Give the first day with --start, like 2027-08-21.",
        )
    return min(orders, key=misfit)


def _in_order(
    marks: Sequence[DayMark], order: int, start: dt.date | None, today: dt.date
) -> list[dt.date | None]:
    # A trip under way began a few days ago, and not next year.
    earliest = start - HALF_A_YEAR if start else today - dt.timedelta(7)
    years = [name.readings[0].year for mark in marks if (name := mark.written)]
    year = next(filter(None, years), None)
    dates: list[dt.date | None] = []
    for mark in marks:
        name = mark.written
        if name and year and not any(dates) and not start:
            earliest = dt.date(year, 1, 1)
        date = date_of(name.readings[order], name.span, Calendar(earliest)) if name else None
        if date and not any(dates):
            earliest = date - HALF_A_YEAR
        dates.append(date)
    return dates


def _first_day(
    marks: Sequence[DayMark], written: list[dt.date | None], start: dt.date | None
) -> dt.date | None:
    for index, (mark, date) in enumerate(zip(marks, written, strict=False)):
        if date:
            return date - dt.timedelta(mark.number - 1 if mark.number else index)
    return written[-1] or start


def _by_weekday(marks: Sequence[DayMark], today: dt.date) -> dt.date:
    for mark in marks:
        if mark.weekday is not None:
            return next_weekday((mark.weekday - (mark.number or 1) + 1) % 7, today)
    raise InputError(
        "The itinerary has no dates, and opening hours depend on them.",
        "Give the first day with --start, like 2027-08-21.",
    )


def _counted(mark: DayMark, first: dt.date, previous: dt.date | None) -> dt.date:
    if mark.number is not None:
        return first + dt.timedelta(mark.number - 1)
    if mark.weekday is not None:
        return next_weekday(mark.weekday, previous or first)
    return previous + dt.timedelta(1) if previous else first
