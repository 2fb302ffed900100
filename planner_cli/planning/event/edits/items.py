"""Adding, moving and dropping programme items, and the suppliers that go with them."""

import datetime as dt
from itertools import count

from planner_cli.domain.actions.event import AddItem, MoveItem, RemoveItem
from planner_cli.domain.actions.values import minutes_from, shifted
from planner_cli.domain.days import DayRef
from planner_cli.domain.event import ProgrammeItem, Slot
from planner_cli.domain.text import count_of, fold
from planner_cli.errors import InputError
from planner_cli.planning.editor import RefusedError
from planner_cli.planning.event.edits.editor import EventEditor, apply_action
from planner_cli.planning.event.edits.times import during_event
from planner_cli.planning.event.subjects import (
    cost_line_named,
    is_a_cost,
    items_named,
    lines_in_use,
    stems,
)

ITEM_MINUTES = range(5, 12 * 60 + 1)
_PART_HOURS = {"morning": 10, "afternoon": 15, "evening": 20}


@apply_action.register
def _remove_item(action: RemoveItem, editor: EventEditor) -> None:
    brief, plan, name = editor.brief, editor.plan, action.item
    matches = _planned(name, editor)
    day = _day_number(action.day, name, editor) or _day_of_id(name, editor)
    keys = {item.key for item in matches if not plan or day in (None, item.day)}
    added = {slot.key for slot in brief.slots} - {part.key for part in editor.kind.programme}
    scope = f"day-{day}" if day else "item"
    dropped = [f"{scope}/{key}" for key in sorted(keys - added)]
    line = _cost_key(name, editor) if day is None else None
    if line and (plan is None or line in lines_in_use(brief, plan)):
        dropped.append(f"cost/{line}")
    editor.set(
        slots=[
            slot
            for slot in brief.slots
            if slot.key not in keys or (day and slot.key not in added and slot.day != day)
        ],
        quotes=[
            quote
            for quote in brief.quotes
            if stems(quote.subject) != stems(name) and f"cost/{quote.line}" not in dropped
        ],
        extras=[key for key in brief.extras if key != line],
        dropped=tuple(dict.fromkeys((*brief.dropped, *dropped))),
    )
    if plan and editor.brief == brief:
        raise _no_such_item(name, editor)


@apply_action.register
def _add_item(action: AddItem, editor: EventEditor) -> None:
    name = action.what
    line, is_back = _cost_key(name, editor), _bring_back(action, name, editor)
    in_use = {*lines_in_use(editor.brief, editor.plan), *lines_in_use(editor.brief, None)}
    if line and line not in (*in_use, *editor.brief.extras):
        editor.set(extras=(*editor.brief.extras, line))
    if line and not _is_timed(action):
        return
    # With a plan, `add a keynote` leaves the keynote that is already there.
    is_the_usual_one = editor.plan is None or is_back or line == "food"
    if is_the_usual_one and (usual := _usual(name, editor)):
        if _is_timed(action):
            _move(action, usual, editor)
        return
    start, minutes = _start_and_length(action, name, editor)
    title, day = name[0].upper() + name[1:], _day_number(action.day, name, editor)
    slot = Slot(key=_new_key(title, editor), name=title, day=day, start=start, minutes=minutes)
    if not any(slot.replace(key=other.key) == other for other in editor.brief.slots):
        editor.set(slots=(*editor.brief.slots, slot))


@apply_action.register
def _move_item(action: MoveItem, editor: EventEditor) -> None:
    name = action.item
    is_back = _bring_back(action, name, editor)
    if matches := _usual(name, editor) if is_back else _planned(name, editor):
        _move(action, matches, editor)
    elif action.time:
        fields = {key: value for key, value in action if key in AddItem.model_fields}
        _add_item(AddItem(what=name, **fields), editor)
    else:
        raise _no_such_item(name, editor)


def _move(action: AddItem | MoveItem, matches: list[ProgrammeItem], editor: EventEditor) -> None:
    name, brief = matches[0].name, editor.brief
    day = _day_number(action.day, name, editor)
    start, minutes = _start_and_length(action, name, editor)
    item = next((item for item in matches if item.day == day), matches[0])
    if isinstance(action, MoveItem):
        day = day or _day_of_id(action.item, editor)
        if action.later_minutes:
            start = shifted(item.start.time(), action.later_minutes)
        if action.extra_minutes:
            lasts = minutes_from(item.start.time(), item.end.time())
            minutes = max(lasts + action.extra_minutes, ITEM_MINUTES[0])
    part = next((part for part in editor.kind.programme if part.key == item.key), None)
    if part and day and editor.plan and day != item.day:
        raise RefusedError(f"{name} belongs to day {item.day}. Drop it, and add one on day {day}.")
    if part and part.anchor and start and day is None:
        editor.set(time=start)
        start = None
        if minutes is None:
            return
    # A usual item has a slot for each day that is named, and an added one has only the one.
    same = [s for s in brief.slots if s.key == item.key and (not part or day in (None, s.day))]
    old = same[0] if same else Slot(key=item.key, name=item.name)
    slot = old.replace(day=day or old.day, start=start or old.start, minutes=minutes or old.minutes)
    editor.set(slots=[*(other for other in brief.slots if other not in same), slot])


def _start_and_length(
    action: AddItem | MoveItem, name: str, editor: EventEditor
) -> tuple[dt.time | None, int | None]:
    start, minutes = None, action.minutes
    if neighbour := action.after or action.before:
        day = _day_number(action.day, name, editor)
        others = [item for item in _planned(neighbour, editor) if day in (None, item.day)]
        if not (others and editor.plan):
            raise _no_such_item(neighbour, editor)
        start = (others[0].end if action.after else others[0].start).time()
    elif action.time and action.part:
        start = action.time.nearest(_PART_HOURS[action.part])
    elif action.time:
        start = during_event(action.time, editor)
    elif action.part:
        start = dt.time(_PART_HOURS[action.part])
    if start and action.until:
        minutes = minutes_from(start, action.until.next_after(start))
    if minutes is not None and minutes not in ITEM_MINUTES:
        raise InputError(
            f"{name} cannot last {minutes:,} minutes.", "Give from 5 minutes to 12 hours."
        )
    return start, minutes


def _is_timed(action: AddItem | MoveItem) -> bool:
    return bool(action.dump().keys() - {"type", "what", "item"})


def _bring_back(action: AddItem | MoveItem, name: str, editor: EventEditor) -> bool:
    """Undo the dropping of what is named, and tell whether it had been dropped."""
    wanted = {_cost_key(name, editor), *(item.key for item in _usual(name, editor))}
    scopes = ("cost", "item", f"day-{_day_number(action.day, name, editor) or 1}")
    before, still_dropped = editor.brief.dropped, []
    for dropped in before:
        scope, _, key = dropped.partition("/")
        if key not in wanted or (_is_timed(action) and scope not in scopes):
            still_dropped.append(dropped)
    editor.set(dropped=still_dropped)
    return len(still_dropped) < len(before)


def _day_number(day: DayRef | None, name: str, editor: EventEditor) -> int | None:
    if day is None:
        return None
    first = editor.brief.date or (editor.plan.date if editor.plan else dt.date.min)
    days = editor.brief.days or 1
    date = day.among([first + dt.timedelta(offset) for offset in range(days)])
    if date is None:
        raise InputError(
            f"{name} cannot be on {day}: the event has {count_of(days, 'day')}.",
            'Name one of its days, or say "add a day" first.',
        )
    return (date - first).days + 1


def _day_of_id(name: str, editor: EventEditor) -> int | None:
    """An id names one day's item, where the event has several days."""
    items = editor.plan.programme if editor.plan and editor.plan.days > 1 else ()
    return next((item.day for item in items if item.id == name), None)


def _planned(name: str, editor: EventEditor) -> list[ProgrammeItem]:
    if editor.plan is None:
        return _usual(name, editor)
    return items_named(
        name, [item for item in editor.plan.programme if item.for_guests], editor.kind
    )


def _usual(name: str, editor: EventEditor) -> list[ProgrammeItem]:
    """The type's own items of that name, as far as is known when no plan shows them."""
    unknown = dt.datetime.min.replace(tzinfo=dt.UTC)
    meal = "lunch" if (editor.brief.time or editor.kind.start).hour < 14 else "dinner"
    items = (
        ProgrammeItem(
            id=f"day-1/{part.key}", name=part.name.format(meal=meal), start=unknown, end=unknown
        )
        for part in editor.kind.programme
    )
    return items_named(name, items, editor.kind)


def _cost_key(name: str, editor: EventEditor) -> str | None:
    """The line that the whole of the name stands for: `the photographer`, `lunch`."""
    if [item.key for item in _usual(name, editor)] == ["meal"] or stems(name) == ("food",):
        return "food"
    if is_a_cost(name):
        return cost_line_named(name, lines_in_use(editor.brief, editor.plan))
    return None


def _new_key(name: str, editor: EventEditor) -> str:
    taken = {"load_out", *(part.key for part in (*editor.kind.programme, *editor.kind.crew))}
    taken |= {slot.key for slot in editor.brief.slots}
    key = fold(name).replace(" ", "_") or "item"
    keys = (key if number == 1 else f"{key}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _no_such_item(name: str, editor: EventEditor) -> RefusedError:
    items = editor.plan.programme if editor.plan else ()
    names = "; ".join(dict.fromkeys(item.name for item in items if item.for_guests))
    reason = f'Nothing in the plan matches "{name}".'
    return RefusedError(f"{reason} The programme has: {names}." if names else reason)
