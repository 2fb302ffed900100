"""A turn's message and flags, read into one edit."""

from typing import Any

from planner_cli.domain.event import Event, EventBrief
from planner_cli.domain.event_edits import EventEdit
from planner_cli.domain.geo import City
from planner_cli.domain.notes import Notice
from planner_cli.errors import ModelError
from planner_cli.graphs.context import Context
from planner_cli.graphs.event.state import Heard
from planner_cli.graphs.state import Turn
from planner_cli.language.event.occasions import is_listed_occasion
from planner_cli.language.event.reader import read_event
from planner_cli.language.event.reading import calendar_for
from planner_cli.language.event.sums import read_flagged_budget
from planner_cli.language.facts import without_facts
from planner_cli.language.reader.values import read_date


def hear(turn: Turn, event: Event | None, context: Context) -> Heard:
    """Where a flag and the message disagree, the flag wins."""
    brief = event.brief if event else EventBrief()
    # "Today" and "$" depend on the city, so the reader must know it.
    flagged_city = _known_city(turn.options.get("city"), context)
    heard = _read(turn.message, brief.replace(city=flagged_city or brief.city), event, context)
    city = flagged_city or _known_city(heard.edit.place, context) or brief.city
    return heard.replace(
        edit=heard.edit.then(_read_flags(turn.options, city, context)),
        max_revisions=turn.options.get("max_revisions"),
    )


def _read(message: str, brief: EventBrief, event: Event | None, context: Context) -> Heard:
    gazetteer = context.sources.gazetteer
    # What users say of themselves, such as a diet, says nothing of their guests.
    message = without_facts(message, gazetteer)
    given: dict[str, Any] = {
        "gazetteer": gazetteer,
        "now": context.now,
        "brief": brief,
        "plan": event.plan if event else None,
    }
    reading = read_event(message, **given)
    is_guessed = reading.edit.occasion and not is_listed_occasion(reading.edit.occasion)
    if context.model and (reading.unread or is_guessed):
        from planner_cli.language.event.model_reader import complete_with_model

        try:
            reading = complete_with_model(context.model, message, reading, **given)
        except ModelError as error:
            warning = Notice.of_model(error, "The built-in reader was used instead.")
            return Heard(**dict(reading), warnings=(warning,))
    return Heard(**dict(reading))


def _read_flags(flags: dict[str, Any], city: City | None, context: Context) -> EventEdit:
    calendar = calendar_for(city, context.now, None)
    dates = flags.get("date")
    return EventEdit(
        place=flags.get("city") or None,
        dates=()
        if dates is None
        else read_date(dates, today=calendar.today, southern=calendar.southern),
        days=flags.get("days"),
        guests=flags.get("guests"),
        budget=read_flagged_budget(flags["budget"], city.country if city else None)
        if "budget" in flags
        else None,
    )


def _known_city(place: str | None, context: Context) -> City | None:
    lookup = context.sources.gazetteer.find(place, forgiving=True) if place else None
    return lookup.cities[0] if lookup else None
