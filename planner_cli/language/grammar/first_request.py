"""Reading a first request. There is nothing to damage, so stray words are only reported."""

from collections.abc import Iterator
from itertools import groupby

from planner_cli.domain.actions.shared import (
    ChangeDates,
    SetDiet,
    SetHours,
    SetSpending,
)
from planner_cli.domain.actions.trip import SetMobility, SetPace
from planner_cli.domain.reading import Reading
from planner_cli.language.entities.entity import Certainty
from planner_cli.language.entities.vocabulary import lexicon, word_set
from planner_cli.language.grammar.clauses import Clause, find_clauses, notes_of
from planner_cli.language.grammar.first_dates import with_dates
from planner_cli.language.grammar.first_doubts import is_blocked
from planner_cli.language.grammar.first_event import with_one_occasion
from planner_cli.language.grammar.first_rivals import (
    with_corrections,
    with_head_count,
    with_one_of_each,
)
from planner_cli.language.grammar.first_route import with_route
from planner_cli.language.grammar.keywords import choose_hits
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.slots import actions_of
from planner_cli.language.grammar.steps import Step, words_of
from planner_cli.language.grammar.tokens import MARKS

_NEED_NO_PLAN = (SetHours, SetDiet, SetMobility, SetPace, SetSpending)
_HELD_BEFOREHAND = r"service|church|mass|defen[cs]e|burial"
_WORK = r"meetings?|conference|sessions?|classes|course|workshop"


def read_first_request(matcher: Matcher) -> Reading:
    """Every match acts, unless it is denied or only remembered."""
    clauses = find_clauses(matcher, "first")
    for clause in clauses:
        clause.matches = [match for match in clause.matches if not is_blocked(match, clause)]
    _add_keyword_matches(clauses)
    steps = [Step(m, each) for clause in clauses for m in clause.matches for each in actions_of(m)]
    steps = [_free_after_work(step, matcher) for step in steps]
    kept = with_dates(with_route(with_one_occasion(steps, matcher), matcher), matcher)
    kept = with_one_of_each(with_head_count(kept, matcher))
    kept = with_corrections(kept, (match for clause in clauses for match in clause.matches))
    # A match that lost all its actions to another is unread, unless it only said the same again.
    actions = [step.action for step in kept]
    acting = {step.match for step in kept} | {s.match for s in steps if s.action in actions}
    used = {at for step in kept for at in range(step.match.start, step.match.end)}
    for clause in clauses:
        clause.courteous = clause.courteous | used
        clause.matches = [each for each in clause.matches if each in acting or not each.rule.action]
    return Reading(
        actions=tuple(dict.fromkeys(step.action for step in kept if step.action)),
        unread=[run for clause in clauses for run in _unread(clause)],
        is_guessed=any(
            entity.certainty is Certainty.GUESSED for step in kept for _, entity in step.match.slots
        ),
        says_we="we" in matcher.keys,
        notes=tuple(dict.fromkeys(_notes(kept, matcher))),
    )


def _notes(steps: list[Step], matcher: Matcher) -> Iterator[str]:
    """The readings to state."""
    for step in steps:
        yield from notes_of(step.match)
    for meant in (each.value for each in matcher.found["plan_dates"]):
        if meant.note and any(step.action == ChangeDates(set=meant.words) for step in steps):
            yield meant.note


def _add_keyword_matches(clauses: list[Clause]) -> None:
    """The keyword rules that need no plan have their try at each sentence's unread words."""
    for _, group in groupby(clauses, key=lambda clause: clause.sentence):
        sentence = list(group)
        if not any(clause.leftovers for clause in sentence):
            continue
        accepted = [match for clause in sentence for match in clause.matches]
        for hit in choose_hits(sentence, accepted)[0]:
            if hit.actions and all(isinstance(each, _NEED_NO_PLAN) for each in hit.actions):
                clause = next(each for each in sentence if hit.match.start < each.positions.stop)
                clause.matches = [each for each in clause.matches if not hit.replaces(each)]
                clause.matches.append(hit.match)
                clause.courteous = clause.courteous | hit.tokens


def _free_after_work(step: Step, matcher: Matcher) -> Step:
    """When `meetings in Leeds finish at noon`, the sightseeing starts. So does a funeral tea."""
    hours, words = step.action, words_of(step, matcher)
    earlier = _WORK if matcher.found.situation.kind == "travel" else _HELD_BEFOREHAND
    if isinstance(hours, SetHours) and hours.end and not hours.start:
        is_work = words.clause.until(words).find(earlier) and words.find(r"finish\w*|ends?")
        return step._replace(action=hours.replace(start=hours.end, end=None)) if is_work else step
    return step


def _unread(clause: Clause) -> Iterator[str]:
    """Each stretch between matches that has a word of substance, as a phrase."""
    keys, small = clause.matcher.keys, word_set("grammar") | {"'s", *MARKS}
    empty = small | word_set("filler") | lexicon("people", "companions").meanings.keys()
    meaningful = {at for at in clause.leftovers if keys[at] not in empty}
    items = {match.start: match.end for match in clause.matches if match.slot("item")}
    covered = {at for match in clause.matches for at in range(match.start, match.end)}
    for _, group in groupby(clause.positions, key=covered.__contains__):
        run = list(group)
        if any(at in meaningful and keys[at][0].isalnum() for at in run):
            last = next(at for at in reversed(run) if keys[at] not in small)
            end = run[-1] + 1 if run[-1] == clause.positions[-1] else last + 1
            yield clause.quote(run[0], items.get(end, end))  # `Finger food`, and not `finger`.
