"""Which map answers for a town: an import, else Overpass or its cache, else the sample."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from planner_cli.domain.geo import City, Point
from planner_cli.domain.maps import download_command
from planner_cli.domain.notes import Sourced
from planner_cli.domain.place import Place
from planner_cli.errors import SourceError
from planner_cli.sources.box import DAY_TRIP_KM
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.maps.merge import merge_places
from planner_cli.sources.maps.tags import is_venue
from planner_cli.sources.net.fetcher import Fetcher
from planner_cli.sources.overpass import layers
from planner_cli.sources.overpass.client import Layers, LiveMap
from planner_cli.sources.sourced import failure_notices, joined, optional

Places = tuple[Place, ...]

SERVED_KM = 0.3
"""The restaurants round one spot serve every sight this close to it."""


@dataclass(frozen=True)
class TownMap:
    """A town's places, and how they were had."""

    places: Places = ()
    is_live: bool = False
    """True when it holds the sights alone, so that restaurants have still to be asked for."""
    failed: bool = False


@dataclass(frozen=True)
class Wanted:
    """What a trip needs beyond a town's map."""

    in_town: Sequence[str] = ()
    day_trips: Sequence[str] = ()
    objects: Sequence[str] = ()
    meals_at: Sequence[Point] = ()
    meals_perhaps_at: Sequence[Point] = ()
    """Taken along when a request is needed anyway, to spare a follow-up its own."""


@dataclass(frozen=True)
class Extras:
    """What was found beyond a town's map."""

    places: Places = ()
    unsearched: tuple[str, ...] = ()
    """The activities that could not be looked for."""


class Atlas:
    """The maps, behind one set of questions."""

    def __init__(self, fetcher: Fetcher, maps: MapLibrary) -> None:
        self._fetcher = fetcher
        self._maps = maps

    def town(self, city: City, activities: Iterable[str]) -> Sourced[TownMap]:
        """The sights, and the places for these activities. It has none when no map can be had."""
        if imported := self._maps.places_near(city, sample=False):
            return joined(TownMap(imported.value), [imported])
        sights = layers.sights(city)
        wished = [layers.in_town(city, key) for key in activities if layers.is_beyond_sights(key)]
        live: Sourced[Layers] = optional(
            lambda: LiveMap(self._fetcher, city).get([sights, *wished], "Some places are missing."),
            {},
            f"The plan goes without the live map of {city.name}, which "
            f"`{download_command(city)}` makes unnecessary.",
        )
        if sights.name in live.value:
            return joined(TownMap(merge_places(_all(live.value)), is_live=True), [live])
        sample = self._maps.places_near(city) or Sourced(())
        return joined(TownMap(sample.value, failed=True), [sample], live.warnings)

    def surroundings(self, city: City, activities: Iterable[str]) -> Places:
        """What an imported map has for these activities within day-trip range."""
        wanted = set(activities)
        imported = self._maps.places_near(city, DAY_TRIP_KM, sample=False) if wanted else None
        return _offering(imported.value, wanted) if imported else ()

    def extras(self, city: City, wanted: Wanted) -> Sourced[Extras]:
        """Ask the live map, in one request, for what a trip still needs."""
        if (imported := self._maps.import_for(city)) and imported.downloaded:
            return Sourced(Extras())
        live = LiveMap(self._fetcher, city)
        saved_meals = live.saved(layers.MEALS) if wanted.meals_at else {}
        searches = [
            *((key, layers.in_town(city, key)) for key in wanted.in_town),
            *((key, layers.day_trips(city, key)) for key in wanted.day_trips),
        ]
        meals = _meal_layers(wanted, [layers.spot_of(name) for name in saved_meals])
        asked = [*(layer for _, layer in searches), *layers.objects(wanted.objects), *meals]
        loss = "Some meals have no restaurant." if meals else "Some places may be missing."
        answer: Sourced[Layers] = optional(lambda: live.get(asked, loss), {}, loss)
        found = dict(answer.value)
        unsearched = [key for key, layer in searches if layer.selectors and layer.name not in found]
        for key, layer in searches:
            found[layer.name] = _offering(found.get(layer.name, ()), {key})
        # Saved restaurants all stay, since an earlier version of the plan may use them.
        places = _all(dict(sorted((saved_meals | found).items())))
        return joined(Extras(places, tuple(dict.fromkeys(unsearched))), [answer])

    def venues(self, city: City) -> Sourced[Places]:
        """The places in a town where an event could be held."""
        places = self._maps.places_near(city, sample=False) or self._live_venues(city)
        return joined(tuple(filter(is_venue, places.value)), [places])

    def fresh_places(self, city: City, ids: Sequence[str]) -> Sourced[Places]:
        """These places as the live map has them now."""
        return LiveMap(self._fetcher, city).fresh(layers.objects(dict.fromkeys(ids)))

    def _live_venues(self, city: City) -> Sourced[Places]:
        loss = "The venues come from the sample map."
        try:
            live = LiveMap(self._fetcher, city).get([layers.in_town(city, "venue")], loss)
        except SourceError as error:
            if sample := self._maps.places_near(city):
                return joined(sample.value, [sample], failure_notices(error, loss))
            raise
        return joined(merge_places(_all(live.value)), [live])


def _meal_layers(wanted: Wanted, saved: list[Point]) -> list[layers.Layer]:
    """The spots that serve the wanted points: saved ones where they do, and new ones."""
    spots: dict[Point, None] = {}

    def serve(points: Iterable[Point]) -> None:
        for point in points:
            near = (spot for spot in (*saved, *spots) if spot.km_to(point) <= SERVED_KM)
            spots[next(near, Point(lat=round(point.lat, 4), lon=round(point.lon, 4)))] = None

    serve(wanted.meals_at)
    if not spots.keys() <= set(saved):
        serve(wanted.meals_perhaps_at)
    return [layers.meals(spot) for spot in spots]


def _offering(places: Places, activities: set[str]) -> Places:
    return tuple(place for place in places if activities.intersection(place.offers))


def _all(found: Layers) -> Places:
    return tuple({place.id: place for layer in found.values() for place in layer}.values())
