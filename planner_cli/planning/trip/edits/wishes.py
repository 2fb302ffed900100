"""Edits to what a trip should take in or leave out, and to what is booked."""

import datetime as dt
import re

from planner_cli.domain.actions.trip import AddBooking, AddWish, Avoid, RemoveStop
from planner_cli.domain.actions.values import StopRef
from planner_cli.domain.brief import Booking, Wish, part_of_day
from planner_cli.domain.days import DayRef
from planner_cli.domain.text import fold
from planner_cli.planning.editor import RefusedError
from planner_cli.planning.trip.edits.editor import TripEditor, apply_action
from planner_cli.planning.trip.edits.references import (
    MEAL_HOURS,
    PART_HOURS,
    USUAL_HOUR,
    names_match,
)

MOST_OF_A_KIND = 20
TRANSFER_HOUR = 12
LATEST_LUNCH_HOUR = 16
_AT_NIGHT = re.compile(r"\b(?:concert|gig|opera|theat\w+|show|ballet|musical|drinks|fado)\b", re.I)


def add_wish(action: AddWish, editor: TripEditor, *, one_more: bool) -> None:
    """With `one_more`, a kind that the plan already has is wanted once more."""
    wish = Wish(
        text=action.what,
        activity=action.kind,
        named=action.named,
        at_least=min(max(action.count, 1), MOST_OF_A_KIND),
        day=action.day,
        part=action.part,
    )
    if action.time:  # A wish has no exact time until it has a place.
        usual_hour = PART_HOURS[action.part] if action.part else USUAL_HOUR
        wish = wish.replace(part=part_of_day(action.time.nearest(usual_hour)))
        note = f"Planned {wish.text} for the {wish.part}. Move it to set its exact time."
        editor.notes.append(note)
    if action.daily and editor.length:
        for number in range(1, editor.length + 1):
            _add(wish.replace(day=DayRef(number=number)), editor)
    elif one_more and wish.activity and not wish.named:
        _add(wish.replace(at_least=wish.at_least + editor.count(wish.activity, wish.day)), editor)
    else:
        _add(wish, editor)


def alike(one: Wish, other: Wish) -> bool:
    """Whether two wishes are for the same kind or the same place."""
    if one.activity and other.activity and not (one.named or other.named):
        return one.activity == other.activity
    return fold(one.text) == fold(other.text) or (_names(other, one.text) and one.named)


@apply_action.register
def _add_wish(action: AddWish, editor: TripEditor) -> None:
    add_wish(action, editor, one_more=True)


@apply_action.register
def _avoid(action: Avoid, editor: TripEditor) -> None:
    if action.day and editor.plan:
        stops = StopRef(text=action.what, activity=action.kind, day=action.day, every=True)
        apply_action(RemoveStop(stop=stops), editor)
        return
    wish = Wish(text=action.what, activity=action.kind, named=action.named)
    editor.set(
        wishes=[old for old in editor.brief.wishes if not alike(old, wish)],
        avoid=[*(old for old in editor.brief.avoid if not alike(old, wish)), wish],
    )


@apply_action.register
def _add_booking(action: AddBooking, editor: TripEditor) -> None:
    """Booking a thing again moves it, unless both can stand: two meetings, or two dinners."""
    booking, brief = _booking(action, editor), editor.brief

    def is_replaced(old: Booking) -> bool:
        if fold(old.name) != fold(booking.name):
            return False
        if booking.kind == "activity" and booking.venue:
            return True
        return old.day == booking.day and (booking.kind == "meal" or old.start == booking.start)

    editor.set(
        bookings=(*(old for old in brief.bookings if not is_replaced(old)), booking),
        pins=[pin for pin in brief.pins if not names_match(booking.name, pin.name)],
        dropped=[old for old in brief.dropped if not names_match(booking.name, old.name)],
    )


def _booking(action: AddBooking, editor: TripEditor) -> Booking:
    name, usual_hour = action.what, _usual_hour(action)
    if action.time:
        start = action.time.nearest(usual_hour)
    elif action.sort == "meal":
        start = dt.time(usual_hour)
        editor.notes.append(f"No time given for {name}: assumed {start:%H:%M}.")
    else:
        raise RefusedError(f'{name} needs a time, as in "{name} on day 2 at 14:00".')
    if action.sort == "meal" and name.lower().startswith("table"):
        meal = "Lunch" if start.hour < LATEST_LUNCH_HOUR else "Dinner"
        name = meal + name[len("table") :]
    end = action.until and action.until.next_after(start)
    return Booking(name=name, kind=action.sort, day=action.day, start=start, end=end)


def _usual_hour(action: AddBooking) -> int:
    if action.part:
        return PART_HOURS[action.part]
    if action.sort == "meal":
        words = fold(action.what).replace("brunch", "breakfast").split()
        named = (hour for meal, hour in MEAL_HOURS.items() if meal in words)
        return next(named, 17 if action.time else MEAL_HOURS["dinner"])
    if _AT_NIGHT.search(action.what):
        return MEAL_HOURS["dinner"]
    return TRANSFER_HOUR if action.sort == "transfer" and action.until else USUAL_HOUR


def _add(wish: Wish, editor: TripEditor) -> None:
    def is_restated(old: Wish) -> bool:
        return alike(old, wish) and (wish.named or (old.day, old.part) == (wish.day, wish.part))

    brief = editor.brief
    editor.set(
        wishes=(*(old for old in brief.wishes if not is_restated(old)), wish),
        avoid=[old for old in brief.avoid if not alike(old, wish)],
        dropped=[old for old in brief.dropped if not _names(wish, old.name)],
        free_days=[day for day in brief.free_days if day != wish.day],
    )


def _names(wish: Wish, name: str) -> bool:
    return (wish.named or wish.activity is None) and names_match(wish.text, name)
