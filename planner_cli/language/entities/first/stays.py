"""The days that a first request gives to each town of its route."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.lengths import Length
from planner_cli.language.entities.places import PlaceName
from planner_cli.language.entities.text import Span

MOST_BARE_DAYS = 14

Side = Literal["bound", "before", "after"]
"""Where a length stands: `2 days in Rome` and `Rome for 2 days` are bound to their town."""


@dataclass(frozen=True)
class Stay:
    """A town of the route, with its own length if it has one."""

    town: PlaceName
    length: Length | None = None


def stays_of(route: Sequence[PlaceName], found: Entities) -> list[Stay]:
    """A length beside just the first or the last town is that of the whole trip."""
    if len(route) == 1:
        return [Stay(route[0])]
    lengths = [each.value for each in found["length"]]
    shared = next((each for each in lengths if _is_each_ones(each.span)), None)
    own = _own_lengths(route, [each for each in lengths if each is not shared], found)
    if shared and not found.message.find("then"):  # `A week, Oslo and Bergen, 3 days each`.
        own = {}
    if not shared and list(own) in ([route[0]], [route[-1]]):
        own = {}
    return [Stay(town, own.get(town, shared)) for town in route]


def has_a_length(town: PlaceName, found: Entities) -> bool:
    """Whether a number of days or nights stands beside it."""
    return any(_side(each.span, town.span) for each in found["length"])


def _is_each_ones(length: Span) -> bool:
    return bool(length.after(r"(?:in |at )?each(?! way)|apiece") or length.before("each"))


def _own_lengths(
    route: Sequence[PlaceName], lengths: list[Length], found: Entities
) -> dict[PlaceName, Length]:
    """In `Oslo 2 nights Voss 1`, the ends of the list show which way the lengths face."""
    free = [*lengths, *_bare_lengths(lengths, found)]
    free = [each for each in free if not each.span.after("(?:in )?total|all up|altogether")]
    leads = any(_side(each.span, route[0].span) == "before" for each in free)
    trails = any(_side(each.span, route[-1].span) == "after" for each in free)
    sides = ("bound", "before", "after") if leads and not trails else ("bound", "after", "before")
    own: dict[PlaceName, Length] = {}
    for side in sides:
        for town in (each for each in route if each not in own):
            if length := next((each for each in free if _side(each.span, town.span) == side), None):
                own[town] = length
                free.remove(length)
    return own


def _bare_lengths(lengths: list[Length], found: Entities) -> list[Length]:
    """A number alone has the unit of the other lengths."""
    in_nights = any(each.nights for each in lengths)
    return [
        Length(number.span, number.value, in_nights)
        for number in found["number"]
        if lengths and 0 < number.value <= MOST_BARE_DAYS and not number.span.after("of us")
    ]


def _side(length: Span, town: Span) -> Side | None:
    if length.end <= town.start and (gap := length.gap_to(town)).matches(cue("length_to_town")):
        return "bound" if gap.words() else "before"
    if town.end <= length.start and (gap := town.gap_to(length)).matches(cue("town_to_length")):
        return "bound" if gap.words() else "after"
    return None
