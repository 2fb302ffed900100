"""The maps on this machine, for the terminal and for scripts."""

import shlex
from collections.abc import Sequence

from planner_cli.domain.maps import OSM_CREDIT, MapInfo, map_name
from planner_cli.domain.notes import Notice
from planner_cli.domain.record import Json
from planner_cli.domain.text import count_of
from planner_cli.render.terminal.page import CAUTION, FAINT, TITLE, Page


def map_document(info: MapInfo) -> Json:
    return {
        "name": map_name(info.city),
        "city": info.city.name,
        "region": info.city.region,
        "country": info.city.country,
        **info.model_dump(mode="json", exclude={"city"}),
        "credit": OSM_CREDIT,
    }


def import_page(info: MapInfo) -> Page:
    page = Page()
    page.line((f"Imported {count_of(info.places, 'place')} for {info.city.label}.", TITLE))
    if info.is_regional:
        page.line(f"The map spans {info.span_km:,.0f} km and serves every town in it.")
    page.line((f"Map data {OSM_CREDIT}, {_date(info)}.", FAINT))
    request = shlex.quote(f"Two days in {info.city.label}")
    page.line(f"planner travel {request} --offline", lead="Try: ")
    return page


def maps_page(maps: Sequence[MapInfo], warnings: Sequence[Notice]) -> Page:
    page = Page()
    width = max(len(map_name(info.city)) for info in maps) + 2
    for info in maps:
        origin = "the built-in sample of the centre" if info.sample else f"from {info.file_name}"
        page.line(
            f"{info.city.label}: {count_of(info.places, 'place')}, {_date(info)}, {origin}",
            lead=(map_name(info.city).ljust(width), TITLE),
        )
    page.bullets("Cannot be used", (warning.message for warning in warnings), CAUTION)
    page.gap()
    page.line((f"Map data {OSM_CREDIT}.", FAINT))
    return page


def _date(info: MapInfo) -> str:
    return f"as of {info.as_of}" if info.as_of else "undated"
