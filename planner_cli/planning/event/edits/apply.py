"""Applying an edit to an event's brief. Nothing is lost unless the edit removes it."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal

from planner_cli.data.events.tables import venue_kinds
from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.data.prices import local_currency
from planner_cli.domain.event import (
    MAX_EVENT_DAYS,
    MAX_GUESTS,
    ChosenVenue,
    EventBrief,
    EventPlan,
    Quote,
)
from planner_cli.domain.event_edits import EventEdit, Sum
from planner_cli.domain.money import Money
from planner_cli.domain.text import count_of
from planner_cli.errors import InputError
from planner_cli.planning.event.edits.items import edit_items
from planner_cli.planning.event.edits.times import edit_times
from planner_cli.planning.event.subjects import cost_line_named, lines_in_use

MAX_YEARS_AHEAD = 10
MAX_DAYS_AHEAD = 366 * MAX_YEARS_AHEAD


@dataclass(frozen=True)
class Applied:
    brief: EventBrief
    misses: tuple[str, ...] = ()
    """Names that match nothing in the plan."""


def apply_event_edit(
    brief: EventBrief, edit: EventEdit, plan: EventPlan | None, today: dt.date
) -> Applied:
    """Raises InputError if the result is impossible. The edit's town must be settled."""
    brief = _with_occasion(brief, edit)
    brief = _with_guests(brief, edit, plan)
    brief = _with_dates(brief, edit, plan, today)
    brief = edit_times(brief, edit)
    brief = _with_venue(brief, edit, plan)
    brief = _with_budget(brief, edit, plan)
    brief = _with_quotes(brief, edit, plan)
    return Applied(*edit_items(brief, edit, plan))


def refuse_impossible(edit: EventEdit) -> None:
    """So that a bad number is refused before any question is asked."""
    if edit.guests is not None:
        _checked_guests(edit.guests)
    if edit.days is not None:
        _checked_days(edit.days)


def _checked_guests(guests: int) -> int:
    if guests < 1:
        raise InputError(f"An event cannot have {guests} guests.", "Give at least one guest.")
    if guests > MAX_GUESTS:
        raise InputError(
            f"That is {guests:,} guests, and a plan covers at most {MAX_GUESTS:,}.",
            "Plan each site or day of it as an event of its own.",
        )
    return guests


def _checked_days(days: int) -> int:
    if not 1 <= days <= MAX_EVENT_DAYS:
        raise InputError(
            f"An event cannot last {days:,} days.", f"Give from 1 to {MAX_EVENT_DAYS} days."
        )
    return days


def _with_occasion(brief: EventBrief, edit: EventEdit) -> EventBrief:
    if edit.type and brief.type not in (None, edit.type):
        dropped = [key for key in brief.dropped if key.startswith("cost/")]
        brief = brief.replace(time=None, end=None, minutes=None, slots=(), dropped=dropped)
    if edit.type or edit.occasion:
        brief = brief.replace(type=edit.type or brief.type, occasion=edit.occasion)
    if edit.city and brief.city not in (None, edit.city):
        brief = brief.replace(venue=None, refused_venues=())
    return brief.replace(
        city=edit.city or brief.city,
        alcohol=brief.alcohol if edit.alcohol is None else edit.alcohol,
    )


def _with_guests(brief: EventBrief, edit: EventEdit, plan: EventPlan | None) -> EventBrief:
    guests = brief.guests if edit.guests is None else edit.guests
    if edit.extra_guests or edit.guests_factor:
        usual = event_types()[brief.type or DEFAULT_TYPE].guests
        before = guests or (plan.guests if plan else usual)
        guests = round(before * (edit.guests_factor or 1)) + edit.extra_guests
    if guests is not None:
        _checked_guests(guests)
    for need in edit.diets:
        if guests and (need.count or 0) > guests:
            raise InputError(
                f"{need.count:,} {need.diet.replace('_', '-')} guests are more than the "
                f"{guests:,} who are coming.",
                "Lower that count, or raise the number of guests.",
            )
    diets = {need.diet: need for need in (*brief.diets, *edit.diets)}
    return brief.replace(guests=guests, diets=[each for each in diets.values() if each.count != 0])


def _with_dates(
    brief: EventBrief, edit: EventEdit, plan: EventPlan | None, today: dt.date
) -> EventBrief:
    span = next(iter(edit.dates), None)
    date = span.start if span else brief.date
    if edit.later_days and (moved := date or (plan and plan.date)):
        # Held to just beyond what is refused below, since a date can overflow.
        limit = 2 * MAX_DAYS_AHEAD
        date = moved + dt.timedelta(max(-limit, min(limit, edit.later_days)))
    if date and date != brief.date and not 0 <= (date - today).days <= MAX_DAYS_AHEAD:
        cause = "in the past" if date < today else f"more than {MAX_YEARS_AHEAD} years away"
        raise InputError(f"That date is {cause}.", "Give another date.")
    days = edit.days if edit.days is not None else (span and span.days) or brief.days
    if edit.extra_days:
        days = (days or 1) + edit.extra_days
    if days is None:
        return brief.replace(date=date)
    if plan and date and not span:  # More days are put round a wedding; they do not move it.
        kind = event_types()[brief.type or DEFAULT_TYPE]
        days_before = kind.main_day(_checked_days(days)) - kind.main_day(plan.days)
        date = max(min(today, date), date - dt.timedelta(days_before))
    return brief.replace(date=date, days=_checked_days(days))


def _with_venue(brief: EventBrief, edit: EventEdit, plan: EventPlan | None) -> EventBrief:
    chosen = edit.venue
    if edit.venue_number is not None:
        chosen = _from_shortlist(edit.venue_number, plan)
    if capacity := edit.venue_capacity:
        chosen = chosen or brief.venue
        if not chosen and plan and capacity < plan.guests:
            edit = edit.replace(other_venue=True)
        else:
            chosen = (chosen or _from_shortlist(1, plan)).replace(capacity=capacity)
    if chosen:
        settles_setting = chosen.outdoors is not None and not _agrees(brief, chosen.outdoors)
        refused = [place for place in brief.refused_venues if place != chosen.place]
        brief = brief.replace(venue=chosen, venue_kinds=(), refused_venues=refused)
        return brief.replace(setting=edit.setting or (None if settles_setting else brief.setting))
    if edit.other_venue and plan and plan.venues:
        refused = [*brief.refused_venues, *filter(None, [plan.venues[0].place])]
        brief = brief.replace(venue=None, refused_venues=refused)
    if edit.venue_kinds:
        outdoors = venue_kinds()[edit.venue_kinds[0]].outdoors
        setting = edit.setting or (brief.setting if _agrees(brief, outdoors) else None)
        return brief.replace(venue=None, venue_kinds=edit.venue_kinds, setting=setting)
    return _with_setting(brief.replace(setting=edit.setting)) if edit.setting else brief


def _agrees(brief: EventBrief, outdoors: bool) -> bool:
    return brief.setting in (None, "outdoor" if outdoors else "indoor")


def _with_setting(brief: EventBrief) -> EventBrief:
    """A park cannot be moved indoors, so it goes. One's own place has both."""
    venue = brief.venue
    stays = venue is None or venue.free or venue.outdoors is None or _agrees(brief, venue.outdoors)
    kinds = [key for key in brief.venue_kinds if _agrees(brief, venue_kinds()[key].outdoors)]
    return brief.replace(venue=venue if stays else None, venue_kinds=kinds)


def _from_shortlist(number: int, plan: EventPlan | None) -> ChosenVenue:
    venues = plan.venues if plan else ()
    if plan is None or not 0 < abs(number) <= len(venues):
        raise InputError(
            f"There is no such venue: the shortlist has {count_of(len(venues), 'venue')}.",
            'Pick one that is listed, or name your own: "the venue is Riverside Hall".',
        )
    venue = venues[number - 1 if number > 0 else number]
    return ChosenVenue(name=venue.name, place=venue.place, outdoors=plan.outdoors)


def _money(amount: Sum, brief: EventBrief) -> Money:
    """A bare number is in the budget's currency, or else the local one."""
    assert brief.city is not None
    budget = brief.budget_each or brief.budget
    in_use = budget.currency if budget else local_currency(brief.city.country)
    return Money(amount=amount.amount, currency=amount.currency or in_use)


def _with_budget(brief: EventBrief, edit: EventEdit, plan: EventPlan | None) -> EventBrief:
    if edit.thrifty is not None:
        brief = brief.replace(thrifty=edit.thrifty)
    if edit.no_budget:
        return brief.replace(budget=None, budget_each=None, thrifty=False)
    if edit.budget:
        money = _money(edit.budget, brief)
        brief = brief.replace(budget=money, budget_each=money if edit.budget.per_guest else None)
    elif plan and (edit.extra_budget or edit.budget_factor):
        brief = brief.replace(budget=_adjusted(plan.budget or plan.total, edit), budget_each=None)
    if each := brief.budget_each:
        total = each.replace(amount=each.amount * brief.guests) if brief.guests else None
        brief = brief.replace(budget=total)
    return brief


def _adjusted(budget: Money, edit: EventEdit) -> Money:
    extra = edit.extra_budget or Sum(amount=Decimal(0))
    if extra.currency not in (None, budget.currency):
        raise InputError(
            f"The budget is in {budget.currency}, and that change is in {extra.currency}.",
            f"Give the change in {budget.currency}, or give the whole new budget.",
        )
    adjusted = budget.replace(amount=budget.amount * (edit.budget_factor or 1) + extra.amount)
    if adjusted.amount <= 0:
        raise InputError(
            f"That takes the budget of {budget} to {adjusted}, which leaves nothing to spend.",
            "Cut it by less.",
        )
    return adjusted.rounded()


def _with_quotes(brief: EventBrief, edit: EventEdit, plan: EventPlan | None) -> EventBrief:
    in_use = lines_in_use(brief, plan)
    planned_at = brief.venue or (plan.venues[0] if plan and plan.venues else None)
    for note in edit.quotes:
        line = cost_line_named(note.subject, in_use)
        if line == "bedrooms" and "bedrooms" not in in_use and note.subject == "hotel":
            line = "venue"
        quote = Quote(
            subject=note.subject,
            line=line,
            amount=_money(note.price, brief),
            per_guest=note.price.per_guest,
            guests=brief.guests or (plan and plan.guests),
            venue=planned_at.name if planned_at and line == "venue" else None,
        )
        others = [
            old for old in brief.quotes if (old.line or old.subject) != (line or note.subject)
        ]
        dropped = [key for key in brief.dropped if key != f"cost/{line}"]
        brief = brief.replace(quotes=[*others, quote], dropped=dropped)
    return brief
