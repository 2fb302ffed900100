"""The towns that a first request lists as one route."""

from collections.abc import Sequence
from itertools import pairwise

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.namesakes import FAR_KM, NEAR_KM, least_km
from planner_cli.language.entities.first.stays import has_a_length
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.text import Span

FURTHEST_DISTRICT_KM = 25
LONGEST_HOP_KM = 1500

_ENDS_A_STOP = r"$|[,.(]|\d+|and|then|for|from|one|two|three|four"


def route_through(main: PlaceName, towns: Sequence[PlaceName], found: Entities) -> list[PlaceName]:
    """The main town, with those of the others that the wording chains to it."""
    route = [main]
    earlier = [each for each in towns if each.span.end <= main.span.start and not each.is_an_area]
    for town in reversed(earlier):
        if _is_new(town, route) and _is_listed(town, route[0], found):
            route.insert(0, town)
    for town in (each for each in towns if each.span.start >= main.span.end):
        is_chained = _is_listed(town, route[-1], found) or _comes_later(town, route[-1], found)
        if is_chained and _is_new(town, route) and not _is_a_share(town, route[-1], found):
            route.append(town)
    firsts = [each.city for each in towns if each.span.after("first(?=[,.]|$)")]  # `Rome first`.
    return sorted(route, key=lambda town: town.city not in firsts)


def _is_new(town: PlaceName, route: Sequence[PlaceName]) -> bool:
    return town.city is None or all(town.city != each.city for each in route)


def _is_a_share(town: PlaceName, last: PlaceName, found: Entities) -> bool:
    """`New York 5 days, two days in Brooklyn` are five days."""
    km = least_km(town, last, found)
    is_next = last.span.gap_to(town.span).find("then|and|after|plus")
    return bool(km and km < FURTHEST_DISTRICT_KM and town.span.before("days? in") and not is_next)


def _is_listed(town: PlaceName, neighbour: PlaceName, found: Entities) -> bool:
    """Whether only a joint, and perhaps a length or dates, stand between the two."""
    first, second = sorted((town.span, neighbour.span), key=lambda span: span.start)
    gap = first.gap_to(second)
    figures = [each for each in found.spans("length", "date", "days_of_month") if gap.holds(each)]
    joint = Span(found.message.hiding(figures), gap.start, gap.end)
    if first.before(cue("undecided")) or not all(w.matches(cue("joint")) for w in joint.words()):
        return False
    km, is_counted = least_km(town, neighbour, found), has_a_length(town, found)
    if not (town.firm or is_counted or (km and km < NEAR_KM) or town.span.after(r"\d\d?[,.]")):
        return False
    if joint.find(r"and|then|after|followed|\d+|[+&/]"):
        return bool(town.lookup or is_counted or joint.find("then"))
    if figures:  # But not `Manchester for 2 nights, Old Trafford tour`.
        return bool((town.lookup or is_counted) and town.span.after(_ENDS_A_STOP))
    return km is not None and not town.is_an_area and _is_no_district(town, joint, km, found)


def _is_no_district(town: PlaceName, joint: Span, km: float, found: Entities) -> bool:
    """With a mere comma or space, the second name may be a part of the first town."""
    if not joint.find(",|to|[-→>]"):
        is_a_hop = FURTHEST_DISTRICT_KM < km < LONGEST_HOP_KM
        return town.is_well_known and is_a_hop and not joint.words()
    if town.is_well_known:
        return km < FAR_KM or not joint.find(",")
    is_in_a_list = joint.find("[→>]") or _has_a_third(joint, found)
    return bool(is_in_a_list) and FURTHEST_DISTRICT_KM < km < FAR_KM


def _has_a_third(joint: Span, found: Entities) -> bool:
    """Whether the two towns round a joint are in a list with another."""
    towns = [each.span for each in found["town"] if each.value.lookup]
    gaps = [one.gap_to(other) for one, other in pairwise(towns)]
    listed = [at for at, gap in enumerate(gaps) if gap.matches(r", |,? (?:and|&|to|-) ")]
    return any(gaps[at].start == joint.start and {at - 1, at + 1} & set(listed) for at in listed)


def _comes_later(town: PlaceName, last: PlaceName, found: Entities) -> bool:
    """Whether a town further on in the message has a `then`, or days of its own."""
    is_no_stop = town.span.before(r"(?:back|home|return\w*) to|or(?: maybe)?")
    if is_no_stop or not (town.firm and town.lookup):
        return False
    return bool(
        last.span.gap_to(town.span).find("then|after that|afterwards")
        or town.span.after("at the end|afterwards")
        or has_a_length(town, found)
        or (_has_dates(last, found) and _has_dates(town, found))
    )


def _has_dates(town: PlaceName, found: Entities) -> bool:
    later = (each for each in found.spans("date", "days_of_month") if each.start > town.span.end)
    return any(town.span.gap_to(each).matches(" (?:from )?") for each in later)
