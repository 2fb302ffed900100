"""An entity, what it is found against, and the table of who finds which type."""

import datetime as dt
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from planner_cli.domain.actions import PlanKind
from planner_cli.domain.events.event import Event
from planner_cli.domain.geo import City, Gazetteer
from planner_cli.domain.trips.plan import Trip
from planner_cli.language.entities.day_names import Calendar
from planner_cli.language.entities.text import Message, Span
from planner_cli.language.entities.vocabulary import lexicon, table


class Certainty(IntEnum):
    """What each word of an entity adds to the score of a match."""

    GUESSED = 60
    """Free text, or a town whose name is also a word."""
    LISTED = 100
    PLANNED = 103
    """A name from the plan, which outranks any other reading of its words."""


@dataclass(frozen=True)
class Entity:
    """Some words, and what they would mean."""

    span: Span
    value: Any
    """An InputError for the impossible, which is raised only if a template takes it."""
    certainty: Certainty = Certainty.LISTED
    note: str | None = None
    """The reading to state, if a template takes it."""


@dataclass(frozen=True)
class Situation:
    """What a message is read against."""

    gazetteer: Gazetteer
    now: dt.datetime
    kind: PlanKind = "travel"
    subject: Trip | Event | None = None
    """The trip or event on show. With one, the message is a follow-up."""
    city: City | None = None
    """The town whose date, seasons and currency apply, where it is known beforehand."""

    @property
    def dates(self) -> tuple[dt.date, ...]:
        """The days already planned."""
        if isinstance(self.subject, Event):
            plan = self.subject.plan
            return tuple(plan.date + dt.timedelta(day) for day in range(plan.days))
        return self.subject.plan.dates if self.subject else ()

    def calendar(self, city: City | None) -> Calendar:
        """The calendar in a town or, with none, in UTC."""
        today = city.today(self.now) if city else self.now.astimezone(dt.UTC).date()
        is_southern, country = bool(city and city.lat < 0), city.country if city else None
        return Calendar(today, southern=is_southern, country=country, trip=self.dates)


Finder = Callable[["Entities"], Iterable[Entity]]
FINDERS: dict[str, Finder] = {}


def finds(entity_type: str) -> Callable[[Finder], Finder]:
    """Register a function as the one that fills `{entity_type}` in templates."""

    def register(finder: Finder) -> Finder:
        if FINDERS.setdefault(entity_type, finder) is not finder:
            raise ValueError(f"Two functions find {{{entity_type}}}.")
        return finder

    return register


class Entities:
    """The entities of one message by type, each type found when it is first asked for."""

    def __init__(self, message: Message, situation: Situation) -> None:
        self.message = message
        self.situation = situation
        self._found: dict[str, list[Entity]] = {}

    def __getitem__(self, entity_type: str) -> list[Entity]:
        if entity_type not in self._found:
            finder = FINDERS.get(entity_type)
            found = finder(self) if finder else self._listed(entity_type)
            self._found[entity_type] = list(found)
        return self._found[entity_type]

    def spans(self, *entity_types: str) -> list[Span]:
        """The words of all entities of these types."""
        return [entity.span for each in entity_types for entity in self[each]]

    @cached_property
    def outside_names(self) -> Message:
        """The message less its known names, so that `Winter Garden` holds no season."""
        return self.message.hiding(entity.span for entity in self["known_name"])

    @cached_property
    def city(self) -> City | None:
        """The town that the message is about, as far as can be told before it is read."""
        if self.situation.city:
            return self.situation.city
        towns = [each.value for each in self["town"] if each.value.city and not each.value.origin]
        return min(towns, key=lambda town: not town.firm).city if towns else None

    @cached_property
    def calendar(self) -> Calendar:
        """What its dates are read against."""
        return self.situation.calendar(self.city)

    def _listed(self, entity_type: str) -> Iterable[Entity]:
        """A type with no finder is a table of phrases in the vocabulary."""
        listing = lexicon(*table("slots")[entity_type].split("."), plurals=entity_type != "pace")
        return (Entity(span, meaning) for span, meaning in listing.find_all(self.outside_names))
