"""The plan's own dates, of all that a first request mentions."""

from collections.abc import Iterator
from dataclasses import replace

from planner_cli.domain.days import DateSpan
from planner_cli.language.entities.day_names import WEEKDAY
from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.dates import (
    DAY,
    DatesMeant,
    are_weekdays,
    worked_out,
)
from planner_cli.language.entities.first.offsets import is_the_plans
from planner_cli.language.entities.first.roles import points_of

OFFSET_POINTS = 6
STRAY_OFFSET_POINTS = -12
RANGE_POINTS = 3
WEEKEND_POINTS = -1
PERIOD_POINTS = -3
WEEKDAY_POINTS = -2


@finds("plan_dates")
def _plan_dates(found: Entities) -> Iterator[Entity]:
    """The best-supported mention, taken to its end if another gives that."""
    every: list[DatesMeant] = [each.value for each in found["date_meant"]]
    if not every:
        return
    if found.situation.kind == "travel":
        starts = [each for each in every if not _is_an_end(each, every)] or every
        rivals = [
            _to_its_end(_from_its_start(each, found), every, found) if each.dates else each
            for each in starts
        ]
    else:
        rivals = [_overnight(each, every) for each in every]
    best = max(rivals, key=lambda each: (_points(each, found), -_breadth(each)))
    yield Entity(best.span, best)


def _overnight(meant: DatesMeant, every: list[DatesMeant]) -> DatesMeant:
    """`9 October 10:00 to 10 October 16:00`."""
    for end in every:
        is_its_end = meant.span.gap_to(end.span).matches(r" \d\d?:\d\d (?:to|until|-) ")
        if is_its_end and meant.dates and end.dates and end.last > meant.last:
            days = (end.last - meant.dates.start).days + 1
            return replace(worked_out(meant.span, meant.dates.start, days, meant), end=end.span)
    return meant


def _points(meant: DatesMeant, found: Entities) -> int:
    points = points_of(meant.span, "plan_date", found)
    if meant.is_offset:
        points += OFFSET_POINTS if is_the_plans(meant, found) else STRAY_OFFSET_POINTS
    if meant.period:
        return points + (WEEKEND_POINTS if meant.dates and meant.dates.days else PERIOD_POINTS)
    if meant.dates and meant.dates.days:
        points += RANGE_POINTS
    if are_weekdays(meant.span):
        points += WEEKDAY_POINTS
    if are_weekdays(meant.span) and meant.anchor and not meant.is_offset:
        is_a_range = meant.anchor.dates and meant.anchor.dates.days and not meant.anchor.period
        if is_a_range or meant.anchor.span.before(cue("arriving")):
            points += WEEKDAY_POINTS  # `From 3 June, and keep Saturday and Sunday free`.
    return points


def _breadth(meant: DatesMeant) -> int:
    return (meant.period.days or 1) if meant.period else 0


def _is_an_end(meant: DatesMeant, every: list[DatesMeant]) -> bool:
    is_one_day = meant.dates and not (meant.dates.days or meant.period)
    return bool(is_one_day and meant is not every[0] and meant.span.before(cue("leaving")))


def _from_its_start(best: DatesMeant, found: Entities) -> DatesMeant:
    """The words may give the trip's last day, or the last of what comes before it."""
    assert best.dates is not None
    span, day = best.span, best.dates.start
    lengths = [each.value.days for each in found["length"]]
    if best.period:
        weekend = found.message.find(r"(?:long |bank holiday )?weekend")
        if weekend and not span.holds(weekend):
            return replace(best, words=f"a {weekend.text} in {span.text}")
    elif span.before(cue("before_leaving")) and lengths:
        return worked_out(span, day - DAY * lengths[0], lengths[0], best)
    elif span.before(cue("work_ends")):
        return worked_out(span, best.last + DAY, None, best)
    elif span.before(cue("ending")) and lengths and not best.dates.days:
        return worked_out(span, day - DAY * (lengths[0] - 1), lengths[0], best)
    elif span.before("until|till?") and span.matches(f"{WEEKDAY}|tomorrow") and not best.anchor:
        today = found.calendar.today
        stay = DateSpan(start=today, days=(day - today).days + 1)
        return replace(best, dates=stay, words=f"today to {span.text}")
    return best


def _to_its_end(best: DatesMeant, every: list[DatesMeant], found: Entities) -> DatesMeant:
    """`We arrive on 3 June and fly home on the Friday`; `4 to 6 May, staying on till the 9th`."""
    assert best.dates is not None
    leads_to_it = cue("staying_on" if best.dates.days else "leaving")
    has_a_length = any(
        not any(each.span.overlaps(length) for each in every) for length in found.spans("length")
    )
    for end in every:
        if end.span.after(r"(?:\w+ )?(?:free|empty|open|clear|blank)"):
            continue
        if has_a_length and (end.is_offset or end.span.before("work(?: on)?")):
            continue  # `5 days, and we leave the day after` counts from the fifth.
        if end.span is best.span or end.period or not end.dates or not end.span.before(leads_to_it):
            continue
        last = end.last
        if are_weekdays(end.span):
            last = best.last + DAY * ((last.weekday() - best.last.weekday()) % 7)
        if last > best.last and not best.period:
            days = (last - best.dates.start).days + 1
            whole = worked_out(best.span, best.dates.start, days, best.anchor or best)
            return replace(whole, is_offset=best.is_offset, end=end.span)
    return best
