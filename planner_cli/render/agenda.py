"""A trip's stops and an event's programme in one shape, which every format lists."""

import datetime as dt
from dataclasses import dataclass
from itertools import groupby

from planner_cli.data.activities import activities
from planner_cli.domain.event import Event, EventPlan, ProgrammeItem, Venue
from planner_cli.domain.forecast import DayWeather
from planner_cli.domain.geo import Point
from planner_cli.domain.money import Cost
from planner_cli.domain.plan import Day, Leg, Stop, Trip
from planner_cli.render.links import directions_through, directions_to, map_search, web_link


@dataclass(frozen=True, kw_only=True)
class AgendaEntry:
    id: str
    name: str
    kind: str
    start: dt.datetime
    end: dt.datetime
    number: int | None = None
    """Its marker on the day's map."""
    label: str | None = None
    """What sort of stop it is, or which room it is in."""
    local_name: str | None = None
    point: Point | None = None
    address: str | None = None
    location: str | None = None
    """The place in full, for a calendar."""
    leg: Leg | None = None
    cost: Cost | None = None
    opening_hours: str | None = None
    flags: tuple[str, ...] = ()
    description: str | None = None
    notes: tuple[str, ...] = ()
    website: str | None = None
    directions: str | None = None
    search: str | None = None
    """A map search, for a stop that has no coordinates."""

    @property
    def minutes(self) -> int:
        return round((self.end.timestamp() - self.start.timestamp()) / 60)


@dataclass(frozen=True, kw_only=True)
class AgendaDay:
    date: dt.date
    city: str
    timezone: str
    entries: tuple[AgendaEntry, ...]
    weather: DayWeather | None = None
    holiday: str | None = None
    sunrise: dt.datetime | None = None
    sunset: dt.datetime | None = None

    @property
    def mapped(self) -> tuple[AgendaEntry, ...]:
        return tuple(entry for entry in self.entries if entry.number)

    @property
    def routes(self) -> tuple[str, ...]:
        """Links to directions through the day's stops."""
        points = [point for point, _ in groupby(entry.point for entry in self.mapped) if point]
        on_foot = all(entry.leg.mode == "walk" for entry in self.mapped[1:] if entry.leg)
        return directions_through(points, on_foot=on_foot)

    @property
    def walking_km(self) -> float:
        legs = (entry.leg for entry in self.entries if entry.leg)
        return sum(leg.km or 0 for leg in legs if leg.mode == "walk")


def agenda_of(subject: Trip | Event) -> tuple[AgendaDay, ...]:
    if isinstance(subject, Trip):
        return tuple(_trip_day(day) for day in subject.plan.days)
    return _event_days(subject.plan)


def venue_point(venue: Venue) -> Point | None:
    if venue.lat is None or venue.lon is None:
        return None
    return Point(lat=venue.lat, lon=venue.lon)


def _trip_day(day: Day) -> AgendaDay:
    # A place that the day returns to, such as the hotel, keeps its number.
    places = dict.fromkeys(_place_of(stop) for stop in day.stops if stop.point)
    numbers = {place: number for number, place in enumerate(places, 1)}
    return AgendaDay(
        date=day.date,
        city=day.city,
        timezone=day.timezone,
        entries=tuple(_stop_entry(stop, day, numbers.get(_place_of(stop))) for stop in day.stops),
        weather=day.weather,
        holiday=day.holiday,
        sunrise=day.sunrise,
        sunset=day.sunset,
    )


def _place_of(stop: Stop) -> tuple[str | None, Point | None]:
    return stop.place, stop.point


def _stop_entry(stop: Stop, day: Day, number: int | None) -> AgendaEntry:
    is_visit = stop.kind in ("activity", "meal")
    can_be_found = is_visit and not stop.point and not stop.booked
    flags = {
        "booked": stop.booked,
        "unverified": stop.unverified,
        "hours assumed": is_visit and stop.place and stop.hours == "assumed" and not stop.booked,
    }
    place = (stop.name, stop.address, day.city) if stop.point else (stop.address, day.city)
    return AgendaEntry(
        id=stop.id,
        name=stop.name,
        kind=stop.kind,
        start=stop.start,
        end=stop.end,
        number=number,
        label=_label(stop) if is_visit else None,
        local_name=stop.local_name if stop.local_name != stop.name else None,
        point=stop.point,
        address=stop.address,
        location=_in_full(*place),
        leg=stop.travel if stop.travel and stop.travel.minutes else None,
        cost=stop.cost if stop.cost and stop.cost.amount else None,
        opening_hours=stop.opening_hours if stop.hours == "known" else None,
        flags=tuple(flag for flag, applies in flags.items() if applies),
        description=stop.description,
        notes=stop.notes,
        website=web_link(stop.website),
        directions=directions_to(stop.point, stop.travel) if stop.point else None,
        search=map_search(stop.name, day.city) if can_be_found else None,
    )


def _label(stop: Stop) -> str | None:
    activity = activities().get(stop.category)
    label = activity.label if activity else stop.category.replace("_", " ").capitalize()
    return None if stop.name.casefold().startswith(label.casefold()) else label


def _event_days(plan: EventPlan) -> tuple[AgendaDay, ...]:
    days: dict[dt.date, list[AgendaEntry]] = {}
    for item in sorted(plan.programme, key=lambda item: item.start):
        days.setdefault(plan.day_of(item), []).append(_programme_entry(item, plan))
    weather = {day.date: day for day in plan.weather}
    return tuple(
        AgendaDay(
            date=date,
            city=plan.city,
            timezone=plan.timezone,
            entries=tuple(entries),
            weather=weather.get(date),
        )
        for date, entries in days.items()
    )


def _programme_entry(item: ProgrammeItem, plan: EventPlan) -> AgendaEntry:
    venue = next(iter(plan.venues), None)
    point = venue_point(venue) if venue else None
    place = (venue.name, venue.address) if venue else ()
    return AgendaEntry(
        id=item.id,
        name=item.name,
        kind="programme" if item.for_guests else "crew",
        start=item.start,
        end=item.end,
        label=item.room,
        point=point,
        location=_in_full(item.room, *place, plan.city),
        flags=() if item.for_guests else ("crew",),
        notes=(item.note,) if item.note else (),
    )


def _in_full(*parts: str | None) -> str:
    """Parts of an address, with none repeated: a street address may already name its town."""
    pieces = (piece for part in parts if part for piece in part.split(", "))
    return ", ".join(dict.fromkeys(pieces))
