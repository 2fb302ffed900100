"""A message, or a set of flags, as a change to the brief of an event."""

import datetime as dt
from decimal import Decimal
from typing import Literal

from planner_cli.domain.days import DateSpan, DayRef
from planner_cli.domain.event import ChosenVenue, DietCount, Setting
from planner_cli.domain.geo import City
from planner_cli.domain.record import Record


class Clock(Record):
    time: dt.time
    either_half: bool = False
    """True for `at 7`, which the kind of event settles as morning or evening."""


class Sum(Record):
    amount: Decimal
    currency: str | None = None
    """None for a bare `10k`, which is in the currency already in use."""
    per_guest: bool = False


class QuoteNote(Record):
    subject: str
    price: Sum


class ItemNote(Record):
    """Something to add to the programme, or to move within it."""

    name: str
    new: bool = False
    """True for `add a keynote`, which leaves a keynote that is already there."""
    day: DayRef | None = None
    start: Clock | None = None
    minutes: int | None = None
    later_minutes: int = 0


class EventEdit(Record):
    """Whatever is None or empty leaves the brief as it is."""

    type: str | None = None
    occasion: str | None = None
    place: str | None = None
    """The town as the user wrote it."""
    city: City | None = None
    """Set once the name is settled."""
    dates: tuple[DateSpan, ...] = ()
    """More than one means that the date is ambiguous and these are its readings."""
    later_days: int = 0
    days: int | None = None
    extra_days: int = 0
    start: Clock | None = None
    end: Clock | None = None
    later_minutes: int = 0
    minutes: int | None = None
    """How long it lasts, when no end is given."""
    setting: Setting | None = None
    guests: int | None = None
    extra_guests: int = 0
    guests_factor: Decimal | None = None
    budget: Sum | None = None
    extra_budget: Sum | None = None
    budget_factor: Decimal | None = None
    no_budget: bool = False
    thrifty: bool | None = None
    alcohol: bool | None = None
    venue: ChosenVenue | None = None
    venue_number: int | None = None
    """A position in the shortlist, from 1; -1 is the last."""
    venue_capacity: int | None = None
    venue_kinds: tuple[str, ...] = ()
    other_venue: bool = False
    diets: tuple[DietCount, ...] = ()
    """A count of zero takes the diet off the list."""
    quotes: tuple[QuoteNote, ...] = ()
    items: tuple[ItemNote, ...] = ()
    removals: tuple[ItemNote, ...] = ()
    replan: bool = False

    @property
    def is_empty(self) -> bool:
        return self == EventEdit()

    def then(self, later: "EventEdit") -> "EventEdit":
        """This edit, overridden by whatever the later one says."""
        blank = dict(EventEdit())
        return self.replace(**{name: value for name, value in later if value != blank[name]})


class EventEnquiry(Record):
    """A question about the plan, which changes nothing."""

    about: Literal["when", "where", "cost", "quantity", "tasks"]
    subject: str = ""


class EventReading(Record):
    edit: EventEdit = EventEdit()
    enquiry: EventEnquiry | None = None
    notes: tuple[str, ...] = ()
    """Readings to state: `Read "next Friday" as 8 January 2027.`"""
    unread: tuple[str, ...] = ()
    """Runs of words that could not be placed."""
    language: str | None = None
    """The message's language as an ISO 639-1 code, when a model read it."""
