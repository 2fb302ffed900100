"""The parts of a town's map that are asked for, and cached, one by one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from planner_cli.data import load_table
from planner_cli.data.activities import activities
from planner_cli.domain.geo import City, Point
from planner_cli.sources.box import DAY_TRIP_KM, Box
from planner_cli.sources.maps.library import town_radius_km
from planner_cli.sources.maps.tags import TagFilter, tag_filters
from planner_cli.sources.overpass.query import Numbered, Selector, Tag, Tagged

CENTRE_KM_FROM_POPULATION = ((1_000_000, 2.5), (200_000, 4.0), (0, 5.0))
MEALS_KM = 0.55
INDEXED_FROM_SQUARE_DEGREES = 1
"""In a smaller box, the server tests a pattern by reading everything that the box holds."""

MEALS = "meals/"


@dataclass(frozen=True)
class Layer:
    """A part of the map, under the name by which it is cached."""

    name: str
    selectors: tuple[Selector, ...]
    never_empty: bool = False
    """True when a reply with nothing in it can only be the server's fault."""


def sights(city: City) -> Layer:
    """What every plan of a town needs."""
    selectors = (
        Tagged(tags, box)
        for reach, box in (("town", _town(city)), ("centre", _centre(city)))
        for entry in _table()["sights"][reach]
        for tags in _alternatives(_read_entry(entry))
    )
    return Layer("sights", tuple(selectors), never_empty=True)


def is_beyond_sights(activity: str) -> bool:
    """Whether an activity needs a layer of its own."""
    kind = activities()[activity]
    return activity in _table()["wishes"]["themes"] if kind.theme else not kind.appeal


def in_town(city: City, kind: str) -> Layer:
    """The places for an activity, or for `lodging` or `venue`."""
    selectors: list[Selector] = []
    for tags in _tags_for(kind):
        if tags[0].test and not _is_only("everyday", tags):
            selectors.append(Tagged(tags, _town(city)))
            continue
        selectors.append(Tagged(tags, _centre(city)))
        if tags[0].test:
            selectors.append(Tagged((*tags, Tag("wikidata")), _town(city)))
    return Layer(f"town/{kind}", tuple(selectors), never_empty=kind == "venue")


def day_trips(city: City, activity: str) -> Layer:
    """The places for an activity within reach of a day out."""
    is_plentiful = activity in _table()["wishes"]["plentiful"]
    box = Box.around(city, DAY_TRIP_KM / 2 if is_plentiful else DAY_TRIP_KM)
    selectors = []
    for first, *others in _tags_for(activity):
        is_list = first.key in _table()["wishes"]["lists"]
        if is_list and box.square_degrees >= INDEXED_FROM_SQUARE_DEGREES:
            selectors.append(Tagged((Tag(first.key, "~", first.value), *others), box))
        elif first.test:
            selectors.append(Tagged((first, *others), box))
    return Layer(f"around/{activity}", tuple(selectors))


def meals(spot: Point) -> Layer:
    """The places to eat round one spot."""
    kinds = Tag("amenity", "~", f"^({'|'.join(_table()['meals']['amenity'])})$")
    return Layer(f"{MEALS}{spot.lat},{spot.lon}", (Tagged((kinds,), Box.around(spot, MEALS_KM)),))


def spot_of(meals_name: str) -> Point:
    """The spot for which a layer of meals was asked."""
    lat, lon = map(float, meals_name.removeprefix(MEALS).split(","))
    return Point(lat=lat, lon=lon)


def objects(place_ids: Iterable[str]) -> list[Layer]:
    """A layer for each of these objects."""
    return [Layer(each, (selector,)) for each in place_ids if (selector := Numbered.of(each))]


@cache
def _table() -> dict[str, Any]:
    return load_table("map_queries")


def _town(city: City) -> Box:
    return Box.around(city, town_radius_km(city))


def _centre(city: City) -> Box:
    km = next(km for people, km in CENTRE_KM_FROM_POPULATION if city.population >= people)
    return Box.around(city, km)


def _read_entry(entry: str) -> TagFilter:
    parts = (part.partition("=") for part in entry.split())
    return {key: tuple(filter(None, values.split("|"))) for key, _, values in parts}


def _tags_for(kind: str) -> Iterator[tuple[Tag, ...]]:
    words = _table()["wishes"]["words"].get(kind)
    for tag_filter in tag_filters(kind):
        for tags in _alternatives(tag_filter):
            yield (*tags, Tag("name", "~", words)) if words and _is_only("vague", tags) else tags


def _alternatives(tag_filter: TagFilter) -> Iterator[tuple[Tag, ...]]:
    """The filter as statements that each begin with one exact tag, if it has any."""
    lists = _table()["wishes"]["lists"]
    key, *other_keys = sorted(tag_filter, key=lambda key: (not tag_filter[key], key in lists))
    others = [
        Tag(other, "~", "|".join(tag_filter[other])) if tag_filter[other] else Tag(other)
        for other in other_keys
    ]
    for first in [Tag(key, "=", value) for value in tag_filter[key]] or [Tag(key)]:
        yield (first, *others)


def _is_only(listed: str, tags: tuple[Tag, ...]) -> bool:
    return len(tags) == 1 and f"{tags[0].key}={tags[0].value}" in _table()["wishes"][listed]
