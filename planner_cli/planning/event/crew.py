"""The crew's hours: load-in and checks before the guests, and load-out after them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from planner_cli.data.events.types import Part
from planner_cli.planning.event.resolve import ResolvedEvent
from planner_cli.planning.event.running_order import DAY, TimedPart

CREW_ROOM = "Whole site"
EARLIEST_CALL = 7 * 60
SHIFT_START = 8 * 60
SHIFT_MINUTES = 10 * 60
MAX_SHIFTS = 5
SHORTEST_LOAD_OUT = 30
LONGEST_LOAD_OUT_AT_NIGHT = 150
QUARTER = 15


def crew_items(
    resolved: ResolvedEvent, days: Mapping[int, Sequence[TimedPart]]
) -> Iterator[tuple[int, TimedPart]]:
    """Time the crew's items around the guests' items of each day. Each comes with its day."""
    load_in, *checks = (_sized(part, resolved.guests) for part in resolved.rows(resolved.kind.crew))
    first, last = resolved.full_days[0], resolved.full_days[-1]
    for day in resolved.full_days:
        call = days[day][0].start
        for check in reversed(checks):
            call -= check.minutes
            if day == first or call >= days[day - 1][-1].end - DAY:
                yield day, TimedPart(check, call)
        if day == first:
            yield from _load_in(load_in, day, call)
    yield from _load_out(load_in.minutes // 2, last, days[last][-1].end)


def _sized(part: Part, guests: int) -> Part:
    minutes = _in_quarters(part.minutes + part.per_thousand * guests // 1000)
    return replace(
        part, minutes=min(minutes, MAX_SHIFTS * SHIFT_MINUTES), room=part.room or CREW_ROOM
    )


def _in_quarters(minutes: int) -> int:
    return round(minutes / QUARTER) * QUARTER


def _load_in(part: Part, day: int, ready_by: int) -> Iterator[tuple[int, TimedPart]]:
    if ready_by - part.minutes >= EARLIEST_CALL:
        yield day, TimedPart(part, ready_by - part.minutes)
        return
    for before, shift in enumerate(_shifts(part), start=1):
        yield day - before, TimedPart(shift, SHIFT_START + SHIFT_MINUTES - shift.minutes)


def _load_out(minutes: int, day: int, guests_gone: int) -> Iterator[tuple[int, TimedPart]]:
    part = Part(
        key="load_out",
        name="Load-out: pack, clean and hand back",
        minutes=max(SHORTEST_LOAD_OUT, _in_quarters(minutes)),
        room=CREW_ROOM,
    )
    if part.minutes <= LONGEST_LOAD_OUT_AT_NIGHT:
        yield day, TimedPart(part, guests_gone)
        return
    morning = max(SHIFT_START, guests_gone - DAY)
    for after, shift in enumerate(_shifts(part), start=1):
        yield day + after, TimedPart(shift, morning)


def _shifts(part: Part) -> list[Part]:
    count = -(-part.minutes // SHIFT_MINUTES)
    return [replace(part, minutes=_in_quarters(part.minutes // count))] * count
