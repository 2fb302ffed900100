"""Reading the stops of an iCalendar file."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from icalendar import Calendar, Component

from planner_cli.domain.review import UnreadLine
from planner_cli.domain.text import one_line
from planner_cli.errors import InputError
from planner_cli.itinerary.entries import Entry, Itinerary
from planner_cli.itinerary.mentions import MEAL, destinations, find_mentions, is_ordinary
from planner_cli.itinerary.place_index import PlaceIndex
from planner_cli.language.entities.text import Message

MINUTE = dt.timedelta(minutes=1)


@dataclass(frozen=True)
class CalendarEvent:
    """One entry of the file. With no start, it could not be read."""

    line: int
    summary: str
    location: str
    start: dt.date | None = None
    end: dt.date | None = None
    repeats: bool = False


def is_calendar(text: str) -> bool:
    """Say whether the text is an iCalendar file."""
    return text.lstrip().upper().startswith("BEGIN:VCALENDAR")


def calendar_events(text: str) -> list[CalendarEvent]:
    """List the entries that are not cancelled. Raises InputError for a damaged file."""
    try:
        calendars = Calendar.from_ical(text.strip().encode(), multiple=True)
    except ValueError as error:
        cause = one_line(str(error))[:120]
        raise InputError(f"The calendar cannot be read: {cause}", "Export it again.") from None
    if not calendars:
        raise InputError("The calendar file is cut short.", "Export it again.")
    lines = (
        number
        for number, line in enumerate(text.splitlines(), start=1)
        if line.strip().upper() == "BEGIN:VEVENT"
    )
    events = [(next(lines, 1), each) for whole in calendars for each in whole.walk("VEVENT")]
    return [_event(*each) for each in events if each[1].get("STATUS") != "CANCELLED"]


def read_calendar(events: list[CalendarEvent], index: PlaceIndex) -> Itinerary:
    """Read each entry as a stop, at the town's own time."""
    itinerary = Itinerary(dates=[])
    for event in events:
        entry = _entry(event, index)
        is_understood = entry.name or is_ordinary(Message(event.summary))
        if event.start is None or event.repeats or not is_understood:
            itinerary.unread.append(UnreadLine(line=event.line, text=event.summary))
        if event.start is None:
            continue
        date = event.start
        if isinstance(event.start, dt.datetime):
            start = _local(event.start, index.city.zone)
            date, entry.start = start.date(), start.hour * 60 + start.minute
            if isinstance(event.end, dt.datetime):
                length = (_local(event.end, index.city.zone) - start) // MINUTE
                entry.end = entry.start + length if length > 0 else None
        if date not in itinerary.dates:
            itinerary.dates.append(date)
        itinerary.entries.append(replace(entry, day=itinerary.dates.index(date)))
    return itinerary


def _event(line: int, component: Component) -> CalendarEvent:
    summary, location = (one_line(str(component.get(key, ""))) for key in ("SUMMARY", "LOCATION"))
    event = CalendarEvent(line, summary or location, location, repeats="RRULE" in component)
    try:
        start, end = component.decoded("DTSTART"), component.decoded("DTEND", None)
        if end is None and "DURATION" in component:
            end = start + component.decoded("DURATION")
    except (KeyError, ValueError, TypeError, AttributeError):
        return event
    return replace(event, start=start, end=end) if isinstance(start, dt.date) else event


def _entry(event: CalendarEvent, index: PlaceIndex) -> Entry:
    """A location is often an address, so it wins only where the summary names no mapped place."""
    summary = Message(event.summary)
    is_meal = bool(summary.find(MEAL))
    entry = Entry(event.line, event.summary, day=0, is_meal=is_meal)
    names = destinations(find_mentions(summary, (), index))
    if names:
        entry.name, entry.places = names[0].span.text, names[0].places
    venue = event.location.split(",")[0].strip()
    if entry.places or not venue or index.is_town(venue):
        return entry
    places = index.find(venue, is_meal=is_meal)
    is_named = names and (names[0].has_kind or names[0].is_sent_to)
    is_exact = places and not places[0].is_district
    if is_exact or (not is_named and (places or not re.search(r"\d", venue))):
        entry.name, entry.places = venue, places
    return entry


def _local(moment: dt.datetime, zone: ZoneInfo) -> dt.datetime:
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
