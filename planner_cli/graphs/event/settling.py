"""Settling an edit's town, date and venue, by asking where the first two are unclear."""

from planner_cli.domain.days import DateSpan
from planner_cli.domain.event import ChosenVenue, Event
from planner_cli.domain.event_edits import EventEdit
from planner_cli.domain.geo import City
from planner_cli.domain.plan import Trip
from planner_cli.graphs.context import Context
from planner_cli.graphs.event.hearing import hear
from planner_cli.graphs.event.state import Heard
from planner_cli.graphs.event.venue_planner import mapped_venues
from planner_cli.graphs.questions import (
    MAX_PLACE_NAME_WORDS,
    ask_for_city,
    ask_for_date,
    chosen_city,
    chosen_option,
    locate,
)
from planner_cli.graphs.state import Pending, Turn
from planner_cli.language.event.occasions import is_listed_occasion
from planner_cli.planning.event.venues import find_named, kinds_of


def hear_answer(pending: Pending, turn: Turn, event: Event | None, context: Context) -> Heard:
    """What was understood before the question, completed by this message."""
    so_far = Heard.model_validate(pending.so_far)
    if answered := _with_answer(so_far, pending, turn.message, context):
        so_far, turn = answered, turn.replace(message="")
    heard = hear(turn, event, context)
    edit = heard.edit
    if pending.about == "city" and not (event or answered) and _may_be_a_town(turn.message, edit):
        return so_far.replace(edit=so_far.edit.replace(place=turn.message.strip(" .!?")))
    if event and not (answered or edit.dates or edit.place):
        note = f'Left aside the unanswered question "{pending.question.text}"'
        return heard.replace(notes=(*heard.notes, note))
    earlier = so_far.edit.replace(city=None) if edit.place else so_far.edit
    return heard.replace(
        edit=earlier.then(edit),
        notes=(*so_far.notes, *heard.notes),
        unread=(*so_far.unread, *heard.unread),
        language=so_far.language or heard.language,
        max_revisions=heard.max_revisions or so_far.max_revisions,
    )


def settle(
    heard: Heard, event: Event | None, trip: Trip | None, context: Context
) -> Heard | Pending:
    if heard.edit.place and not heard.edit.city:
        located = locate(heard.edit.place, context, "event", heard.dump())
        if isinstance(located, Pending):
            return located
        notes = (*heard.notes, *filter(None, [located.note]))
        heard = heard.replace(edit=heard.edit.replace(city=located.city), notes=notes)
    if event is None and trip:
        heard = _borrowing(heard, trip, context)
    city = heard.edit.city or (event.brief.city if event else None)
    if city is None:
        return ask_for_city("event", heard.dump(), "Which city is the event in?")
    if len(heard.edit.dates) > 1:
        return ask_for_date("event", heard.dump(), heard.edit.dates)
    if (venue := heard.edit.venue) and not venue.free:
        return heard.replace(
            edit=heard.edit.replace(venue=_on_the_map(venue, city, event, context))
        )
    return heard


def _may_be_a_town(answer: str, edit: EventEdit) -> bool:
    """A few words that the reader could make nothing of, or took for an unlisted occasion."""
    is_guessed = edit.occasion and not is_listed_occasion(edit.occasion)
    said = edit.replace(type=None, occasion=None) if is_guessed else edit
    return said.is_empty and 0 < len(answer.split()) <= MAX_PLACE_NAME_WORDS


def _with_answer(so_far: Heard, pending: Pending, answer: str, context: Context) -> Heard | None:
    if pending.about == "date":
        index = chosen_option(pending, answer)
        if index is None:
            return None
        return so_far.replace(edit=so_far.edit.replace(dates=[so_far.edit.dates[index]]))
    city = chosen_city(pending, answer, context)
    return so_far.replace(edit=so_far.edit.replace(place=city.label, city=city)) if city else None


def _borrowing(heard: Heard, trip: Trip, context: Context) -> Heard:
    """An event takes the trip's city if it names none, and the trip's date if it is there."""
    edit, city, start = heard.edit, trip.brief.stays[0].city, trip.brief.start
    taken = [] if edit.city else ["city"]
    edit = edit.replace(city=edit.city or city)
    if edit.city == city and not edit.dates and start and start >= city.today(context.now):
        edit, taken = edit.replace(dates=[DateSpan(start=start)]), [*taken, "date"]
    notes = [f"Took the {' and '.join(taken)} from this thread's trip."] if taken else []
    return heard.replace(edit=edit, notes=(*heard.notes, *notes))


def _on_the_map(
    venue: ChosenVenue, city: City, event: Event | None, context: Context
) -> ChosenVenue:
    places = mapped_venues(city, context).value
    listed = {each.place for each in event.plan.venues} if event else set()
    place = find_named(venue.name, (place for place in places if place.id in listed))
    place = place or find_named(venue.name, places)
    if place is None:
        return venue
    settings = {kind.outdoors for kind in kinds_of(place)}
    outdoors = settings.pop() if len(settings) == 1 else None
    return ChosenVenue(name=place.name, place=place.id, outdoors=outdoors)
