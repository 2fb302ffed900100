"""A trip as a timeline for each day."""

from datetime import timedelta
from decimal import Decimal

from planner_cli.data.activities import activities
from planner_cli.domain.brief import Brief
from planner_cli.domain.brief_text import describe_brief
from planner_cli.domain.days import day_label
from planner_cli.domain.forecast import Units
from planner_cli.domain.money import Money
from planner_cli.domain.plan import Day, Leg, Plan, Stop
from planner_cli.domain.result import Result
from planner_cli.domain.text import duration_text
from planner_cli.domain.units import weather_line
from planner_cli.render.terminal.page import CAUTION, FAINT, MONEY, TITLE, Page, Span

RAIL = (" " * 14 + "│ ", FAINT)
MARKS = {
    "activity": ("● ", "cyan"),
    "meal": ("◆ ", "magenta"),
    "rest": ("○ ", FAINT),
    "transfer": ("» ", "blue"),
}
TRAVEL_BY = {
    "walk": "walk",
    "transit": "by public transport",
    "taxi": "by taxi",
    "drive": "drive",
    "flight": "by air",
}


def add_trip(page: Page, result: Result, plan: Plan) -> None:
    page.line((result.reply, TITLE))
    if result.introduction:
        page.gap()
        page.line(result.introduction)
    for number, day in enumerate(plan.days, start=1):
        _add_day(page, number, day, plan.total.currency, result.units)
    page.gap()
    budget = f" of a {plan.budget} budget" if plan.budget else ""
    page.line(("Total ", TITLE), (f"about {plan.total}", MONEY), budget)


def add_trip_brief(page: Page, brief: Brief) -> None:
    page.bullets(
        "Understood", (f"{label}: {text}" for label, text in describe_brief(brief).items())
    )


def _add_day(page: Page, number: int, day: Day, currency: str, units: Units) -> None:
    spent = sum((stop.cost.amount for stop in day.stops if stop.cost), Decimal(0))
    page.heading(
        f"Day {number} · {day_label(day.date)} · {day.city}",
        (f"  {Money(amount=spent, currency=currency)}", MONEY),
    )
    conditions = [
        day.weather and weather_line(day.weather, units),
        day.holiday and f"Public holiday: {day.holiday}",
        day.sunrise and day.sunset and f"daylight {day.sunrise:%H:%M}–{day.sunset:%H:%M}",
    ]
    if text := " · ".join(part for part in conditions if isinstance(part, str)):
        page.line((text[0].upper() + text[1:], FAINT), lead="  ")
    for stop in day.stops:
        if stop.travel and stop.travel.minutes and stop.kind != "transfer":
            page.line((f"↓ {_leg_text(stop.travel)}", FAINT), lead=RAIL)
        _add_stop(page, stop)


def _add_stop(page: Page, stop: Stop) -> None:
    instant = stop.end - stop.start < timedelta(minutes=1)
    times = f"{stop.start:%H:%M}" if instant else f"{stop.start:%H:%M}–{stop.end:%H:%M}"
    page.line(*_headline(stop), lead=[f"  {times:<12}", MARKS[stop.kind]], hang=RAIL)
    if details := _details(stop):
        page.line((details, FAINT), lead=RAIL, hang=RAIL)
    if stop.description:
        page.line((stop.description, "italic"), lead=RAIL, hang=RAIL)
    for note in stop.notes:
        page.line((note, CAUTION), lead=RAIL, hang=RAIL)


def _headline(stop: Stop) -> list[Span]:
    spans: list[Span] = [(stop.name, FAINT if stop.kind == "rest" else TITLE)]
    if stop.kind == "meal" and stop.category not in stop.name.lower():
        spans.insert(0, f"{stop.category.capitalize()} at ")
    if stop.local_name and stop.local_name != stop.name:
        spans.append(f" ({stop.local_name})")
    if stop.booked:
        spans.append(("  booked", "bold green"))
    if stop.unverified:
        spans.append(("  unverified", CAUTION))
    fare = stop.travel.fare.amount if stop.travel and stop.travel.fare else 0
    if stop.cost and stop.cost.amount > fare:
        price = stop.cost.replace(amount=stop.cost.amount - fare)
        spans.append((f"  {'~' if price.estimated else ''}{price}", MONEY))
    return spans


def _details(stop: Stop) -> str:
    if stop.place is None:
        return ""
    kind = activities().get(stop.category) if stop.kind == "activity" else None
    doubtful = stop.hours == "assumed" and stop.kind in ("activity", "meal") and not stop.booked
    parts = (kind.label if kind else None, stop.address, "hours assumed" if doubtful else None)
    return " · ".join(filter(None, parts))


def _leg_text(leg: Leg) -> str:
    fare = f", ~{leg.fare}" if leg.fare else ""
    return f"{duration_text(leg.minutes)} {TRAVEL_BY[leg.mode]}{fare}"
