"""Settling on an event's hours, of all the times that a first request gives."""

from planner_cli.domain.actions.event import AddItem, MoveItem
from planner_cli.domain.actions.shared import SetHours
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, type_of_event, words_of

_OPENS_THE_DAY = (
    r"doors|gates|arriv\w+|kick ?off|check in|sign in|registration|service|mass|pooja|puja|from"
)
_ENDING = (
    r"(?:until|till?|by|ends?|ending|finish\w*|done|over|out|home|carriages)(?: at| around| about)?"
)
_COMES_LATER = r"dinner|lunch|supper|food|cake|danc\w+|speech\w*"
_HELD_BEFOREHAND = r"service|mass|funeral|burial|cremation|church|wedding"
_ITS_OWN_TIME = rf"(?:{_HELD_BEFOREHAND})(?: is| starts| will be)?(?: booked)?(?: for| at)?"


def with_one_start(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Stated hours stand. With none, the day starts with the item that opens it."""
    steps = [_as_an_end(step, matcher) for step in steps if not _describes_an_item(step, matcher)]
    starts = {
        s: s.action
        for s in steps
        if isinstance(s.action, SetHours) and s.action.start and not s.action.day
    }
    timed = {
        s: s.action for s in steps if isinstance(s.action, AddItem | MoveItem) and s.action.time
    }
    if starts:
        best = min(starts, key=lambda step: _doubt(step, starts[step], matcher))
        earlier = [
            s
            for s in timed
            if words_of(s, matcher).find(_HELD_BEFOREHAND) and s.match.start < best.match.start
        ]
        steps = [Step(s.match, None) if s in earlier else s for s in steps]
        return [step for step in steps if step is best or step not in starts]
    if not timed:
        return steps
    first = next(iter(timed))
    item, words = timed[first], words_of(first, matcher)
    is_first_named = not any(
        isinstance(step.action, AddItem) and step.match.start < first.match.start for step in steps
    )
    is_first_named = is_first_named and not words.find(_COMES_LATER)
    is_followed = len(timed) > 1 or words.after(r",? ?(?:and )?(?:then|followed by)")
    if item.day or not (words.find(_OPENS_THE_DAY) or (is_first_named and is_followed)):
        return steps
    if words.find("doors|gates") and _has_doors(steps):
        doors = Step(first.match, MoveItem(item="doors", time=item.time))
        return [doors if step is first else step for step in steps]
    if words.find("doors|gates|arriv\\w+|kick ?off"):
        steps = [step for step in steps if step is not first]
    return [Step(first.match, SetHours(start=item.time)), *steps]


def _describes_an_item(step: Step, matcher: Matcher) -> bool:
    """`Two afternoon tracks` and `afternoons outdoors` do not start the day."""
    if not isinstance(step.action, SetHours):
        return False
    words = words_of(step, matcher)
    return bool(words.matches("afternoons|evenings") or words.after("tracks?|sessions|talks"))


def _has_doors(steps: list[Step]) -> bool:
    """Whether the usual programme of such an event opens its doors before the start."""
    return any(part.key == "doors" for part in type_of_event(steps).programme)


def _as_an_end(step: Step, matcher: Matcher) -> Step:
    """`Until 9` is an end, but the time of `on 7 May by 7pm` is the start."""
    action, words = step.action, words_of(step, matcher)
    if not (isinstance(action, SetHours) and action.start and not action.end):
        return step
    cue = words.before(_ENDING) if step.match.rule.fragment else None
    if not cue or any(each.span.gap_to(words).lower == " by " for each in matcher.found["date"]):
        return step
    return Step(step.match, SetHours(end=action.start))


def _doubt(step: Step, hours: SetHours, matcher: Matcher) -> tuple[bool, ...]:
    is_anothers = words_of(step, matcher).before(_ITS_OWN_TIME) and not hours.end
    return bool(is_anothers), step.match.rule.fragment and not hours.end, not hours.end
