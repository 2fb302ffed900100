"""When in a trip something happens: `on day 2`, `Tuesday evening`, `at 14:00`."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from planner_cli.domain.brief import PartOfDay
from planner_cli.domain.days import DayRef
from planner_cli.language.reader.day_names import WEEKDAY, Calendar, DayName, find_day_names
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import ORDINAL, SMALL, count_in
from planner_cli.language.reader.times import Clock, find_clock
from planner_cli.language.reader.vocabulary import content_words, word_set

USUAL_HOURS: dict[PartOfDay, int] = {"morning": 9, "afternoon": 15, "evening": 20}
MAX_GAP = 60

_PARTS: dict[str, PartOfDay] = {
    "morning": "morning",
    "first thing": "morning",
    "afternoon": "afternoon",
    "after lunch": "afternoon",
    "before lunch": "morning",
    "evening": "evening",
    "night": "evening",
    "after d": "evening",
}
_PART = (
    r"(?:(?:early|late) )?(?:morning|afternoon(?! tea)|evening)s?|first thing|before lunch"
    r"|after (?:lunch|dinner|dark)|(?:(?<=day )|(?<=\d )|(?<=\bat )|(?<=tomorrow ))night(?! market)"
)
_NUMBERED_DAY = (
    rf"day ?#?(?P<number>{SMALL})(?![:.]\d| ?[ap]m| min| hour)(?:'s)?"
    rf"|(?P<nth>{ORDINAL}|last|final) (?:day|morning|afternoon|evening|night)(?:'?s)?"
)
_LEAD_IN = r"(?:(?:on|in|for|at|during|from|to|of) )?(?:the|our|my)|on|in|for|at|during|from|to|of"
_BEFORE_A_BARE_HOUR = r"to|lunch|dinner|breakfast|start|finish"


@dataclass(frozen=True)
class When:
    """Any of a day, a part of the day and a time, and the words that give them."""

    spans: tuple[Span, ...] = ()
    day: DayRef | None = None
    part: PartOfDay | None = None
    clock: Clock | None = None

    def __bool__(self) -> bool:
        return bool(self.spans)

    def start(self, usual_hour: int) -> dt.time | None:
        return self.clock.start(self._hour(usual_hour)) if self.clock else None

    def end(self, usual_hour: int) -> dt.time | None:
        return self.clock.end(self._hour(usual_hour)) if self.clock else None

    def claim(self) -> None:
        for span in self.spans:
            span.with_before(_LEAD_IN).claim()
        if self.clock:
            self.clock.claim()

    def joined(self, other: "When") -> "When | None":
        """Both together, unless they say the same kind of thing."""
        if (self.day and other.day) or (self.part and other.part) or (self.clock and other.clock):
            return None
        day, part, clock = self.day or other.day, self.part or other.part, self.clock or other.clock
        return When(self.spans + other.spans, day, part, clock)

    def _hour(self, usual_hour: int) -> int:
        return USUAL_HOURS[self.part] if self.part else usual_hour


class Timeline:
    """Every day, part of a day and time in a message, to be matched with what it belongs to."""

    def __init__(self, message: Span, calendar: Calendar) -> None:
        found = [*_numbered_days(message), *_named_days(message, calendar), *_parts(message)]
        self._pieces: list[When] = []
        for piece in sorted([*found, *_clocks(message)], key=lambda each: each.spans[0].start):
            if not self._pieces or piece.spans[0].start >= self._pieces[-1].spans[0].end:
                self._pieces.append(piece)
        self._starts = [piece.spans[0].start for piece in self._pieces]

    def pieces(self, span: Span) -> list[When]:
        """Those in a span that are still open."""
        first, last = bisect_left(self._starts, span.start), bisect_left(self._starts, span.end)
        return [piece for piece in self._pieces[first:last] if piece.spans[0].is_open]

    def within(self, span: Span) -> When:
        when = When()
        for piece in self.pieces(span):
            when = when.joined(piece) or when
        return when

    def near(self, words: Span) -> When:
        """What stands on either side of some words, with only small words between."""
        sentence = words.sentence
        index = bisect_left(self._starts, words.start)
        inside = (piece for piece in self._pieces[index : index + 4])
        after = [piece for piece in inside if piece.spans[0].end <= sentence.end]
        before = self._pieces[max(0, index - 3) : index][::-1]
        before = list(takewhile(lambda piece: piece.spans[0].start >= sentence.start, before))
        return _gathered(_gathered(When(), words, before), words, after)


def _gathered(when: When, words: Span, pieces: Sequence[When]) -> When:
    """Walk outward from the words, for as long as each piece adds something."""
    edge = words
    for piece in pieces:
        span = piece.spans[0]
        if not span.is_open or words.start <= span.start < words.end:
            continue
        joined = when.joined(piece)
        if not joined or not _belong_together(edge, span):
            break
        when, edge = joined, span
    return when


def _belong_together(edge: Span, piece: Span) -> bool:
    gap = edge.gap_to(piece) if edge.start < piece.start else piece.gap_to(edge)
    if gap.end - gap.start > MAX_GAP or content_words(gap):
        return False
    if gap.find("and|but|or|then|lunch|dinner"):
        return False
    if piece.statement.start == edge.statement.start:
        return True
    return all(map(_tells_time, piece.statement.all_words()))


def _tells_time(word: Span) -> bool:
    known = word_set("calendar"), word_set("times"), word_set("grammar")
    return word.key[:1].isdigit() or any(word.key in words for words in known)


def _part_in(span: Span) -> PartOfDay | None:
    return next((part for word, part in _PARTS.items() if word in span.lower), None)


def _parts(message: Span) -> Iterator[When]:
    for hit in message.find_all(_PART):
        if not hit.before("good") and not hit.after("person|people"):
            yield When((hit,), part=_part_in(hit))


def _numbered_days(message: Span) -> Iterator[When]:
    for hit in message.find_all(_NUMBERED_DAY):
        number = -1 if hit["nth"] in ("last", "final") else count_in(hit["number"] or hit["nth"])
        yield When((hit,), DayRef(number=number), _part_in(hit))


def _named_days(message: Span, calendar: Calendar) -> Iterator[When]:
    for name in find_day_names(message, calendar):
        if not _ends_a_range(name.span) and (day := _day_ref(name, calendar)):
            yield When((name.span.with_after("'s"),), day, _part_in(name.span))


def _ends_a_range(span: Span) -> bool:
    return bool(
        span.before(rf"(?<!day )(?:\d\d?(?:st|nd|rd|th)?) ?(?:-|to)|{WEEKDAY} ?-")
        or span.after(rf"- ?(?:\d|{WEEKDAY})\w*|to \d\d?(?:st|nd|rd|th)?(?![:.]\d)")
    )


def _day_ref(name: DayName, calendar: Calendar) -> DayRef | None:
    if name.weekday is not None:
        return DayRef(weekday=name.weekday)
    planned = (date for date in calendar.trip for written in name.readings if written.fits(date))
    ahead = (written.first_from(calendar.today) for written in name.readings)
    date = next(planned, None) or next(filter(None, ahead), None)
    return DayRef(date=date) if date else None


def _clocks(message: Span) -> Iterator[When]:
    rest = message
    while clock := find_clock(rest, also_after=_BEFORE_A_BARE_HOUR):
        yield When((clock.span,), clock=clock)
        rest = message.beyond(clock.span)
