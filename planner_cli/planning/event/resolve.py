"""The brief with every gap filled, and each assumption stated. All the roles start from it."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

from planner_cli.data.events.rows import R, applicable
from planner_cli.data.events.tables import Layout, advice, figures, venue_kinds
from planner_cli.data.events.types import (
    DEFAULT_TYPE,
    EventType,
    event_types,
    occasion_starts,
    open_air_occasions,
)
from planner_cli.domain.days import date_label
from planner_cli.domain.events.event import Catering, EventBrief, EventPlan
from planner_cli.domain.geo import City
from planner_cli.domain.text import count_of, fold
from planner_cli.planning.holidays import holiday_on

LARGE_FROM_GUESTS = 250
DAYS_TO_GET_STARTED = 14
COLD_WINTERS_FROM_LATITUDE = 36
SUMMER_MONTHS = (6, 7, 8)
WINTER_MONTHS = (11, 12, 1, 2, 3)


@dataclass(frozen=True, kw_only=True)
class ResolvedEvent:
    """The brief beside the values that are planned with, whether given or assumed."""

    brief: EventBrief
    kind: EventType
    city: City
    today: dt.date
    date: dt.date
    days: int
    start: dt.time
    guests: int
    outdoors: bool
    alcohol: bool
    previous: EventPlan | None = None
    """The plan before this edit, whose choices stay unless the edit calls for others."""

    def __hash__(self) -> int:
        return hash((self.kind.key, self.date, self.days, self.guests))

    @property
    def occasion(self) -> str:
        """What to call it: the organiser's words, else its type, else `event`."""
        return self.brief.occasion or (self.kind.label if self.brief.type else "event")

    @property
    def dates(self) -> tuple[dt.date, ...]:
        """Every date on which guests attend."""
        return tuple(self.date + dt.timedelta(offset) for offset in range(self.days))

    @property
    def full_days(self) -> range:
        """The days, from 1, that have the whole programme. A wedding weekend has one."""
        if "one_main_day" not in self.kind.traits:
            return range(1, self.days + 1)
        main = self.kind.main_day(self.days)
        return range(main, main + 1)

    @property
    def is_residential(self) -> bool:
        """Whether the organiser pays for everyone's bed."""
        return self.days > 1 and self.kind.key == "workshop" and not self.drops("bedrooms")

    @property
    def party_children(self) -> int:
        """At a children's party every guest is a child, unless they were counted apart."""
        return min(self.brief.children or self.guests, self.guests)

    @property
    def head_count(self) -> str:
        """The number with its noun: `120 guests` or `12 children`."""
        if "children" in self.kind.traits and self.party_children == self.guests:
            return count_of(self.guests, "child", "children")
        return count_of(self.guests, "guest")

    @property
    def layout(self) -> Layout:
        """How guests sit or stand, which sets the space for each."""
        is_indoor_crowd = self.kind.layout == "crowd" and not self.outdoors
        return figures().layouts["indoor_crowd" if is_indoor_crowd else self.kind.layout]

    @property
    def holidays(self) -> dict[dt.date, str]:
        """The names of the public holidays among its dates."""
        return {day: name for day in self.dates if (name := holiday_on(day, self.city.country))}

    @property
    def traits(self) -> frozenset[str]:
        """What the `when` conditions of the tables test."""
        country = self.city.country
        conditions = {
            "outdoor": self.outdoors,
            "alcohol": self.alcohol,
            "multi_day": self.days > 1,
            "large": self.guests >= LARGE_FROM_GUESTS,
            "own_venue": self.brief.venue and self.brief.venue.free,
            "holiday": self.holidays,
            "dry_holiday": _dry_holiday(self.dates, country),
            "live_band": "band" in self.brief.extras,
        }
        if self.brief.catering:
            conditions |= {style: style == self.brief.catering for style in get_args(Catering)}
        return frozenset(
            {*self.kind.traits, self.kind.key, country, f"{country}/{self.city.region}"}
            - conditions.keys()
            | {trait for trait, holds in conditions.items() if holds}
        )

    def rows(self, table: Iterable[R], *more_traits: str) -> tuple[R, ...]:
        """Select the rows of a table that apply to this event."""
        return applicable(table, self.traits.union(more_traits), self.guests)

    def drops(self, key: str) -> bool:
        """Tell whether the organiser declined the cost line or programme item with this key."""
        return f"cost/{key}" in self.brief.dropped or f"item/{key}" in self.brief.dropped


def resolve_event(brief: EventBrief, previous: EventPlan | None, now: dt.datetime) -> ResolvedEvent:
    """Fill the gaps in a brief with the usual values for its type and place.

    A date that was assumed for the previous plan stays, so that an edit does not move it.
    """
    city = brief.city
    assert city is not None
    kind, today = event_types()[brief.type or DEFAULT_TYPE], city.today(now)
    guests = brief.guests or kind.guests
    outdoors = _is_outdoors(brief, kind, city)
    days = brief.days or 1
    if previous and previous.date >= today:
        main_date = previous.date + dt.timedelta(kind.main_day(previous.days) - 1)
    else:
        main_date = _first_good_date(kind, guests, outdoors, city, today)
    date = brief.date or max(today, main_date - dt.timedelta(kind.main_day(days) - 1))
    is_dry = city.country in advice().dry_countries or _dry_holiday([date], city.country)
    usually_drinks = "alcohol" in kind.traits and not is_dry
    return ResolvedEvent(
        brief=brief,
        kind=kind,
        city=city,
        today=today,
        date=date,
        days=days,
        start=start_of(brief),
        guests=guests,
        outdoors=outdoors,
        alcohol=usually_drinks if brief.alcohol is None else brief.alcohol,
        previous=previous,
    )


def assumptions_of(resolved: ResolvedEvent) -> Iterator[str]:
    """Say what was assumed in place of each thing that the organiser left out."""
    brief, kind = resolved.brief, resolved.kind
    if not (brief.occasion or brief.type):
        yield f"No kind of event was given, so it is planned as a {kind.label}."
    elif brief.occasion and not _is_listed(brief, kind):
        yield f'"{brief.occasion}" is planned as a {kind.label}, the nearest type of event.'
    if brief.guests is None:
        yield f"No head count was given, so it is planned for {resolved.head_count}."
    if brief.date is None:
        date = resolved.date
        yield f"No date was given, so it is planned for {date:%A} {date_label(date)}."
    if brief.time is None and (brief.venue_hours or any(slot.start for slot in brief.slots)):
        yield f"No start was given, so it is {resolved.start:%H:%M} where your other times allow."
    elif brief.time is None:
        yield f"No time was given, so it starts at {resolved.start:%H:%M}."
    if _stated_setting(brief) is None:
        is_for_cold = kind.outdoors and not resolved.outdoors
        reason = ", as it is the cold season" if is_for_cold else ""
        yield f"It is held {'outdoors' if resolved.outdoors else 'indoors'}{reason}."
    if len(resolved.full_days) < resolved.days:
        yield f"The {resolved.occasion} itself is on day {resolved.full_days[0]}."
    if brief.alcohol is None and not resolved.alcohol and "children" not in kind.traits:
        yield f"No alcohol is served{_why_dry(resolved)}."


def _why_dry(resolved: ResolvedEvent) -> str:
    if "alcohol" not in resolved.kind.traits:
        return ""
    if holiday := _dry_holiday([resolved.date], resolved.city.country):
        return f", as it may not be sold on {holiday}"
    return ", as it is restricted in this country"


def _dry_holiday(dates: Iterable[dt.date], country: str) -> str | None:
    """The name of a holiday among the dates on which alcohol may not be sold."""
    words = advice().dry_holidays.get(country, ())
    names = (holiday_on(date, country) or "" for date in dates if words)
    return next((n for n in names if any(word in n for word in words) and "lieu" not in n), None)


def start_of(brief: EventBrief) -> dt.time:
    """When the event starts: as stated, or as such an occasion usually does."""
    starts = (time for word, time in occasion_starts().items() if _is_a(brief, [word]))
    return brief.time or next(starts, event_types()[brief.type or DEFAULT_TYPE].start)


def _is_a(brief: EventBrief, nouns: Iterable[str]) -> bool:
    """By the last noun before any topic: `a jazz festival`, `a workshop on design`."""
    name = re.split(" (?:on|about) ", fold(brief.occasion or ""))[0]
    return any(f" {name}".endswith(f" {noun}") for noun in nouns)


def _is_listed(brief: EventBrief, kind: EventType) -> bool:
    listed = (word for each in event_types().values() for word in each.words)
    return _is_a(brief, listed) and not _is_a(brief, kind.near)


def _stated_setting(brief: EventBrief) -> bool | None:
    """Whether it is outdoors, where the organiser has said so or their venue settles it."""
    if brief.setting:
        return brief.setting == "outdoor"
    if brief.venue and brief.venue.outdoors is not None:
        return brief.venue.outdoors
    if brief.venue_kinds:
        return venue_kinds()[brief.venue_kinds[0]].outdoors
    return None


def _is_outdoors(brief: EventBrief, kind: EventType, city: City) -> bool:
    if (stated := _stated_setting(brief)) is not None:
        return stated
    is_cold = brief.date and _northern_month(brief.date, city) in WINTER_MONTHS
    return _is_a(brief, open_air_occasions()) or (kind.outdoors and not is_cold)


def _northern_month(day: dt.date, city: City) -> int | None:
    """The month with the same season in the north. None where winters are mild."""
    if abs(city.lat) < COLD_WINTERS_FROM_LATITUDE:
        return None
    return day.month if city.lat > 0 else (day.month + 5) % 12 + 1


def _first_good_date(
    kind: EventType, guests: int, outdoors: bool, city: City, today: dt.date
) -> dt.date:
    """The usual weekday, far enough off that no task starts late, and in season."""
    day = today + dt.timedelta(kind.lead_for(guests) + DAYS_TO_GET_STARTED)
    day += dt.timedelta((kind.weekday - day.weekday()) % 7)
    while holiday_on(day, city.country) or (
        outdoors and _northern_month(day, city) not in (None, *SUMMER_MONTHS)
    ):
        day += dt.timedelta(7)
    return day
