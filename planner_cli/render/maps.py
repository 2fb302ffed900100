"""The maps and timetables on this machine, for the terminal and for scripts."""

import shlex
from collections.abc import Sequence

from planner_cli.domain.maps import OSM_CREDIT, MapInfo, TimetableInfo, map_name
from planner_cli.domain.notes import Notice
from planner_cli.domain.record import Json
from planner_cli.domain.text import count_of
from planner_cli.render.terminal.page import CAUTION, FAINT, TITLE, Page


def map_document(info: MapInfo) -> Json:
    """Describe a map as `--json` does."""
    return {
        "name": map_name(info.city),
        "city": info.city.name,
        "region": info.city.region,
        "country": info.city.country,
        **info.model_dump(mode="json", exclude={"city"}),
        "credit": OSM_CREDIT,
    }


def timetable_document(info: TimetableInfo) -> Json:
    """Describe a timetable as `--json` does."""
    town = info.city
    return {**info.dump(), "city": town.name, "region": town.region, "country": town.country}


def import_page(
    info: MapInfo, timetables: Sequence[TimetableInfo] = (), warnings: Sequence[Notice] = ()
) -> Page:
    """Say what an import or a download has stored, and what to try next."""
    page = Page()
    page.line((f"Imported {count_of(info.places, 'place')} for {info.city.label}.", TITLE))
    if info.is_regional:
        page.line(f"The map spans {info.span_km:,.0f} km and serves every town in it.")
    if info.streets:
        page.line("Walks and drives will be timed along its streets.")
    else:
        page.line("The file has no streets, so travel times will be estimates.")
    for timetable in timetables:
        page.line(f"Added the timetable of {_summary(timetable)}.")
    for warning in warnings:
        page.line((warning.message, CAUTION))
    page.line((f"Map data {OSM_CREDIT}, {_date(info)}.", FAINT))
    request = shlex.quote(f"Two days in {info.city.label}")
    page.line(f"planner travel {request} --offline", lead="Try: ")
    return page


def timetable_page(info: TimetableInfo, warnings: Sequence[Notice]) -> Page:
    """Say what the import of a timetable has stored."""
    page = Page()
    page.line((f"Added to {info.city.label} the timetable of {_summary(info)}.", TITLE))
    if info.skipped:
        times = count_of(info.skipped, "stop time")
        page.line((f"Left out {times} with no known trip or stop, or out of order.", CAUTION))
    for warning in warnings:
        page.line((warning.message, CAUTION))
    page.line((f"It is stored as {info.name}.", FAINT))
    return page


def maps_page(
    maps: Sequence[MapInfo], timetables: Sequence[TimetableInfo], warnings: Sequence[Notice]
) -> Page:
    """List what is stored."""
    page = Page()
    width = max(len(map_name(info.city)) for info in maps) + 2
    for info in maps:
        origin = "the built-in sample of the centre" if info.sample else f"from {info.file_name}"
        held = count_of(info.places, "place") + (" and the streets" if info.streets else "")
        page.line(
            f"{info.city.label}: {held}, {_date(info)}, {origin}",
            lead=(map_name(info.city).ljust(width), TITLE),
        )
    page.bullets("Timetables", (f"{info.name}: {_summary(info)}" for info in timetables))
    page.bullets("Cannot be used", (warning.message for warning in warnings), CAUTION)
    page.gap()
    page.line((f"Map data {OSM_CREDIT}.", FAINT))
    return page


def _summary(info: TimetableInfo) -> str:
    size = f"{count_of(info.lines, 'line')} and {count_of(info.stops, 'stop')}"
    return f"{info.agency} ({size}, {info.first} to {info.last})"


def _date(info: MapInfo) -> str:
    return f"as of {info.as_of}" if info.as_of else "undated"
