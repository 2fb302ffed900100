"""An event: what the organiser asked for, and the plan they act on."""

import datetime as dt
from decimal import Decimal
from typing import Literal

from planner_cli.domain.forecast import DayWeather
from planner_cli.domain.geo import City
from planner_cli.domain.money import Money
from planner_cli.domain.notes import Notice, Source, Unmet
from planner_cli.domain.record import Record


class EventBrief(Record):
    type: str | None = None
    city: City | None = None
    date: dt.date | None = None
    days: int | None = None
    time: dt.time | None = None
    setting: Literal["indoor", "outdoor"] | None = None
    guests: int | None = None
    budget: Money | None = None


class Venue(Record):
    name: str
    place: str | None = None
    lat: float | None = None
    lon: float | None = None
    address: str | None = None
    why: str
    capacity: int | None = None
    capacity_estimated: bool = True
    phone: str | None = None
    email: str | None = None
    website: str | None = None


class ProgrammeItem(Record):
    id: str
    """Unique in the plan, and the same in every version in which the item appears."""
    name: str
    start: dt.datetime
    end: dt.datetime
    room: str | None = None
    for_guests: bool = True
    """False for the crew's items, such as load-in."""
    note: str | None = None


class Quantity(Record):
    item: str
    quantity: int | float
    unit: str
    basis: str


class CostLine(Record):
    item: str
    amount: Decimal
    currency: str
    estimated: bool = True
    basis: str | None = None


class Task(Record):
    id: str
    task: str
    due: dt.date
    late: bool = False


class Risk(Record):
    risk: str
    response: str


class Claim(Record):
    """A line of research, with the search result that backs it."""

    topic: str
    text: str
    url: str


class EventPlan(Record):
    version: int = 1
    title: str
    city: str
    timezone: str
    guests: int
    outdoors: bool
    venues: tuple[Venue, ...]
    """Best first; the plan is made for the first."""
    programme: tuple[ProgrammeItem, ...]
    logistics: tuple[Quantity, ...]
    costs: tuple[CostLine, ...]
    total: Money
    checklist: tuple[Task, ...]
    risks: tuple[Risk, ...]
    research: tuple[Claim, ...] = ()
    weather: tuple[DayWeather, ...] = ()
    revisions: int = 1


class Event(Record):
    brief: EventBrief
    plan: EventPlan
    introduction: str | None = None
    assumptions: tuple[str, ...] = ()
    unmet: tuple[Unmet, ...] = ()
    warnings: tuple[Notice, ...] = ()
    sources: tuple[Source, ...] = ()
