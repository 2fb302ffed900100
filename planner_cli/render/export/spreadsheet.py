"""A plan as one CSV table that Excel opens with its accents and runs no formula from."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal

from planner_cli.domain.event import EventPlan
from planner_cli.domain.event_text import capacity_text
from planner_cli.domain.units import weather_line
from planner_cli.render.agenda import AgendaEntry
from planner_cli.render.links import web_link
from planner_cli.render.view import PlanView
from planner_cli.render.wording import clock

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the system's legacy encoding."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MONEY_COLUMNS = ("Cost", "Currency", "Estimated")
_TRIP_COLUMNS = (
    *("Day", "Date", "Start", "End", "Name", "Local name", "Kind", "Category", "City", "Address"),
    *("Travel", "Travel minutes", *_MONEY_COLUMNS, "Opening hours", "Notes", "Weather"),
    *("Time zone", "Latitude", "Longitude", "Website", "Directions"),
)
_EVENT_COLUMNS = (
    *("Section", "Date", "Start", "End", "Name", "Where", "Quantity", "Unit", *_MONEY_COLUMNS),
    *("Notes", "Time zone", "Latitude", "Longitude", "Website"),
)
_ORGANISER_COLUMNS = {"Quantity", "Unit", *_MONEY_COLUMNS}

Cell = str | int | float | Decimal | None
Row = dict[str, Cell]


def render_spreadsheet(view: PlanView) -> str:
    columns: tuple[str, ...] = _EVENT_COLUMNS if view.event else _TRIP_COLUMNS
    if view.costs is None:
        columns = tuple(column for column in columns if column not in _ORGANISER_COLUMNS)
    rows = _event_rows(view, view.event) if view.event else _trip_rows(view)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _trip_rows(view: PlanView) -> Iterator[Row]:
    for number, day in enumerate(view.days, 1):
        weather = weather_line(day.weather, view.units) if day.weather else None
        for entry in day.entries:
            row = _timed(entry, day.timezone) | {
                "Day": number,
                "Local name": entry.local_name,
                "Kind": entry.kind,
                "Category": entry.label,
                "City": day.city,
                "Address": entry.address,
                "Opening hours": entry.opening_hours,
                "Weather": weather,
                "Website": entry.website,
                "Directions": entry.directions,
            }
            if entry.leg:
                row |= {"Travel": entry.leg.mode, "Travel minutes": entry.leg.minutes}
            if entry.cost:
                row |= _money(entry.cost.amount, entry.cost.currency, entry.cost.estimated)
            yield row


def _event_rows(view: PlanView, plan: EventPlan) -> Iterator[Row]:
    for day in view.days:
        for entry in day.entries:
            yield _timed(entry, day.timezone) | {"Section": "Programme", "Where": entry.location}
    for rank, venue in enumerate(plan.venues):
        why = venue.why and f"{venue.why} {capacity_text(venue)}"
        notes = "; ".join(filter(None, (why, venue.phone, venue.email)))
        yield _row("Other venue" if rank else "Venue", venue.name, notes) | {
            "Where": venue.address,
            "Latitude": venue.lat,
            "Longitude": venue.lon,
            "Website": web_link(venue.website),
        }
    for need in plan.logistics:
        amount: Row = {"Quantity": need.quantity, "Unit": need.unit}
        yield _row("Logistics", need.item, need.basis) | amount
    for line in plan.costs:
        money = _money(line.amount, line.currency, line.estimated)
        yield _row("Cost", line.item, line.basis) | money
    for task in plan.checklist:
        due: Row = {"Date": task.due.isoformat()}
        yield _row("Checklist", task.task, "late" if task.late else None) | due
    for risk in plan.risks:
        yield _row("Risk", risk.risk, risk.response)


def _row(section: str, name: str, notes: str | None) -> Row:
    return {"Section": section, "Name": name, "Notes": notes}


def _timed(entry: AgendaEntry, timezone: str) -> Row:
    return {
        "Date": entry.start.date().isoformat(),
        "Start": clock(entry.start),
        "End": clock(entry.end),
        "Name": entry.name,
        "Notes": "; ".join((*entry.flags, *entry.notes)),
        "Time zone": timezone,
        "Latitude": round(entry.point.lat, 6) if entry.point else None,
        "Longitude": round(entry.point.lon, 6) if entry.point else None,
    }


def _money(amount: Decimal, currency: str, estimated: bool) -> Row:
    return {"Cost": amount, "Currency": currency, "Estimated": "yes" if estimated else "no"}
