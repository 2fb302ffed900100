"""A message's edit applied to the brief. Nothing is lost unless the edit removes it."""

from typing import NamedTuple

from planner_cli.domain.brief import Brief
from planner_cli.domain.edits import TripEdit
from planner_cli.domain.plan import Plan
from planner_cli.domain.text import join_words
from planner_cli.planning.trip.edits.basics import edit_basics
from planner_cli.planning.trip.edits.references import is_called
from planner_cli.planning.trip.edits.stops import StopEditor


class Applied(NamedTuple):
    brief: Brief
    notes: tuple[str, ...]
    """Readings to state."""
    cleared: tuple[str, ...]
    """What went with a city that is no longer visited."""
    misses: tuple[str, ...]
    """Words that pointed at no stop."""


def apply_edit(brief: Brief, edit: TripEdit, plan: Plan | None) -> Applied:
    """The edit's places and dates must be settled, and the result must have a city."""
    edited, cleared = _without_cities_left(brief, edit_basics(brief, edit, plan), plan)
    editor = StopEditor(edited, plan)
    for ref in edit.removals:
        editor.remove(ref)
    for swap in edit.swaps:
        editor.swap(swap)
    for wish in edit.avoid:
        editor.avoid(wish)
    for wish in edit.wishes:
        # A message that names the city is a whole request, and restates rather than adds.
        editor.add(wish, one_more=not edit.destinations)
    for booking in edit.bookings:
        editor.book(booking)
    for move in edit.moves:
        editor.move(move)
    for price in edit.prices:
        editor.price(price)
    return Applied(editor.brief, tuple(editor.notes), cleared, tuple(editor.misses))


def _without_cities_left(
    before: Brief, after: Brief, plan: Plan | None
) -> tuple[Brief, tuple[str, ...]]:
    staying = {stay.city for stay in after.stays}
    left = [stay for stay in before.stays if stay.city not in staying]
    if not left:
        return after, ()
    cities = {stay.city.name for stay in before.stays if stay.city in staying}
    kept_stops = (
        [stop for day in plan.days if day.city in cities for stop in day.stops] if plan else []
    )

    def stays(name: str) -> bool:
        return any(is_called(stop, name) for stop in kept_stops)

    must_sees = [wish for wish in after.wishes if wish.named and not stays(wish.text)]
    bookings = [booking for booking in after.bookings if not stays(booking.name)]
    lost = [
        *(f"must-see {wish.text}" for wish in must_sees),
        *(f"booking {booking.name}" for booking in bookings),
        *(f"lodging {stay.lodging}" for stay in left if stay.lodging),
    ]
    after = after.replace(
        wishes=[wish for wish in after.wishes if wish not in must_sees],
        bookings=[booking for booking in after.bookings if booking not in bookings],
        pins=[pin for pin in after.pins if stays(pin.name)],
        prices=[price for price in after.prices if stays(price.subject)],
        avoid=[wish for wish in after.avoid if cities or not wish.named],
        dropped=after.dropped if cities else (),
    )
    where = join_words(stay.city.name for stay in left)
    return after, tuple(f"Cleared with {where}: {item}" for item in lost)
