"""Settling a place name, and the questions that graphs ask when a place or date is unclear."""

from typing import NamedTuple

from planner_cli.domain.days import DateSpan
from planner_cli.domain.geo import City, Lookup
from planner_cli.domain.notes import Question
from planner_cli.domain.progress import Progress
from planner_cli.domain.record import Json
from planner_cli.domain.result import Kind
from planner_cli.errors import SourceError
from planner_cli.graphs.context import Context
from planner_cli.graphs.state import Pending
from planner_cli.language.answers import choose
from planner_cli.sources.catalog import Sources

MAX_PLACE_NAME_WORDS = 4
"""A longer answer to "which city?" is not taken for the name of one."""

MAX_OPTIONS = 6


class Located(NamedTuple):
    """A town that a name was found to stand for."""

    city: City
    note: str | None = None
    """The reading to state, when the name was misspelt."""


def locate(place: str, context: Context, owner: Kind, so_far: Json) -> Located | Pending:
    """The town that a name stands for, or the question that would settle it."""
    lookup = look_up_town(place, context.sources, context.progress)
    if lookup is None:
        text = f'I could not find "{place}". Which town is it, or which is nearest?'
        return ask_for_city(owner, so_far, text)
    if lookup.kind == "city":
        city = lookup.cities[0]
        return Located(city, f'Read "{place}" as {city.label}.' if lookup.corrected else None)
    if lookup.kind == "area":
        text = f"Which town in {lookup.name}? Pick one of these or name another."
    else:
        text = f"Which {lookup.name} do you mean?"
    return ask_for_city(owner, so_far, text, lookup.cities[:MAX_OPTIONS])


def ask_for_city(owner: Kind, so_far: Json, text: str, cities: tuple[City, ...] = ()) -> Pending:
    """Make the question of which town is meant."""
    question = Question(text=text, options=tuple(city.label for city in cities))
    return Pending(owner=owner, question=question, about="city", cities=cities, so_far=so_far)


def ask_for_date(owner: Kind, so_far: Json, readings: tuple[DateSpan, ...]) -> Pending:
    """Make the question of which reading of a date is meant."""
    question = Question(
        text="That date can be read day first or month first. Which do you mean?",
        options=tuple(map(str, readings)),
    )
    return Pending(owner=owner, question=question, about="date", so_far=so_far)


def chosen_option(pending: Pending, answer: str) -> int | None:
    """The index of the option that the answer picks: `2`, `the first`, `Illinois`, `April`."""
    return choose(answer, pending.question.options)


def chosen_city(pending: Pending, answer: str, context: Context) -> City | None:
    """The town that an answer picks from the options, or names by itself."""
    if (index := chosen_option(pending, answer)) is not None:
        return pending.cities[index]
    answer = answer.strip(" .!")
    # An answer may give only the region of a namesake that the options left out.
    namesakes = {f"{city.name}, {answer}" for city in pending.cities}
    for text in (*namesakes, answer) if len(namesakes) == 1 else (answer,):
        lookup = context.sources.gazetteer.find(text) or context.sources.maps.find_village(text)
        if lookup and lookup.kind == "city":
            return lookup.cities[0]
    return None


def look_up_town(place: str, sources: Sources, progress: Progress) -> Lookup | None:
    """A small town that only a map or the geocoder knows outranks a guess at a misspelling."""
    gazetteer = sources.gazetteer
    if exact := gazetteer.find(place) or sources.maps.find_village(place):
        return exact
    try:
        geocoded = sources.geocode(place)
    except SourceError as error:
        progress.detail(error.message)
        geocoded = None
    if geocoded and not geocoded.corrected:
        return geocoded
    return gazetteer.find(place, forgiving=True) or geocoded
