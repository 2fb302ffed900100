"""Settling on one head count, length and budget, where a first request gives several."""

from collections.abc import Iterable
from decimal import Decimal

from planner_cli.domain.actions.shared import ChangeBudget, ChangeHeadCount, ChangeLength, SetHours
from planner_cli.domain.actions.trip import SetOrigin
from planner_cli.language.grammar.matcher import Match, Matcher
from planner_cli.language.grammar.steps import Step

LARGEST_BARE_PARTY = 12
"""Beside a stated party, a larger number with no noun is an age: `fit for 69`."""
LARGEST_CORRECTION = 4
"""A figure that is this many times larger or smaller corrects some other."""

_CORRECTING = r"(?:sorry|i mean|wait|actually|make (?:it|that)),?(?: no,?)?"


def with_corrections(steps: list[Step], matches: Iterable[Match]) -> list[Step]:
    """`Sixty people, actually make that 75`: the last figure like it gives way."""
    for match in matches:
        if not (correction := match.slot("correction")):
            continue
        earlier = [
            each
            for each in steps
            if each.match.end <= match.start and _could_become(each, correction.value)
        ]
        if wrong := max(earlier, key=lambda each: each.match.start, default=None):
            assert wrong.action is not None
            right = wrong._replace(
                action=wrong.action.replace(set=correction.value + _nights(wrong))
            )
            steps = [right if each is wrong else each for each in steps]
    return steps


def _nights(step: Step) -> bool:
    """`Three nights, no, four` are five days."""
    length = step.match.slot("length")
    return bool(length and length.value.nights and isinstance(step.action, ChangeLength))


def _could_become(step: Step, figure: int) -> bool:
    action = step.action
    if not (isinstance(action, ChangeHeadCount | ChangeLength | ChangeBudget) and action.set):
        return False
    return Decimal(action.set) / LARGEST_CORRECTION <= figure <= action.set * LARGEST_CORRECTION


def with_head_count(steps: list[Step], matcher: Matcher) -> list[Step]:
    """The largest count stands, as the others are parts of it. A bare number only fills a gap."""
    rivals = [(match, each) for match, each in steps if isinstance(each, ChangeHeadCount)]
    is_a_trip = matcher.found.situation.kind == "travel"
    if not rivals:  # `My wife is vegan` also says that there are two.
        parties = matcher.found["party"][:1] if is_a_trip and steps else ()
        counts = (ChangeHeadCount(set=p.value.size, children=p.value.children) for p in parties)
        return [*steps, *(Step(steps[0].match, count) for count in counts)]
    sure = [(match, each) for match, each in rivals if not match.rule.fragment] or rivals[:1]
    small = [each for each in rivals if is_a_trip and (each[1].set or 0) <= LARGEST_BARE_PARTY]
    sizes = (each.set for _, each in (*sure, *small) if each.set is not None)
    size = max(sizes, default=None)
    match, best = max(sure, key=lambda rival: rival[1].set or 0)
    said = [Step(m, None) for m, each in rivals if (m, each) in sure or each.set == size]
    return [Step(match, best.replace(set=size)), *said, *(s for s in steps if s not in rivals)]


def with_one_of_each(steps: list[Step]) -> list[Step]:
    """Of rival values the one that a template names stands, or else the first."""
    for kind in (ChangeBudget, ChangeLength, SetOrigin):
        rivals = [step for step in steps if isinstance(step.action, kind)]
        wholes = [step for step in rivals if not _is_a_part(step, rivals)]
        best = min(wholes, key=_doubt, default=None)
        steps = [step for step in steps if step is best or step not in rivals]
    starts = [step for step in steps if isinstance(step.action, SetHours) and step.action.start]
    is_stated = any(not step.match.rule.complaint for step in starts)
    return [s for s in steps if not (is_stated and s in starts and s.match.rule.complaint)]


def _is_a_part(step: Step, rivals: list[Step]) -> bool:
    """The second length of `6 days, 2 days for Disney`."""
    length = step.match.slot("length")
    if not (length and length.span.after("in|at|for|on")) or length.span.before(_CORRECTING):
        return False
    others = filter(None, (each.match.slot("length") for each in rivals))
    earlier = (each for each in others if each.span.start < length.span.start)
    return any(
        each.value.days > length.value.days and each.span.find("days|nights|week")
        for each in earlier
    )


def _doubt(step: Step) -> tuple[bool, bool, bool]:
    """`A weekend` and `two days before` give way to a length in nights or days."""
    length = step.match.slot("length")
    is_vague = length and (
        length.span.find("weekend|few|morning|afternoon") or length.span.after("before|after|early")
    )
    is_corrected = any(entity.span.before(_CORRECTING) for _, entity in step.match.slots)
    return not is_corrected, bool(is_vague), step.match.rule.fragment
