"""Settling on one head count, of all the numbers that a first request for an event gives."""

from planner_cli.domain.actions.shared import ChangeHeadCount, SetHours
from planner_cli.language.entities.event.first.attendance import COMING, IN_TOTAL, ROUGHLY
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, words_of

_HELPERS = (
    r"artists|musicians|singers|dancers|speakers|volunteers|helpers|chefs|waiters|servers|judges|sponsors"
    r"|stalls|vendors|bands|acts|witnesses|bridesmaids|groomsmen|performers|panell?ists"
)
_NO_GUESTS = r"judges|stalls|vendors|bands|acts|waiters|panell?ists"
_NOT_ALL_COME = r"invit\w+|members|employees|on the list|have|has"


def with_one_count(steps: list[Step], matcher: Matcher) -> list[Step]:
    """A total outranks its parts, and those expected outrank those invited. Then the most wins."""
    counts = {s: s.action for s in steps if isinstance(s.action, ChangeHeadCount)}
    if len(counts) < 2:  # `Eight judges` are not the crowd.
        return [s for s in steps if not (s in counts and words_of(s, matcher).find(_NO_GUESTS))]
    sizes = {step: action.applied_to(0) for step, action in counts.items()}
    largest = max(sizes, key=lambda step: (_weight(step, matcher), sizes[step]))
    best = largest
    for step in counts:
        words = words_of(step, matcher)
        if words.after("of (?:our|the) \\d+"):  # `28 of our 140 guests`.
            best = step
            break
        if words.with_after(IN_TOTAL).find(IN_TOTAL) and sizes[step] >= sizes[largest]:
            best = step
            break
        is_expected = (
            words.with_after(COMING).with_before(r"expect\w*").find(rf"{COMING}|expect\w*")
        )
        is_a_pool = words_of(largest, matcher).clause.find(_NOT_ALL_COME)
        if (
            is_expected
            and is_a_pool
            and not _is_a_part(step, matcher)
            and words.start > words_of(largest, matcher).start
        ):
            best = step
    children = next(
        (each.children for each in (counts[best], *counts.values()) if each.children), None
    )
    said = [Step(s.match, None) for s in counts if s is not best and not s.match.rule.fragment]
    rest = [step for step in steps if step not in counts]
    for step in (each for each in counts if each is not best and each.match.rule.fragment):
        words = words_of(step, matcher)  # Beside a head count, `around 8` is a time.
        time = next((e.value for e in matcher.found["time"] if e.span.holds(words)), None)
        if time and not words.after("are|of|use"):
            rest.append(Step(step.match, SetHours(start=time.start, end=time.end)))
    return [Step(best.match, counts[best].replace(children=children)), *said, *rest]


def _weight(step: Step, matcher: Matcher) -> int:
    """How surely a count is of all the guests."""
    words = words_of(step, matcher)
    if _is_a_part(step, matcher):
        return 1
    if not step.match.rule.fragment:
        return 2
    is_rough = words.with_before(ROUGHLY).find(rf"{ROUGHLY}|or so|\d+ ?ish")
    # After the guests have been counted, `about 300` is more likely the budget.
    is_first = not any(each.span.start < words.start for each in matcher.found["guests"])
    return 2 if is_rough and is_first else 0


def _is_a_part(step: Step, matcher: Matcher) -> bool:
    words = words_of(step, matcher)
    is_described = words.find("of (?:us|them)|^(?:one|1)") and words.after(
        r"are (?!coming|going)|uses?|has|have|needs?|is"
    )
    return bool(
        words.find(_HELPERS)
        or words.after("online|on zoom|remotely|on the (?:live ?)?stream")
        or is_described
        or words.before(r"incl\w*\.?|of (?:whom|which)")
    )
