"""Everything that an export says about a plan, before it is put into a format."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from planner_cli.domain.days import day_label
from planner_cli.domain.event import Event, EventPlan
from planner_cli.domain.forecast import Units
from planner_cli.domain.money import Money
from planner_cli.domain.plan import Plan, Trip
from planner_cli.domain.text import count_of, one_line
from planner_cli.planning.packing import PackingItem, packing_list
from planner_cli.render.agenda import AgendaDay, agenda_of
from planner_cli.render.guests import guest_copy
from planner_cli.render.wording import date_range

_SPENT_ON = {"activity": "Activities", "meal": "Meals", "rest": "Travel", "transfer": "Travel"}


@dataclass(frozen=True)
class CostRow:
    label: str
    amount: Money
    parts: tuple[tuple[str, Money], ...] = ()
    basis: str | None = None


@dataclass(frozen=True)
class Costs:
    total: Money
    budget: Money | None
    rows: tuple[CostRow, ...]

    @property
    def verdict(self) -> str | None:
        if self.budget is None:
            return None
        left = self.budget.amount - self.total.amount
        gap = Money(amount=abs(left), currency=self.total.currency)
        return f"{gap} {'over' if left < 0 else 'left of'} the budget of {self.budget}"


@dataclass(frozen=True)
class PlanView:
    subject: Trip | Event
    """With every text on one line and, for guests, nothing private."""
    title: str
    party: str | None
    days: tuple[AgendaDay, ...]
    costs: Costs | None
    packing: tuple[PackingItem, ...]
    units: Units

    @property
    def trip(self) -> Trip | None:
        return self.subject if isinstance(self.subject, Trip) else None

    @property
    def event(self) -> EventPlan | None:
        return self.subject.plan if isinstance(self.subject, Event) else None

    @property
    def dates(self) -> str:
        """Those on which guests attend: a load-in the day before is not the event's date."""
        if self.event:
            return date_range(self.event.date, self.event.date + timedelta(self.event.days - 1))
        return date_range(self.days[0].date, self.days[-1].date)

    @property
    def warnings(self) -> tuple[str, ...]:
        said = tuple(notice.message for notice in self.subject.warnings)
        if not said and self.trip and self.trip.plan.outline:
            return ("This is an outline: some stops are kinds of place, not places on a map.",)
        return said


def view_of(subject: Trip | Event, units: Units, *, for_guests: bool) -> PlanView:
    shown = guest_copy(subject) if for_guests else subject
    shown = type(shown).model_validate(_as_plain_lines(shown.model_dump()))
    return PlanView(
        subject=shown,
        title=shown.plan.title,
        party=_party(shown),
        days=agenda_of(shown),
        costs=None if for_guests else _costs(shown),
        packing=packing_list(shown, units),
        units=units,
    )


def _as_plain_lines(value: Any) -> Any:
    """Cleaning every text here spares each format from line breaks and escape codes."""
    if isinstance(value, str):
        return one_line(value)
    if isinstance(value, dict):
        return {key: _as_plain_lines(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_as_plain_lines, value))
    return value


def _party(subject: Trip | Event) -> str | None:
    if isinstance(subject, Event):
        return count_of(subject.plan.guests, "guest")
    people = subject.brief.people
    return count_of(people, "person", "people") if people else None


def _costs(subject: Trip | Event) -> Costs:
    total = subject.plan.total
    if isinstance(subject, Trip):
        return Costs(total, subject.plan.budget, _daily_costs(subject.plan))
    rows = tuple(
        CostRow(line.item, Money(amount=line.amount, currency=line.currency), basis=line.basis)
        for line in subject.plan.costs
    )
    return Costs(total, subject.plan.budget, rows)


def _daily_costs(plan: Plan) -> tuple[CostRow, ...]:
    def money(amount: Decimal) -> Money:
        return Money(amount=amount, currency=plan.total.currency)

    rows = []
    for day in plan.days:
        spent = dict.fromkeys(_SPENT_ON.values(), Decimal(0))
        for stop in day.stops:
            spent[_SPENT_ON[stop.kind]] += stop.cost.amount if stop.cost else 0
        parts = tuple((kind, money(amount)) for kind, amount in spent.items() if amount)
        rows.append(CostRow(day_label(day.date), money(sum(spent.values(), Decimal(0))), parts))
    return tuple(rows)
