"""What the rules share while they read one message about a trip."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from planner_cli.domain.brief import Brief
from planner_cli.domain.edits import Enquiry, TripEdit, TripReading
from planner_cli.domain.geo import City, Gazetteer
from planner_cli.domain.plan import Plan, Stop
from planner_cli.domain.text import fold
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.leftovers import unread_runs
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.slots import Timeline
from planner_cli.language.reader.things import Thing, find_things, sight_names
from planner_cli.language.reader.vocabulary import Lexicon


@dataclass
class Reading:
    message: Message
    gazetteer: Gazetteer
    now: dt.datetime
    brief: Brief
    plan: Plan | None = None
    """The plan on show. With one, the message is a follow-up."""
    city: City | None = None
    """The town whose date, seasons and currency apply."""
    enquiry: Enquiry | None = None
    notes: list[str] = field(default_factory=list)
    edit: dict[str, Any] = field(default_factory=dict)
    """The fields of a TripEdit, as far as they are read."""

    @property
    def calendar(self) -> Calendar:
        today = self.city.today(self.now) if self.city else self.now.astimezone(dt.UTC).date()
        southern = bool(self.city and self.city.lat < 0)
        return Calendar(today, southern, self.plan.dates if self.plan else ())

    @property
    def revises(self) -> bool:
        """Whether the message adjusts a plan, rather than describing a whole trip."""
        return self.plan is not None and "destinations" not in self.edit

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.message, self.calendar)

    def set(self, **values: Any) -> None:
        self.edit.update(values)

    def add(self, name: str, *items: Any) -> None:
        listed = self.edit.setdefault(name, [])
        listed.extend(item for item in items if item not in listed)

    def note(self, words: Span, meaning: str) -> None:
        self.notes.append(f'Read "{words.text}" as {meaning}.')

    def things(self, span: Span) -> list[Thing]:
        return find_things(span, self._names)

    def known_names(self) -> list[Span]:
        """The open names of famous sights and of planned places."""
        return [name for name, _ in self._names.find_all(self.message)]

    def stops_like(self, thing: Thing) -> list[Stop]:
        """The planned stops that are of this kind, or have these words in their name."""
        stops = self.plan.stops if self.plan else ()
        if thing.sort in ("activity", "meal"):
            return [stop for stop in stops if thing.key in (stop.category, *stop.offers)]
        words = {*thing.span.key.split()}
        return [stop for stop, name in zip(stops, self._stop_words, strict=True) if words <= name]

    def result(self) -> TripReading:
        return TripReading(
            edit=TripEdit(**self.edit),
            enquiry=self.enquiry,
            notes=tuple(dict.fromkeys(self.notes)),
            unread=unread_runs(self.message),
        )

    @cached_property
    def _names(self) -> Lexicon:
        return sight_names(self.plan)

    @cached_property
    def _stop_words(self) -> list[frozenset[str]]:
        stops = self.plan.stops if self.plan else ()
        return [frozenset(fold(f"{stop.name} {stop.local_name or ''}").split()) for stop in stops]
