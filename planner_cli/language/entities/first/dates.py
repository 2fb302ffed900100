"""Dates that lean on another in the same request: `the Saturday after`, `the 10th and 11th`."""

import calendar
import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace

from planner_cli.domain.actions import PlanKind
from planner_cli.domain.days import DateSpan
from planner_cli.domain.text import join_words
from planner_cli.language.entities.dates import WEEKDAYS, Dates
from planner_cli.language.entities.day_names import MONTH, WEEKDAY, Written, next_weekday
from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.names import is_an_aside
from planner_cli.language.entities.numbers import COUNT, ORDINAL, count_in
from planner_cli.language.entities.text import Hit, Span

DAY = dt.timedelta(1)
WEEK = dt.timedelta(7)
LONGEST_FEAST_DAYS = 4
DAYS_BEFORE_AN_ANCHOR = 10
"""`The 8th` may come a little before the date that gives its month."""

_NUMBERED = (
    rf"(?:{WEEKDAY},? )?(?:the |(?<=back )day )?"
    rf"(?P<first>\d\d?(?:st|nd|rd|th)|(?<=back day )\d\d?|(?<=the ){ORDINAL})"
    rf"(?: ?(?P<joint>-|to|till?|until|through|and|&) ?(?:{WEEKDAY} )?(?:the )?"
    r"(?P<last>\d\d?(?:st|nd|rd|th)))?"
)
_OFFSET = (
    rf"(?:(?:the|one|a) )?(?:(?P<count>{COUNT}) (?:extra |more |free )?)?"
    r"(?:days?|nights?|evening|weekend|weeks?(?= before| after))"
    r" (?:after(?:wards)?|later|following|before(?:hand)?|early|earlier)(?: that| it)?"
    r"(?= ?[,.!?]|$| (?:for|in|on|and|to|so|with|free|me|us|thanksgiving|christmas)\b"
    r"| our \S+(?: \d+)? wedding)"
    rf"|the (?:following|next) (?P<count2>{COUNT}) days|after (?P<count3>{COUNT}) days(?= we| i\b)"
    r"|after that (?=(?:i|we) have)"
    r"|(?:the next|the following|(?:the )?previous) (?:day|weekend)(?= for| in|[,.]|$| and)"
)
_LEADS_TO_A_DAY = r"until|till?|no wait|(?:leave|arrive|back)(?: on)?"


@dataclass(frozen=True)
class DatesMeant:
    """Some words, and the dates that they give in the light of the whole request."""

    span: Span
    dates: DateSpan | None
    """None if they are impossible."""
    words: str
    """What gives those dates when it stands alone."""
    period: DateSpan | None = None
    anchor: "DatesMeant | None" = None
    is_offset: bool = False
    """True when it is said to come after or before its anchor."""
    end: Span | None = None
    """The words for its last day, where they stand apart."""

    @property
    def note(self) -> str | None:
        """The reading to state, if it was worked out from another date."""
        words = join_words(f'"{each.text}"' for each in (self.span, self.end) if each)
        return f"Worked out {self.dates} from {words}." if self.anchor else None

    @property
    def last(self) -> dt.date:
        """The last day."""
        assert self.dates is not None
        return self.dates.start + DAY * ((self.dates.days or 1) - 1)


def worked_out(span: Span, start: dt.date, days: int | None, anchor: DatesMeant) -> DatesMeant:
    """Dates that no words of the request give by themselves."""
    words = f"{start} to {start + DAY * (days - 1)}" if days and days > 1 else str(start)
    return DatesMeant(span, DateSpan(start=start, days=days), words, anchor=anchor)


@finds("date_meant")
def _dates_meant(found: Entities) -> Iterator[Entity]:
    """Every mention of dates but those that are only remembered, in order."""
    said: list[Dates] = [each.value for each in found["date"] if not is_an_aside(each.span)]
    plain = [DatesMeant(d.span, next(iter(d.spans), None), d.span.text, d.period) for d in said]
    plain = [one for one in plain if not any(_is_inside(one, other) for other in plain)]
    if found.situation.kind == "event":
        plain = [_weeks_on(each) for each in plain]
    anchors = [each for each in plain if each.dates and not _leans(each.span)]
    numbered = list(_numbered(anchors, found))
    offsets = list(_offsets([*anchors, *numbered] or plain, found))
    offsets = [_on_its_weekday(each, plain) for each in offsets]
    leaning = [*offsets, *numbered, *_weekdays(plain, anchors, found.calendar.today)]
    kept: list[DatesMeant] = []
    for each in (*leaning, *plain):
        if not any(each.span.overlaps(other.span) for other in kept):
            kept.append(each)
    return (Entity(each.span, each) for each in sorted(kept, key=lambda each: each.span.start))


@finds("relative_date")
def _relative_dates(found: Entities) -> Iterator[Entity]:
    """Those that are no dates at all without their anchor."""
    own = found.spans("date")
    leaning = (each for each in found["date_meant"] if each.value.anchor)
    return (each for each in leaning if not any(span.holds(each.span) for span in own))


def _on_its_weekday(offset: DatesMeant, plain: list[DatesMeant]) -> DatesMeant:
    """`About six weeks before, on a Sunday` is the nearest Sunday."""
    named = next((each for each in plain if each.span.matches(WEEKDAY)), None)
    if not (offset.span.find("weeks?") and offset.dates and named and named.dates):
        return offset
    start = next_weekday(named.dates.start.weekday(), offset.dates.start - 3 * DAY)
    return replace(offset, dates=DateSpan(start=start), words=str(start))


def _weeks_on(meant: DatesMeant) -> DatesMeant:
    """For an event, `two weeks from Monday` can only be a date."""
    weeks = meant.span.before(rf"(?P<count>{COUNT}) weeks? from")
    if not (weeks and meant.dates):
        return meant
    start = meant.dates.start + WEEK * count_in(weeks["count"])
    return worked_out(weeks.through(meant.span), start, None, meant)


def _is_inside(one: DatesMeant, other: DatesMeant) -> bool:
    """The `Friday` of `Friday 15 to Monday 18 October`."""
    return one.span.overlaps(other.span) and len(one.span.text) < len(other.span.text)


def _leans(span: Span) -> bool:
    is_numbered = span.find(r"\d\d?(?:st|nd|rd|th)") and not span.find(rf"{MONTH}|month|to\w+")
    return are_weekdays(span) or bool(is_numbered)


def are_weekdays(span: Span) -> bool:
    """Whether the words give only days of the week: `Friday night, home on Sunday`."""
    is_named = span.matches(rf"{WEEKDAY}(?:\D* {WEEKDAY})?|{WEEKDAYS}")
    return bool(is_named) and not span.find("next|this")


def _anchor_of(span: Span, anchors: list[DatesMeant]) -> DatesMeant | None:
    """The nearest before it, or else after. An exact date outranks a month."""

    def remoteness(anchor: DatesMeant) -> tuple[bool, bool, bool, int]:
        is_its_own = span.gap_to(anchor.span).matches(" (?:in|of) ")  # `A Sunday in July`.
        is_broad = bool(anchor.period and (anchor.period.days or 1) > WEEK.days)
        return (
            not is_its_own,
            is_broad,
            anchor.span.start > span.start,
            abs(anchor.span.start - span.start),
        )

    others = (each for each in anchors if not each.span.overlaps(span))
    return min(others, key=remoteness, default=None)


def _numbered(anchors: list[DatesMeant], found: Entities) -> Iterator[DatesMeant]:
    for hit in found.outside_names.find_all(_NUMBERED):
        anchor = _anchor_of(hit, anchors)
        is_own = any(each.span.overlaps(hit) for each in anchors)
        if anchor and anchor.dates and not is_own and _is_a_day(hit, found):
            earliest = anchor.dates.start - DAY * DAYS_BEFORE_AN_ANCHOR
            if anchor.period and anchor.span.find(MONTH):
                earliest = anchor.period.start.replace(day=1)
            start = Written(count_in(hit["first"])).first_from(max(earliest, found.calendar.today))
            end = start and hit["last"] and Written(count_in(hit["last"])).first_from(start)
            days = (end - start).days + 1 if start and end else None
            is_a_list = hit["joint"] in ("and", "&") and days != 2 and not hit.before("between")
            if start and not is_a_list:
                yield worked_out(hit, start, days, anchor)


def _is_a_day(ordinal: Hit, found: Entities) -> bool:
    """Not that of `her 30th` or `the 2nd floor`."""
    is_known = any(map(ordinal.overlaps, found.spans("date")))
    return bool(is_known or ordinal["last"] or ordinal.before(_LEADS_TO_A_DAY))


def _weekdays(
    plain: list[DatesMeant], anchors: list[DatesMeant], today: dt.date
) -> Iterator[DatesMeant]:
    for each in plain:
        anchor = _anchor_of(each.span, anchors)
        if not (are_weekdays(each.span) and each.dates and anchor and anchor.dates):
            continue
        after = each.span.after(r"after(?:wards)?(?! \d| next| lunch| work| dinner)")
        after = after or each.span.before("following")
        before = each.span.after(r"before(?! (?!and|that|the\b|so\b|in\b|at\b)\w)")
        earliest = _earliest(each, anchor)
        if after or before:
            earliest = anchor.last + DAY if after else anchor.dates.start - WEEK
        start = next_weekday(each.dates.start.weekday(), max(earliest, today))
        meant = worked_out(each.span.with_before("following"), start, each.dates.days, anchor)
        yield replace(meant, is_offset=bool(after or before))
        if after or before:
            anchors = [meant]


def _earliest(weekdays: DatesMeant, anchor: DatesMeant) -> dt.date:
    """Weekdays take in their anchor if they can, stay near a feast, and else follow it."""
    assert weekdays.dates is not None
    assert anchor.dates is not None
    start, period = anchor.dates.start, anchor.period
    if period and ((period.days or 1) > LONGEST_FEAST_DAYS or anchor.span.find("week")):
        return start
    if anchor.span.before("week of"):
        return start - DAY * start.weekday()
    days_in = (start.weekday() - weekdays.dates.start.weekday()) % 7
    if days_in < (weekdays.dates.days or 1) and not anchor.span.before(cue("arriving")):
        return start - DAY * days_in
    if weekdays.span.before(cue("arriving")) and not anchor.span.before(cue("arriving")):
        return start - WEEK + DAY
    return start - 3 * DAY if period else start


def _offsets(anchors: list[DatesMeant], found: Entities) -> Iterator[DatesMeant]:
    for hit in found.outside_names.find_all(_OFFSET):
        anchor = _anchor_of(hit, anchors)
        if not (anchor and anchor.dates) or hit.clause.find(cue("preparing")):
            continue
        if hit.find("weeks?") and hit.before("for"):
            continue
        is_before = hit.find("before(?:hand)?|early|earlier|previous")
        if is_before and anchor.span.before(cue("arriving")) and not anchor.dates.days:
            continue  # They cannot come before they arrive.
        start, days = (_before if is_before else _after)(hit, anchor, found.situation.kind)
        yield replace(worked_out(hit, start, days, anchor), is_offset=True)


def _after(offset: Hit, anchor: DatesMeant, kind: PlanKind) -> tuple[dt.date, int | None]:
    count = _days_in(offset)
    if offset.find("weekend"):
        return _weekend_from(anchor.last + DAY, kind)
    if offset.find("later|weeks?") or offset["count3"]:
        return anchor.last + DAY * (count or 1), None
    if anchor.dates and anchor.span.gap_to(offset).matches(",? (?:and|plus) "):
        return anchor.dates.start, (anchor.dates.days or 1) + (count or 1)  # Its own days too.
    return anchor.last + DAY, count


def _before(offset: Hit, anchor: DatesMeant, kind: PlanKind) -> tuple[dt.date, int | None]:
    assert anchor.dates is not None
    count = _days_in(offset)
    start = anchor.dates.start - DAY * (count or 1)
    if offset.find("weekend"):
        return _weekend_from(anchor.dates.start - WEEK, kind)
    if offset.find("weeks?"):
        return start, None
    if kind == "event":  # The days lead up to the day itself.
        return start, count and count + 1
    if offset.before("for"):
        return start, count
    return start, anchor.dates.days and anchor.dates.days + (count or 1)  # They come early.


def _days_in(offset: Hit) -> int | None:
    words = offset["count"] or offset["count2"] or offset["count3"]
    if offset.find("weeks?"):
        return WEEK.days * (count_in(words) if words else 1)
    return count_in(words) if words else None


def _weekend_from(day: dt.date, kind: PlanKind) -> tuple[dt.date, int | None]:
    return next_weekday(calendar.SATURDAY, day), 2 if kind == "travel" else None
