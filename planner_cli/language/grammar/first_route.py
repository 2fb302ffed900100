"""Making one route of the towns that a first request mentions."""

from collections.abc import Iterator

from planner_cli.domain.actions import Action
from planner_cli.domain.actions.routes import AddDayTrip, AddStopover
from planner_cli.domain.actions.shared import ChangeHeadCount, ChangeLength, SetDestination
from planner_cli.domain.actions.trip import AddWish, SetOrigin
from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.namesakes import name_of
from planner_cli.language.entities.first.roles import points_of
from planner_cli.language.entities.first.route import route_through
from planner_cli.language.entities.first.stays import Stay, stays_of
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.grammar.first_towns import (
    AT_HOME,
    FIRM_POINTS,
    is_free,
    step_of,
    weigh_towns,
)
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, read_too, town_of, words_of


def with_route(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Keep the best-supported town and those chained to it. Others are outings, or only named."""
    found = matcher.found
    named = [step for step in steps if isinstance(step.action, SetDestination)]
    others = [step for step in steps if step not in named]
    points = weigh_towns(steps, matcher)
    main = max(points, key=points.__getitem__, default=None)
    least = FIRM_POINTS if found.situation.city else 1  # A flag may have named the town.
    if not (steps and main and points[main] >= least):
        return [*others, *_for_the_whole_trip(named)]
    stays = [Stay(main)]
    if found.situation.kind == "travel":
        towns = [town for town in points if points[town] >= 0 and is_free(town, steps, matcher)]
        towns = [town for town in towns if not _is_a_day_out(town, main, found)]
        stays = stays_of(route_through(main, towns, found), found)
        others += _off_the_route(named, stays, main, found)
    others = [_beside_the_route(step, stays, matcher) for step in others]
    said = [Step(step.match, None) for step in named if _holds(town_of(step), main)]
    whole = () if any(stay.length for stay in stays) else _for_the_whole_trip(named)
    return [*_destinations(stays, steps, matcher), *whole, *said, *others]


def _destinations(stays: list[Stay], steps: list[Step], matcher: Matcher) -> Iterator[Step]:
    for stay in stays:
        days = stay.length.count if stay.length else None
        if stay.length and stay is stays[-1]:
            days = stay.length.days  # The day after the last night.
        match = (step_of(stay.town, steps) or steps[0]).match
        yield Step(match, SetDestination(place=name_of(stay.town, matcher.found), days=days))
        yield read_too(stay.town.span, match, matcher)
        if stay.length:
            yield read_too(stay.length.span, match, matcher)


def _for_the_whole_trip(named: list[Step]) -> Iterator[Step]:
    """The length or the head count that a town's template took along with it."""
    for step in named:
        if length := step.match.slot("length"):
            yield Step(step.match, ChangeLength(set=length.value.days))
        elif (number := step.match.slot("number")) and number.span.before("for"):
            yield Step(step.match, ChangeHeadCount(set=number.value))


def _holds(place: PlaceName, town: PlaceName) -> bool:
    """Whether a place is that town again, or the area that it is in."""
    if not (place.city and town.city):
        return False
    return place.city == town.city or (place.is_an_area and not town.is_an_area)


def _is_a_day_out(town: PlaceName, main: PlaceName, found: Entities) -> bool:
    """`Ljubljana, with a day at Lake Bled`."""
    is_on_the_way = found.message.find("then") or main.span.before("(?:a|one) day in")
    is_for_a_day = town.span.before(cue("for_a_day")) or town.span.after(cue("there_and_back"))
    return bool(is_for_a_day and town != main and not is_on_the_way)


def _off_the_route(
    named: list[Step], stays: list[Stay], main: PlaceName, found: Entities
) -> Iterator[Step]:
    for step in named:
        town = town_of(step)
        if all(town != stay.town for stay in stays) and (action := _role_of(town, main, found)):
            yield Step(step.match, action)


def _role_of(town: PlaceName, main: PlaceName, found: Entities) -> Action | None:
    is_later = town.span.start > main.span.start
    if (town.span.before(AT_HOME) and not is_later) or town.origin:
        return SetOrigin(place=town.text)
    if _is_a_day_out(town, main, found):
        return AddDayTrip(place=town.text)
    if is_later and not _holds(town, main) and _is_wished(town, found):
        return AddWish(what=town.text, named=True)
    return None


def _is_wished(town: PlaceName, found: Entities) -> bool:
    """A later town is a wish if it is asked for, listed among wishes, or too small to be a town."""
    span = town.span
    if span.before("or(?: maybe)?") or points_of(span, "destination", found) < 0:
        return False
    is_an_item = span.before(r"(?:[,.]|and|plus)(?: the| maybe)?") and span.after(r"$|[,.!]|and")
    if is_an_item and any(map(span.sentence.holds, found.spans("wish", "interest", "cuisine"))):
        return span.text[0].isupper()
    is_asked_for = span.before(r"visit\w*|see\w*|do|(?:go|trip|out|over|get|up|down) to|maybe")
    is_small = not (town.is_well_known or span.before("in|near|at|of|for"))
    return town.firm and bool(is_asked_for or is_small)


def _beside_the_route(step: Step, stays: list[Stay], matcher: Matcher) -> Step:
    """The words of the route are nothing else: the `two` of `Victoria for two` counts no party."""
    action, words, lodging = step.action, words_of(step, matcher), step.match.slot("lodging")
    if isinstance(action, AddDayTrip) and action.place == stays[0].town.text:
        return Step(step.match, ChangeLength(set=1))
    if isinstance(action, ChangeHeadCount | ChangeLength):
        is_taken = any(words.overlaps(stay.length.span) for stay in stays if stay.length)
    elif isinstance(action, AddWish | AddStopover | SetOrigin) and not step.match.slot("origin"):
        is_taken = any(words.overlaps(s.town.span) for s in stays if not s.town.inside_name)
    else:
        is_taken = any(lodging and lodging.span.key == stay.town.span.key for stay in stays)
    return Step(step.match, None) if is_taken else step
