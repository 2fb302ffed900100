"""The matches of a first request that do not act: the denied, the remembered and the misread."""

from planner_cli.domain.actions.shared import ChangeBudget, SetSpending
from planner_cli.domain.actions.trip import (
    AddCuisine,
    AddWish,
    Avoid,
    SetPace,
)
from planner_cli.language.entities.figures import SMALLEST_BARE_SUM
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.roles import points_of
from planner_cli.language.entities.names import is_an_aside
from planner_cli.language.entities.numbers import COUNT
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import content_words, word_set
from planner_cli.language.grammar.clauses import Clause
from planner_cli.language.grammar.matcher import Match
from planner_cli.language.grammar.slots import actions_of

NEAR_WORDS = 4

_CORE_SLOTS = ("town", "date", "length", "party", "guests", "amount", "occasion")
_DISLIKING = frozenset({"than", "afraid", "scared", "overwhelmed", "nervous", "horror"})


def is_blocked(match: Match, clause: Clause) -> bool:
    """Whether a match is to be left unread."""
    span = clause.matcher.span(match.start, match.end)
    if _is_denied(match, span, clause) and not span.before("decide between"):
        return True
    if match.slot("town"):
        is_in_a_chain = match.slot("origin") and span.after("-?>|→")  # `Oslo > Voss > Bergen`.
        return bool(span.before("from") or is_in_a_chain)
    if match.rule.fragment and is_an_aside(span):
        return True
    if _is_disliked(match, span, clause):
        return True
    return _is_far_fetched(match, span, clause) or _is_misread(match, span, clause)


def _is_disliked(match: Match, span: Span, clause: Clause) -> bool:
    """A thing that is only named is no wish beside a complaint: `caves freak them out`."""
    if not any(isinstance(each, AddWish | AddCuisine) for each in actions_of(match)):
        return False
    if not (match.rule.fragment or match.is_guessed or span.before(r"if (?:i|we)")):
        return False
    if span.before(cue("disliked_before")):
        return True
    return bool(span.after(cue("disliked_after")))


def _is_far_fetched(match: Match, span: Span, clause: Clause) -> bool:
    """The `that` of `Gorillas cost too much, leave that out` is not of the sentence before."""
    wish = match.slot("wish")
    if not wish or span.sentence.holds(wish.span):
        return False
    return bool(clause.leftovers or content_words(span.sentence.until(span)))


def _is_denied(match: Match, span: Span, clause: Clause) -> bool:
    """A negation reaches the next match alone, and a core fact only from close by."""
    keys = clause.matcher.keys
    last = max((each for each in clause.matches if each.end <= match.start), key=_end, default=None)
    earlier = [at for at in clause.leftovers if (last.end if last else 0) <= at < match.start]
    near = [at for at in earlier if at >= match.start - NEAR_WORDS]
    is_core = any(map(match.slot, _CORE_SLOTS))
    if any(keys[at] in word_set("negations") for at in (near if is_core else earlier)):
        return True
    if not any(isinstance(each, AddWish | AddCuisine) for each in actions_of(match)):
        return False
    is_avoided_too = last and any(isinstance(each, Avoid) for each in actions_of(last))
    return bool(
        any(keys[at] in _DISLIKING for at in near)
        or span.before("fear of")
        or (is_avoided_too and span.before("n?or"))
        or span.before(r"no \w+ n?or")
        or span.before(r"(?:excluding|excl\.?|not counting)(?: the)?")
    )


def _end(match: Match) -> int:
    return match.end


def _is_misread(match: Match, span: Span, clause: Clause) -> bool:
    """Whether its words are said of something else than the plan as a whole."""
    action = next(iter(actions_of(match)), None)
    if isinstance(action, SetPace):
        return _is_no_pace(span, clause)
    if isinstance(action, SetSpending):  # `Orlando is too expensive` says why it is not Orlando.
        is_a_reason = match.rule.complaint and not span.find(r"no\w*|\w+n't|tight")
        return bool(is_a_reason or span.before(r"which\w*(?:'s| is)?|one"))
    if isinstance(action, ChangeBudget):
        is_bare = not (action.currency or span.find(r"budget:?(?: is| of)? \d+"))
        return is_bare and action.set is not None and action.set < SMALLEST_BARE_SUM
    return action is not None and points_of(span, action.name, clause.matcher.found) < 0


def _is_no_pace(span: Span, clause: Clause) -> bool:
    if span.find("everything"):  # `See everything Gaudí built`.
        return bool(span.after(r"(?!in\b|we|i\b|and)[a-z]+"))
    if span.find("as much as"):
        return bool(span.before(r"indoors|outdoors|\w+ing"))
    if span.matches(r"quiet\w*"):  # `The quieter temples`.
        return any(each.span.start == span.end + 1 for each in clause.matcher.found["wish"])
    return bool(span.matches(r"eas(?:y|ier)|slow|light|busy")) and not _stands_alone(span)


def _stands_alone(span: Span) -> bool:
    """`Nice and easy` is a pace, and `he scares easy` or `a slow start` is none."""
    if span.matches("slow|easy") and span.after(rf"(?:{COUNT}|few) (?:days|nights)|week(?:end)?"):
        return True
    is_led_in = span.before(
        r"^|[,.!:]|and|very|really|pretty|quite|it|something|things|be|go|just|only|keep \w+"
    )
    return bool(
        is_led_in and not span.after(r"(?!and|pace|trip|days?|things|please|as|with)[a-z]+")
    )
