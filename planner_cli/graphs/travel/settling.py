"""Settling an edit's places and dates, by asking where they are unclear."""

from planner_cli.domain.days import DateSpan
from planner_cli.domain.edits import Destination
from planner_cli.domain.event import Event
from planner_cli.domain.plan import Trip
from planner_cli.graphs.context import Context
from planner_cli.graphs.questions import (
    MAX_PLACE_NAME_WORDS,
    ask_for_city,
    ask_for_date,
    chosen_city,
    chosen_option,
    locate,
)
from planner_cli.graphs.state import Pending, Turn
from planner_cli.graphs.travel.draft import Heard
from planner_cli.graphs.travel.hearing import hear

_PLACE_LISTS = ("destinations", "added_destinations")


def hear_answer(pending: Pending, turn: Turn, trip: Trip | None, context: Context) -> Heard:
    """What was understood before the question, completed by this message."""
    so_far = Heard.model_validate(pending.so_far)
    if answered := _with_answer(so_far, pending, turn.message, context):
        so_far, turn = answered, turn.replace(message="")
    heard = hear(turn, trip, context)
    edit = heard.edit
    if not answered and pending.about == "city":
        if len(edit.destinations) == 1:
            so_far, edit = _with_place(so_far, edit.destinations[0]), edit.replace(destinations=())
            answered = so_far
        elif edit.is_empty and 0 < len(turn.message.split()) <= MAX_PLACE_NAME_WORDS and not trip:
            return _with_place(so_far, Destination(place=turn.message.strip(" .!?")))
    if trip and not (answered or edit.dates or edit.destinations or edit.is_empty):
        note = f'Left aside the unanswered question "{pending.question.text}"'
        return heard.replace(notes=(*heard.notes, note))
    return heard.replace(
        edit=so_far.edit.followed_by(edit),
        notes=(*so_far.notes, *heard.notes),
        unread=(*so_far.unread, *heard.unread),
        language=so_far.language or heard.language,
    )


def settle(
    heard: Heard, trip: Trip | None, event: Event | None, context: Context
) -> Heard | Pending:
    if trip is None and not heard.edit.destinations:
        heard = _with_implied_destination(heard, event)
        if not heard.edit.destinations:
            return ask_for_city("travel", heard.dump(), "Which city is the trip to?")
    while unsettled := _first_unsettled(heard):
        located = locate(unsettled.place, context, "travel", heard.dump())
        if isinstance(located, Pending):
            return located
        heard = _with_place(heard, unsettled.replace(city=located.city))
        if located.note:
            heard = heard.replace(notes=(*heard.notes, located.note))
    if len(heard.edit.dates) > 1:
        return ask_for_date("travel", heard.dump(), heard.edit.dates)
    return heard


def _with_answer(so_far: Heard, pending: Pending, answer: str, context: Context) -> Heard | None:
    if pending.about == "date":
        index = chosen_option(pending, answer)
        if index is None:
            return None
        return so_far.replace(edit=so_far.edit.replace(dates=[so_far.edit.dates[index]]))
    city = chosen_city(pending, answer, context)
    return _with_place(so_far, Destination(place=city.label, city=city)) if city else None


def _with_implied_destination(heard: Heard, event: Event | None) -> Heard:
    edit = heard.edit
    if edit.added_destinations:
        return heard.replace(
            edit=edit.replace(destinations=edit.added_destinations, added_destinations=())
        )
    if event is None or event.brief.city is None:
        return heard
    city, date = event.brief.city, event.brief.date
    borrows_date = date and not edit.dates
    edit = edit.replace(
        destinations=[Destination(place=city.label, city=city)],
        dates=[DateSpan(start=date)] if date and borrows_date else edit.dates,
    )
    note = f"Took the city{' and date' if borrows_date else ''} from this thread's event."
    return heard.replace(edit=edit, notes=(*heard.notes, note))


def _first_unsettled(heard: Heard) -> Destination | None:
    places = (*heard.edit.destinations, *heard.edit.added_destinations)
    return next((place for place in places if place.city is None), None)


def _with_place(heard: Heard, answer: Destination) -> Heard:
    """Put the answer where the first unsettled place stands, keeping that stay's length."""
    for name in _PLACE_LISTS:
        places = list(getattr(heard.edit, name))
        for index, place in enumerate(places):
            if place.city is None:
                places[index] = answer.replace(days=answer.days or place.days)
                return heard.replace(edit=heard.edit.replace(**{name: places}))
    return heard.replace(edit=heard.edit.replace(destinations=[answer]))
