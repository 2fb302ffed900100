"""The ways to name one day: `21 August`, `3/4/2027`, `the 5th`, `tomorrow`, `next Friday`."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass

from planner_cli.errors import InputError
from planner_cli.language.entities.numbers import COUNT, ORDINAL, SMALL, count_in
from planner_cli.language.entities.text import Hit, Span

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
NO_UNIT = (
    r"(?![:.,]\d\d(?!\d\d)|,\d{3}\b|[- ]?(?:[€$£%]|[ap]\.?m\b|(?:day|night|week|hour"
    r"|adult|kid|guest"
    r"|person|friend|euro|dollar|pound|year)s?\b|people|ppl|pax|child|of us|eur\b|usd|gbp|budget))"
)
# 2000 is far likelier a budget than a year.
YEAR = rf"(?:19[6-9]\d|20(?!00)[0-4]\d){NO_UNIT}"
DAY_NUMBER = rf"(?:{ORDINAL}|\d{{1,2}})"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_OF_YEAR = rf"(?:\.?,? (?:of )?(?P<year>{YEAR}|next year|this year|'\d\d))?"
_WRITTEN = (
    r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!-\d{4}(?!-\d))",
    rf"(?<!day )(?:the )?(?P<day>{DAY_NUMBER})(?: day of | of |\. ?|[- ])?(?P<month>{MONTH})"
    rf"(?! \d\d?(?:st|nd|rd|th)\b){_OF_YEAR}",
    rf"(?P<month>{MONTH})(?:(?<![a-z]{{5}})\.)? ?(?:the )?(?P<day>{DAY_NUMBER}){NO_UNIT}(?! week)"
    rf"{_OF_YEAR}",
    rf"(?P<month>{MONTH}),? (?:from|starting) (?:the )?day (?P<day>\d\d?)",
    rf"(?<=day )(?:the )?(?P<day>{DAY_NUMBER})(?: of)? (?P<month>{MONTH}){_OF_YEAR}",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)?(?!\d)",
    rf"(?<![$€£.])(?P<day>\d\d?)\.(?P<month>0[1-9]|1[0-2]){NO_UNIT}",
)
_NUMERIC = (
    rf"(?!24/7)(?P<one>\d\d?)(?:/|-(?=\d\d?-\d{{4}}))(?P<two>\d\d?)"
    rf"(?:[/-](?P<year>\d{{4}})|(?:/(?P<short>\d\d))?{NO_UNIT})"
)
_DAY_OF_MONTH = (
    r"(?:the |coming |(?<=day )|(?<=back )|(?<=home )|(?<=ing )|(?<=leave )|(?<=\bon )|(?<=\bsat )"
    r"|(?<=\b(?:sun|mon|tue|wed|thu|fri) )|(?<=\b(?:tues|weds|thur) )|(?<=\bthurs ))"
    r"(?P<day>\d\d?(?:st|nd|rd|th)|(?<=the )(?:twenty|thirty) (?:first|second|third|\w+th))"
    r"(?=$|[^\w ]| (?:[^a-z]|(?:to"
    r"|until|till|through|and"
    r"|at|for|in|instead|please|with|we|i|from|is|would|will|if|so|but|as|to|on|then|back|s?he'?s?|one|two|three|open|free|empty|clear|completely|totally)\b))"
)
_DAY_OF_NEAR_MONTH = (
    rf"(?:the |day )?(?P<day>{DAY_NUMBER})(?: day)? (?:of |in |(?<=[a-z] ))(?P<which>this|next"
    r"|the) month"
)
_NTH_WEEKDAY = (
    rf"(?:the )?(?P<nth>first|second|third|fourth|last|1st|2nd|3rd|4th) (?P<weekday>{WEEKDAY}) "
    rf"(?:and {WEEKDAY} )?(?:of|in) (?:(?P<month>{MONTH})|(?P<which>this|next|the) month){_OF_YEAR}"
)
_TRACE_OF_A_DATE = rf"{'|'.join(_MONTHS)}|month|twenty|thirty|\d[-/.]\d|\d(?:st|nd|rd|th)"
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "this": 0, "tomorrow": 1}
_NEAR_DAYS["after tomorrow"] = 2
_NEAR = (
    r"(?:the )?(?:day )?after tomorrow|(?:yesterday|today|tonight|tomorrow)(?:'?s)?|tmrw?"
    r"|this (?:morning|afternoon|evening)"
)
_AHEAD = (
    rf"in (?P<count>{COUNT}) (?P<unit>day|week|fortnight|month)s?(?:'?s?'? time)?"
    rf"|(?P<count2>{COUNT}) (?P<unit2>day|week|month)s? from (?:now|today)"
)
_WEEKS_FROM = (
    r"(?:(?:beginning|starting|leaving|arriving|from) "
    r"|(?=\w+ (?:weeks?|fortnight) (?:to(?:day|morrow)|on )|three|four|five|six|[3-9]))"
    rf"(?P<count>a|{SMALL}) (?P<unit>week|fortnight)s? (?:from |on )?"
    rf"(?:(?P<day>yesterday|today|tomorrow)|(?P<weekday>{WEEKDAY}))"
)
"""Without its cue, `two weeks from Monday` is as likely a length and a start."""
_DAY_WEEK = (
    rf"(?:(?P<day>today|tomorrow)|(?P<weekday>{WEEKDAY})) (?P<unit>week|fortnight)"
    r"(?=[,.!?]|$| (?:at|in|for|with)\b)"
)
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30}
_NAMED_WEEKDAY = (
    rf"(?:(?P<which>this coming|this|next week,?(?: on)?|next|coming) )?(?P<weekday>{WEEKDAY})"
    r"(?P<week> (?:of |for )?(?:next|this) week| after next)?"
)
_TO_A_WEEKDAY = rf"(?:- ?|to |and |thru |through |till? )?{WEEKDAY}"
_BEFORE_A_COUNT = r"for|of|are|is|and|plus|[x&+]|\d,|aged?s?|turn\w+|kids|day"
_LEAP_YEAR = 2028


@dataclass(frozen=True)
class Calendar:
    """What dates are read against."""

    today: dt.date
    southern: bool = False
    country: str | None = None
    trip: tuple[dt.date, ...] = ()
    """The days already planned. A date without a year means one of these if it can."""


@dataclass(frozen=True)
class Written:
    """As much of a date as was written."""

    day: int
    month: int | None = None
    year: int | None = None

    def fits(self, date: dt.date) -> bool:
        """Whether the date agrees with all that was written."""
        month, year = self.month or date.month, self.year or date.year
        return (self.day, month, year) == (date.day, date.month, date.year)

    def first_from(self, earliest: dt.date) -> dt.date | None:
        """With a year, that date even if earlier. None if there is no such date."""
        years = [self.year] if self.year else range(earliest.year, earliest.year + 5)
        dates = (
            dt.date(year, month, self.day)
            for year in years
            for month in ([self.month] if self.month is not None else range(1, 13))
            if 1 <= month <= 12 and 1 <= self.day <= calendar.monthrange(year, month)[1]
        )
        return next((date for date in dates if self.year or date >= earliest), None)


@dataclass(frozen=True)
class DayName:
    """Words that name one day."""

    span: Span
    readings: tuple[Written, ...]
    """Day first, then month first, when the order is open."""
    relative: bool = False
    weekday: int | None = None
    """Set for a weekday with no `this` or `next`."""


def month_number(name: str) -> int:
    """From 1, for `may` or `5`."""
    return int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1


def weekday_number(name: str) -> int:
    """Monday is 0."""
    return _WEEKDAYS.index(name[:3])


def next_weekday(weekday: int, earliest: dt.date) -> dt.date:
    """The first such weekday on or after a date."""
    return earliest + dt.timedelta((weekday - earliest.weekday()) % 7)


def year_number(text: str, today: dt.date) -> int | None:
    """The year that `2027`, `'27` or `next year` means."""
    if text.endswith("year"):
        return today.year + text.startswith("next")
    digits = text.lstrip("'")
    if not digits:
        return None
    if len(digits) == 4:
        return int(digits) or None
    return 2000 + int(digits)


def find_day_names(span: Span, when: Calendar) -> list[DayName]:
    """Every name of a day, in order."""
    kept: list[DayName] = []
    found = [*_written(span, when.today), *_relative(span, when.today)]
    for name in sorted(found, key=lambda name: (name.span.start, -name.span.end)):
        if not kept or name.span.start >= kept[-1].span.end:
            kept.append(name)
        elif _overrides(name, kept[-1]):
            kept[-1] = name
    return kept


def date_of(written: Written, words: Span, when: Calendar) -> dt.date:
    """The planned or the next such date. Raises InputError if there is none."""
    planned = next((date for date in when.trip if written.fits(date)), None)
    earliest = when.today
    if written.month is None and when.trip:
        earliest = max(earliest, when.trip[0].replace(day=1))
    if date := planned or written.first_from(earliest):
        return date
    hint = "Write the date like 21 August 2027."
    if written.month and written.month <= 12:
        length = calendar.monthrange(written.year or _LEAP_YEAR, written.month)[1]
        month = f"{calendar.month_name[written.month]} {written.year or ''}".strip()
        hint = f"{month} has {'' if written.year else 'at most '}{length} days."
    raise InputError(f'There is no such date as "{words.text}".', hint)


def _overrides(later: DayName, earlier: DayName) -> bool:
    """In `for 2 June 5` the month belongs to the number after it, and in `2 June 5 guys` not."""
    if later.span.end <= earlier.span.end or earlier.span.find(f"{ORDINAL}|of|{WEEKDAY}"):
        return False
    day, until = later.readings[0].day, later.span.after(r"- ?(?P<day>\d+)")
    is_possible = day <= 31 and not (until and int(until["day"]) < day)
    is_a_count = earlier.span.before(_BEFORE_A_COUNT) or earlier.span.before("s?he'?s|is|they're")
    return is_possible and bool(is_a_count or later.span.find(ORDINAL))


def _written(span: Span, today: dt.date) -> Iterator[DayName]:
    if not re.search(_TRACE_OF_A_DATE, span.lower):  # The patterns are slow to compile.
        return
    for pattern in _WRITTEN:
        for hit in span.find_all(pattern):
            if not _is_false_date(hit):
                month, year = month_number(hit["month"]), year_number(hit["year"], today)
                yield DayName(_with_weekday(hit), (Written(count_in(hit["day"]), month, year),))
    for hit in span.find_all(_NUMERIC):
        one, two = int(hit["one"]), int(hit["two"])
        year = year_number(hit["year"] or hit["short"], today)
        readings = (Written(one, two, year), Written(two, one, year))
        if said := hit.after(rf"\((?P<month>{MONTH})\)"):  # `05/08 (August)`.
            month = month_number(said["month"])
            yield DayName(
                hit.through(said), tuple(r for r in readings if r.month == month) or readings
            )
        yield DayName(_with_weekday(hit), _on_their_weekday(readings, hit, today))
    for hit in span.find_all(_DAY_OF_MONTH):
        named = hit.before(rf"(?P<month>{MONTH}),? (?:on|from|between)")
        written = Written(count_in(hit["day"]), month_number(named["month"]) if named else None)
        words = named.through(hit) if named else hit
        yield DayName(_with_weekday(words), (written,), relative=True)
    for hit in span.find_all(_DAY_OF_NEAR_MONTH):
        first = today.replace(day=1) + dt.timedelta(31 if hit["which"] == "next" else 0)
        written = Written(count_in(hit["day"]), first.month, first.year)
        yield DayName(_with_weekday(hit), (written,), relative=True)
    for hit in span.find_all(_NTH_WEEKDAY):
        yield _fixed(hit, _nth_weekday(hit, today))


def _on_their_weekday(
    readings: tuple[Written, ...], words: Span, today: dt.date
) -> tuple[Written, ...]:
    """`Fri 6/11` is whichever of the two is a Friday."""
    named = words.before(rf"{WEEKDAY}\.?,?")
    if not named or words.after(r"-|to"):
        return readings
    dates = {each: each.first_from(today) for each in readings}
    weekday = weekday_number(named.lower)
    fitting = [each for each, date in dates.items() if date and date.weekday() == weekday]
    return tuple(fitting) or readings


def _nth_weekday(hit: Hit, today: dt.date) -> dt.date:
    near = (today.month - (hit["which"] != "next")) % 12 + 1
    month = month_number(hit["month"]) if hit["month"] else near
    year = year_number(hit["year"], today)

    def in_year(year: int) -> dt.date:
        last_week = calendar.monthrange(year, month)[1] - 6
        day = last_week if hit["nth"] == "last" else 7 * count_in(hit["nth"]) - 6
        return next_weekday(weekday_number(hit["weekday"]), dt.date(year, month, day))

    date = in_year(year or today.year)
    return date if year or date >= today else in_year(today.year + 1)


def _is_false_date(hit: Hit) -> bool:
    """`day 2 may be wet`, `we 2 may go`, and a time such as `at 9.30.`"""
    if hit["month"].isdigit():
        is_a_time = hit.before("at|by") or (
            hit.matches(r"(?:1?\d|2[0-3])\.(?:05|10)")
            and not (
                hit.before(r"on|\.\d\d ?(?:-|to|till?|until)")
                or hit.after(r"(?:-|to|till?|until) ?\d+\.(?:0[1-9]|1[0-2])")
            )
        )
        return not hit["year"] and (int(hit["month"]) not in range(1, 13) or bool(is_a_time))
    if hit.before(r"\bday") and hit.matches(r"\d ma(?:y|rch)"):
        return True
    return hit.lower.endswith("may") and bool(hit.after("be|have|not|want|need|go|come|join"))


def _with_weekday(hit: Span) -> Span:
    return hit.with_before(rf"{WEEKDAY}\.?,?").with_after(rf"\({WEEKDAY}\)")


def _relative(span: Span, today: dt.date) -> Iterator[DayName]:
    for hit in span.find_all(_NEAR):
        ahead = max((days for word, days in _NEAR_DAYS.items() if word in hit.lower), default=1)
        yield _fixed(hit, today + dt.timedelta(ahead))
    for hit in span.find_all(_AHEAD):
        ahead = count_in(hit["count"] or hit["count2"]) * _UNIT_DAYS[hit["unit"] or hit["unit2"]]
        if ahead < 3650 and not hit.before("there and back"):
            yield _fixed(hit, today + dt.timedelta(ahead))
    for hit in (*span.find_all(_WEEKS_FROM), *span.find_all(_DAY_WEEK)):
        weeks = count_in(hit["count"] or "1") * (2 if hit["unit"] == "fortnight" else 1)
        day = today + dt.timedelta(_NEAR_DAYS.get(hit["day"], 0))
        if hit["weekday"]:
            day = next_weekday(weekday_number(hit["weekday"]), today)
        yield _fixed(hit, day + dt.timedelta(weeks=weeks))
    for hit in span.find_all(_NAMED_WEEKDAY):
        if hit.lower not in ("sat", "sun", "wed", "mon") or _is_short_weekday(hit):
            weekday = weekday_number(hit["weekday"])
            bare = not (hit["which"] or hit["week"])
            yield _fixed(hit, _weekday_date(hit, weekday, today), weekday if bare else None)


def _is_short_weekday(hit: Hit) -> bool:
    """`sun` and `sat` are days only beside another day, a time or a word such as `on`."""
    in_a_range = rf"(?:{MONTH}|\d) to|{WEEKDAY} ?(?:-|to|and|&|thru|through)?"
    before = hit.before(rf"on|from|until|till|{in_a_range}|(?:arriv|leav)\w+")
    after = hit.after(
        rf"{_TO_A_WEEKDAY}|(?:after|before)(?=[,.]|$)|at \d\w*|\d\d?[:ap]\w+|morning|afternoon"
        r"|evening"
    )
    return bool(
        before or after or (hit.start == 0 and hit.after("$" if hit.lower == "sun" else "in|$"))
    )


def _weekday_date(hit: Hit, weekday: int, today: dt.date) -> dt.date:
    tomorrow = today + dt.timedelta(1)
    if "next week" in hit.lower:
        return next_weekday(weekday, next_weekday(0, tomorrow))
    if "after next" in hit.lower:
        return next_weekday(weekday, tomorrow + dt.timedelta(7))
    return next_weekday(weekday, tomorrow if re.search("next|coming", hit["which"]) else today)


def _fixed(hit: Hit, date: dt.date, weekday: int | None = None) -> DayName:
    return DayName(hit, (Written(date.day, date.month, date.year),), relative=True, weekday=weekday)
