"""A plan as groups of pins, which GPX and KML both write, and the XML that they share."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from planner_cli.domain.days import day_label
from planner_cli.domain.geo import Point
from planner_cli.render.agenda import AgendaDay, AgendaEntry
from planner_cli.render.export.details import detail_lines
from planner_cli.render.view import PlanView
from planner_cli.render.wording import time_range

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
"""The view has already removed the control characters."""


@dataclass(frozen=True)
class Pin:
    """A place on the map, with the lines that a tap on it shows."""

    name: str
    point: Point
    lines: tuple[str, ...]
    website: str | None


@dataclass(frozen=True)
class PinGroup:
    """A day of a trip, or an event's venues."""

    name: str
    pins: tuple[Pin, ...]
    route: tuple[Pin, ...] = ()
    """The pins in the order of the visits, with any return. Empty when there is no way to go."""


def pin_groups(view: PlanView) -> tuple[PinGroup, ...]:
    """Group whatever has coordinates. A plan with none gives no groups."""
    groups = [_venues(view)] if view.event else map(_day, view.days)
    return tuple(group for group in groups if group.pins)


def about_plan(view: PlanView) -> list[str]:
    """List what the file as a whole should say: the plan's warnings and its credits."""
    if view.credits:
        return [*view.warnings, f"Sources: {view.credits}"]
    return list(view.warnings)


def add_text(parent: Element, tag: str, text: str | None) -> None:
    """Add a child that holds text, unless there is none."""
    if text:
        SubElement(parent, tag).text = _NOT_IN_XML.sub("", text)


def xml_document(root: Element) -> str:
    """Write an element as an indented file in UTF-8."""
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _day(day: AgendaDay) -> PinGroup:
    pins: dict[int | None, Pin] = {}
    for entry in day.entries:
        if entry.point and entry.number not in pins:
            visits = [other for other in day.mapped if other.number == entry.number]
            lines = tuple(line for visit in visits for line in _visit_lines(visit, day))
            name = f"{day.number}.{entry.number} {entry.title}"
            pins[entry.number] = Pin(name, entry.point, lines, entry.website)
    heading = (f"Day {day.number}", day_label(day.date), day.title or day.city)
    route = tuple(pins[entry.number] for entry in day.mapped) if len(pins) > 1 else ()
    return PinGroup(" · ".join(heading), tuple(pins.values()), route)


def _visit_lines(entry: AgendaEntry, day: AgendaDay) -> list[str]:
    return [*filter(None, (_when(entry, day), entry.address)), *detail_lines(entry)]


def _venues(view: PlanView) -> PinGroup:
    pins = []
    for rank, venue in enumerate(view.venues):
        if venue.point is None:
            continue
        lines = [*filter(None, (venue.address, venue.about, venue.phone, venue.email))]
        if rank == 0:
            lines += [f"{_when(e, day)} {e.name}" for day in view.days for e in day.entries]
        name = f"Alternative: {venue.name}" if rank else venue.name
        pins.append(Pin(name, venue.point, tuple(lines), venue.website))
    return PinGroup("Venues", tuple(pins))


def _when(entry: AgendaEntry, day: AgendaDay) -> str:
    return f"{day_label(day.date)}, {time_range(entry.start, entry.end, day.date)}"
