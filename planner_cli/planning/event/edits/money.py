"""Edits to an event's budget, and the prices that suppliers have quoted."""

from decimal import Decimal

from planner_cli.data.prices import local_currency
from planner_cli.domain.actions.event import AddQuote, ChangeCost
from planner_cli.domain.actions.shared import ChangeBudget, SetSpending
from planner_cli.domain.event import EventBrief, Quote
from planner_cli.domain.money import Money
from planner_cli.errors import InputError
from planner_cli.planning.editor import RefusedError, changed_budget, check_sum
from planner_cli.planning.event.edits.editor import EventEditor, apply_action
from planner_cli.planning.event.subjects import (
    cost_line_named,
    is_a_cost,
    is_hired,
    lines_in_use,
    stems,
    venues_named,
)


def follow_head_count(editor: EventEditor) -> None:
    """Work out the whole budget, when it is given for each guest."""
    each, guests = editor.brief.budget_each, editor.brief.guests
    if each:
        editor.set(budget=each.replace(amount=each.amount * guests) if guests else None)


def add_unpriced(subject: str, editor: EventEditor) -> None:
    """Give a line to something hired that the tables have no price for."""
    if all(stems(quote.subject) != stems(subject) for quote in editor.brief.quotes):
        nothing = _money(Decimal(0), None, editor.brief)
        quote = Quote(subject=subject, amount=nothing, unpriced=True)
        editor.set(quotes=(*editor.brief.quotes, quote))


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
    amount = _money(action.amount * _days(action, editor), action.currency, editor.brief)
    key, lines = _line_of(action.subject, editor), editor.plan.costs if editor.plan else ()
    estimates = {line.key: line.amount for line in lines if line.estimated and line.amount}
    if estimates.get(key or "") == amount.amount:
        raise RefusedError(f"{amount} is the plan's own estimate. Give the sum that you want.")
    _set_price(Quote(subject=action.subject, amount=amount, per_guest=action.per_person), editor)


@apply_action.register
def _change_cost(action: ChangeCost, editor: EventEditor) -> None:
    key = _line_of(action.subject, editor)
    if action.percent is not None:
        _set_contingency(action.percent, key, editor)
        return
    if action.amount is None:
        amount = _changed_line(action, key, editor)
    else:
        amount = _money(action.amount * _days(action, editor), action.currency, editor.brief)
    per_guest = action.per_person and action.amount is not None
    quote = Quote(subject=action.subject, amount=amount, per_guest=per_guest, allowance=True)
    _set_price(quote, editor)


def _days(action: AddQuote | ChangeCost, editor: EventEditor) -> int:
    is_daily = action.per_day and "one_main_day" not in editor.kind.traits
    return (editor.brief.days or 1) if is_daily else 1


def _changed_line(action: ChangeCost, key: str | None, editor: EventEditor) -> Money:
    plan = editor.plan
    lines = plan.costs if plan else ()
    line = next((each for each in lines if each.key == (key or f"quote/{action.subject}")), None)
    if plan is None or (line is None and action.add <= 0):
        raise RefusedError(f'The budget has no line for "{action.subject}".')
    if action.currency not in (None, plan.total.currency):
        raise RefusedError(f"The costs are in {plan.total.currency}, so give the change in that.")
    add = action.add * (plan.guests if action.per_person else 1)
    return plan.total.replace(amount=round((line.amount if line else 0) * action.scale + add))


def _set_contingency(percent: int, key: str | None, editor: EventEditor) -> None:
    if key != "contingency" or not 0 < percent <= 100:
        raise RefusedError("Only the contingency can be a share of the costs, from 1% to 100%.")
    editor.set(
        contingency_percent=percent,
        quotes=[quote for quote in editor.brief.quotes if quote.line != key],
        dropped=[each for each in editor.brief.dropped if each != f"cost/{key}"],
    )


def _set_price(quote: Quote, editor: EventEditor) -> None:
    brief, plan = editor.brief, editor.plan
    if quote.amount.amount < 0:
        raise InputError(f"A price of {quote.amount} is below zero.", "Give what you will pay.")
    line = _line_of(quote.subject, editor)
    planned_at = brief.venue or (plan.venues[0] if plan and plan.venues else None)
    quoted_by = planned_at.name if planned_at else None
    if line == "venue" and plan and (named := venues_named(quote.subject, plan)):
        if all(venue.name != quoted_by for venue in named):
            raise RefusedError(f'{named[0].name} is not the venue. Say "use {named[0].name}" too.')
        quote = quote.replace(subject="venue")
    quote = quote.replace(
        line=line,
        guests=brief.guests or (plan and plan.guests),
        venue=quoted_by if line == "venue" else None,
    )
    same = line or stems(quote.subject)
    others = [old for old in brief.quotes if (old.line or stems(old.subject)) != same]
    dropped = [key for key in brief.dropped if key != f"cost/{line}"]
    editor.set(quotes=[*others, quote], dropped=dropped)


def _line_of(subject: str, editor: EventEditor) -> str | None:
    brief, plan = editor.brief, editor.plan
    in_use = {*lines_in_use(brief, plan), *brief.extras}
    line = cost_line_named(subject, in_use) if is_a_cost(subject) or not is_hired(subject) else None
    planned_at = brief.venue or (plan.venues[0] if plan and plan.venues else None)
    if line is None and is_hired(subject):
        return None
    is_the_venue = planned_at and set(stems(subject)) <= set(stems(planned_at.name))
    is_listed = plan and venues_named(subject, plan) and stems(subject) != ("hotel",)
    if is_the_venue or is_listed or (subject == "hotel" and "bedrooms" not in in_use):
        return "venue"
    return line


def _money(amount: Decimal, currency: str | None, brief: EventBrief) -> Money:
    """A bare number is in the budget's currency, or else the local one."""
    assert brief.city is not None
    budget = brief.budget_each or brief.budget
    in_use = budget.currency if budget else local_currency(brief.city.country)
    return Money(amount=amount, currency=currency or in_use)
