"""Laying a guide's listings over the mapped places, so that each place is there once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, zip_longest
from math import sqrt

from rapidfuzz import fuzz

from planner_cli.domain.geo import City
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold
from planner_cli.sources.box import DAY_TRIP_KM
from planner_cli.sources.guide.article import Article, Listing

SAME_NAME_KM = 1.0
"""A guide's coordinates can be streets away from the map's."""
LIKE_NAME_KM = 0.15
LIKENESS = 80
SHORTEST_TELLING_WORD = 4

_EATERIES = frozenset({"restaurant", "cafe", "bar"})
_NEVER_LISTED = frozenset({"lodging", "station"})
_VAGUE = frozenset({"landmark", "venue"})


def with_guide(
    places: Iterable[Place], articles: Sequence[Article], city: City
) -> tuple[Place, ...]:
    """The places with what the guide says of them, and then those that it alone has."""
    if not articles:
        return tuple(places)
    index = _Index(places)
    listings = [item for item in _in_order(articles) if _is_in_range(item, city)]
    ranks = {True: count(), False: count()}
    listed = {fold(name) for listing in listings for name in listing.names}
    for name in articles[0].highlights:
        mention = Listing(id=name, type="see", names=(name,))
        if fold(name) not in listed and (twin := index.twin_of(mention)):
            index.put(_described(twin, mention, next(ranks[False])))
    for listing in listings:
        if place := index.twin_of(listing) or _place(listing):
            index.put(_described(place, listing, next(ranks[listing.type == "eat"])))
    return tuple(index.places.values())


def _in_order(articles: Sequence[Article]) -> list[Listing]:
    """Highlights, then sights with a picture or an article. The districts take turns."""
    highlights = {fold(name) for name in articles[0].highlights}

    def standing(listing: Listing) -> tuple[bool, bool, bool]:
        is_highlight = any(fold(name) in highlights for name in listing.names)
        return not is_highlight, not listing.is_notable, listing.type != "see"

    turns = zip_longest(*(sorted(article.listings, key=standing) for article in articles))
    return sorted((listing for turn in turns for listing in turn if listing), key=standing)


def _is_in_range(listing: Listing, city: City) -> bool:
    return listing.point is None or listing.point.km_to(city) <= DAY_TRIP_KM


def _place(listing: Listing) -> Place | None:
    if not (listing.point and listing.category and listing.names):
        return None
    name, *other_names = listing.names
    return Place(
        id=listing.id,
        lat=listing.point.lat,
        lon=listing.point.lon,
        name=name,
        other_names=tuple(other_names),
        category=listing.category,
    )


def _described(place: Place, listing: Listing, rank: int) -> Place:
    """The map's hours, address and links are preferred, and the guide's words."""
    if place.guide_rank is not None:
        return place
    is_translation = listing.names and not _is_latin(place.name) and _is_latin(listing.names[0])
    name, local_name = (
        (listing.names[0], place.name) if is_translation else (place.name, place.local_name)
    )
    names = dict.fromkeys((*place.names, *listing.names))
    return place.replace(
        name=name,
        local_name=local_name,
        other_names=tuple(other for other in names if other not in (name, local_name)),
        category=(place.category in _VAGUE and listing.category) or place.category,
        guide_rank=rank,
        description=listing.description or place.description,
        price=None if listing.type == "eat" else listing.price,
        hours=place.hours or listing.hours,
        address=place.address or listing.address,
        website=place.website or listing.website,
        wikidata=place.wikidata or listing.wikidata,
    )


def _is_latin(name: str) -> bool:
    return fold(name).isascii()


class _Index:
    """Places by their article and by the words of their names."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.places: dict[str, Place] = {}
        self._ids: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for place in places:
            self.put(place)

    def put(self, place: Place) -> None:
        self.places[place.id] = place
        if place.category not in _NEVER_LISTED:
            for key in _keys(place.wikidata, place.names):
                self._ids[key][place.id] = None

    def twin_of(self, listing: Listing) -> Place | None:
        keys = _keys(listing.wikidata, listing.names)
        ids = dict.fromkeys(each for key in keys for each in self._ids.get(key, ()))
        names = [fold(name) for name in listing.names]
        fits = {each: fit for each in ids if (fit := _fit(listing, names, self.places[each]))}
        return self.places[max(fits, key=fits.__getitem__)] if fits else None


def _keys(wikidata: str | None, names: Iterable[str]) -> Iterator[str]:
    if wikidata:
        yield wikidata
    for name in map(fold, names):
        yield name
        yield from (word for word in name.split() if len(word) >= SHORTEST_TELLING_WORD)


def _fit(listing: Listing, names: list[str], place: Place) -> tuple[float, float] | None:
    """How surely the listing is this place, or None when it is not."""
    if (listing.type == "eat") != (place.category in _EATERIES):
        return None
    km = listing.point.km_to(place) if listing.point else 0
    km -= sqrt(place.area_m2 or 0) / 2000
    if km > SAME_NAME_KM:
        return None
    if listing.wikidata and listing.wikidata == place.wikidata:
        return 101, -km
    own_names = [fold(name) for name in place.names]
    if any(sorted(name.split()) == sorted(own.split()) for name in names for own in own_names):
        return 100, -km
    is_another = listing.wikidata and place.wikidata
    is_same_list = place.id.startswith("wikivoyage:")
    if not listing.point or km > LIKE_NAME_KM or is_another or is_same_list:
        return None
    same_kind = listing.category == place.category
    compare = fuzz.token_set_ratio if same_kind else fuzz.token_sort_ratio
    likeness = max((compare(name, own) for name in names for own in own_names), default=0)
    return (min(likeness, 99), -km) if likeness >= LIKENESS else None
