"""Which graph a chat message is for, as far as rules can tell. A model may still hand it over."""

from enum import IntEnum
from typing import Literal

from planner_cli.domain.edits import TripEdit, TripReading
from planner_cli.domain.event_edits import EventReading
from planner_cli.errors import InputError
from planner_cli.graphs.context import Context
from planner_cli.graphs.questions import chosen_city, chosen_option
from planner_cli.graphs.state import Pending, ThreadState, event_of, pending_of, trip_of, turn_of
from planner_cli.graphs.weather.intake import continues_weather, reading_of
from planner_cli.language.chat import intents
from planner_cli.language.chat.replies import from_memory
from planner_cli.language.event.reader import mentions_event, read_event
from planner_cli.language.fact_subjects import facts_to_forget
from planner_cli.language.facts import without_facts
from planner_cli.language.reader.trip import read_trip

Planner = Literal["travel", "event"]
Destination = Literal["travel", "event", "undo", "understand"]


class Fit(IntEnum):
    """How much of a message a planner's reader makes sense of."""

    NONE = 0
    PART = 1
    WHOLE = 2


def destination_of(state: ThreadState, context: Context) -> Destination:
    said = turn_of(state).message
    message = without_facts(said, context.sources.gazetteer)
    if intents.asks_to_undo(message):
        return "undo"
    if intents.asks_to_export(message):
        return "understand"
    if intents.is_only_pleasantry(message) or _is_for_memory(said):
        shapes_meals = any(fact.key in ("diet", "mobility") for fact in context.learned)
        return "travel" if shapes_meals and state.get("trip") else "understand"
    if (pending := pending_of(state)) and _answers(pending, message, state, context):
        return pending.owner if pending.owner in ("travel", "event") else "understand"
    reading = reading_of(state, context)
    is_weather = reading.asks_weather or reading.searches or continues_weather(reading, state)
    if is_weather and not intents.asks_to_plan(message):
        return "understand"
    return _planner(message, state, context) or "understand"


def _is_for_memory(message: str) -> bool:
    return bool(facts_to_forget(message) or from_memory(message, (), ()))


def _answers(pending: Pending, message: str, state: ThreadState, context: Context) -> bool:
    if chosen_option(pending, message) is not None:
        return True
    if pending.about == "city" and chosen_city(pending, message, context):
        return True
    reading = reading_of(state, context)
    was_just_asked = state.get("result", {}).get("question") is not None
    is_short = reading.is_fragment or (reading.is_bare_name and not intents.is_question(message))
    return was_just_asked and is_short and not reading.asks_weather


def _planner(message: str, state: ThreadState, context: Context) -> Planner | None:
    open_plans = _open_plans(message, state, context)
    if not intents.asks_for_knowledge(message):
        is_for_the_model = context.model and intents.is_question(message) and not open_plans
        if mentions_event(message) and (intents.asks_to_plan(message) or not is_for_the_model):
            return "event"
        edits_the_event = open_plans[:1] == ["event"] and intents.changes_an_item(message)
        if intents.asks_for_trip(message) and not edits_the_event:
            return "travel"
    candidates: list[Planner] = open_plans if "travel" in open_plans else [*open_plans, "travel"]
    fits = {each: _fit(each, message, state, context, each in open_plans) for each in candidates}
    best = max(fits, key=fits.__getitem__)
    if context.model:
        return best if fits[best] is Fit.WHOLE else None
    if fits[best] is not Fit.NONE:
        return best
    # With no model to ask, the planner itself says which words it could not place.
    return open_plans[0] if open_plans and intents.is_edit(message) else None


def _open_plans(message: str, state: ThreadState, context: Context) -> list[Planner]:
    """Those made or being asked about. First is the one that is named, or else the latest."""
    planners: tuple[Planner, ...] = ("travel", "event")
    made = {"travel": state.get("trip"), "event": state.get("event")}
    plans = [each for each in planners if made[each] or pending_of(state, each)]
    if len(plans) < 2:
        return plans
    head, spoken_of = state.get("head"), state.get("result", {}).get("kind")
    if spoken_of not in planners and head:
        spoken_of = "event" if context.transcript.revision(head).changed == "event" else "travel"
    first = intents.plan_named(message) or spoken_of
    return sorted(plans, key=lambda planner: planner != first)


def _fit(
    planner: Planner, message: str, state: ThreadState, context: Context, is_open: bool
) -> Fit:
    try:
        reading = _read(planner, message, state, context)
    except InputError:
        return Fit.WHOLE if is_open or not intents.is_question(message) else Fit.NONE
    if reading.enquiry:
        return Fit.WHOLE if is_open else Fit.NONE
    if reading.edit.is_empty or intents.asks_for_knowledge(message):
        return Fit.NONE
    if isinstance(reading, TripReading) and not _concerns_a_trip(reading.edit, message, is_open):
        return Fit.NONE
    if not reading.unread or intents.is_edit(message):
        return Fit.WHOLE
    is_talk = intents.is_question(message) or intents.is_chatter(message)
    return Fit.NONE if is_talk or len(reading.unread) > 1 else Fit.PART


def _concerns_a_trip(edit: TripEdit, message: str, is_open: bool) -> bool:
    """Naming a town is not enough: a new trip needs a length or a date too."""
    if is_open:
        return intents.is_edit(message) or not edit.replace(destinations=(), origin=None).is_empty
    return any(town.days or edit.days or edit.dates for town in edit.destinations)


def _read(
    planner: Planner, message: str, state: ThreadState, context: Context
) -> TripReading | EventReading:
    gazetteer, now = context.sources.gazetteer, context.now
    if planner == "event":
        event = event_of(state)
        brief, plan = (event.brief, event.plan) if event else (None, None)
        return read_event(message, gazetteer=gazetteer, now=now, brief=brief, plan=plan)
    if trip := trip_of(state):
        return read_trip(message, gazetteer=gazetteer, now=now, brief=trip.brief, plan=trip.plan)
    return read_trip(message, gazetteer=gazetteer, now=now)
