"""Finding the places that are one visit: a fort, its grounds and its visitor centre."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import pi, sqrt

from rapidfuzz import fuzz

from planner_cli.domain.place import Place
from planner_cli.domain.place_names import listed_words, name_words, telling_words
from planner_cli.planning.trip.picks.layout import Layout
from planner_cli.planning.trip.picks.portrait import TALL_METRES, height_of
from planner_cli.planning.trip.picks.visit_kind import is_only_a_look, kind_of

SAME_DOOR_KM = 0.06
NEXT_DOOR_KM = 0.15
SAME_NAME_KM = 1.5
"""A museum that has moved, or a valley with two markers."""
SAME_VIEW_KM = 0.3
SAME_SPELLING = 85
STEM_LETTERS = 4
FILLING_SHARE = 0.45
"""A garden that takes up this much of a square is that square."""
LARGEST_BUILDING_M2 = 15_000
COLLECTIONS = ("museum", "gallery", "aquarium", "zoo", "theme_park")
TICKETED = (*COLLECTIONS, "palace", "castle")
ENTERED = (*TICKETED, "church", "temple", "mosque", "casino", "market")
ENCLOSED = ("castle", "palace", "ruins", "zoo", "theme_park", "water_park", "temple", "museum")
OPEN_SPACES = ("park", "garden", "beach", "waterfront", "square")
UNATTACHED = ("bar", "coffee", "nightclub", "cinema", "shopping", "playground", "sauna")
"""What merely stands in a sight, or borrows its name."""
_WEB_PREFIX = re.compile(r"^https?://(?:www\.)?")

Words = frozenset[str]


def site_leaders(best_first: Sequence[Place], layout: Layout, town: str) -> dict[str, Place]:
    """By a place's id, the better place of which it is a part or a double."""
    town_words = name_words(town)
    leaders: dict[str, Place] = {}
    ranks: dict[str, int] = {}
    by_key: dict[str, list[Place]] = defaultdict(list)
    for rank, place in enumerate(best_first):
        if place.category in UNATTACHED or place.is_closed:
            continue
        keys = set(_keys(place, town_words))
        touching = (*layout.hosts.get(place.id, ()), *layout.inside.get(place.id, ()))
        related = (*touching, *(other for key in keys for other in by_key[key]))
        better = {other.id: other for other in related if other.id in ranks}
        for other in sorted(better.values(), key=lambda each: ranks[each.id]):
            if _are_one_site(place, other, layout, town_words):
                leaders[place.id] = leaders.get(other.id, other)
                break
        ranks[place.id] = rank
        for key in keys:
            by_key[key].append(place)
    return _led_by_what_admits_visitors(leaders, best_first)


def stands_alone(place: Place) -> bool:
    """Whether a sight inside another has its own ticket, hours or article."""
    has_ticket = place.category in TICKETED or place.tags.get("fee", "no") != "no"
    has_article = "wikipedia" in place.tags or bool(place.sitelinks)
    return has_ticket or has_article or place.hours not in (None, "24/7")


def _led_by_what_admits_visitors(
    leaders: dict[str, Place], best_first: Sequence[Place]
) -> dict[str, Place]:
    """A museum leads the building that houses it and the square before it, however well known."""
    for place in best_first:
        shell = leaders.get(place.id)
        if shell and place.category in ENTERED and _is_passed(shell) and not _is_passed(place):
            leaders = {key: place if old is shell else old for key, old in leaders.items()}
            leaders[shell.id] = leaders.pop(place.id)
    return leaders


def _is_passed(place: Place) -> bool:
    return place.category == "square" or is_only_a_look(place, kind_of(place))


def _keys(place: Place, town: Words) -> Iterator[str]:
    """What a double would share with the place, so that few pairs need comparing."""
    yield from filter(None, (place.wikidata, _page(place)))
    if _has_a_view(place):
        yield "a view"
    if place.tags.get("tourism") == "attraction" and not place.area_m2:
        yield "an attraction"
    for words in _names(place, town):
        yield from (word[:STEM_LETTERS] for word in words)
    # A forecourt may share nothing but the word for the building's kind.
    if place.category in ("square", *TICKETED, "church", "casino", "market"):
        kinds = name_words(place.local_name or place.name) & listed_words("kinds")
        yield from (f"{word} {place.lat:.1f}" for word in kinds - listed_words("squares"))


def _are_one_site(one: Place, other: Place, layout: Layout, town: Words) -> bool:
    if one.is_district != other.is_district:
        return False
    gap_km = one.km_to(other) - _radius_km(one) - _radius_km(other)
    if gap_km > SAME_NAME_KM:
        return False
    if one.wikidata and one.wikidata == other.wikidata:
        return True
    if gap_km <= SAME_VIEW_KM and _is_same_view(one, other):
        return True
    names = [(a, b) for a in _names(one, town) for b in _names(other, town)]
    is_alike = one.category == other.category or "landmark" in (one.category, other.category)
    if is_alike and any(_is_same_name(a, b) for a, b in names):
        return True
    if one.is_district:
        return False
    if _page(one) and _page(one) == _page(other):
        return gap_km <= NEXT_DOOR_KM or any(a & b for a, b in names)
    if _are_two_tickets(one, other):
        return False
    if gap_km <= NEXT_DOOR_KM and _are_named_as_parts(one, other, names):
        return True
    return (
        _encloses(one, other, layout) or _encloses(other, one, layout) or _share_a_door(one, other)
    )


def _are_named_as_parts(one: Place, other: Place, names: list[tuple[Words, Words]]) -> bool:
    """Whether two neighbours bear one name because they belong together."""
    if _is_forecourt(one, other) or _is_forecourt(other, one):
        return not ("wikipedia" in one.tags and "wikipedia" in other.tags)
    if one.wikidata and other.wikidata:
        return False
    if "square" in (one.category, other.category) and one.category != other.category:
        return False
    for space, beside in ((one, other), (other, one)):
        # A park lends its name to the harbour below it and to the museum in it.
        if _is_open_space(space) and (_is_open_space(beside) or beside.category in COLLECTIONS):
            return False
    return any(a <= b or b <= a or len(a & b) >= 3 for a, b in names)


def _is_forecourt(square: Place, building: Place) -> bool:
    """`Piazza del Duomo` is the ground before the `Duomo`."""
    if square.category != "square" or building.category in OPEN_SPACES:
        return False
    if any(name_words(name) & listed_words("squares") for name in building.names):
        return False  # It is the building that is named after the square.
    after = (name_words(name) - listed_words("squares") for name in square.names)
    return any(words and words <= name_words(name) for words in after for name in building.names)


def _is_same_view(one: Place, other: Place) -> bool:
    return "viewpoint" in (one.category, other.category) and _has_a_view(one) and _has_a_view(other)


def _has_a_view(place: Place) -> bool:
    is_tall = height_of(place) >= TALL_METRES
    return place.category == "viewpoint" or (is_tall and place.tags.get("tourism") == "attraction")


def _is_same_name(one: Words, other: Words) -> bool:
    if min(len(one), len(other)) >= 3 and (one <= other or other <= one):
        return True
    spellings = [" ".join(sorted(words)) for words in (one, other)]
    # Numbers and single letters tell the parts of a series apart.
    is_series = any(word.isdigit() or len(word) == 1 for word in one ^ other)
    return not is_series and fuzz.ratio(*spellings) >= SAME_SPELLING


def _are_two_tickets(one: Place, other: Place) -> bool:
    """Two museums under one roof, or a castle and a museum with an article each."""
    if one.category == other.category == "museum":
        return True
    has_articles = bool(one.wikidata and other.wikidata)
    return has_articles and one.category in TICKETED and other.category in TICKETED


def _is_open_space(place: Place) -> bool:
    return place.category in OPEN_SPACES and (place.area_m2 or 0) > LARGEST_BUILDING_M2


def _encloses(outer: Place, inner: Place, layout: Layout) -> bool:
    if not any(host is outer for host in layout.hosts.get(inner.id, ())):
        return False
    if "building" in outer.tags and (outer.area_m2 or 0) <= LARGEST_BUILDING_M2:
        return True
    if _is_open_space(outer) and (inner.area_m2 or 0) >= FILLING_SHARE * (outer.area_m2 or 0):
        return True
    is_fenced = outer.category in ENCLOSED or outer.tags.get("fee") == "yes"
    return is_fenced and not stands_alone(inner)


def _share_a_door(one: Place, other: Place) -> bool:
    """Two points in one building that is not itself mapped as a sight."""
    are_points = not (one.area_m2 or other.area_m2)
    are_attractions = one.tags.get("tourism") == other.tags.get("tourism") == "attraction"
    are_indoors = not (kind_of(one).outdoors or kind_of(other).outdoors)
    return are_points and are_attractions and are_indoors and one.km_to(other) <= SAME_DOOR_KM


def _names(place: Place, town: Words) -> set[Words]:
    return {words for name in place.names if (words := telling_words(name) - town)}


def _page(place: Place) -> str | None:
    return place.website and _WEB_PREFIX.sub("", place.website.lower()).rstrip("/")


def _radius_km(place: Place) -> float:
    return sqrt((place.area_m2 or 0) / pi) / 1000
