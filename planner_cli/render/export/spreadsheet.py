"""A plan as CSV that Excel opens with its accents and runs no formula from."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal

from planner_cli.domain.event import EventPlan
from planner_cli.render.agenda import AgendaDay, AgendaEntry
from planner_cli.render.costs import Costs
from planner_cli.render.event_agenda import VenueView
from planner_cli.render.view import PlanView
from planner_cli.render.wording import clock, journey_steps

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the system's legacy encoding."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MONEY_COLUMNS = ("Cost", "Currency", "Estimated", "Of which fare")

Cell = str | int | float | Decimal | None
Row = dict[str, Cell]
Table = list[Row]
"""Rows with the same keys, which are its columns."""


def render_spreadsheet(view: PlanView) -> str:
    """Write a trip as one table, and an event as several with a blank row between them."""
    tables = _event_tables(view, view.event) if view.event else [_trip_table(view)]
    lines: list[list[Cell]] = []
    for table in filter(None, tables):
        lines += [[], list(table[0]), *(list(row.values()) for row in table)]
    # Strict readers want as many cells in every line.
    width = max(map(len, lines), default=0)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [*map(_escape_formula, line), *[None] * (width - len(line))] for line in lines[1:]
    )
    return BYTE_ORDER_MARK + text.getvalue()


def _escape_formula(cell: Cell) -> Cell:
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _trip_table(view: PlanView) -> Table:
    table = [_stop_row(entry, day) for day in view.days for entry in day.entries]
    for index, row in enumerate(table):
        row["Sources"] = None if index else view.credits
        if view.costs is None:
            for column in _MONEY_COLUMNS:
                del row[column]
    return table


def _stop_row(entry: AgendaEntry, day: AgendaDay) -> Row:
    leg, point = entry.leg, entry.point
    fare = leg.fare if leg else None
    paid = [money for money in (entry.cost, fare) if money]
    estimated = None
    if paid:
        estimated = _yes_or_no(bool(fare or (entry.cost and entry.cost.estimated)))
    return {
        "Day": day.number,
        **_times(entry),
        "Name": entry.name,
        "Local name": entry.local_name,
        "Kind": entry.kind,
        "Category": entry.label,
        "City": day.city,
        "Address": entry.address,
        "Travel": leg.mode if leg else None,
        "Travel minutes": leg.minutes if leg else None,
        "Cost": sum(money.amount for money in paid) or None,
        "Currency": paid[0].currency if paid else None,
        "Estimated": estimated,
        "Opening hours": entry.hours,
        "Notes": "; ".join((*entry.flags, *entry.notes)),
        "Weather": day.weather_text,
        "Time zone": entry.start_timezone or day.timezone,
        "Latitude": round(point.lat, 6) if point else None,
        "Longitude": round(point.lon, 6) if point else None,
        "Website": entry.website,
        "Directions": entry.directions,
        "Day title": day.title,
        "Why": entry.why,
        "Look for": entry.look_for,
        "Getting there": "; ".join(journey_steps(leg)) if leg else None,
        "End time zone": entry.end_timezone or day.timezone,
        "Of which fare": fare.amount if fare else None,
    }


def _event_tables(view: PlanView, plan: EventPlan) -> list[Table]:
    return [
        [_programme_row(entry, day) for day in view.days for entry in day.entries],
        [_venue_row(venue) for venue in view.venues],
        [
            {
                "Logistics": need.item,
                "Quantity": need.quantity,
                "Unit": need.unit,
                "Basis": need.basis,
            }
            for need in plan.logistics
        ],
        list(_cost_rows(view.costs)) if view.costs else [],
        [
            {"Task": task.task, "Due": task.due.isoformat(), "Late": _yes_or_no(task.late)}
            for task in plan.checklist
        ],
        [{"Risk": risk.risk, "Response": risk.response} for risk in plan.risks],
        [
            {"Source": source.name, "Credit": source.credit, "Link": source.url}
            for source in view.subject.sources
        ],
    ]


def _programme_row(entry: AgendaEntry, day: AgendaDay) -> Row:
    return {
        "Programme": entry.name,
        **_times(entry),
        "Where": entry.location,
        "Notes": "; ".join((*entry.flags, *entry.notes)),
        "Time zone": day.timezone,
    }


def _venue_row(venue: VenueView) -> Row:
    return {
        "Venue": venue.name,
        "Address": venue.address,
        "Notes": venue.about,
        "Contact": "; ".join(filter(None, (venue.phone, venue.email))),
        "Website": venue.website,
        "Latitude": venue.point.lat if venue.point else None,
        "Longitude": venue.point.lon if venue.point else None,
    }


def _cost_rows(costs: Costs) -> Iterator[Row]:
    lines = [(row.label, row.amount, row.basis) for row in costs.rows]
    for label, cost, basis in (*lines, ("Total", costs.total, costs.verdict)):
        yield {
            "Cost": label,
            "Amount": cost.amount,
            "Currency": cost.currency,
            "Estimated": _yes_or_no(cost.estimated),
            "Basis": basis,
        }


def _times(entry: AgendaEntry) -> Row:
    return {
        "Date": entry.start.date().isoformat(),
        "Start": clock(entry.start),
        "End": clock(entry.end),
    }


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
