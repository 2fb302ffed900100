"""Reading a first request. There is nothing to damage, so stray words are only reported."""

from collections.abc import Iterator
from itertools import groupby

from planner_cli.domain.actions import Action
from planner_cli.domain.actions.shared import (
    ChangeBudget,
    ChangeHeadCount,
    ChangeLength,
)
from planner_cli.domain.actions.trip import SetOrigin
from planner_cli.domain.reading import Reading
from planner_cli.language.entities.entity import Certainty
from planner_cli.language.entities.vocabulary import word_set
from planner_cli.language.grammar.clauses import Clause, actions_of, find_clauses, notes_of
from planner_cli.language.grammar.matcher import Match, Matcher
from planner_cli.language.grammar.outline import Step, with_dates, with_one_occasion, with_route


def read_first_request(matcher: Matcher) -> Reading:
    """Every match acts, unless a negation or a `from` before it was not understood."""
    clauses = find_clauses(matcher, "first")
    steps = []
    for clause in clauses:
        clause.matches = [match for match in clause.matches if not _is_blocked(match, clause)]
        steps += [Step(m, action) for m in clause.matches for action in actions_of(m, matcher)]
    kept = with_dates(with_route(with_one_occasion(steps, matcher), matcher), matcher)
    kept = _with_one_of_each(kept, matcher)
    # A match that lost all its actions to another is unread, unless it only said the same again.
    actions = [step.action for step in kept]
    acting = {step.match for step in kept} | {s.match for s in steps if s.action in actions}
    if matcher.found.situation.kind == "event":  # Smaller counts are parts of the largest.
        acting |= {step.match for step in steps if isinstance(step.action, ChangeHeadCount)}
    for clause in clauses:
        clause.matches = [each for each in clause.matches if each in acting or not each.rule.action]
    return Reading(
        actions=tuple(dict.fromkeys(step.action for step in kept if step.action)),
        unread=[run for clause in clauses for run in _unread(clause)],
        is_guessed=any(
            entity.certainty is Certainty.GUESSED for step in kept for _, entity in step.match.slots
        ),
        notes=tuple(dict.fromkeys(note for step in kept for note in notes_of(step.match))),
    )


def _is_blocked(match: Match, clause: Clause) -> bool:
    earlier = [at for at in clause.leftovers if at < match.start]
    keys = clause.matcher.keys
    is_an_origin = match.slot("town") and earlier and keys[earlier[-1]] == "from"
    is_denied = any(keys[at] in word_set("negations") for at in earlier)
    return bool(is_an_origin and earlier[-1] >= match.start - 3) or is_denied


def _with_one_of_each(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Of rival values the one that a template names stands, or else the first."""
    kinds: tuple[type[Action], ...] = (ChangeBudget, ChangeLength, ChangeHeadCount, SetOrigin)
    for kind in kinds:
        rivals = [step for step in steps if isinstance(step.action, kind)]
        best = min(rivals, key=lambda step: step.match.rule.fragment, default=None)
        if kind is ChangeHeadCount and matcher.found.situation.kind == "event" and best:
            best = max(rivals, key=lambda step: dict(step.action or ())["set"] or 0)
        steps = [step for step in steps if step is best or step not in rivals]
    return steps


def _unread(clause: Clause) -> Iterator[str]:
    """Runs of uncovered words, without the filler at either end."""
    keys, leftovers = clause.matcher.keys, clause.leftovers
    filler = word_set("grammar") | word_set("filler") | {"'s"}
    meaningful = [at for at in leftovers if keys[at] not in filler and keys[at][0].isalnum()]

    def matches_before(at: int) -> int:
        return sum(match.start < at for match in clause.matches)

    for _, group in groupby(meaningful, key=matches_before):
        run = list(group)
        yield clause.quote(run[0], run[-1] + 1)
