"""Choosing the destination, of all the towns that a first request mentions."""

from collections.abc import Iterator

from planner_cli.domain.actions.routes import AddDayTrip, AddStopover, SetStay
from planner_cli.domain.actions.shared import (
    ChangeDates,
    ChangeHeadCount,
    ChangeLength,
    SetDestination,
)
from planner_cli.domain.actions.trip import AddWish, SetOrigin
from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.namesakes import NEAR_KM, name_of
from planner_cli.language.entities.first.roles import points_of
from planner_cli.language.entities.first.route import Stay, route_through
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.vocabulary import is_capitalised
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.steps import Step, is_sure, read_too, town_of, words_of

FIRM_POINTS = 3
TEMPLATE_POINTS = 2
AREA_POINTS = -2
LOWER_CASE_POINTS = -2
DENIED_POINTS = -8

_AT_HOME = r"(?:we'?re|we are|i'?m|i am)(?: (?:currently|now|an? \w+))? (?:in|of)"
_LEAVE_A_TOWN_FREE = (AddWish, ChangeDates, ChangeLength, SetStay)


def with_route(steps: list[Step], matcher: Matcher) -> list[Step]:
    """Keep the best-supported town and those chained to it. Others are outings, or only named."""
    found = matcher.found
    named = {town_of(s).span.start: s for s in steps if isinstance(s.action, SetDestination)}
    others = [step for step in steps if not isinstance(step.action, SetDestination)]
    points = {
        town: _points(town, named, others, matcher) for town in _candidates(named, steps, found)
    }
    main = max(points, key=points.__getitem__, default=None)
    if main is None or points[main] < (FIRM_POINTS if found.situation.city else 1) or not steps:
        return [*others, *_lengths([], named)]
    towns = [town for town in points if points[town] >= 0 and _is_free(town, others, matcher)]
    towns = [t for t in towns if not (_is_an_area(t) and t.span.start < main.span.start)]
    stays = [Stay(main)]
    if found.situation.kind == "travel":
        day_trips = [town for town in towns if _is_a_day_out(town, main, found)]
        stays = route_through(main, [town for town in towns if town not in day_trips], found)
        rest = [step for step in named.values() if all(town_of(step) != s.town for s in stays)]
        others += (step for each in rest for step in _off_the_route(each, main, day_trips, found))
    others = [_beside(stays, step, matcher) for step in others]
    said = [Step(s.match, None) for s in named.values() if _is_round(town_of(s), main)]
    return [
        *_destinations(stays, named, steps[0], matcher),
        *_lengths(stays, named),
        *said,
        *others,
    ]


def _candidates(named: dict[int, Step], steps: list[Step], found: Entities) -> list[PlaceName]:
    """The towns, and those within a name: `at the Sydney Opera House`."""
    held = [place for step in steps if (place := step.match.slot("place"))]
    towns = [each.value for each in (*found["town"], *held, *found["town_in_name"])]
    towns = [town for town in towns if isinstance(town, PlaceName)]
    by_start = {town.span.start: town for town in towns}
    by_start |= {start: town_of(step) for start, step in named.items()}
    return [by_start[start] for start in sorted(by_start)]


def _points(town: PlaceName, named: dict[int, Step], others: list[Step], matcher: Matcher) -> int:
    step, span = named.get(town.span.start), town.span
    points = points_of(span, "destination", matcher.found)
    if town.origin and not _is_a_base(town, matcher.found):
        points += DENIED_POINTS
    if step:
        points += TEMPLATE_POINTS + FIRM_POINTS * (town.firm or is_sure(step))
    elif town.inside_name or (town.firm and (town.is_well_known or "," in town.text)):
        points += 1 + (not town.inside_name and _is_free(town, others, matcher))
    if span.text.islower() and any(is_capitalised(word) for word in span.message.words()):
        points += LOWER_CASE_POINTS
    if _is_an_area(town):
        points += AREA_POINTS if points + AREA_POINTS > 0 else 0
    if span.before(_AT_HOME) and _goes_far_from(town, matcher.found):
        points += DENIED_POINTS
    return points


def _is_a_base(town: PlaceName, found: Entities) -> bool:
    """The town of `a week in Crete, based in Chania`."""
    areas = (each.value for each in found["town"] if each.span.end < town.span.start)
    countries = {area.city.country for area in areas if area.city and _is_an_area(area)}
    return bool(town.span.before("based in") and town.city and town.city.country in countries)


def _goes_far_from(home: PlaceName, found: Entities) -> bool:
    """`We're in Winnipeg and would love to see Halifax`. Nearer, it would be an outing."""
    later = (each.value for each in found["town"] if each.span.start > home.span.end)
    goals = (town for town in later if town.firm and town.span.before("to|see|visit|in"))
    is_far = any(t.city and home.city and t.city.km_to(home.city) > NEAR_KM for t in goals)
    return is_far and not found.message.find("then")


def _is_free(town: PlaceName, others: list[Step], matcher: Matcher) -> bool:
    """Whether no template has made it something else, such as a day trip or a hotel's district."""
    users = (s.action for s in others if s.action and words_of(s, matcher).holds(town.span))
    return not town.inside_name and all(isinstance(each, _LEAVE_A_TOWN_FREE) for each in users)


def _is_an_area(town: PlaceName) -> bool:
    return bool(town.lookup and town.lookup.kind == "area")


def _is_round(area: PlaceName, town: PlaceName) -> bool:
    """Whether it is that town again, or the area that the town is in."""
    if not (area.city and town.city):
        return False
    is_inside = _is_an_area(area) and not _is_an_area(town)
    return area.city == town.city or is_inside


def _is_a_day_out(town: PlaceName, main: PlaceName, found: Entities) -> bool:
    """`Ljubljana, with a day at Lake Bled`."""
    is_for_a_day = town.span.before(
        r"(?:(?:a|one|\.) (?:day|morning|afternoon)|and one) (?:(?:over|out|up|down) )?(?:at|in"
        r"|to|for)"
    )
    is_on_the_way = found.message.find("then") or main.span.before("(?:a|one) day in")
    return bool(is_for_a_day and town != main and not is_on_the_way)


def _off_the_route(
    step: Step, main: PlaceName, day_trips: list[PlaceName], found: Entities
) -> Iterator[Step]:
    town = town_of(step)
    if town.span.before(_AT_HOME) and town.span.start < main.span.start:
        yield Step(step.match, SetOrigin(place=town.text))
    elif town in day_trips:
        yield Step(step.match, AddDayTrip(place=town.text))
    elif (
        town.span.start > main.span.start and not _is_round(town, main) and _is_wished(town, found)
    ):
        yield Step(step.match, AddWish(what=town.text, named=True))


def _is_wished(town: PlaceName, found: Entities) -> bool:
    """A later town is a wish if it is asked for, listed among wishes, or too small to be a town."""
    span = town.span
    if span.before("or(?: maybe)?") or points_of(span, "destination", found) < 0:
        return False
    is_an_item = span.before(r"(?:[,.]|and|plus)(?: the| maybe)?") and span.after(r"$|[,.!]|and")
    if is_an_item and any(map(span.sentence.holds, found.spans("wish", "interest", "cuisine"))):
        return span.text[0].isupper()
    if span.before(r"(?:see|visit|know) the"):
        return True
    is_asked_for = span.before(r"visit\w*|see\w*|do|(?:go|trip|out|over|get|up|down) to|maybe")
    is_small = not (town.is_well_known or span.before("in|near|at|of|for"))
    return town.firm and bool(is_asked_for or is_small)


def _beside(stays: list[Stay], step: Step, matcher: Matcher) -> Step:
    """The words of the route are nothing else: the `two` of `Victoria for two` counts no party."""
    words = words_of(step, matcher)
    lengths = [stay.length.span for stay in stays if stay.length]
    if isinstance(step.action, ChangeHeadCount | ChangeLength) and any(
        map(words.overlaps, lengths)
    ):
        return Step(step.match, None)
    lodging = step.match.slot("lodging")
    if lodging and any(lodging.span.key == stay.town.span.key for stay in stays):
        return Step(step.match, None)
    if isinstance(step.action, AddDayTrip) and step.action.place == stays[0].town.text:
        return Step(step.match, ChangeLength(set=1))
    is_the_town = any(words.overlaps(s.town.span) and not s.town.inside_name for s in stays)
    if (
        is_the_town
        and isinstance(step.action, AddWish | AddStopover | SetOrigin)
        and not step.match.slot("origin")
    ):
        return Step(step.match, None)
    return step


def _destinations(
    stays: list[Stay], named: dict[int, Step], first: Step, matcher: Matcher
) -> Iterator[Step]:
    for stay in stays:
        days = stay.length.count if stay.length else None
        if stay.length and stay is stays[-1]:
            days = stay.length.days  # The day after the last night.
        match = named.get(stay.town.span.start, first).match
        yield Step(match, SetDestination(place=name_of(stay.town, matcher.found), days=days))
        yield read_too(stay.town.span, match, matcher)
        if stay.length:
            yield read_too(stay.length.span, match, matcher)


def _lengths(stays: list[Stay], named: dict[int, Step]) -> Iterator[Step]:
    """What a town's template took beside it, and the route did not, is said of the whole trip."""
    if any(stay.length for stay in stays):
        return
    for step in named.values():
        if length := step.match.slot("length"):
            yield Step(step.match, ChangeLength(set=length.value.days))
        elif (number := step.match.slot("number")) and number.span.before("for"):
            yield Step(step.match, ChangeHeadCount(set=number.value))
