"""Settling on one set of dates, of all that a first request mentions."""

import re

from planner_cli.domain.actions.event import AddItem, SetOccasion
from planner_cli.domain.actions.routes import SetAllAboard, SetStay
from planner_cli.domain.actions.shared import (
    ChangeDates,
    ChangeLength,
    SetDestination,
    SetHours,
)
from planner_cli.domain.actions.trip import AddBooking, ClearDay, SetJourney
from planner_cli.domain.days import DayRef
from planner_cli.language.entities.dates import WEEKDAYS
from planner_cli.language.entities.day_names import WEEKDAY
from planner_cli.language.entities.first.dates import DatesMeant
from planner_cli.language.entities.text import Span
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, days_of, town_of, words_of

_A_LONGER_STAY = r"start\w*|from (?:to\w+|this)|arriv\w+|leav\w+|fly\w*|trip|holiday|day \d+|then"
_ONE_DAY = (
    r"today|tonight|tomorrow|this (?:morning|afternoon|evening)|same (?:day|night)|just the day"
    rf"|(?:this|on|an? \w+) {WEEKDAY}|^{WEEKDAY} in|ship|in port|layover"
    r"|stopover|free (?:day|\w+day)"
)
_A_LAYOVER = (
    r"same day|(?:hours?|hrs?) (?:layover|stopover)|(?:layover|stopover|connection) of \d+ hours"
)
_ON_THE_DAY = re.compile(
    r"new year'?s eve|nye|halloween|canada day|bonfire night|paddy'?s day", re.IGNORECASE
)
_ON_ONE_DAY = (AddBooking, SetJourney, SetAllAboard, ClearDay)


def with_dates(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Keep the plan's own dates. With none, a day named for something else is the plan's own."""
    dated = [step for step in steps if isinstance(step.action, ChangeDates)]
    others = [step for step in steps if step not in dated]
    said = [Step(step.match, None) for step in dated]
    routed = {step.match for step in others if isinstance(step.action, SetDestination)}
    by_town = [step for step in dated if step.match.slot("town") and days_of(step)]
    if len(by_town) > 1:
        return [*(_stay_of(step) for step in by_town if step.match in routed), *said, *others]
    meant = next((each.value for each in matcher.found["plan_dates"]), None)
    if not (steps and meant and (dated or meant.anchor or meant.words != meant.span.text)):
        return _dated_by_a_scope(others, matcher)
    if _is_how_long(meant, matcher):
        length = next(each.value for each in matcher.found["length"] if meant.span.holds(each.span))
        return [Step(steps[0].match, ChangeLength(set=length.days)), *said, *others]
    best = Step(steps[0].match, ChangeDates(set=meant.words))
    if meant.is_offset:  # The `two days` of `two days later` is no length.
        others = [_unless_in(meant.span, step, matcher) for step in others]
    if meant.dates and meant.dates.days and not meant.period:
        others = _without_length(others)
    elif meant.dates:
        others += _just_that_day(meant.span, others, matcher)
    others = [step for step in others if not _is_on_another_day(step, meant, matcher)]
    read = [step for step in said if _is_read(words_of(step, matcher), meant, matcher)]
    others = [_within(meant, _in_its_month(step, matcher)) for step in others]
    lengths = [each for step in said for each in _as_a_length(step, meant, matcher)]
    return [best, *read, *_that_week(meant, others), *others, *lengths]


def _is_how_long(meant: DatesMeant, matcher: Matcher) -> bool:
    """`Hanoi and Hue in ten days`, with no other length."""
    lengths = matcher.found.spans("length")
    is_a_trip = matcher.found.situation.kind == "travel"
    is_the_only_one = len(lengths) == 1 and meant.span.holds(lengths[0])
    return bool(is_a_trip and is_the_only_one and meant.span.matches(r"in \w+ days"))


def _stay_of(step: Step) -> Step:
    dates = step.match.slot("date")
    assert dates is not None
    return Step(step.match, SetStay(place=town_of(step).text, dates=str(dates.value.spans[0])))


def _as_a_length(step: Step, meant: DatesMeant, matcher: Matcher) -> list[Step]:
    """Beside other dates, `Dublin in 4 days` is how long."""
    words = words_of(step, matcher)
    lengths = (each.value for each in matcher.found["length"] if words.holds(each.span))
    is_open = not (words.overlaps(meant.span) or (meant.dates and meant.dates.days))
    return [Step(step.match, ChangeLength(set=each.days)) for each in lengths if is_open]


def _is_read(words: Span, meant: DatesMeant, matcher: Matcher) -> bool:
    """Whether these dates are the plan's, lie within them or were their anchor."""
    for other in (each.value for each in matcher.found["date_meant"] if each.span.overlaps(words)):
        is_vague = other.period or other.span.matches(WEEKDAYS)
        is_within = other.dates and meant.dates and meant.dates.start <= other.last <= meant.last
        if is_vague or is_within or meant.anchor or other.span is meant.span:
            return True
    return False


def _is_on_another_day(step: Step, meant: DatesMeant, matcher: Matcher) -> bool:
    """`Brunch the day after` is left unread, and not put on the day itself."""
    if not (isinstance(step.action, AddItem) and meant.dates):
        return False
    words = words_of(step, matcher)
    for other in (each.value for each in matcher.found["date_meant"] if each.value.is_offset):
        if words.overlaps(other.span) or words.gap_to(other.span).matches(" (?:on )?(?:the )?"):
            return not meant.dates.start <= other.last <= meant.last
    return False


def _unless_in(words: Span, step: Step, matcher: Matcher) -> Step:
    return Step(step.match, None) if words.holds(words_of(step, matcher)) else step


def _within(meant: DatesMeant, step: Step) -> Step:
    """A conference that falls outside the trip takes none of its days."""
    day = step.action.day if isinstance(step.action, ClearDay | AddBooking) else None
    if not (day and day.date and meant.dates):
        return step
    is_outside = day.date < meant.dates.start or (
        meant.is_offset and meant.dates.days and day.date > meant.last
    )
    return Step(step.match, None) if is_outside else step


def _in_its_month(step: Step, matcher: Matcher) -> Step:
    """`The 14th` alone would be in this month."""
    day = step.match.slot("day")
    if not (day and step.action and getattr(step.action, "day", None)):
        return step
    for other in (each.value for each in matcher.found["date_meant"]):
        if other.anchor and other.span.overlaps(day.span) and day.value.date:
            return step._replace(action=step.action.replace(day=DayRef(date=other.dates.start)))
    return step


def _without_length(steps: list[Step]) -> list[Step]:
    return [s._replace(action=None) if isinstance(s.action, ChangeLength) else s for s in steps]


def _dated_by_a_scope(steps: list[Step], matcher: Matcher) -> list[Step]:
    has_a_length = any(isinstance(step.action, ChangeLength) for step in steps)
    for step in steps:
        action = step.action
        day = next(filter(None, map(step.match.slot, ("day", "on", "one_day"))), None)
        if isinstance(action, SetOccasion) and (feast := _ON_THE_DAY.search(action.what or "")):
            return [Step(step.match, ChangeDates(set=feast[0])), *steps]
        spans = (each.span for each in matcher.found["date"])
        if not (day and (words := next(filter(day.span.overlaps, spans), None))):
            continue
        dates = Step(step.match, ChangeDates(set=words.text))
        if words.before("starting|from|beginning") and not isinstance(action, SetJourney):
            return [dates, *(_undated(s) if s.match is step.match else s for s in steps)]
        if isinstance(action, SetJourney) and action.end == "arrival":
            return [dates, *_just_that_day(words, steps, matcher), *steps]
        if isinstance(action, ClearDay) and _is_time_to_fill(words):
            rest = [each for each in steps if each is not step]
            length = [] if has_a_length else [Step(step.match, ChangeLength(set=1))]
            return [dates, *length, *rest]
        if isinstance(action, SetJourney) and words.matches("today|tomorrow") and not has_a_length:
            return [dates, dates._replace(action=ChangeLength(set=1)), *steps]
        is_one_of_several = has_a_length and words.matches(WEEKDAY)
        if not (is_one_of_several or isinstance(action, _ON_ONE_DAY)):
            rest = [_undated(each) if each.match is step.match else each for each in steps]
            return [dates, *_just_that_day(words, rest, matcher), *rest]
    return steps


def _is_time_to_fill(day: Span) -> bool:
    """In `I have 20 May free` the day is the trip, and not a gap in it."""
    return bool(day.before("free") or day.clause.until(day).find(r"(?:have|has|got)(?! to)"))


def _undated(step: Step) -> Step:
    has_a_day = step.action and "day" in dict(step.action) and not isinstance(step.action, ClearDay)
    return Step(step.match, step.action.replace(day=None)) if step.action and has_a_day else step


def _that_week(meant: DatesMeant, others: list[Step]) -> list[Step]:
    """`The first week of May`, with no other length, is all of that week."""
    is_timed = any(isinstance(step.action, ChangeLength) or days_of(step) for step in others)
    is_a_trip = not any(isinstance(step.action, SetOccasion) for step in others)
    if others and is_a_trip and not is_timed and meant.span.find(r"\w+ week (?:of|in)"):
        return [Step(others[0].match, ChangeLength(set=7))]
    return []


def _just_that_day(day: Span, others: list[Step], matcher: Matcher) -> list[Step]:
    """`Berlin tomorrow` is one day, and `Berlin from tomorrow` is not."""
    message, actions = matcher.found.message, [step.action for step in others]
    ends = [each for each in actions if isinstance(each, SetJourney | SetAllAboard)]
    has_hours = matcher.found["hours"] and not message.find("(?:each|every) day|daily|days")
    is_in_and_out = len(ends) == 2 and not ends[1].day and len(matcher.found["date"]) == 1
    is_short = (message.find(_ONE_DAY) and not ends) or message.find(_A_LAYOVER)
    is_a_weekday = day.matches(rf"(?:next )?{WEEKDAY}")
    is_timed = any(isinstance(each, SetHours | SetJourney) for each in actions)
    is_near = is_in_and_out or is_short or (is_a_weekday and is_timed) or has_hours
    is_open_ended = not any(isinstance(each, ChangeLength | AddBooking) for each in actions)
    has_a_range = any(span.days for each in matcher.found["date"] for span in each.value.spans)
    towns = sum(isinstance(each, SetDestination) for each in actions)
    is_a_trip = matcher.found.situation.kind == "travel" and towns <= 1
    if (
        others
        and is_near
        and is_open_ended
        and is_a_trip
        and not (has_a_range or (message.find(_A_LONGER_STAY) and not is_in_and_out))
    ):
        return [Step(others[0].match, ChangeLength(set=1))]
    return []
