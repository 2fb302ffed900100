"""Settling on one event, of all that a first request mentions."""

from planner_cli.domain.actions.event import (
    AddItem,
    ChooseVenue,
    FindVenue,
    RemoveItem,
    RenameItem,
    RequireFacility,
    SetCatering,
    SetDuration,
    SetOccasion,
    SetSetting,
)
from planner_cli.domain.actions.guests import LimitGuests
from planner_cli.domain.actions.ledger import SetIncome, SetTask
from planner_cli.domain.actions.shared import ChangeBudget, ChangeHeadCount, SetDiet
from planner_cli.domain.text import join_words
from planner_cli.language.entities.event.first.nouns import listed, refusal_of
from planner_cli.language.entities.numbers import SMALL, count_in
from planner_cli.language.entities.people_mentions import UNCOUNTED
from planner_cli.language.grammar.first_guests import with_one_count
from planner_cli.language.grammar.first_hours import with_one_start
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, is_sure, type_of_event, words_of

OLDEST_CHILD = 12
CROWD_FROM_GUESTS = 500

_AGE = rf"(?P<age>{SMALL})[- ]?(?:(?:year|yr)s?[- ]olds?|yos?)|aged? (?P<aged>{SMALL})(?! to \d\d)"
_CHILDRENS = r"for (?:an?|my|our|the) (?:child|kid|toddler)\w*|(?:kids?|child\w*|toddlers?)'?s? \w+"
_IN_A_NAME = r"beach|rooftop|barn|garden|vineyard|pub|castle|hotel|park"
_A_TICKET = r"tickets?|entry|admission|entrance fee|cover charge|on the door"


def with_one_occasion(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Settle the occasion, head count, hours, venue and menu of an event. A trip has none."""
    if matcher.found.situation.kind != "event" or not steps:
        return steps
    steps = [_without_refused(_with_tickets(step, matcher), matcher) for step in steps]
    steps = [_without_a_parts_length(step, matcher) for step in steps]
    steps = [_without_the_name(step, matcher) for step in steps]
    for settle in (with_one_count, _with_occasion, with_one_start, _with_venue, _with_menu):
        steps = settle(steps, matcher)
    return _with_diets(steps)


def _with_occasion(steps: list[Step], matcher: Matcher) -> list[Step]:
    """The occasion stands even where another template took its words."""
    named = {step: step.action for step in steps if isinstance(step.action, SetOccasion)}
    if named:
        first = min(named, key=lambda step: step.match.rule.fragment)
        occasion = named[first]
    elif mains := matcher.found["main_occasion"]:
        first, occasion = steps[0], SetOccasion(sort=mains[0].value.sort, what=mains[0].value.what)
    else:
        return steps
    counts = [step.action for step in steps if isinstance(step.action, ChangeHeadCount)]
    is_a_crowd = any((each.set or 0) >= CROWD_FROM_GUESTS for each in counts)
    if occasion.sort == "party" and _is_for_children(counts, matcher):
        occasion = occasion.replace(sort="childrens_party")
    elif occasion.sort == "party" and is_a_crowd and not is_sure(first):
        occasion = occasion.replace(sort="fair")
    rest = [step for step in steps if step not in named]
    is_reception_only = (occasion.what or "").lower().endswith("wedding reception")
    if is_reception_only and not matcher.found.message.find("(?<!no )ceremony (?:at|and|then)"):
        rest.append(Step(first.match, RemoveItem(item="ceremony")))
    if occasion.sort == "childrens_party":
        rest += (Step(first.match, LimitGuests(kids=each)) for each in _children_among(counts))
    return [Step(first.match, occasion), *rest]


def _children_among(counts: list[ChangeHeadCount]) -> list[int]:
    """The 14 of `14 kids and 6 parents`."""
    largest = max(counts, key=lambda each: each.set or 0, default=ChangeHeadCount())
    children = len(largest.children or ())
    return [children] if UNCOUNTED < children < (largest.set or 0) else []


def _is_for_children(counts: list[ChangeHeadCount], matcher: Matcher) -> bool:
    message = matcher.found.message
    for occasion in matcher.found["main_occasion"]:
        if occasion.value.age:
            return bool(occasion.value.age <= OLDEST_CHILD)
    if message.find(r"sweet (?:16|sixteen)|teen\w*|anniversary|retir\w+|engage\w+"):
        return False
    if age := message.find(_AGE):
        return count_in(age["age"] or age["aged"]) <= OLDEST_CHILD
    for count in counts:
        if 2 * sum((age or 0) <= OLDEST_CHILD for age in count.children or ()) > (count.set or 0):
            return True
    return not any(each.children for each in counts) and bool(message.find(_CHILDRENS))


def _without_refused(step: Step, matcher: Matcher) -> Step:
    """`Rather than a sit-down meal` asks for nothing."""
    is_a_wish = isinstance(step.action, SetCatering | SetSetting | FindVenue | AddItem)
    words = words_of(step, matcher)
    is_of_a_part = words.matches("outside|outdoor") and words.after(r"food|cater\w+|activit\w+")
    if is_a_wish and (refusal_of(words) or is_of_a_part):
        return step._replace(action=None)
    return step


def _without_a_parts_length(step: Step, matcher: Matcher) -> Step:
    """`Half an hour for trophies` and `an hour before sunset` are not how long it all lasts."""
    if not isinstance(step.action, SetDuration):
        return step
    words = words_of(step, matcher)
    if words.after(r"for (?!\d|about|us)\w+|before|after") or words.before(r"\w+s of"):
        return Step(step.match, None)
    return step


def _without_the_name(step: Step, matcher: Matcher) -> Step:
    """The `reception` of a launch is the event itself, and no item in it."""
    mains = matcher.found["main_occasion"]
    words = words_of(step, matcher)
    is_its_sort = isinstance(step.action, AddItem) and not step.action.time
    if is_its_sort and any(
        words.matches(f"(?:with )?(?:an? )?{each.value.sort}") for each in mains
    ):
        return step._replace(action=None)
    return step


def _with_tickets(step: Step, matcher: Matcher) -> Step:
    """What a ticket costs is income, and what they hope to raise is no budget either."""
    action, words = step.action, words_of(step, matcher)
    if not (isinstance(action, ChangeBudget) and action.set) or words.find("budget|spend"):
        return step
    if words.before(r"rais(?:e|ing)(?: about| around| at least)?"):
        return step._replace(action=None)
    is_a_ticket = (
        words.find(_A_TICKET)
        or words.after(rf"(?:an? |per |/ ?)?(?:{_A_TICKET})")
        or words.before(
            rf"(?:{_A_TICKET})(?: (?:are|is|will|be|at|costs?|priced?|for|sell\w*|go))*:?"
        )
    )
    if not is_a_ticket:
        return step
    income = SetIncome(what="tickets", sort="ticket", amount=action.set, currency=action.currency)
    return step._replace(action=income)


def _with_venue(steps: list[Step], matcher: Matcher) -> list[Step]:
    """A venue that they have outranks a kind, and their own outranks a guessed name."""
    chosen = {step: step.action for step in steps if isinstance(step.action, ChooseVenue)}
    kinds = [step for step in steps if isinstance(step.action, FindVenue)]
    rest = [step for step in steps if step not in (*chosen, *kinds)]
    if chosen:
        best = min(chosen, key=lambda step: (step.match.rule.fragment, not chosen[step].own))
        if not (kinds and best.match.rule.fragment and not is_sure(best)):
            return [*rest, best, *(Step(step.match, None) for step in kinds)]
    if not kinds:
        implied = _venue_in_the_name(matcher)
        return [*rest, Step(steps[0].match, implied)] if implied else rest
    for step in kinds:
        if setting := listed("settings").find(words_of(step, matcher)):
            rest.append(Step(step.match, RequireFacility(what=setting[1])))
    return [*rest, *kinds]


def _venue_in_the_name(matcher: Matcher) -> ChooseVenue | FindVenue | None:
    """`A housewarming`, `a beach wedding`."""
    for occasion in matcher.found["main_occasion"]:
        if occasion.span.find("(?:house|flat) ?warming"):
            return ChooseVenue(own=True, what="home")
        kind = listed("venues").find(occasion.span.with_before(r"\w+"))
        if kind and kind[0].matches(_IN_A_NAME) and not occasion.span.find("garden party"):
            return FindVenue(sort=kind[1])
    return None


def _with_menu(steps: list[Step], matcher: Matcher) -> list[Step]:
    """The dishes name the meal or, at an event that has none, make a task."""
    dishes = [each.value for each in matcher.found["menu_item"]]
    first = steps[0].match
    styles = [dish.style for dish in dishes if dish.style]
    if styles and not any(isinstance(step.action, SetCatering) for step in steps):
        steps = [*steps, Step(first, SetCatering(style=styles[0]))]
    names = dict.fromkeys(dish.name for dish in dishes if dish.name)
    if not names:
        return steps
    menu = join_words(names)
    if any(part.meal for part in type_of_event(steps).programme):
        return [*steps, Step(first, RenameItem(item="meal", what=f"Meal: {menu}"))]
    return [*steps, Step(first, SetTask(what=f"Order the food: {menu}"))]


def _with_diets(steps: list[Step]) -> list[Step]:
    """A diet for everyone stands, whoever else is said to have it."""
    diets = {step: step.action for step in steps if isinstance(step.action, SetDiet)}
    for_some = [step for step, each in diets.items() if each.some or each.count]
    for_all = {each.diet for step, each in diets.items() if step not in for_some}
    needless = [step for step in for_some if diets[step].diet in for_all]
    return [Step(step.match, None) if step in needless else step for step in steps]
