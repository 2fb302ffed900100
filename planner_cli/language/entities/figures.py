"""The slots for dates, lengths, times, sums and counts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from planner_cli.language.entities.dates import find_dates
from planner_cli.language.entities.day_names import WEEKDAY, YEAR
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.lengths import find_lengths
from planner_cli.language.entities.money import find_sums
from planner_cli.language.entities.numbers import (
    COUNT,
    MINUS,
    MORE_OR_FEWER,
    NUMBER,
    ORDINAL,
    SMALL,
    count_in,
    number_of,
)
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.times import DURATION, Times, find_times, minutes_in
from planner_cli.language.entities.vocabulary import is_filler, word_set

MOST_HOURS_AT_A_STOP = 8
SMALLEST_BARE_SUM = 20
"""With no currency beside it, a smaller number is likelier a count or an hour."""
SMALLEST_BARE_BUDGET = 150
END_OF_WORK = 16

_UNIT_DAYS = {"day": 1, "night": 1, "week": 7, "fortnight": 14, "month": 28}
_DAYS = (
    rf"(?P<count>another|{COUNT})(?: more| extra| additional)? (?P<unit>{'|'.join(_UNIT_DAYS)})s?"
)
_TIME_LEAD_IN = r"(?:at|@|from|between)(?: about| around| like| maybe| say)?|around|about"
_NOT_PEOPLE = (
    r"km|kilomet\w+|miles?|met(?:re|er)s|stars?|cities|towns|rooms?|beds?|courses?|months?|years?"
)


@dataclass(frozen=True)
class Percent:
    """A share, as the factor that adds it and the one that takes it away."""

    more: Decimal
    less: Decimal


@finds("date")
def _dates(found: Entities) -> Iterator[Entity]:
    for dates in find_dates(found.outside_names, found.calendar):
        yield Entity(dates.span, dates)


@finds("new_date")
def _new_dates(found: Entities) -> Iterator[Entity]:
    """`From 12 October to 19 October` is no range when the plan starts on the 12th."""
    for dates in (entity.value for entity in found["date"]):
        joint = dates.span.find("to")
        if joint and dates.spans and found.situation.dates[:1] == (dates.spans[0].start,):
            later = find_dates(dates.span.beyond(joint), found.calendar)
            yield from (Entity(dates.span, each.span.text) for each in later)


@finds("other_date")
def _other_dates(found: Entities) -> Iterator[Entity]:
    """Dates that do not merely point at a day of the plan."""
    planned = found.situation.dates
    for entity in found["date"]:
        dates = entity.value
        is_one_day = len(dates.spans) == 1 and not (dates.spans[0].days or dates.period)
        is_a_weekday = entity.span.matches(r"[a-z]+day") and not entity.span.matches("today")
        if planned and entity.span.matches(rf"(?:the )?{WEEKDAY}\W+(?:\w+ )?(?:the )?{WEEKDAY}"):
            continue
        if planned and entity.span.matches(f"{planned[0]:%B}".lower()):  # `Outside, it's June!`
            continue
        if not (planned and is_one_day and (is_a_weekday or dates.spans[0].start in planned)):
            yield entity


@finds("length")
def _lengths(found: Entities) -> Iterator[Entity]:
    for length in find_lengths(found.outside_names):
        if found.situation.kind == "event" and _is_no_length_of_an_event(length.span):
            continue
        note = f'Read "{length.span.text}" as {length.days} days.' if length.nights else None
        yield Entity(length.span, length, note=note)


def _is_no_length_of_an_event(words: Span) -> bool:
    """`A training day` and `a day-after brunch` are the occasion, and weeks say when it is."""
    is_an_occasion = words.matches(r"(?:an? \w+|half(?: a)?) day") or words.after("after|before")
    return bool(is_an_occasion or (words.find("weeks?") and words.after("from")))


@finds("days")
def _days(found: Entities) -> Iterator[Entity]:
    """A number of days by which something changes."""
    for hit in found.outside_names.find_all(_DAYS):
        if not hit.after("trip|pass|out|off|tour"):
            yield Entity(hit, count_in(hit["count"]) * _UNIT_DAYS[hit["unit"]])


@finds("duration")
def _durations(found: Entities) -> Iterator[Entity]:
    for hit in found.outside_names.find_all(DURATION):
        is_an_hour = hit.matches(r"[12]\dh(?: ?\d\d)?") and not hit.before("for")
        is_an_hour = is_an_hour or (hit.matches(r"[12]\d hours") and hit.before("at"))
        is_an_hour = is_an_hour or bool(
            hit.matches(r"\dh") and hit.before("until|till?|at|arrives")
        )
        if not (is_an_hour or _is_inside(hit, found["length"])):
            yield Entity(hit, minutes_in(hit.lower))
            if lead := hit.before("for|lasting"):
                yield Entity(lead.through(hit), minutes_in(hit.lower))


@finds("hour")
def _hours(found: Entities) -> Iterator[Entity]:
    """A time or a span of time, even as bare as `7`, for a template that leaves no doubt."""
    times = (
        Entity(each.span, each) if isinstance(each, Times) else Entity(*each)
        for each in find_times(found.outside_names)
    )
    return _outside(times, found, "date", "length", "duration", "money", "people")


@finds("time")
def _times(found: Entities) -> Iterator[Entity]:
    """A time that says by itself that it is one: `at 7`, `14:30`, `9 to 12`."""
    for entity in found["hour"]:
        times = entity.value
        if not isinstance(times, Times) or times.is_plain or times.end:
            yield entity
        if (lead := entity.span.before(_TIME_LEAD_IN)) or (
            getattr(times, "is_plain", False) and (lead := entity.span.before("for"))
        ):
            yield Entity(lead.through(entity.span), times)


@finds("late_hour")
def _late_hours(found: Entities) -> Iterator[Entity]:
    """The hour at which work ends, so that a bare `4` is in the afternoon."""
    for entity in found["hour"]:
        if isinstance(entity.value, Times):
            yield Entity(entity.span, {"time": entity.value.start.nearest(END_OF_WORK)})


@finds("hours")
def _spans_of_time(found: Entities) -> Iterator[Entity]:
    return (entity for entity in found["time"] if getattr(entity.value, "end", None))


@finds("hours_count")
def _counts_of_hours(found: Entities) -> Iterator[Entity]:
    """The 3 of `two hours is too short, make it 3`, in minutes."""
    small = (each for each in found["number"] if 0 < each.value <= MOST_HOURS_AT_A_STOP)
    return (Entity(each.span, 60 * each.value) for each in small)


@finds("extra_time")
def _extra_times(found: Entities) -> Iterator[Entity]:
    """`Another hour`, `20 more minutes`."""
    extra = (each for each in found["duration"] if each.span.find("another|more|extra"))
    return (replace(each, certainty=Certainty.PLANNED) for each in extra)


@finds("sum")
def _sums(found: Entities) -> Iterator[Entity]:
    for each in find_sums(found.outside_names, found.city.country if found.city else None):
        if not re.search(
            r"\d:$", found.message.typed[: each.span.start]
        ):  # The minutes of `7:30 every night`.
            yield Entity(each.span, each, note=each.note)


@finds("money")
def _money(found: Entities) -> Iterator[Entity]:
    """A sum that says by itself that it is money."""
    for entity in found["sum"]:
        money = entity.value
        is_a_count = not money.currency and money.amount < SMALLEST_BARE_SUM
        is_a_ride = (
            not money.currency and money.per_day and found.message.find(r"cycl\w+|bikes?|rid\w+")
        )
        is_other = is_a_ride or entity.span.after("run|race|steps") or entity.span.before(r"\d+:")
        if money.is_money and not (is_a_count or is_other):
            yield entity


@finds("amount")
def _amounts(found: Entities) -> Iterator[Entity]:
    """Money, or a bare number, for a template that leaves no doubt."""
    bare = (entity for entity in found["sum"] if not entity.value.currency)
    yield from _outside(bare, found, "date", "length", "duration", "time", "people", "percent")
    yield from (entity for entity in found["sum"] if entity.value.currency)


@finds("price")
def _prices(found: Entities) -> Iterator[Entity]:
    """An amount too large to be an hour."""
    for entity in found["amount"]:
        if entity.value.currency or entity.value.amount >= SMALLEST_BARE_SUM:
            yield entity


@finds("bare_budget")
def _bare_budgets(found: Entities) -> Iterator[Entity]:
    """A large number with no unit, when it cannot be the head count."""
    if found.situation.kind == "travel" or found["guests"]:
        large = (each for each in found["price"] if each.value.amount >= SMALLEST_BARE_BUDGET)
        yield from (each for each in large if not (each.value.is_money or each.span.matches(YEAR)))


@finds("percent")
def _percentages(found: Entities) -> Iterator[Entity]:
    for hit in found.outside_names.find_all(rf"(?P<share>{SMALL}) ?(?:%|per ?cent)"):
        share = Decimal(count_in(hit["share"])) / 100
        yield Entity(hit, Percent(1 + share, 1 - share))


@finds("number")
def _numbers(found: Entities) -> Iterator[Entity]:
    """A whole number that counts nothing in particular. Of a range, it is the top."""
    pattern = rf"(?P<minus>{MINUS})?(?:\d+ ?(?:-|to) ?(?=\d))?(?P<number>{NUMBER})(?:\+| ?ish)?"
    numbers = (
        Entity(hit, int(number_of(hit["number"])) * (-1 if hit["minus"] else 1))
        for hit in found.outside_names.find_all(pattern)
        if not (hit.after(_NOT_PEOPLE) or hit.before(r"\bday"))
    )
    named = [entity for entity in found["money"] if entity.value.currency]
    others = [*named, *(each for each in found["hour"] if getattr(each.value, "is_plain", True))]
    others += (each for each in found["people"] if not each.span.find(MORE_OR_FEWER))
    outside = _outside(numbers, found, "date", "length", "duration", "percent")
    return (number for number in outside if not _is_inside(number.span, others))


@finds("head_count")
def _head_counts(found: Entities) -> Iterator[Entity]:
    """A number with no noun after it, as in `for two`."""
    for number in found["number"]:
        following = number.span.after(r"[a-z]+")
        if not following or is_filler(following) or following.key in word_set("calendar"):
            yield number


@finds("ordinal")
def _ordinals(found: Entities) -> Iterator[Entity]:
    for hit in found.outside_names.find_all(rf"{ORDINAL}|last"):
        yield Entity(hit, count_in(hit.lower) or -1)


def _outside(entities: Iterable[Entity], found: Entities, *types: str) -> Iterator[Entity]:
    """The 3 of `3 days` is no hour and no sum."""
    for entity in entities:
        if not any(_is_inside(entity.span, found[each]) for each in types):
            yield entity


def _is_inside(span: Span, others: Iterable[Entity]) -> bool:
    return any(other.span.holds(span) for other in others)
