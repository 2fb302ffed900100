"""Lasting facts laid over a trip's brief. They are never saved in it."""

from planner_cli.domain.brief import Brief
from planner_cli.domain.edits import TripEdit
from planner_cli.domain.facts import Fact


def facts_for(brief: Brief, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """Those that add something to what this thread says."""
    return tuple(fact for fact in facts if with_facts(brief, (fact,)) != brief)


def with_facts(brief: Brief, facts: tuple[Fact, ...]) -> Brief:
    values = {fact.key: fact.value for fact in facts}
    diets = (diet for diet in _diets(facts) if diet not in brief.waived_diets)
    return brief.replace(
        diets=tuple(dict.fromkeys((*brief.diets, *diets))),
        mobility=brief.mobility or values.get("mobility"),
    )


def without_learned(edit: TripEdit, learned: tuple[Fact, ...]) -> TripEdit:
    """What became a lasting fact stays out of the brief, so that forgetting it takes effect."""
    mobility_lasts = any(fact.key == "mobility" for fact in learned)
    return edit.replace(
        diets=[diet for diet in edit.diets if diet not in _diets(learned)],
        mobility=None if mobility_lasts else edit.mobility,
    )


def _diets(facts: tuple[Fact, ...]) -> list[str]:
    return [diet for fact in facts if fact.key == "diet" for diet in fact.value.split(", ")]
