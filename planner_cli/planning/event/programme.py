"""The timed programme: the type's usual items, with what the organiser added, moved or dropped."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from planner_cli.data.events.types import Part, side_days, usual_minutes
from planner_cli.domain.event import DayHours, ProgrammeItem, Slot
from planner_cli.domain.notes import Unmet
from planner_cli.domain.text import fold
from planner_cli.planning.event.crew import crew_items
from planner_cli.planning.event.resolve import ResolvedEvent
from planner_cli.planning.event.running_order import (
    DAY,
    SHORTEST_PIECE,
    STEP,
    TimedPart,
    schedule_day,
)

SMALL_HOURS_END = 5 * 60
"""An earlier time belongs to the night after the day, unless the day itself starts then."""
LONGEST_DAY_OF_SEVERAL = 18 * 60
SHORTEST_LATE_EVENT = 3 * 60
UNLISTED_ITEM_MINUTES = 30
_MEALS_UNTIL = ((10 * 60 + 30, "breakfast"), (12 * 60, "brunch"), (16 * 60 + 30, "lunch"))


@dataclass(frozen=True)
class Programme:
    """The items of every day, for guests and crew, and the wishes that did not fit."""

    items: tuple[ProgrammeItem, ...]
    unmet: tuple[Unmet, ...]
    hours: float
    """How long guests stay on the longest day."""


def build_programme(resolved: ResolvedEvent) -> Programme:
    """Time every day's items, then add the crew's around them."""
    unmet = [
        Unmet(wish=slot.name, reason=f"It is on day {slot.day}, which the event no longer has.")
        for slot in resolved.brief.slots
        if (slot.day or 1) > resolved.days
    ]
    days: dict[int, list[TimedPart]] = {}
    for day in range(1, resolved.days + 1):
        timed, clashes = _day(resolved, day)
        if day > 1:
            timed = list(_not_before(days[day - 1][-1].end - DAY, timed))
        days[day] = timed
        unmet += clashes
    items = [
        *(_item(resolved, day, timed) for day in days for timed in days[day]),
        *(
            _item(resolved, *timed).replace(for_guests=False)
            for timed in crew_items(resolved, days)
        ),
    ]
    return Programme(
        items=tuple(sorted(items, key=lambda item: (item.day, item.start))),
        unmet=tuple(dict.fromkeys(unmet)),
        hours=max(timed[-1].end - timed[0].start for timed in days.values() if timed) / 60,
    )


def _not_before(earliest: int, items: Sequence[TimedPart]) -> Iterator[TimedPart]:
    """A day waits for the one before it, should that run right through the night."""
    for item in items:
        item = TimedPart(item.part, max(item.start, earliest))
        earliest = item.end
        yield item


def _day(resolved: ResolvedEvent, day: int) -> tuple[list[TimedPart], list[Unmet]]:
    anchor, usual = _usual_day(resolved, day)
    slots = _slots_on(resolved, day, usual)
    hours = next((each for each in resolved.brief.day_hours if each.day == day), DayHours(day=day))
    if hours.start:
        anchor = _minutes(hours.start)
    # Moving the item that the day is built around moves the day.
    if (moved := slots.get(next(part.key for part in usual if part.anchor))) and moved.start:
        anchor = _minutes(moved.start)
    parts = _as_asked(resolved, day, usual, slots)
    anchor, parts = _with_moved_arrival(anchor, parts, usual, slots)
    fixed, unmet = _fixed_items(parts, slots, anchor)
    usual_keys = {part.key for part in usual}
    put_in = {item.part.key for item in fixed} - usual_keys
    order = [part for part in parts if part.key not in put_in]
    lead_in = {part.key for part in takewhile(lambda part: not part.anchor, usual)}
    if any(part.anchor for part in order):
        lead_in = {part.key for part in takewhile(lambda part: not part.anchor, order)}
    start = anchor - sum(part.minutes for part in order if part.key in lead_in)
    end = _stated_end(resolved, anchor) if day in resolved.full_days else None
    if hours.end:
        end = anchor + ((_minutes(hours.end) - anchor) % DAY or DAY)

    def run(fixed: Sequence[TimedPart], order: Sequence[Part] = order) -> list[TimedPart]:
        limit = _latest_end(resolved, anchor) if end is None else end
        return schedule_day(order, fixed, start, limit, exact_end=end is not None)

    held = [TimedPart(part, anchor) for part in order if part.anchor and start < anchor]
    own = [part for part in order if part.key in usual_keys or part.key in lead_in]
    is_whole = usual_keys <= {part.key for part in order}
    if (put_in or (own != order and is_whole)) and len(put_in) == len(fixed):
        # An item put in does not move the meal.
        held += [item for item in run(held, own) if item.part.meal and not item.part.anchor]
    held = [
        item
        for item in held
        if not any(item.overlaps(other) or item.part.key == other.part.key for other in fixed)
    ]
    unmet += [
        Unmet(wish=slots[item.part.key].name, reason="It runs past the end that you gave.")
        for item in fixed
        if end is not None and item.end > end
    ]
    return run([*held, *fixed]), unmet


def _with_moved_arrival(
    anchor: int, parts: list[Part], usual: Sequence[Part], slots: dict[str, Slot]
) -> tuple[int, list[Part]]:
    """Doors that open at another time stay open until the start, or else push it back."""
    slot = slots.get(usual[0].key)
    if usual[0].anchor or not (slot and slot.start) or parts[0].key != slot.key:
        return anchor, parts
    opens = _minutes(slot.start)
    if anchor - opens < (slot.minutes or SHORTEST_PIECE):
        return opens + parts[0].minutes, parts
    return anchor, [replace(parts[0], minutes=slot.minutes or anchor - opens), *parts[1:]]


def _usual_day(resolved: ResolvedEvent, day: int) -> tuple[int, list[Part]]:
    if day in resolved.full_days:
        ends = {"first_day": resolved.full_days[0], "last_day": resolved.full_days[-1]}
        position = (trait for trait, number in ends.items() if number == day)
        return _minutes(resolved.start), list(resolved.rows(resolved.kind.programme, *position))
    if day == 1:
        pattern = side_days()["before"]
    elif day == resolved.days:
        pattern = side_days()["after"]
    else:
        pattern = side_days()["between"]
    return _minutes(pattern.start), list(pattern.programme)


def _slots_on(resolved: ResolvedEvent, day: int, parts: Sequence[Part]) -> dict[str, Slot]:
    """By key. One that names the day outranks one that is for every day."""
    usual = {part.key for part in parts} if day in resolved.full_days else set()
    undated = (
        slot
        for slot in resolved.brief.slots
        if slot.day is None and (slot.key in usual or _is_added_on(resolved, day, slot))
    )
    dated = (slot for slot in resolved.brief.slots if slot.day == day)
    return {slot.key: slot for slot in (*undated, *dated)}


def _is_added_on(resolved: ResolvedEvent, day: int, slot: Slot) -> bool:
    is_usual = any(part.key == slot.key for part in resolved.kind.programme)
    return day == resolved.full_days[0] and not is_usual


def _as_asked(
    resolved: ResolvedEvent, day: int, usual: Sequence[Part], slots: dict[str, Slot]
) -> list[Part]:
    dropped = resolved.brief.dropped
    parts = [_with_slot(part, slots[part.key]) if part.key in slots else part for part in usual]
    rooms = [part.room for part in usual]
    main_room = max(rooms, key=lambda room: (rooms.count(room), room not in (None, "Foyer")))
    usual_keys = {part.key for part in usual}
    # At work, a dinner may follow the closing remarks. At a party, nothing follows the goodbyes.
    added = [
        Part(
            key=slot.key,
            name=slot.title or slot.name,
            minutes=slot.minutes or usual_length(slot.name),
            room=main_room,
            closing="talks" in resolved.traits or fold(slot.name).startswith("after"),
        )
        for slot in slots.values()
        if slot.key not in usual_keys
    ]
    before_closing = len(list(takewhile(lambda part: not part.closing, parts)))
    parts[before_closing:before_closing] = added
    for slot in slots.values():
        _put_beside_neighbour(slot, parts)
    gone = {key for key in usual_keys if f"item/{key}" in dropped or f"day-{day}/{key}" in dropped}
    # A day from which everything was dropped still needs something to hang the crew's hours on.
    return [part for part in parts if part.key not in gone] or [usual[0]]


def _put_beside_neighbour(slot: Slot, parts: list[Part]) -> None:
    keys, neighbour = [part.key for part in parts], slot.after or slot.before
    if neighbour and neighbour in keys and neighbour != slot.key:
        part = parts.pop(keys.index(slot.key))
        keys.remove(slot.key)
        parts.insert(keys.index(neighbour) + bool(slot.after), part)


def _with_slot(part: Part, slot: Slot) -> Part:
    return replace(
        part,
        name=slot.title or part.name,
        minutes=slot.minutes or part.minutes,
        flexible=part.flexible and not slot.minutes,
        optional=False,
        not_before=None,
    )


def usual_length(name: str) -> int:
    """The minutes that an added item takes when the organiser does not say."""
    words = (word.removesuffix("s") for word in reversed(fold(name).split()))
    lengths = {noun.removesuffix("s"): minutes for noun, minutes in usual_minutes().items()}
    return next((lengths[word] for word in words if word in lengths), UNLISTED_ITEM_MINUTES)


def _fixed_items(
    parts: Sequence[Part], slots: dict[str, Slot], anchor: int
) -> tuple[list[TimedPart], list[Unmet]]:
    """Of two that overlap, the first ends early unless its length was given."""
    asked = [
        TimedPart(part, _on_the_day(slot.start, anchor))
        for part in parts
        if (slot := slots.get(part.key)) and slot.start
    ]
    fixed: list[TimedPart] = []
    clashes = []
    for item in sorted(asked, key=lambda item: item.start):
        if fixed and (last := fixed[-1]).end > item.start:
            if slots[last.part.key].minutes is None and item.start - last.start >= 2 * STEP:
                fixed[-1] = TimedPart(
                    replace(last.part, minutes=item.start - last.start), last.start
                )
            else:
                slot, other = slots[item.part.key], slots[last.part.key]
                reason = f"It clashes with {other.name}, so it follows that instead."
                clashes.append(Unmet(wish=f"{slot.name} at {slot.start:%H:%M}", reason=reason))
                item = TimedPart(item.part, last.end)
        fixed.append(item)
    return fixed, clashes


def _stated_end(resolved: ResolvedEvent, anchor: int) -> int | None:
    brief = resolved.brief
    minutes = brief.minutes
    if brief.end:
        minutes = (_minutes(brief.end) - anchor) % DAY or DAY
    if minutes is None:
        return None
    if resolved.days > 1:
        minutes = min(minutes, LONGEST_DAY_OF_SEVERAL)
    return anchor + minutes


def _latest_end(resolved: ResolvedEvent, anchor: int) -> int:
    return max(_on_the_day(resolved.kind.latest_end, anchor), anchor + SHORTEST_LATE_EVENT)


def _minutes(time: dt.time) -> int:
    return time.hour * 60 + time.minute


def _on_the_day(time: dt.time, anchor: int) -> int:
    minutes = _minutes(time)
    return minutes + DAY if minutes < SMALL_HOURS_END <= anchor else minutes


def _item(resolved: ResolvedEvent, day: int, timed: TimedPart) -> ProgrammeItem:
    meal = next((name for until, name in _MEALS_UNTIL if timed.start < until), "dinner")
    if meal == "brunch" and "talks" in resolved.traits:
        meal = "lunch"
    name = timed.part.name
    if timed.part.meal:
        name = name.replace("{meal}", meal)
        if resolved.brief.catering not in (None, "buffet"):
            name = name.removeprefix("Buffet ")
    return ProgrammeItem(
        id=f"day-{day}/{timed.part.key}",
        name=name[0].upper() + name[1:],
        day=day,
        start=_instant(resolved, day, timed.start),
        end=_instant(resolved, day, timed.end),
        room=timed.part.room,
        note=timed.part.note,
    )


def _instant(resolved: ResolvedEvent, day: int, minutes: int) -> dt.datetime:
    """A time in the hour that the clocks skip in spring becomes the end of that hour."""
    zone = resolved.city.zone
    midnight = dt.datetime.combine(resolved.date + dt.timedelta(day - 1), dt.time(), zone)
    time = midnight + dt.timedelta(minutes=minutes)
    while time.astimezone(dt.UTC).astimezone(zone).time() != time.time():
        time += dt.timedelta(minutes=1)
    return time
