"""Laying one day's items end to end, around those whose time is fixed.

Times are minutes from the day's midnight, so one in the morning after a party is 1500.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_cli.data.events.types import Part

DAY = 24 * 60
STEP = 5
MOST_SHRINK = 0.6
LAST_RESORT_SHRINK = 0.3
MOST_STRETCH = 2
SHORTEST_PIECE = 15
LONGEST_WAIT = 30
"""A shorter gap before a fixed item goes to the item before it."""


@dataclass(frozen=True)
class TimedPart:
    """A part of the programme with its start."""

    part: Part
    start: int

    @property
    def end(self) -> int:
        """The minute at which it is over."""
        return self.start + self.part.minutes

    def overlaps(self, other: "TimedPart") -> bool:
        """Tell whether the two share any time. Back to back, they do not."""
        return self.start < other.end and other.start < self.end


def schedule_day(
    parts: Sequence[Part], fixed: Sequence[TimedPart], start: int, end: int, *, exact_end: bool
) -> list[TimedPart]:
    """Time a day's parts from `start`, shrinking or stretching them around the fixed ones.

    `parts` is the usual order, and may hold the parts of `fixed`, which do not overlap.
    """
    fixed_keys = {item.part.key for item in fixed}
    waiting = [part for part in parts if part.key not in fixed_keys]
    day: list[TimedPart] = []
    for item in sorted(fixed, key=lambda item: item.start):
        room = item.start - start
        usual = _usually_before(item.part, parts, waiting)
        if usual is None:
            waiting = _split_around(waiting, room, item.part.minutes)
        count = _count_before(waiting, room, usual, item.part)
        before = _resize_before_fixed(waiting[:count], room)
        if item.part.closing and count == len(waiting) and _length(waiting) <= room:
            before = waiting
        if item.part.meal and any(part.before_meal for part in waiting[count:usual]):
            count = max(at + 1 for at, part in enumerate(waiting[:usual]) if part.before_meal)
            before = _squeezed(waiting[:count], room)
        overdue = (usual or 0) - count
        if item.part.divisible and overdue > 0 and item.part.minutes > 2 * LONGEST_WAIT:
            # Dancing that starts early pauses for the speeches, which do not wait for its end.
            minutes = item.part.minutes - LONGEST_WAIT
            rest_of_it = replace(item.part, key=f"{item.part.key}/2", minutes=minutes)
            waiting.insert(count + overdue, rest_of_it)
            item = TimedPart(replace(item.part, minutes=LONGEST_WAIT), item.start)
        day += [*_back_to_back(before, start, item.start), item]
        waiting, start = waiting[count:], max(start, item.end)
    too_long = _length(waiting) > end - start
    rest = _fitted(waiting, end - start) if exact_end or too_long else waiting
    return day + _back_to_back(rest, start, end)


def _length(parts: Sequence[Part]) -> int:
    return sum(part.minutes for part in parts)


def _scaled(parts: Sequence[Part], factor: float) -> int:
    rigid = [part for part in parts if not part.flexible]
    steps = (round(part.minutes * factor / STEP) for part in parts if part.flexible)
    return _length(rigid) + sum(max(1, count) * STEP for count in steps)


def _usually_before(part: Part, parts: Sequence[Part], waiting: Sequence[Part]) -> int | None:
    keys = [each.key for each in parts]
    if part.key not in keys:
        return None
    return sum(keys.index(each.key.partition("/")[0]) < keys.index(part.key) for each in waiting)


def _split_around(parts: Sequence[Part], at: int, pause: int) -> list[Part]:
    """Something like dancing stops for an item that falls within it, and then goes on."""
    for index, part in enumerate(parts):
        before = at - _length(parts[:index])
        after = part.minutes - before - pause
        if part.divisible and min(before, after) >= SHORTEST_PIECE:
            second = replace(part, key=f"{part.key}/2", minutes=after)
            return [*parts[:index], replace(part, minutes=before), second, *parts[index + 1 :]]
    return list(parts)


def _count_before(waiting: Sequence[Part], room: int, usual: int | None, fixed: Part) -> int:
    """A moved item keeps its place in the order if the items before it can give or take enough."""
    if usual is not None:
        before = waiting[:usual]
        needed = _scaled([part for part in before if not part.optional], MOST_SHRINK)
        if needed <= room <= _scaled(before, MOST_STRETCH) + LONGEST_WAIT:
            return usual
    counts = [n for n in range(len(waiting) + 1) if _scaled(waiting[:n], MOST_SHRINK) <= room]
    # Guests are not sent home just before something that they are meant to see.
    if room - _length(waiting) < 2 * LONGEST_WAIT and not fixed.closing:
        counts = [n for n in counts if n < len(waiting)]
    return min(counts, key=lambda n: abs(_length(waiting[:n]) - room), default=0)


def _resize_before_fixed(parts: Sequence[Part], room: int) -> list[Part]:
    """The parts nearest to a fixed item give or take first, so that the earlier ones stay put."""
    if not parts or room - _scaled(parts, MOST_STRETCH) > LONGEST_WAIT:
        return list(parts)
    kept = _without_optional(parts, room)
    for index, part in reversed(list(enumerate(kept))):
        wanted = part.minutes + room - _length(kept)
        least, most = (_scaled([part], factor) for factor in (MOST_SHRINK, MOST_STRETCH))
        kept[index] = replace(part, minutes=max(least, min(most, wanted)))
    if kept and _length(kept) < room:
        kept[-1] = replace(kept[-1], minutes=kept[-1].minutes + room - _length(kept))
    return kept


def _squeezed(parts: Sequence[Part], room: int) -> list[Part]:
    """Flexible parts give all that they can, and then parts go, the flexible ones first."""
    kept = list(parts)
    while kept:
        rigid = [part for part in kept if not part.flexible]
        flexible = [part for part in kept if part.flexible]
        spare = room - _length(rigid)
        if spare >= SHORTEST_PIECE * len(flexible):
            share = spare // max(1, len(flexible))
            return [replace(part, minutes=share) if part.flexible else part for part in kept]
        kept.remove((flexible or rigid)[-1])
    return []


def _without_optional(parts: Sequence[Part], minutes: int) -> list[Part]:
    kept = list(parts)
    for part in reversed(parts):
        if part.optional and _scaled(kept, MOST_SHRINK) > minutes:
            kept.remove(part)
    return kept


def _fitted(parts: Sequence[Part], minutes: int) -> list[Part]:
    """Optional parts go and flexible ones give or take. Only then do the others change."""
    kept = _without_optional(parts, minutes)
    can_give = _scaled(kept, LAST_RESORT_SHRINK) <= minutes
    adjustable = [index for index, part in enumerate(kept) if part.flexible and can_give]
    # Dancing takes up a later or earlier end by itself, so that dinner stays where it is.
    for index in adjustable[-1:]:
        spare = kept[index].minutes * (1 - MOST_SHRINK)
        if kept[index].divisible and _length(kept) - minutes <= spare:
            adjustable = [index]
    adjustable = adjustable or list(range(len(kept)))
    lengths = [part.minutes for part in kept]
    while adjustable and (excess := sum(lengths) - minutes):
        pick = max if excess > 0 else min
        index = pick(adjustable, key=lambda index: lengths[index] / kept[index].minutes)
        change = max(-STEP, min(STEP, excess))
        if lengths[index] - change < STEP:
            adjustable.remove(index)
        else:
            lengths[index] -= change
    return [replace(part, minutes=length) for part, length in zip(kept, lengths, strict=True)]


def _back_to_back(parts: Sequence[Part], start: int, limit: int) -> list[TimedPart]:
    row = []
    for index, part in enumerate(parts):
        if part.not_before:
            earliest = part.not_before.hour * 60 + part.not_before.minute
            start = max(start, min(earliest, limit - _length(parts[index:])))
        row.append(TimedPart(part, start))
        start += part.minutes
    return row
