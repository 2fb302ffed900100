"""What applying actions has in common for trips and events."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from planner_cli.domain.actions.shared import ChangeBudget
from planner_cli.domain.money import Money
from planner_cli.domain.reading import Settled
from planner_cli.domain.record import Record
from planner_cli.errors import InputError

BriefT = TypeVar("BriefT", bound=Record)
PlanT = TypeVar("PlanT", bound=Record)


class RefusedError(Exception):
    """An action does not fit this plan. The rest of the message may still apply."""


@dataclass
class Editor(Generic[BriefT, PlanT]):
    """A brief while actions are applied to it, and the plan that their words are about."""

    brief: BriefT
    plan: PlanT | None
    settled: Settled
    notes: list[str] = field(default_factory=list)
    """Readings to state."""
    cleared: list[str] = field(default_factory=list)
    """What was lost as a side effect, for the list of changes."""
    refusals: list[str] = field(default_factory=list)
    """Why an action changed nothing."""

    def set(self, **changes: object) -> None:
        """Change some fields of the brief."""
        self.brief = self.brief.replace(**changes)


def changed_budget(budget: Money, action: ChangeBudget) -> Money:
    """A budget with the action's sum added and its scale applied."""
    if action.currency not in (None, budget.currency):
        raise InputError(
            f"The budget is in {budget.currency}, and that change is in {action.currency}.",
            f"Give the change in {budget.currency}, or give the whole new budget.",
        )
    changed = budget.replace(amount=budget.amount * action.scale + action.add)
    if changed.amount <= 0:
        raise InputError(
            f"That takes the budget of {budget} to {changed}, which leaves nothing to spend.",
            "Cut it by less.",
        )
    if changed.amount == changed.amount.to_integral_value():
        return changed.replace(amount=int(changed.amount))
    return changed.rounded()


def check_sum(action: ChangeBudget) -> None:
    """Raise InputError unless a stated budget is above zero."""
    if action.set is not None and action.set <= 0:
        given = (
            Money(amount=action.set, currency=action.currency) if action.currency else action.set
        )
        raise InputError(
            f"A budget of {given} leaves nothing to spend.",
            "Give an amount above zero, or leave the budget out.",
        )
