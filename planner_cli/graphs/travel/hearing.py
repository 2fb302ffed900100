"""A turn's message and flags, read into one edit."""

from typing import Any

from planner_cli.domain.brief import Brief, Stay
from planner_cli.domain.edits import Destination, TripEdit
from planner_cli.domain.geo import City
from planner_cli.domain.notes import Notice
from planner_cli.domain.plan import Trip
from planner_cli.errors import ModelError
from planner_cli.graphs.context import Context
from planner_cli.graphs.state import Turn
from planner_cli.graphs.travel.draft import Heard
from planner_cli.graphs.travel.facts import without_learned
from planner_cli.language.facts import without_facts
from planner_cli.language.reader.trip import read_trip
from planner_cli.language.reader.values import read_budget, read_date, read_wish


def hear(turn: Turn, trip: Trip | None, context: Context) -> Heard:
    """Where a flag and the message disagree, the flag wins."""
    brief = trip.brief if trip else None
    flagged_city = _known_city(turn.options.get("city"), context)
    if flagged_city:
        # "Today" and "$" depend on the city, so the reader must know it.
        brief = (brief or Brief()).replace(stays=[Stay(city=flagged_city)])
    heard = _read(turn.message, brief, trip, context)
    named = (_known_city(place.place, context) for place in heard.edit.destinations)
    stayed_in = (stay.city for stay in (brief.stays if brief else ()))
    city = flagged_city or next(filter(None, named), None) or next(stayed_in, None)
    edit = heard.edit.followed_by(_read_flags(turn.options, city, context))
    return heard.replace(edit=without_learned(edit, context.learned))


def _read(message: str, brief: Brief | None, trip: Trip | None, context: Context) -> Heard:
    gazetteer = context.sources.gazetteer
    message = without_facts(message, gazetteer, "name", "units", "currency")
    if not message.strip():
        return Heard()
    given: dict[str, Any] = {
        "gazetteer": gazetteer,
        "now": context.now,
        "brief": brief,
        "plan": trip.plan if trip else None,
    }
    warnings = []
    if context.model:
        from planner_cli.language.llm.trip_reader import read_trip_with_model

        try:
            return Heard(**dict(read_trip_with_model(context.model, message, **given)))
        except ModelError as error:
            warnings.append(Notice.of_model(error, "The built-in reader was used instead."))
    return Heard(**dict(read_trip(message, **given)), warnings=tuple(warnings))


def _read_flags(flags: dict[str, Any], city: City | None, context: Context) -> TripEdit:
    today = city.today(context.now) if city else context.now.date()
    country = city.country if city else None
    dates = read_date(flags["start"], today=today) if "start" in flags else ()
    return TripEdit(
        destinations=(Destination(place=flags["city"]),) if flags.get("city") else (),
        dates=tuple(span.replace(days=None) for span in dates) if "days" in flags else dates,
        days=flags.get("days"),
        people=flags.get("people"),
        budget=read_budget(flags["budget"], country=country) if "budget" in flags else None,
        wishes=tuple(
            read_wish(interest)
            for listed in flags.get("interests", ())
            for interest in listed.split(",")
            if interest.strip()
        ),
        pace=flags.get("pace"),
    )


def _known_city(place: str | None, context: Context) -> City | None:
    lookup = context.sources.gazetteer.find(place, forgiving=True) if place else None
    return lookup.cities[0] if lookup else None
