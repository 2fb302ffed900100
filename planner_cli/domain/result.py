"""What one turn gives back."""

from typing import Literal, Self

from planner_cli.domain.brief import Brief
from planner_cli.domain.event import Event, EventBrief, EventPlan
from planner_cli.domain.forecast import Forecast, Units, WeatherBrief
from planner_cli.domain.notes import Notice, Question, Source, Unmet, WebPage
from planner_cli.domain.plan import Plan, Trip
from planner_cli.domain.record import Record

Kind = Literal["travel", "event", "weather", "chat"]


class Failure(Record):
    message: str
    hint: str | None = None


class Result(Record):
    """Of `trip_*`, `event_*` and `weather_brief`, only those of its `kind` are set."""

    thread: str | None = None
    kind: Kind
    reply: str
    question: Question | None = None
    error: Failure | None = None
    trip_brief: Brief | None = None
    trip_plan: Plan | None = None
    event_brief: EventBrief | None = None
    event_plan: EventPlan | None = None
    weather_brief: WeatherBrief | None = None
    forecast: Forecast | None = None
    units: Units = Units()
    """How to show a plan's weather."""
    answer_only: bool = False
    """True when the reply answers a question about a plan that has not changed."""
    answers: tuple[str, ...] = ()
    """In Markdown, to questions that were asked in the same message as a change."""
    dry_run: bool = False
    new_thread: bool = False
    introduction: str | None = None
    tips: tuple[str, ...] = ()
    links: tuple[WebPage, ...] = ()
    assumptions: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    warnings: tuple[Notice, ...] = ()
    unmet: tuple[Unmet, ...] = ()
    sources: tuple[Source, ...] = ()

    @property
    def title(self) -> str | None:
        """A name for the plan, when there is one."""
        if self.trip_plan:
            return self.trip_plan.title
        return self.event_plan.title if self.event_plan else None

    @classmethod
    def showing(cls, subject: Trip | Event, reply: str) -> Self:
        """A saved trip or event, with everything that was said about it."""
        result = cls(
            kind="travel" if isinstance(subject, Trip) else "event",
            reply=reply,
            introduction=subject.introduction,
            assumptions=subject.assumptions,
            warnings=subject.warnings,
            unmet=subject.unmet,
            sources=subject.sources,
        )
        if isinstance(subject, Event):
            return result.replace(event_brief=subject.brief, event_plan=subject.plan)
        return result.replace(
            trip_brief=subject.brief, trip_plan=subject.plan, tips=subject.tips, links=subject.links
        )
