"""Weighing the towns that a first request mentions, to tell which is the destination."""

from planner_cli.domain.actions.routes import SetStay
from planner_cli.domain.actions.shared import ChangeDates, ChangeLength, SetDestination
from planner_cli.domain.actions.trip import AddWish
from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.namesakes import NEAR_KM
from planner_cli.language.entities.first.roles import points_of
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.vocabulary import is_capitalised
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, is_sure, town_of, words_of

FIRM_POINTS = 3
TEMPLATE_POINTS = 2
AREA_POINTS = -2
LOWER_CASE_POINTS = -2
HOME_POINTS = {"travel": -8, "event": -4}
"""An event is held at home if no other town is named."""

AT_HOME = r"(?:we'?re|we are|i'?m|i am)(?: (?:currently|now|an? \w+))? (?:in|of)"

_LEAVE_A_TOWN_FREE = (SetDestination, AddWish, ChangeDates, ChangeLength, SetStay)


def weigh_towns(steps: list[Step], matcher: Matcher) -> dict[PlaceName, int]:
    """Each town in order, with its points. Those within a name count too: `Sydney Opera House`."""
    found = matcher.found
    held = [place for step in steps if (place := step.match.slot("place"))]
    named = (each.value for each in (*found["town"], *held, *found["town_in_name"]))
    towns = {town.span.start: town for town in named if isinstance(town, PlaceName)}
    return {towns[start]: _points(towns[start], steps, matcher) for start in sorted(towns)}


def step_of(town: PlaceName, steps: list[Step]) -> Step | None:
    """The step whose template took the town for a destination."""
    destinations = (step for step in steps if isinstance(step.action, SetDestination))
    return next((s for s in destinations if town_of(s).span.start == town.span.start), None)


def is_free(town: PlaceName, steps: list[Step], matcher: Matcher) -> bool:
    """Whether no template has made it something else, such as a day trip or a hotel's district."""
    uses = (s.action for s in steps if s.action and words_of(s, matcher).holds(town.span))
    return not town.inside_name and all(isinstance(each, _LEAVE_A_TOWN_FREE) for each in uses)


def _points(town: PlaceName, steps: list[Step], matcher: Matcher) -> int:
    span = town.span
    points = points_of(span, "destination", matcher.found)
    if step := step_of(town, steps):
        points += TEMPLATE_POINTS + (FIRM_POINTS if town.firm or is_sure(step) else 0)
    elif town.inside_name or (town.firm and (town.is_well_known or "," in town.text)):
        points += TEMPLATE_POINTS if is_free(town, steps, matcher) else 1
    elif not points and town.firm and span.before("in|at"):  # `Our ship docks in Valletta`.
        points += 1
    if span.text.islower() and any(map(is_capitalised, span.message.words())):
        points += LOWER_CASE_POINTS
    if _is_home(town, matcher.found):
        points += HOME_POINTS[matcher.found.situation.kind]
    if town.is_an_area and points + AREA_POINTS > 0:  # It yields to a town, but stands alone.
        points += AREA_POINTS
    return points


def _is_home(town: PlaceName, found: Entities) -> bool:
    if town.origin:
        return not _is_a_base(town, found)
    return bool(town.span.before(AT_HOME)) and _goes_far_from(town, found)


def _is_a_base(town: PlaceName, found: Entities) -> bool:
    """The town of `a week in Crete, based in Chania`."""
    earlier = (each.value for each in found["town"] if each.span.end < town.span.start)
    countries = {area.city.country for area in earlier if area.is_an_area}
    return bool(town.span.before("based in") and town.city and town.city.country in countries)


def _goes_far_from(home: PlaceName, found: Entities) -> bool:
    """`We're in Winnipeg and would love to see Halifax`. Nearer, it would be an outing."""
    later = [each.value for each in found["town"] if each.span.start > home.span.end]
    is_one_day = all(each.value.days == 1 for each in found["length"])
    if is_one_day and any(town.span.before("day trip to") for town in later):
        return True
    goals = (town.city for town in later if town.firm and town.span.before("to|see|visit|in"))
    is_far = any(goal and home.city and goal.km_to(home.city) > NEAR_KM for goal in goals)
    return is_far and not found.message.find("then")
