"""An event's brief under edit, and the table of what each action does to it."""

import datetime as dt
from dataclasses import dataclass, field
from functools import singledispatch

from planner_cli.data.events.types import DEFAULT_TYPE, EventType, event_types
from planner_cli.domain.actions import Action
from planner_cli.domain.event import EventBrief, EventPlan
from planner_cli.planning.editor import Editor, RefusedError


@dataclass
class EventEditor(Editor[EventBrief, EventPlan]):
    """Knows the date in the event's town, which a new date must not precede."""

    today: dt.date = field(kw_only=True)

    @property
    def kind(self) -> EventType:
        """The type of event, as edited so far."""
        return event_types()[self.brief.type or DEFAULT_TYPE]


@singledispatch
def apply_action(action: Action, editor: EventEditor) -> None:
    """Change the editor's brief. Raises RefusedError, or InputError for the impossible."""
    raise RefusedError(f"{action.name} does not apply to an event.")
