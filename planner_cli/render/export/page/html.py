"""Filling the page's templates."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import jinja2

from planner_cli.domain import units
from planner_cli.domain.days import date_label, day_label
from planner_cli.domain.event_text import quantity_text
from planner_cli.domain.text import count_of, duration_text
from planner_cli.errors import InputError
from planner_cli.render import links, wording
from planner_cli.render.agenda import AgendaDay
from planner_cli.render.event_agenda import VenueView
from planner_cli.render.export.page import figures
from planner_cli.render.export.page.projection import HEIGHT, WIDTH, Position
from planner_cli.render.export.page.sketch import MapPoint, Sketch, sketch_of
from planner_cli.render.view import PlanView

TEMPLATES = Path(__file__).parent / "templates"
STYLE_SHEETS = ("base.css", "days.css", "map.css", "panels.css", "print.css")


def render_page(view: PlanView, tile_server: str, uid: str) -> str:
    """Write the plan as one HTML file. The browser keeps its ticks under the thread's `uid`."""
    script = _asset("page.js")
    template = _environment().get_template("page.html")
    return template.render(
        view=view,
        styles="".join(map(_asset, STYLE_SHEETS)),
        script=script,
        policy=_content_policy(script, tile_server),
        tile_server=tile_server,
        uid=uid,
    )


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        date_label=date_label, day_label=day_label, web_link=links.web_link, xy=_xy
    )
    environment.globals.update(
        WIDTH=WIDTH,
        HEIGHT=HEIGHT,
        count_of=count_of,
        day_sketch=_day_sketch,
        links=links,
        duration_text=duration_text,
        figures=figures,
        quantity_text=quantity_text,
        units=units,
        venue_sketch=_venue_sketch,
        wording=wording,
    )
    return environment


def _asset(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def _content_policy(script: str, tile_server: str) -> str:
    """The page may run its own script and fetch tiles, and nothing else."""
    if not tile_server.startswith(("http://", "https://")):
        raise InputError(
            f"PLANNER_TILES_URL is {tile_server!r}, which is not a web address.",
            "Give the part before /{z}/{x}/{y}.png, starting with https://, or unset it.",
        )
    server = urlsplit(tile_server)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; "
        f"img-src blob: data:; connect-src {server.scheme}://{server.netloc}; base-uri 'none'"
    )


def _day_sketch(day: AgendaDay) -> Sketch | None:
    visits = [
        MapPoint(
            stop.number, stop.name, stop.point, stop.kind, not stop.leg or stop.leg.mode == "walk"
        )
        for stop in day.entries
        if stop.number and stop.point
    ]
    return sketch_of(visits)


def _venue_sketch(venues: Sequence[VenueView]) -> Sketch | None:
    visits = [
        MapPoint(number, venue.name, venue.point, "chosen" if number == 1 else "other")
        for number, venue in enumerate(venues, 1)
        if venue.point
    ]
    return sketch_of(visits, joined=False)


def _xy(position: Position) -> str:
    return f"{position.real:.1f} {position.imag:.1f}"
