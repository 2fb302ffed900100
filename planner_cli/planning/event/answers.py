"""Answering a question about an event's plan from the plan itself."""

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.actions.questions import AskAboutEvent
from planner_cli.domain.days import date_label, day_label
from planner_cli.domain.event import Event, EventPlan
from planner_cli.domain.event_text import capacity_text, quantity_text
from planner_cli.domain.money import Money
from planner_cli.planning.event.subjects import cost_line_named, items_named, lines_named

NEXT_TASKS = 5


def answer_about_event(question: AskAboutEvent, event: Event) -> str | None:
    """The answer in Markdown. None means the whole plan, which is shown as it is."""
    plan, subject = event.plan, question.subject or ""
    match question.about:
        case "plan":
            return None
        case "when":
            lines = _when(subject, event)
        case "where":
            lines = _where(plan)
        case "cost":
            lines = _cost(subject, plan)
        case "quantity":
            lines = _quantity(subject, plan)
        case "tasks":
            lines = [
                f"{date_label(task.due)}{' (late)' if task.late else ''}: {task.task}."
                for task in plan.checklist[:NEXT_TASKS]
            ]
    if len(lines) > 1:
        return "\n".join(f"- {line}" for line in lines)
    return lines[0] if lines else f'The plan has nothing called "{subject}".'


def _when(subject: str, event: Event) -> list[str]:
    plan = event.plan
    if not subject:
        first, *_, last = 2 * [item for item in plan.programme if item.for_guests]
        until = f"{last.end:%H:%M}" + (f" on {day_label(plan.day_of(last))}" * (plan.days > 1))
        return [f"It runs from {first.start:%H:%M} on {date_label(plan.date)} until {until}."]
    kind = event_types()[event.brief.type or DEFAULT_TYPE]
    return [
        f"{item.name}: {day_label(plan.day_of(item))}, {item.start:%H:%M}–{item.end:%H:%M}."
        for item in items_named(subject, plan.programme, kind)
    ]


def _where(plan: EventPlan) -> list[str]:
    if not plan.venues:
        return [f"It is in {plan.city}, and has no venue yet."]
    venue = plan.venues[0]
    place = ", ".join(filter(None, (venue.name, venue.address or plan.city)))
    return [f"It is planned at {place}. {capacity_text(venue)}"]


def _cost(subject: str, plan: EventPlan) -> list[str]:
    if not subject:
        each = plan.total.replace(amount=plan.total.amount / plan.guests).rounded()
        budget = f" The budget is {plan.budget}." if plan.budget else ""
        return [f"The total is {plan.total}, or {each} a guest.{budget}"]
    key = cost_line_named(subject, {line.key for line in plan.costs})
    return [
        f"{line.item}: {'about ' * line.estimated}"
        f"{Money(amount=line.amount, currency=line.currency)} ({line.basis})."
        for line in lines_named(subject, plan.costs) or [c for c in plan.costs if c.key == key]
    ]


def _quantity(subject: str, plan: EventPlan) -> list[str]:
    if not subject:
        return [f"It is planned for {plan.guests:,} guests."]
    return [
        f"{line.item}: {quantity_text(line)}. {line.basis}."
        for line in lines_named(subject, plan.logistics)
    ]
