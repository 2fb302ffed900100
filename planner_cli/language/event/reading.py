"""What the rules share while they read one message about an event."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from planner_cli.domain.event import EventBrief, EventPlan
from planner_cli.domain.event_edits import EventEdit, EventReading
from planner_cli.domain.geo import City, Gazetteer
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.leftovers import unread_runs
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.slots import Timeline

MAKE_IT = r"(?:make|change|turn|switch|set) (?:it|this|that)(?: to| into)?"
MOVE_IT = r"(?:move|hold|have|do|host|take|put|push|shift|bring|postpone|reschedule|delay)(?: it)?"
# Said of any event, and so never reported as unread.
_EMPTY_WORDS = (
    r"events?|host(?:ing|ed)?|hold(?:ing)?|held|throw(?:ing)?|expect(?:ing|ed)|invit(?:e|ed|ing)"
    r"|attending|move|switch|(?:the )?programme|program|logistics|checklist|venues?|annual|taking"
)


@dataclass
class Reading:
    message: Message
    gazetteer: Gazetteer
    now: dt.datetime
    brief: EventBrief
    plan: EventPlan | None
    """The plan on show. With one, the message is a follow-up."""
    city: City | None
    """The town whose date, seasons and currency apply."""
    occasion: Span | None = None
    """The words that name the event."""
    for_children: bool = False
    notes: list[str] = field(default_factory=list)
    edit: dict[str, Any] = field(default_factory=dict)
    """The fields of an EventEdit, as far as they are read."""

    @property
    def country(self) -> str | None:
        return self.city.country if self.city else None

    @property
    def calendar(self) -> Calendar:
        return calendar_for(self.city, self.now, self.plan)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.message, self.calendar)

    def set(self, **values: Any) -> None:
        self.edit.update(values)

    def add(self, name: str, item: Any) -> None:
        self.edit.setdefault(name, []).append(item)

    def note(self, words: Span, meaning: str) -> None:
        self.notes.append(f'Read "{words.text}" as {meaning}.')

    def result(self) -> EventReading:
        self.message.take_all(_EMPTY_WORDS)
        return EventReading(
            edit=EventEdit(**self.edit),
            notes=tuple(dict.fromkeys(self.notes)),
            unread=unread_runs(self.message),
        )


def calendar_for(city: City | None, now: dt.datetime, plan: EventPlan | None) -> Calendar:
    today = city.today(now) if city else now.astimezone(dt.UTC).date()
    planned = tuple(plan.date + dt.timedelta(day) for day in range(plan.days)) if plan else ()
    return Calendar(today, bool(city and city.lat < 0), planned)
