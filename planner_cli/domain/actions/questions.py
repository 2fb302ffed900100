"""Actions that change nothing."""

from typing import Literal

from planner_cli.domain.actions.base import Action
from planner_cli.domain.actions.values import Day, Stops, Words


class _Reply(Action):
    is_edit = False


class AskAboutTrip(_Reply):
    """A question about a stop, a day or the whole trip. `where` gives the way from `after`."""

    plans = ("travel",)
    about: Literal["when", "where", "cost", "daily_cost", "plan", "details", "weather", "walking"]
    stop: Stops | None = None
    after: Stops | None = None
    day: Day | None = None


class AskAboutEvent(_Reply):
    """A question about a programme item, cost, quantity or venue (`subject`), or the event."""

    plans = ("event",)
    about: Literal[
        "when", "where", "cost", "quantity", "savings", "venues", "risks", "tasks", "plan"
    ]
    subject: Words | None = None
    day: Day | None = None
    facility: Words | None = None
    guests: int | None = None


class Unsupported(_Reply):
    """They ask for something that no other action does. `feature` names it in a few words."""

    feature: Words
    instead: Words | None = None
