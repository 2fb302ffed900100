"""Asking an Overpass server for layers of a town's map."""

from collections.abc import Sequence
from datetime import timedelta

from planner_cli.domain.geo import City
from planner_cli.domain.maps import OSM_CREDIT, OSM_URL
from planner_cli.domain.notes import Source, Sourced
from planner_cli.domain.place import Place
from planner_cli.domain.record import Json, Record
from planner_cli.errors import SourceError
from planner_cli.sources.box import Box
from planner_cli.sources.maps.tags import place_from_tags
from planner_cli.sources.net.caller import TRY_LATER
from planner_cli.sources.net.fetcher import Fetcher, empty_reply, reading_reply
from planner_cli.sources.net.service import RateLimit, Service
from planner_cli.sources.overpass.layers import Layer
from planner_cli.sources.overpass.query import SERVER_SECONDS, Element, query_text
from planner_cli.sources.sourced import joined

QUEUE_SECONDS = 15
OVERPASS = Service(
    key="OVERPASS",
    name="Overpass",
    public_url="https://overpass-api.de",
    path="/api/interpreter",
    source=Source(name="OpenStreetMap", url=OSM_URL, credit=OSM_CREDIT),
    lifetime=timedelta(days=14),
    allowance=RateLimit("overpass-api.de", pause_when_refused=30),
    deadline=QUEUE_SECONDS + SERVER_SECONDS,
)

SHARE_OF_BOUNDS = 0.55
"""How much of its bounding box an outline is taken to fill."""
LARGEST_BUILDING_M2 = 100_000
_KEYS_OF_LINES = ("highway", "waterway", "route")

Layers = dict[str, tuple[Place, ...]]


class Found(Record):
    """A layer from a reply that held something, so that even an empty one can be trusted."""

    places: tuple[Place, ...] = ()


class LiveMap:
    """One town's layers. However many are missing from the cache, they take one request."""

    def __init__(self, fetcher: Fetcher, city: City) -> None:
        self._fetcher = fetcher
        self._country = city.country
        self._folder = f"{city.lat},{city.lon}/"

    def get(self, layers: Sequence[Layer], consequence: str) -> Sourced[Layers]:
        """The layers that can be had, by name. `consequence` is said if some cannot."""
        by_key = {self._folder + layer.name: layer for layer in layers if layer.selectors}

        def load(keys: list[str]) -> dict[str, Found | None]:
            return dict(zip(keys, self._ask([by_key[key] for key in keys]), strict=True))

        answer = self._fetcher.get_many(OVERPASS, list(by_key), Found | None, load, consequence)
        found = {by_key[key].name: _places(value) for key, value in answer.value.items()}
        return joined(found, [answer])

    def saved(self, prefix: str) -> Layers:
        """The cached layers whose names start so, however old."""
        copies = self._fetcher.copies_under(OVERPASS, self._folder + prefix, Found)
        return {key.removeprefix(self._folder): copy.value.places for key, copy in copies.items()}

    def fresh(self, layers: Sequence[Layer]) -> Sourced[tuple[Place, ...]]:
        """The layers' places as the server has them now, past the cache."""
        if not layers:
            return Sourced(())
        with reading_reply(OVERPASS):
            found = self._ask(layers)
        if not any(found):
            raise empty_reply(OVERPASS)  # Likelier than that every one of them has gone.
        places = tuple(place for layer in found for place in _places(layer))
        return Sourced(places, OVERPASS.credit(self._fetcher.settings.now().date()))

    def _ask(self, layers: Sequence[Layer]) -> list[Found | None]:
        query = query_text(selector for layer in layers for selector in layer.selectors)
        elements = read_elements(self._fetcher.http.json(OVERPASS, form={"data": query}))
        if not elements and any(layer.never_empty for layer in layers):
            raise empty_reply(OVERPASS)
        places = [(each, place) for each in elements if (place := place_of(each, self._country))]
        return [_share_of(layer, places) if elements else None for layer in layers]


def read_elements(reply: Json) -> list[Element]:
    """The located elements of a reply, in the order of their ids."""
    # A query that runs out of time or memory still gets a 200, with part of the answer or none.
    if "error" in reply.get("remark", ""):
        raise SourceError(OVERPASS.name, f"{OVERPASS.name} timed out on the query.", TRY_LATER)
    elements = (
        Element(f"osm:{item['type']}/{int(item['id'])}", box, item.get("tags", {}))
        for item in reply["elements"]
        if (box := _bounds(item))
    )
    return sorted(elements, key=lambda element: element.id)


def place_of(element: Element, country: str = "") -> Place | None:
    """The place that an element is, with its area estimated from its bounds."""
    is_line = any(key in element.tags for key in _KEYS_OF_LINES) and "area" not in element.tags
    area = None if is_line else element.box.square_metres * SHARE_OF_BOUNDS
    if area and "building" in element.tags and area > LARGEST_BUILDING_M2:
        area = None  # The bounds of one museum's two houses hold half the town between them.
    return place_from_tags(element.id, element.box.centre, element.tags, area, country=country)


def _bounds(item: Json) -> Box | None:
    if bounds := item.get("bounds"):
        return Box(bounds["minlat"], bounds["minlon"], bounds["maxlat"], bounds["maxlon"])
    point = item.get("center", item)
    return Box(*(point["lat"], point["lon"]) * 2) if "lat" in point else None


def _share_of(layer: Layer, places: list[tuple[Element, Place]]) -> Found:
    return Found(
        places=tuple(
            place
            for element, place in places
            if any(selector.selects(element) for selector in layer.selectors)
        )
    )


def _places(found: Found | None) -> tuple[Place, ...]:
    return found.places if found else ()
