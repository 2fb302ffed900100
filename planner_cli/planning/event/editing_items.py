"""Adding, moving and dropping programme items, and the suppliers that go with them."""

import datetime as dt
from collections.abc import Sequence
from itertools import count

from planner_cli.data.events.tables import costs
from planner_cli.data.events.types import DEFAULT_TYPE, EventType, event_types
from planner_cli.domain.event import EventBrief, EventPlan, ProgrammeItem, Slot
from planner_cli.domain.event_edits import EventEdit, ItemNote
from planner_cli.domain.text import count_of, fold
from planner_cli.errors import InputError
from planner_cli.planning.event.editing_times import during_event, shifted
from planner_cli.planning.event.subjects import cost_line_named, is_a_cost, items_named, stems

ITEM_MINUTES = range(5, 12 * 60 + 1)


def edit_items(
    brief: EventBrief, edit: EventEdit, plan: EventPlan | None
) -> tuple[EventBrief, tuple[str, ...]]:
    """The brief, and the names that match nothing."""
    misses = []
    for change, notes in ((_without, edit.removals), (_with, edit.items)):
        for note in notes:
            changed = change(brief, note, plan)
            misses += [] if changed else [note.name]
            brief = changed or brief
    return brief, tuple(misses)


def _kind(brief: EventBrief) -> EventType:
    return event_types()[brief.type or DEFAULT_TYPE]


def _day(note: ItemNote, brief: EventBrief, plan: EventPlan | None) -> int | None:
    if note.day is None:
        return None
    first, days = brief.date or (plan.date if plan else dt.date.min), brief.days or 1
    date = note.day.among([first + dt.timedelta(offset) for offset in range(days)])
    if date is None:
        raise InputError(
            f"{note.name} cannot be on {note.day}: the event has {count_of(days, 'day')}.",
            'Name one of its days, or say "add a day" first.',
        )
    return (date - first).days + 1


def _usual_items(brief: EventBrief) -> list[ProgrammeItem]:
    """The type's items as far as a name needs them, for when no plan shows them."""
    unknown = dt.datetime.min.replace(tzinfo=dt.UTC)
    meal = "lunch" if (brief.time or _kind(brief).start).hour < 14 else "dinner"
    return [
        ProgrammeItem(
            id=f"day-1/{part.key}", name=part.name.format(meal=meal), start=unknown, end=unknown
        )
        for part in _kind(brief).programme
    ]


def _matches(note: ItemNote, brief: EventBrief, plan: EventPlan | None) -> list[ProgrammeItem]:
    items = [item for item in plan.programme if item.for_guests] if plan else _usual_items(brief)
    return items_named(note.name, items, _kind(brief))


def _cost_key(note: ItemNote, plan: EventPlan | None) -> str | None:
    in_use = {line.key for line in plan.costs} if plan else {"music", "food"}
    return cost_line_named(note.name, in_use)


def _without(brief: EventBrief, note: ItemNote, plan: EventPlan | None) -> EventBrief | None:
    day = _day(note, brief, plan)
    items = [item for item in _matches(note, brief, plan) if not plan or day in (None, item.day)]
    keys = {item.key for item in items}
    slots = [s for s in brief.slots if s.key not in keys or (day and s.day not in (None, day))]
    usual = {part.key for part in _kind(brief).programme}
    added = {slot.key for slot in brief.slots} - usual
    dropped = [f"{f'day-{day}' if day else 'item'}/{key}" for key in sorted(keys - added)]
    quotes = [quote for quote in brief.quotes if stems(quote.subject) != stems(note.name)]
    is_whole_line = is_a_cost(note.name) or keys == {"meal"} or stems(note.name) == ("food",)
    line = _cost_key(note, plan) if is_whole_line and day is None else None
    if line and (plan is None or any(cost.key == line for cost in plan.costs)):
        dropped += [] if line in brief.extras else [f"cost/{line}"]
        quotes = [quote for quote in quotes if quote.line != line]
    changed = brief.replace(
        slots=slots,
        quotes=quotes,
        extras=[key for key in brief.extras if key != line],
        dropped=tuple(dict.fromkeys((*brief.dropped, *dropped))),
    )
    return changed if changed != brief else None


def _with(brief: EventBrief, note: ItemNote, plan: EventPlan | None) -> EventBrief | None:
    is_timed = bool(note.start or note.minutes is not None or note.day or note.later_minutes)
    restored = _restored(brief, note, plan)
    if restored != brief:
        return _with(restored, note.replace(new=False), None) if is_timed else restored
    if is_a_cost(note.name) and (line := _cost_key(note, plan)):
        brief = _with_extra(brief, line, plan)
        if not is_timed:
            return brief
    matches = _matches(note, brief, plan)
    is_the_meal = any(item.key == "meal" for item in matches)
    if matches and (is_the_meal or not (note.new and plan)):
        return _with_slot(brief, note, plan, matches) if is_timed else brief
    return _with_slot(brief, note, plan, ()) if note.new or note.start else None


def _restored(brief: EventBrief, note: ItemNote, plan: EventPlan | None) -> EventBrief:
    keys = {item.key for item in _matches(note, brief, None)} | {_cost_key(note, plan)}
    return brief.replace(dropped=[key for key in brief.dropped if key.split("/")[1] not in keys])


def _with_extra(brief: EventBrief, line: str, plan: EventPlan | None) -> EventBrief:
    is_there = line in brief.extras or (plan and any(cost.key == line for cost in plan.costs))
    has_a_price = any(row.key == line for row in costs().lines)
    return brief if is_there or not has_a_price else brief.replace(extras=(*brief.extras, line))


def _with_slot(
    brief: EventBrief, note: ItemNote, plan: EventPlan | None, matches: Sequence[ProgrammeItem]
) -> EventBrief:
    if note.minutes is not None and note.minutes not in ITEM_MINUTES:
        raise InputError(
            f"{note.name} cannot last {note.minutes:,} minutes.", "Give from 5 minutes to 12 hours."
        )
    day = _day(note, brief, plan)
    start = note.start and during_event(note.start, brief)
    if not matches:
        name = note.name[0].upper() + note.name[1:]
        slot = Slot(
            key=_new_key(name, brief), name=name, day=day, start=start, minutes=note.minutes
        )
        is_there = any(slot.replace(key=other.key) == other for other in brief.slots)
        return brief if is_there else brief.replace(slots=(*brief.slots, slot))
    item = next((item for item in matches if item.day == day), matches[0])
    if note.later_minutes:
        start = shifted(item.start.time(), note.later_minutes)
    return _moved(brief, item, day, start, note.minutes)


def _moved(
    brief: EventBrief,
    item: ProgrammeItem,
    day: int | None,
    start: dt.time | None,
    minutes: int | None,
) -> EventBrief:
    part = next((part for part in _kind(brief).programme if part.key == item.key), None)
    if part and part.anchor and start and day is None:
        brief, start = brief.replace(time=start), None
        if minutes is None:
            return brief
    # A usual item has a slot for each day that is named, and an added one has only the one.
    same = [s for s in brief.slots if s.key == item.key and (not part or day in (None, s.day))]
    old = same[0] if same else Slot(key=item.key, name=item.name)
    slot = old.replace(day=day or old.day, start=start or old.start, minutes=minutes or old.minutes)
    return brief.replace(slots=[*(other for other in brief.slots if other not in same), slot])


def _new_key(name: str, brief: EventBrief) -> str:
    kind = _kind(brief)
    taken = {"load_out", *(each.key for each in (*kind.programme, *kind.crew, *brief.slots))}
    key = fold(name).replace(" ", "_") or "item"
    keys = (key if number == 1 else f"{key}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)
