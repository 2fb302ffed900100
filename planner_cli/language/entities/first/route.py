"""The towns that a first request lists as one route, and the days that it gives to each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_cli.language.entities.entity import Entities, Entity
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.namesakes import FAR_KM, NEAR_KM, least_km
from planner_cli.language.entities.lengths import Length
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.text import Span

FURTHEST_DISTRICT_KM = 25
LONGEST_HOP_KM = 1500
MOST_BARE_DAYS = 14


@dataclass(frozen=True)
class Stay:
    """A town of the route, with its own length if it has one."""

    town: PlaceName
    length: Length | None = None


def route_through(main: PlaceName, towns: Sequence[PlaceName], found: Entities) -> list[Stay]:
    """The main town, with those of the others that the wording chains to it."""
    route = [main]
    for town in reversed([each for each in towns if each.span.end <= main.span.start]):
        if _is_new(town, route) and _is_listed(town, route[0], town, found):
            route.insert(0, town)
    for town in (each for each in towns if each.span.start >= main.span.end):
        is_chained = _is_listed(route[-1], town, town, found) or _goes_on(route[-1], town, found)
        if is_chained and _is_new(town, route):
            route.append(town)
    if first := next((town for town in route if _is_said_to_be_first(town, towns)), None):
        route.sort(key=lambda town: town is not first)
    return _with_lengths(route, found) if route[1:] else [Stay(main)]


def _is_new(town: PlaceName, route: Sequence[PlaceName]) -> bool:
    return town.city is None or all(town.city != each.city for each in route)


def _is_said_to_be_first(town: PlaceName, towns: Sequence[PlaceName]) -> bool:
    return any(each.city == town.city and each.span.after("first(?=[,.]|$)") for each in towns)


def _is_listed(one: PlaceName, other: PlaceName, new: PlaceName, found: Entities) -> bool:
    """Whether only a joint, and perhaps a length or dates, stand between two towns."""
    gap = one.span.gap_to(other.span)
    figures = [each for each in found.spans("length", "date", "days_of_month") if gap.holds(each)]
    rest = Span(found.message.hiding(figures), gap.start, gap.end)
    if one.span.before(cue("undecided")) or not all(w.matches(cue("joint")) for w in rest.words()):
        return False
    km = least_km(one, other, found)
    is_counted = _length_beside(new, found) or new.span.after(r"\d\d?(?=[,.]|$)")
    if not (new.firm or (km and km < NEAR_KM) or is_counted):
        return False
    is_joined = rest.find(r"and|then|after|followed|\d+|[+&/]")
    if figures and not (
        is_joined or new.span.after(r"$|[,.(]|\d+|and|then|for|from|one|two|three|four")
    ):
        return False  # `Manchester for 2 nights, Old Trafford tour`.
    if figures or is_joined:
        return bool(new.lookup or rest.find("then") or _length_beside(new, found))
    if km is None or not new.lookup or new.lookup.kind == "area":
        return False
    is_in_a_list = rest.find("[→>]") or (rest.find(",") and _is_a_list_of_three(one, other, found))
    if rest.find(",|to|[-→>]"):  # Else the second may be a part of the first.
        is_a_next_stop = new.is_well_known and (km < FAR_KM or not rest.find(","))
        return is_a_next_stop or bool(is_in_a_list and FURTHEST_DISTRICT_KM < km < FAR_KM)
    return not rest.words() and new.is_well_known and FURTHEST_DISTRICT_KM < km < LONGEST_HOP_KM


def _is_a_list_of_three(one: PlaceName, other: PlaceName, found: Entities) -> bool:
    """Two towns with a comma may be a town and its district, but three are a route."""
    rest = [each.span for each in found["town"] if each.value.lookup]
    gaps = (*(town.gap_to(one.span) for town in rest), *(other.span.gap_to(town) for town in rest))
    return any(gap.matches(r", |,? (?:and|&) ") for gap in gaps)


def _goes_on(last: PlaceName, town: PlaceName, found: Entities) -> bool:
    """Whether a town further on in the message has a `then`, or days of its own."""
    if not (town.firm and town.lookup) or town.span.before(
        r"(?:back|home|return\w*) to|or(?: maybe)?"
    ):
        return False
    dates = found.spans("date", "days_of_month")
    gaps = (
        [each.span.gap_to(date) for date in dates if date.start > each.span.end]
        for each in (last, town)
    )
    is_dated = all(any(gap.matches(" (?:from )?") for gap in each) for each in gaps)
    is_next = last.span.gap_to(town.span).find("then|after that|afterwards")
    is_next = is_next or town.span.after("at the end|afterwards")
    return bool(is_next or is_dated or _length_beside(town, found))


def _length_beside(town: PlaceName, found: Entities) -> bool:
    return any(_side(each.span, town.span) for each in found["length"])


def _side(length: Span, town: Span) -> str | None:
    """Where a length stands, if it is beside the town. A preposition makes it `bound`."""
    if length.end <= town.start and (gap := length.gap_to(town)).matches(cue("length_to_town")):
        return "bound" if gap.words() else "before"
    if town.end <= length.start and (gap := town.gap_to(length)).matches(cue("town_to_length")):
        return "bound" if gap.words() else "after"
    return None


def _with_lengths(route: list[PlaceName], found: Entities) -> list[Stay]:
    """A length beside just the first or the last town is that of the whole trip."""
    lengths: list[Length] = [each.value for each in found["length"]]
    shared = next((each for each in lengths if _is_each_ones(each.span)), None)
    lengths = [each for each in lengths if each is not shared]
    in_nights = any(each.nights for each in lengths)
    bare = (each for each in found["number"] if lengths and _could_be_days(each))
    free = [*lengths, *(Length(each.span, each.value, in_nights) for each in bare)]
    free = [each for each in free if not each.span.after("(?:in )?total|all up|altogether")]
    leads = any(_side(each.span, route[0].span) == "before" for each in free)
    trails = any(_side(each.span, route[-1].span) == "after" for each in free)
    stays = [Stay(town) for town in route]
    for side in ("bound", *(("before", "after") if leads and not trails else ("after", "before"))):
        for at, stay in enumerate(stays):
            own = next((each for each in free if _side(each.span, stay.town.span) == side), None)
            if own and not stay.length:
                stays[at] = replace(stay, length=own)
                free.remove(own)
    if shared:  # A length that is not one town's own is then that of the whole trip.
        is_own = found.message.find("then")
        return [stay if stay.length and is_own else Stay(stay.town, shared) for stay in stays]
    counted = [stay for stay in stays if stay.length]
    is_the_trips = len(counted) == 1 and counted[0] in (stays[0], stays[-1])
    return [Stay(town) for town in route] if is_the_trips else stays


def _is_each_ones(length: Span) -> bool:
    return bool(length.after(r"(?:in |at )?each(?! way)|apiece") or length.before("each"))


def _could_be_days(number: Entity) -> bool:
    return 0 < number.value <= MOST_BARE_DAYS and not number.span.after("of us")
