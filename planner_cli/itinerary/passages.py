"""Cutting a text into passages of one stop at most, each under its day."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from planner_cli.itinerary.days import DayMark, find_day_mark, title_mark
from planner_cli.itinerary.entries import Window
from planner_cli.itinerary.mentions import is_ordinary
from planner_cli.itinerary.rows import Row, read_rows
from planner_cli.itinerary.times import PARTS, Slot, find_slots, part_of_day
from planner_cli.language.entities.text import Message, Span

SHORT_ROW_WORDS = 8
OPENING_CHARACTERS = 160
NO_DAY = -1

_THEN = r"then|followed by|before (?:head|walk|go|mak|mov)ing|after (?:that|which)|→|->|=>"
_APPENDIX = (
    r"tips?|notes?|budget|costs?|practical\w*|good to know|getting around|packing|summary"
    r"|alternatives?|where to stay|what to \w+|extras?"
)
_SECTION = r"(?:(?:early|late|mid) )?(?:morning|midday|afternoon|evening|night)"


@dataclass(frozen=True)
class Passage:
    """A row, a sentence or a clause."""

    row: Row
    words: Span
    """With its times hidden, so that `AM` is no name."""
    day: int
    slot: Slot | None = None
    part: Window | None = None
    """The part of the day that a heading above has named."""
    is_first: bool = True
    """Whether it opens its row."""
    is_aside: bool = False
    """True in an introduction, a day's title, or a section of tips."""


@dataclass
class Outline:
    """A text's days and passages."""

    marks: list[DayMark] = field(default_factory=list)
    title: DayMark | None = None
    passages: list[Passage] = field(default_factory=list)


def outline_text(text: str, today: dt.date) -> Outline:
    """Find the days of a text, and the passages of each."""
    cutter = _Cutter(today)
    for row in _with_times_joined(read_rows(text)):
        cutter.add(row)
    outline = cutter.outline
    first = outline.marks[0] if outline.marks else DayMark(is_next=True)
    if first.number == 2 or (first.is_next and not first.number):
        # The text never says that its first day has begun.
        outline.marks.insert(0, DayMark(number=1))
        outline.passages = [replace(each, day=each.day + 1) for each in outline.passages]
    return outline


class _Cutter:
    def __init__(self, today: dt.date) -> None:
        self.outline = Outline()
        self._today = today
        self._part: Window | None = None
        self._in_appendix = False

    def add(self, row: Row) -> None:
        message = Message(row.text)
        slots = find_slots(message)
        is_label = row.is_heading or (len(message.words()) <= SHORT_ROW_WORDS and not row.is_item)
        outline = self.outline
        if not outline.marks and not outline.title:
            outline.title = title_mark(message, self._today)
        starts = self._day_starts(message, row, anywhere=row.is_heading and not slots)
        if not starts and self._is_section(message, slots, is_label):
            return
        edges = [*(start for start, _, _ in starts), message.end]
        self._cut(row, Span(message, 0, edges[0]), is_aside=self._in_appendix)
        for (_, mark, rest), end in zip(starts, edges[1:], strict=True):
            outline.marks.append(mark)
            self._part, self._in_appendix = None, False
            body = Span(message, rest.start, end)
            is_title = not find_slots(body) and len(body.sentences()) <= 1
            if is_title and body.matches(rf"\W*{_SECTION}\W*"):
                self._part = part_of_day(body)
            else:
                self._cut(row, body, is_aside=is_title and not row.is_item)

    def _day_starts(
        self, message: Message, row: Row, *, anywhere: bool
    ) -> list[tuple[int, DayMark, Span]]:
        if self._in_appendix and not (row.is_heading or message.matches(r"day \d.*")):
            return []
        if anywhere and not self.outline.marks and message.find(r"itinerary|trip|days|weekend"):
            return []
        starts: list[tuple[int, DayMark, Span]] = []
        for words in [message] if anywhere else message.sentences():
            opening = Span(message, words.start, min(message.end, words.start + OPENING_CHARACTERS))
            found = find_day_mark(opening, self._today, anywhere=anywhere)
            if found and (not starts or words.start >= starts[-1][2].start):
                starts.append((words.start, *found))
        return starts

    def _is_section(self, message: Message, slots: list[Slot], is_label: bool) -> bool:
        """Take note of a heading such as `Afternoon` or `Tips`."""
        bare = message.hiding(slot.span for slot in slots)
        is_part = bare.matches(rf"[\W\0]*{_SECTION}[\W\0]*")
        if is_part and all(slot.end for slot in slots):
            self._part = part_of_day(bare) or PARTS["lunch"]
            return True
        if slots:
            self._in_appendix = self._in_appendix and slots[0].span.start > 0
        elif is_label and message.find(_APPENDIX) and not re.search(r": \w", message.text):
            self._in_appendix = True
            return True
        elif is_label and message.matches(rf"{_SECTION}\W.*"):
            self._part = part_of_day(message)
        return False

    def _cut(self, row: Row, words: Span, *, is_aside: bool) -> None:
        slots = find_slots(words)
        hidden = words.message.hiding(slot.span for slot in slots)
        day, part = len(self.outline.marks) - 1, self._part
        pieces = _pieces(Span(hidden, words.start, words.end), slots)
        for number, (piece, slot) in enumerate(pieces):
            if piece.matches(rf"\W*(?:in the )?{_SECTION}\W.*"):
                part = part_of_day(piece)
            passage = Passage(row, piece, day, slot, part, number == 0, is_aside)
            self.outline.passages.append(passage)


def _pieces(words: Span, slots: list[Slot]) -> Iterator[tuple[Span, Slot | None]]:
    for sentence in words.sentences():
        for clause in sentence.split(_THEN):
            own = [slot for slot in slots if clause.start <= slot.span.start < clause.end]
            cuts = [_cut_between(clause, *pair) for pair in pairwise(own)]
            for number, edges in enumerate(pairwise([clause.start, *cuts, clause.end])):
                piece = Span(words.message, *edges)
                if own or piece.words():
                    yield piece, own[number] if own else None


def _cut_between(clause: Span, first: Slot, second: Slot) -> int:
    gap = clause.message.plain[first.span.end : second.span.start]
    for joint in (r", and |, before |\||·|/", ",", r" and | before "):
        if found := list(re.finditer(joint, gap)):
            return first.span.end + found[-1].start()
    return second.span.start


def _with_times_joined(rows: list[Row]) -> list[Row]:
    """A time on a line of its own belongs to the name above it, or else to the one below."""
    joined: list[Row] = []
    waiting: Row | None = None
    for row in rows:
        text = re.sub(r"(?i)(?<=[\dm]) ?(?:→|->) ?(?=\d)", " - ", row.text)
        row = replace(row, text=text)
        message = Message(text)
        slots = find_slots(message)
        rest = message.hiding(slot.span for slot in slots)
        is_bare = slots and is_ordinary(rest) and not rest.find(r"(?!time|when|from)[a-z]+")
        if waiting and not slots:
            row = replace(waiting, text=f"{waiting.text} | {text}", bold=row.bold, line=row.line)
        elif waiting:
            joined.append(waiting)
        waiting = None
        if not is_bare:
            joined.append(row)
        elif joined and _is_under(row, joined[-1]):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} | {text}")
        else:
            waiting = row
    return [*joined, waiting] if waiting else joined


def _is_under(row: Row, above: Row) -> bool:
    message = Message(above.text)
    opens_day = find_day_mark(message, dt.date(2000, 1, 1), anywhere=above.is_heading)
    if opens_day or find_slots(message) or message.matches(rf"{_SECTION}\W*"):
        return False
    is_title = above.is_heading and not row.is_heading
    return row.indent > above.indent or is_title or row.text[0].isalpha()
