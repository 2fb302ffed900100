"""Finding what users state about themselves. The wordings are in `templates/facts.toml`."""

import datetime as dt
from typing import NamedTuple

from planner_cli.domain.facts import FactKey
from planner_cli.domain.geo import Gazetteer
from planner_cli.language.entities.entity import Entities, Situation
from planner_cli.language.entities.text import Message, Span
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.rules import grammar
from planner_cli.language.grammar.slots import filled_actions

_FOR_A_WHILE = r"(?:for |on |just )*(?:today|tonight|this (?:trip|week|weekend|month|time)|lent)"


class Statement(NamedTuple):
    """A fact that is stated, or taken back."""

    span: Span
    key: FactKey
    value: str
    withdrawn: bool


def find_statements(text: str, gazetteer: Gazetteer) -> tuple[Statement, ...]:
    """Those that last: not quoted, and not just `for today`."""
    message = Message(text)
    quotations = list(message.find_all(r'"[^"]*"'))
    matcher = Matcher(
        Entities(message, Situation(gazetteer, dt.datetime.min.replace(tzinfo=dt.UTC)))
    )
    statements = []
    for match in matcher.best_matches(grammar("facts")):
        last = max((entity.span for _, entity in match.slots), key=lambda s: s.end, default=None)
        span = matcher.span(match.start, match.end)
        is_passing = span.after(_FOR_A_WHILE) or (last and last.after(_FOR_A_WHILE))
        if not (is_passing or any(map(span.overlaps, quotations))):
            statements += [
                Statement(span, each["key"], each["value"], each["type"] == "withdraw")
                for each in filled_actions(match)
            ]
    return tuple(statements)
