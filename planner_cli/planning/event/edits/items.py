"""Adding, moving and dropping programme items, and the suppliers that go with them."""

import datetime as dt
from collections.abc import Sequence
from itertools import count

from planner_cli.data.events.types import DEFAULT_TYPE, EventType, event_types
from planner_cli.domain.event import EventBrief, EventPlan, ProgrammeItem, Slot
from planner_cli.domain.event_edits import EventEdit, ItemNote
from planner_cli.domain.text import count_of, fold
from planner_cli.errors import InputError
from planner_cli.planning.event.edits.times import during_event, shifted
from planner_cli.planning.event.subjects import (
    cost_line_named,
    is_a_cost,
    items_named,
    lines_in_use,
    stems,
)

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


def _cost_key(note: ItemNote, brief: EventBrief, plan: EventPlan | None) -> str | None:
    """The line that the whole of the name stands for: `the photographer`, `lunch`."""
    is_the_meal = [item.key for item in _matches(note, brief, None)] == ["meal"]
    if is_the_meal or stems(note.name) == ("food",):
        return "food"
    return cost_line_named(note.name, lines_in_use(brief, plan)) if is_a_cost(note.name) else None


def _without(brief: EventBrief, note: ItemNote, plan: EventPlan | None) -> EventBrief | None:
    day = _day(note, brief, plan)
    items = [item for item in _matches(note, brief, plan) if not plan or day in (None, item.day)]
    keys = {item.key for item in items}
    added = {slot.key for slot in brief.slots} - {part.key for part in _kind(brief).programme}
    dropped = [f"{f'day-{day}' if day else 'item'}/{key}" for key in sorted(keys - added)]
    line = _cost_key(note, brief, plan) if day is None else None
    if line and (plan is None or line in lines_in_use(brief, plan)):
        dropped.append(f"cost/{line}")
    changed = brief.replace(
        slots=[
            slot
            for slot in brief.slots
            if slot.key not in keys or (day and slot.key not in added and slot.day != day)
        ],
        quotes=[
            quote
            for quote in brief.quotes
            if stems(quote.subject) != stems(note.name) and f"cost/{quote.line}" not in dropped
        ],
        extras=[key for key in brief.extras if key != line],
        dropped=tuple(dict.fromkeys((*brief.dropped, *dropped))),
    )
    return changed if changed != brief else None


def _with(brief: EventBrief, note: ItemNote, plan: EventPlan | None) -> EventBrief | None:
    is_timed = bool(note.start or note.minutes is not None or note.day or note.later_minutes)
    line, usual = _cost_key(note, brief, plan), _matches(note, brief, None)
    wanted = {line, *(item.key for item in usual)}
    day = _day(note, brief, plan) or 1
    still_dropped = tuple(
        dropped
        for dropped in brief.dropped
        for scope, _, key in [dropped.partition("/")]
        if key not in wanted or (is_timed and scope not in ("cost", "item", f"day-{day}"))
    )
    is_back = still_dropped != brief.dropped
    brief = brief.replace(dropped=still_dropped)
    if line and line not in (*lines_in_use(brief, plan), *lines_in_use(brief, None), *brief.extras):
        brief = brief.replace(extras=(*brief.extras, line))
    if line and not is_timed:
        return brief
    matches = usual if is_back else _matches(note, brief, plan)
    is_another = note.new and plan and not is_back and line != "food"
    if matches and not is_another:
        return _with_slot(brief, note, plan, matches) if is_timed else brief
    return _with_slot(brief, note, plan, ()) if note.new or note.start else None


def _with_slot(
    brief: EventBrief, note: ItemNote, plan: EventPlan | None, matches: Sequence[ProgrammeItem]
) -> EventBrief:
    if note.minutes is not None and note.minutes not in ITEM_MINUTES:
        raise InputError(
            f"{note.name} cannot last {note.minutes:,} minutes.", "Give from 5 minutes to 12 hours."
        )
    day = _day(note, brief, plan)
    start = during_event(note.start, brief) if note.start else None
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
    taken = {"load_out", *(part.key for part in (*kind.programme, *kind.crew))}
    taken |= {slot.key for slot in brief.slots}
    key = fold(name).replace(" ", "_") or "item"
    keys = (key if number == 1 else f"{key}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)
