"""The actions of a first request, each with the match that gave it."""

from dataclasses import replace
from typing import NamedTuple

from planner_cli.data.events.types import DEFAULT_TYPE, EventType, event_types
from planner_cli.domain.actions import Action
from planner_cli.domain.actions.event import SetOccasion
from planner_cli.language.entities.entity import Certainty
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.text import Span
from planner_cli.language.grammar.matcher import Match, Matcher


class Step(NamedTuple):
    """An action and the match that gave it. None stands for words that add nothing new."""

    match: Match
    action: Action | None


def words_of(step: Step, matcher: Matcher) -> Span:
    """The text that a step was read from."""
    return matcher.span(step.match.start, step.match.end)


def read_too(words: Span, like: Match, matcher: Matcher) -> Step:
    """A step for words that were used though no template took them."""
    tokens = matcher.tokens_of(words)
    return Step(replace(like, start=tokens.start, end=tokens.stop, slots=()), None)


def is_sure(step: Step) -> bool:
    """Whether it rests on no guessed entity."""
    town = step.match.slot("town")
    if town and town.value.lookup and step.match.slot("date") and days_of(step):
        return True  # `Nice 9 to 11 June`.
    return all(entity.certainty is not Certainty.GUESSED for _, entity in step.match.slots)


def days_of(step: Step) -> int | None:
    """The days that a step gives its town."""
    length, number, date = map(step.match.slot, ("length", "number", "date"))
    if date and date.value.spans and not date.value.period and date.value.spans[0].days:
        return int(date.value.spans[0].days)
    if length:
        return int(length.value.count)
    return int(number.value) if number else None


def town_of(step: Step) -> PlaceName:
    """The town that a step's words name."""
    town = step.match.slot("town")
    assert town is not None
    return town.value  # type: ignore[no-any-return]


def type_of_event(steps: list[Step]) -> EventType:
    """The type that the steps name, or else the default."""
    sorts = (step.action.sort for step in steps if isinstance(step.action, SetOccasion))
    return event_types()[next(sorts, DEFAULT_TYPE)]
