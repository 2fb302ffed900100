"""An event as its organiser works through it: where, when, how much of what, and by when."""

import datetime as dt
from itertools import groupby

from planner_cli.domain.days import day_label
from planner_cli.domain.event import EventBrief, EventPlan, ProgrammeItem, Venue
from planner_cli.domain.event_text import capacity_text, describe_event_brief, quantity_text
from planner_cli.domain.forecast import Units
from planner_cli.domain.money import Money
from planner_cli.domain.result import Result
from planner_cli.domain.units import weather_line
from planner_cli.render.terminal.page import CAUTION, FAINT, MONEY, PROBLEM, TITLE, Page, Span

RAIL = (" " * 14 + "│ ", FAINT)
UNDER_VENUE = " " * 5


def add_event(page: Page, result: Result, plan: EventPlan) -> None:
    page.line((result.reply, TITLE))
    if result.introduction:
        page.gap()
        page.line(result.introduction)
    _add_venues(page, plan)
    _add_programme(page, plan, result.units)
    _add_logistics(page, plan)
    _add_budget(page, plan)
    _add_checklist(page, plan)
    _add_risks(page, plan)
    _add_research(page, plan)


def add_event_brief(page: Page, brief: EventBrief) -> None:
    described = describe_event_brief(brief)
    page.bullets("Understood", (f"{label}: {text}" for label, text in described.items()))


def _add_venues(page: Page, plan: EventPlan) -> None:
    if not plan.venues:
        return
    page.heading("Venues", ("  availability and price are unconfirmed", FAINT))
    for number, venue in enumerate(plan.venues, start=1):
        _add_venue(page, number, venue)


def _add_venue(page: Page, number: int, venue: Venue) -> None:
    headline: list[Span] = [(venue.name, TITLE)]
    if number == 1:
        headline.append(("  planned here", "green"))
    page.line(*headline, lead=(f"  {number}. ", FAINT))
    page.line(f"{venue.why} {capacity_text(venue)}", lead=UNDER_VENUE)
    if contacts := [*filter(None, (venue.address, venue.phone, venue.email, venue.website))]:
        page.line((" · ".join(contacts), FAINT), lead=UNDER_VENUE)


def _add_programme(page: Page, plan: EventPlan, units: Units) -> None:
    weather = {day.date: day for day in plan.weather}
    for date, items in groupby(plan.programme, key=plan.day_of):
        page.heading(f"Programme · {_day_title(plan, date)}")
        if date in weather:
            conditions = weather_line(weather[date], units)
            page.line((conditions[0].upper() + conditions[1:], FAINT), lead="  ")
        for item in items:
            _add_item(page, item)


def _day_title(plan: EventPlan, date: dt.date) -> str:
    number = (date - plan.date).days + 1
    if not 1 <= number <= plan.days:
        return f"{day_label(date)} (crew only)"
    return f"Day {number} · {day_label(date)}" if plan.days > 1 else day_label(date)


def _add_item(page: Page, item: ProgrammeItem) -> None:
    mark = ("● ", "cyan") if item.for_guests else ("○ ", FAINT)
    page.line(
        (item.name, TITLE if item.for_guests else ""),
        (f"  {item.room}" if item.room else "", FAINT),
        lead=[f"  {item.start:%H:%M}–{item.end:%H:%M} ", mark],
        hang=RAIL,
    )
    if item.note:
        page.line((item.note, FAINT), lead=RAIL, hang=RAIL)


def _add_logistics(page: Page, plan: EventPlan) -> None:
    page.heading("Logistics", ("  planning aids; local rules decide", FAINT))
    width = max(len(quantity_text(line)) for line in plan.logistics)
    for group, lines in groupby(plan.logistics, key=lambda line: line.group):
        page.line((group or "Other", "italic"), lead="  ")
        for line in lines:
            amount = (f"    {quantity_text(line):>{width}}  ", TITLE)
            page.line(line.item, (f"  {line.basis}", FAINT), lead=amount)


def _add_budget(page: Page, plan: EventPlan) -> None:
    page.heading("Budget", ("  ~ marks an estimate", FAINT))
    sums = [
        f"{'~' if line.estimated else ''}{Money(amount=line.amount, currency=line.currency)}"
        for line in plan.costs
    ]
    width = max(map(len, [*sums, str(plan.total)]))
    for line, amount in zip(plan.costs, sums, strict=True):
        basis = (f"  {line.basis}" if line.basis else "", FAINT)
        page.line(line.item, basis, lead=(f"  {amount:>{width}}  ", MONEY))
    total = (f"  {plan.total!s:>{width}}  ", f"bold {MONEY}")
    page.line(("Total", TITLE), _against_budget(plan), lead=total)


def _against_budget(plan: EventPlan) -> Span:
    if plan.budget is None:
        return ""
    spare = plan.budget.amount - plan.total.amount
    gap = plan.total.replace(amount=abs(spare))
    if spare < 0:
        return (f"  {gap} over the budget of {plan.budget}", PROBLEM)
    return f"  {gap} under the budget of {plan.budget}" if spare else "  exactly the budget"


def _add_checklist(page: Page, plan: EventPlan) -> None:
    page.heading("Checklist")
    for task in plan.checklist:
        due = f"  {task.due.day:>2} {task.due:%b %Y}  "
        late: Span = ("  late: do it now" if task.late else "", CAUTION)
        page.line(task.task, late, lead=(due, CAUTION if task.late else FAINT))


def _add_risks(page: Page, plan: EventPlan) -> None:
    page.bullets("Risks", (f"{risk.risk} {risk.response}" for risk in plan.risks), CAUTION)


def _add_research(page: Page, plan: EventPlan) -> None:
    if plan.research:
        page.heading("Research", ("  from the web; check before relying on it", FAINT))
    for claim in plan.research:
        page.line((f"{claim.topic}: ", TITLE), claim.text, lead="  • ")
        page.line((claim.url, FAINT), lead="    ")
