"""Counting the stops, streets and businesses that are named after each sight.

A town names things after the places that people look for. That is the best sign of fame on a map
with no links to an encyclopedia.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from planner_cli.domain.geo import Point
from planner_cli.domain.place import Place
from planner_cli.domain.place_names import name_words, telling_words

REACH_KM = 0.35
"""From the edge of a sight."""
UNDRAWN_DISTRICT_KM = 0.4

Words = frozenset[str]


class Sign(NamedTuple):
    """A name that people see in the street."""

    name: str
    point: Point
    is_stop: bool


def with_namesakes(places: Sequence[Place], signs: Iterable[Sign], town: str) -> list[Place]:
    """The places, with each sign counted for the one sight that it names best."""
    index = _Sights([place for place in places if place.is_sight], name_words(town))
    named = {
        (place.id, sign.is_stop, name_words(sign.name))
        for sign in signs
        for place in index.named_by(sign)
    }
    everything = Counter(place_id for place_id, _, _ in named)
    with_a_stop = {place_id for place_id, is_stop, _ in named if is_stop}
    return [
        place.replace(namesakes=everything[place.id], has_own_stop=place.id in with_a_stop)
        if place.id in everything
        else place
        for place in places
    ]


class _Sights:
    """Sights by the words of their names. The town's own name tells nothing."""

    def __init__(self, sights: Sequence[Place], town: Words) -> None:
        self._town = town
        self._by_word: dict[str, list[Place]] = defaultdict(list)
        for place in sights:
            for word in {word for name in place.names for word in name_words(name)}:
                self._by_word[word].append(place)

    def named_by(self, sign: Sign) -> Iterator[Place]:
        # A sign of plain words alone, such as a stop called "Cathedral", names what is beside it.
        keys = telling_words(sign.name) - self._town or name_words(sign.name) - self._town
        near = {
            place.id: place
            for word in keys
            for place in self._by_word.get(word, ())
            if sign.point.km_to(place) <= _reach_km(place)
        }
        fits = [
            (fit, place.area_m2 or 0, key)
            for key, place in near.items()
            if (fit := max(self._fit(sign, name) for name in place.names))
        ]
        if not fits:
            return
        best = near[max(fits)[-1]]
        yield best
        if best.is_district:  # A district takes its name from its beach, and gives it to its park.
            yield from (near[key] for *_, key in fits if near[key].category == "beach")

    def _fit(self, sign: Sign, name: str) -> int:
        """0 when the sign does not bear the name, and higher the more of it that it bears."""
        said, whole = name_words(sign.name), name_words(name) - self._town or name_words(name)
        telling = telling_words(name) - self._town
        if whole <= said:
            return 1 + len(whole)
        is_shortened = sign.is_stop and said - self._town <= whole
        return int(is_shortened or bool(telling and telling <= said))


def _reach_km(place: Place) -> float:
    if place.is_district and not place.area_m2:
        return REACH_KM + UNDRAWN_DISTRICT_KM
    # A beach or a promenade is far longer than it is wide.
    length = 3 if place.category in ("beach", "waterfront") else 1
    return REACH_KM + length * sqrt(place.area_m2 or 0) / 1000
