"""Edits to an event's budget, and the prices that suppliers have quoted."""

from decimal import Decimal

from planner_cli.data.prices import local_currency
from planner_cli.domain.actions.event import AddQuote
from planner_cli.domain.actions.shared import ChangeBudget, SetSpending
from planner_cli.domain.event import EventBrief, Quote
from planner_cli.domain.money import Money
from planner_cli.domain.text import fold
from planner_cli.errors import InputError
from planner_cli.planning.editor import RefusedError, changed_budget, check_sum
from planner_cli.planning.event.edits.editor import EventEditor, apply_action
from planner_cli.planning.event.subjects import cost_line_named, lines_in_use


def follow_head_count(editor: EventEditor) -> None:
    """Work out the whole budget, when it is given for each guest."""
    each, guests = editor.brief.budget_each, editor.brief.guests
    if each:
        editor.set(budget=each.replace(amount=each.amount * guests) if guests else None)


@apply_action.register
def _change_budget(action: ChangeBudget, editor: EventEditor) -> None:
    brief, plan = editor.brief, editor.plan
    if action.remove:
        editor.set(budget=None, budget_each=None, thrifty=False)
    elif action.set is not None:
        check_sum(action)
        days = (brief.days or 1) if action.per_day else 1
        money = _money(action.set * days, action.currency, brief)
        if action.currency is None and brief.budget is None:
            editor.notes.append(f"Read the budget of {action.set:,} as {money.currency}.")
        editor.set(budget=money, budget_each=money if action.per_person else None)
    elif plan:
        if action.per_person:
            action = action.replace(add=action.add * (brief.guests or plan.guests))
        editor.set(budget=changed_budget(plan.budget or plan.total, action), budget_each=None)
    else:
        raise RefusedError("There is no budget to change yet.")


@apply_action.register
def _set_spending(action: SetSpending, editor: EventEditor) -> None:
    if action.level == "lavish" and editor.plan and not editor.brief.thrifty:
        raise RefusedError('For a grander event, name what to add, as in "add a band".')
    editor.set(thrifty=action.level == "thrifty")


@apply_action.register
def _add_quote(action: AddQuote, editor: EventEditor) -> None:
    brief, plan, subject = editor.brief, editor.plan, action.subject
    if action.amount < 0:
        raise InputError(f"A price of {action.amount} is below zero.", "Give what you will pay.")
    planned_at = brief.venue or (plan.venues[0] if plan and plan.venues else None)
    if planned_at and set(fold(subject).split()) <= set(fold(planned_at.name).split()):
        subject = "venue"
    in_use = lines_in_use(brief, plan)
    line = cost_line_named(subject, in_use)
    if line == "bedrooms" and "bedrooms" not in in_use and subject == "hotel":
        line = "venue"
    quote = Quote(
        subject=subject,
        line=line,
        amount=_money(action.amount, action.currency, brief),
        per_guest=action.per_person,
        guests=brief.guests or (plan and plan.guests),
        venue=planned_at.name if planned_at and line == "venue" else None,
    )
    others = [old for old in brief.quotes if (old.line or old.subject) != (line or subject)]
    dropped = [key for key in brief.dropped if key != f"cost/{line}"]
    editor.set(quotes=[*others, quote], dropped=dropped)


def _money(amount: Decimal, currency: str | None, brief: EventBrief) -> Money:
    """A bare number is in the budget's currency, or else the local one."""
    assert brief.city is not None
    budget = brief.budget_each or brief.budget
    in_use = budget.currency if budget else local_currency(brief.city.country)
    return Money(amount=amount, currency=currency or in_use)
