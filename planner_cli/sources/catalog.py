"""Everything that a graph can ask of the outside world."""

from collections.abc import Sequence

from planner_cli.domain.geo import City, Lookup, Point
from planner_cli.domain.notes import Sourced, WebPage
from planner_cli.domain.place import Place
from planner_cli.domain.progress import Progress
from planner_cli.settings import Settings
from planner_cli.sources import geocoding, osrm, photon, web_search, wikidata
from planner_cli.sources.atlas import Atlas
from planner_cli.sources.gazetteer import PackagedGazetteer
from planner_cli.sources.guide.wikivoyage import Guide
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.net.fetcher import Fetcher
from planner_cli.sources.rates import Rates
from planner_cli.sources.weather.desk import WeatherDesk


class Sources:
    """Safe to share between threads. Nothing is opened until it is used.

    A failed call raises SourceError, unless the cache can answer in its place.
    """

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.fetcher = Fetcher(settings, progress)
        self.is_offline = settings.offline
        self.health = self.fetcher.caller.health
        self.gazetteer = PackagedGazetteer()
        self.maps = MapLibrary(settings.data_dir / "maps", settings.now())
        self.atlas = Atlas(self.fetcher, self.maps)
        self.guide = Guide(self.fetcher)
        self.weather = WeatherDesk(self.fetcher)
        self.rates = Rates(self.fetcher)

    def geocode(self, text: str) -> Lookup | None:
        """Look up a town that the gazetteer lacks."""
        return geocoding.geocode(self.fetcher, self.gazetteer, text)

    def venues(self, city: City) -> Sourced[tuple[Place, ...]]:
        """The places in a town where an event could be held."""
        return self.atlas.venues(city)

    def fresh_places(self, city: City, ids: Sequence[str]) -> Sourced[tuple[Place, ...]]:
        """These places as the live map has them now. One that is gone or closed is left out."""
        return self.atlas.fresh_places(city, ids)

    def find_place(self, name: str, city: City) -> Sourced[tuple[Place, ...]]:
        """The places in or near a town that may bear a name, best first."""
        return photon.find_place(self.fetcher, name, city)

    def wikidata_items(self, ids: Sequence[str]) -> Sourced[dict[str, wikidata.Item]]:
        """The fame and the description of each item."""
        return wikidata.items(self.fetcher, ids)

    def walks(self, points: Sequence[Point]) -> Sourced[tuple[osrm.Walk | None, ...]]:
        """Time the walk from each point to the next."""
        return osrm.walks(self.fetcher, points)

    def search(self, query: str, limit: int) -> Sourced[tuple[WebPage, ...]]:
        """Search the web."""
        return web_search.search(self.fetcher, query, limit)

    def close(self) -> None:
        """Close any connections that were opened."""
        self.fetcher.http.close()
