"""A message, or a set of flags, as a change to the brief of a trip."""

import datetime as dt
from typing import Literal

from planner_cli.domain.brief import (
    Booking,
    Budget,
    DayHours,
    Diet,
    Journey,
    Meal,
    MealTime,
    Mobility,
    Pace,
    PartOfDay,
    Spending,
    Wish,
)
from planner_cli.domain.days import DateSpan, DayRef
from planner_cli.domain.geo import City
from planner_cli.domain.money import Money
from planner_cli.domain.record import Record


class Destination(Record):
    place: str
    """As the user wrote it: `Seatle`, `Portland, Maine`, `Bali`."""
    days: int | None = None
    city: City | None = None
    """Set once the name is settled."""


class Lodging(Record):
    name: str
    place: str | None = None
    """The city it is in, when the user says."""


class StopRef(Record):
    """Words that point at stops of the plan: `the first museum`, `Ateneum`, `lunch on day 2`."""

    text: str
    """The name or kind alone: `museum`, `Ateneum`, `lunch`."""
    activity: str | None = None
    """Set when the words name a kind."""
    meal: Meal | None = None
    ordinal: int | None = None
    """From 1; -1 is the last. With no kind or name it counts all sights."""
    day: DayRef | None = None
    part: PartOfDay | None = None
    every: bool = False
    """`the museums`, `everything on day 2`."""


class Swap(Record):
    stop: StopRef
    replacement: Wish | None = None
    """None is `something else`."""


class Move(Record):
    stop: StopRef
    day: DayRef | None = None
    part: PartOfDay | None = None
    start: dt.time | None = None
    minutes: int | None = None
    extra_minutes: int = 0
    """`more time at the zoo` is positive, `less` negative."""


class PriceNote(Record):
    stop: StopRef
    amount: Money
    per_person: bool = False


class Shift(Record):
    """`start later`, `finish an hour earlier`."""

    start_minutes: int = 0
    end_minutes: int = 0
    day: DayRef | None = None


class TripEdit(Record):
    """Whatever is None or empty leaves the brief as it is."""

    destinations: tuple[Destination, ...] = ()
    """These replace the stays."""
    added_destinations: tuple[Destination, ...] = ()
    origin: str | None = None
    dates: tuple[DateSpan, ...] = ()
    """More than one means that the date is ambiguous and these are its readings."""
    days: int | None = None
    extra_days: int = 0
    people: int | None = None
    extra_people: int = 0
    children: tuple[int | None, ...] | None = None
    budget: Budget | None = None
    lifts_budget: bool = False
    spending: Spending | None = None
    pace: Pace | None = None
    mobility: Mobility | None = None
    diets: tuple[Diet, ...] = ()
    dropped_diets: tuple[Diet, ...] = ()
    cuisines: tuple[str, ...] = ()
    lodgings: tuple[Lodging, ...] = ()
    hours: tuple[DayHours, ...] = ()
    shifts: tuple[Shift, ...] = ()
    meal_times: tuple[MealTime, ...] = ()
    free_days: tuple[DayRef, ...] = ()
    arrival: Journey | None = None
    departure: Journey | None = None
    wishes: tuple[Wish, ...] = ()
    avoid: tuple[Wish, ...] = ()
    removals: tuple[StopRef, ...] = ()
    swaps: tuple[Swap, ...] = ()
    moves: tuple[Move, ...] = ()
    bookings: tuple[Booking, ...] = ()
    prices: tuple[PriceNote, ...] = ()
    replan: bool = False
    """`refresh the plan`: no new wish, but plan again on today's data."""

    @property
    def is_empty(self) -> bool:
        return self == TripEdit()

    def followed_by(self, later: "TripEdit") -> "TripEdit":
        """Lists of things to do add up; anything else that the later edit gives replaces."""
        replaced_whole = ("destinations", "dates", "children")
        given = {
            name: tuple(dict.fromkeys(getattr(self, name) + value))
            if isinstance(value, tuple) and name not in replaced_whole
            else value
            for name, value in later
            if value != TripEdit.model_fields[name].default
        }
        merged = self.replace(**given)
        if later.days is None or later.dates:
            return merged
        return merged.replace(dates=[span.replace(days=None) for span in merged.dates])


class Enquiry(Record):
    """A question about the plan, which changes nothing."""

    about: Literal["when", "where", "cost", "plan"]
    stop: StopRef | None = None
    day: DayRef | None = None


class TripReading(Record):
    edit: TripEdit = TripEdit()
    enquiry: Enquiry | None = None
    notes: tuple[str, ...] = ()
    """Readings to state: `Read "next Friday" as 8 January 2027.`"""
    unread: tuple[str, ...] = ()
    """Runs of words that could not be placed."""
    language: str | None = None
    """The message's language as an ISO 639-1 code, when a model read it."""
