"""Answers to questions about a plan: `when is lunch?`, `how much is day 2?`."""

from decimal import Decimal

from planner_cli.domain.days import day_label
from planner_cli.domain.edits import Enquiry
from planner_cli.domain.money import Money
from planner_cli.domain.plan import Day, Plan, Stop
from planner_cli.planning.trip.edits.references import matching_stops


def answer_enquiry(enquiry: Enquiry, plan: Plan) -> str:
    """In Markdown, with one list item for each stop when there are several."""
    date = enquiry.day.among(plan.dates) if enquiry.day else None
    days = [day for day in plan.days if enquiry.day is None or day.date == date]
    if not days:
        return f"The trip does not include {enquiry.day}: it runs {_span(plan)}."
    if enquiry.stop is None and enquiry.about == "cost":
        return _cost_of(days, plan)
    if enquiry.stop is None and enquiry.day is None:
        return f"{plan.title}, {_span(plan)}."
    meant = matching_stops(enquiry.stop, plan) if enquiry.stop else plan.stops
    lines = [
        _about(enquiry, stop, f"day {plan.days.index(day) + 1} ({day_label(day.date)})")
        for day in days
        for stop in day.stops
        if stop in meant
    ]
    if not lines:
        return f'The plan has no "{enquiry.stop.text}".' if enquiry.stop else "That day is free."
    return lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines)


def _about(enquiry: Enquiry, stop: Stop, day: str) -> str:
    name = stop.name
    if stop.kind == "meal" and stop.category not in name.lower():
        name = f"{stop.category.capitalize()} at {name}"
    if enquiry.about == "cost":
        about = "about " if stop.cost and stop.cost.estimated else ""
        price = f"{about}{stop.cost} for the party" if stop.cost and stop.cost.amount else "free"
        return f"{name} on {day} is {price}."
    if enquiry.stop is None and enquiry.about != "where":
        return f"{stop.start:%H:%M}–{stop.end:%H:%M} {name}"
    when = f"{name} is on {day}, {stop.start:%H:%M}–{stop.end:%H:%M}"
    if enquiry.about != "where":
        return f"{when}."
    if stop.address:
        return f"{when}, at {stop.address}."
    return (
        f"{when}, at {stop.lat:.5f}, {stop.lon:.5f}." if stop.point else f"{when}; no place is set."
    )


def _cost_of(days: list[Day], plan: Plan) -> str:
    if len(days) == len(plan.days):
        budget = f", against a budget of {plan.budget}" if plan.budget else ""
        return f"The trip comes to about {plan.total}{budget}, without flights or lodging."
    amount = sum((stop.cost.amount for stop in days[0].stops if stop.cost), Decimal(0))
    spent = Money(amount=amount, currency=plan.total.currency)
    return f"{day_label(days[0].date)} comes to about {spent}."


def _span(plan: Plan) -> str:
    return " to ".join(dict.fromkeys(map(day_label, (plan.dates[0], plan.dates[-1]))))
