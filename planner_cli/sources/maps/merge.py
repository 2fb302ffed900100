"""Making one place of the several objects, names and sources that stand for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import cos, radians, sqrt
from typing import Any

from planner_cli.domain.place import Place
from planner_cli.domain.text import fold
from planner_cli.sources.maps.tags import SERVICES

SAME_BUSINESS_KM = 0.06
SAME_SIGHT_KM = 0.3
SAME_ARTICLE_KM = 2.0
"""Also the side of a grid cell, so that all matches lie in neighbouring cells."""
KM_PER_DEGREE = 111.2

_FILLERS = frozenset({"the", "of", "de", "del", "di", "du", "la", "le", "el", "les", "las", "los"})
_VAGUE_CATEGORIES = frozenset({"landmark", "venue", "sightseeing"})
_OPTIONAL_FIELDS = (
    *("address", "hours", "price", "description", "website", "wikidata", "area_m2"),
    "visit_minutes",
)

_Cell = tuple[int, int]


def merge_places(places: Iterable[Place]) -> tuple[Place, ...]:
    """The places with duplicates joined, in the order of their first mention.

    Only places that share a name or an article in neighbouring cells are compared.
    """
    by_id: dict[str, Place] = {}
    for place in places:
        by_id[place.id] = _join([by_id[place.id], place]) if place.id in by_id else place
    unique = list(by_id.values())
    leaders = list(range(len(unique)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for one, other in _neighbours_with_a_common_key(unique):
        if _are_one(unique[one], unique[other]):
            first, second = sorted((leader(one), leader(other)))
            leaders[second] = first
    groups: dict[int, list[Place]] = defaultdict(list)
    for index, place in enumerate(unique):
        groups[leader(index)].append(place)
    return tuple(_join(group) for group in groups.values())


def _neighbours_with_a_common_key(places: list[Place]) -> Iterator[tuple[int, int]]:
    bearers: dict[str, list[int]] = defaultdict(list)
    for index, place in enumerate(places):
        for key in _keys(place):
            bearers[key].append(index)
    for indexes in bearers.values():
        if len(indexes) == 1:
            continue
        grid: dict[_Cell, list[int]] = defaultdict(list)
        for index in indexes:
            row, column = _cell(places[index])
            for cell in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
                yield from ((earlier, index) for earlier in grid.get(cell, ()))
            grid[row, column].append(index)


def _keys(place: Place) -> set[str]:
    """Its article, and its names without word order or fillers."""
    names = (" ".join(sorted(set(fold(name).split()) - _FILLERS)) for name in place.names)
    return set(filter(None, (place.wikidata, *names)))


def _cell(place: Place) -> _Cell:
    cells_per_degree = KM_PER_DEGREE / SAME_ARTICLE_KM
    # Whole degrees, so that the columns of neighbouring rows line up.
    east = place.lon * cos(radians(round(place.lat)))
    return int(place.lat * cells_per_degree // 1), int(east * cells_per_degree // 1)


def _are_one(one: Place, other: Place) -> bool:
    if (
        _role(one) != _role(other)
        and not _is_housed_in(one, other)
        and not _is_housed_in(other, one)
    ):
        return False
    km = one.km_to(other)
    radius_km = sqrt(max(one.area_m2 or 0, other.area_m2 or 0)) / 1000
    if "food" in (_role(one), _role(other)):  # The branches of a chain share names and articles.
        from_one_map = one.id.startswith("osm:") and other.id.startswith("osm:")
        return km <= (SAME_BUSINESS_KM if from_one_map else SAME_SIGHT_KM)
    if one.wikidata and one.wikidata == other.wikidata:
        return km <= SAME_ARTICLE_KM
    return km <= SAME_SIGHT_KM + radius_km


def _role(place: Place) -> str:
    """A café named after the museum that it stands in is still a place of its own."""
    if place.category in {"restaurant", "cafe", "bar"}:
        return "food"
    return place.category if place.category in {"lodging", "station"} else "sight"


def _is_housed_in(hotel: Place, building: Place) -> bool:
    is_shell = building.category == "landmark" and "tourism" not in building.tags
    return hotel.category == "lodging" and is_shell and "building" in building.tags


def _authority(place: Place) -> tuple[bool, bool, bool, bool, int, str]:
    """Lowest for the object that says most about what the place is."""
    return (
        not place.id.startswith("osm:"),
        place.category in _VAGUE_CATEGORIES,
        place.category != "museum",
        place.wikidata is None,
        -len(place.tags) - place.languages,
        place.id,
    )


def _join(group: list[Place]) -> Place:
    if len(group) == 1:
        return group[0]
    main, *rest = group = sorted(group, key=_authority)
    # A place with a local name beside its name is one that has an English name.
    named = next((place for place in group if place.local_name), main)
    named = named if main.name in named.names else main
    names = dict.fromkeys(name for place in group for name in place.names)
    offers = [kind for place in rest for kind in (place.category, *place.also)]
    offers = [] if main.category in SERVICES else offers
    excluded = {main.category, *SERVICES, *_VAGUE_CATEGORIES}
    return main.replace(
        name=named.name,
        local_name=named.local_name,
        other_names=tuple(name for name in names if name not in (named.name, named.local_name)),
        also=tuple(kind for kind in dict.fromkeys((*main.also, *offers)) if kind not in excluded),
        tags={key: value for place in reversed(group) for key, value in place.tags.items()},
        languages=max(place.languages for place in group),
        sitelinks=max(_known(group, "sitelinks"), default=None),
        guide_rank=min(_known(group, "guide_rank"), default=None),
        model_rank=min(_known(group, "model_rank"), default=None),
        **{field: next(iter(_known(group, field)), None) for field in _OPTIONAL_FIELDS},
    )


def _known(group: list[Place], field: str) -> list[Any]:
    return [value for place in group if (value := getattr(place, field)) is not None]
