"""Everything that a graph can ask of the outside world."""

from collections.abc import Sequence

from planner_cli.domain.geo import City, Lookup, Point
from planner_cli.domain.notes import Sourced, WebPage
from planner_cli.domain.place import Place
from planner_cli.domain.progress import Progress
from planner_cli.settings import Settings
from planner_cli.sources import geocoding, osrm, web_search
from planner_cli.sources.gazetteer import PackagedGazetteer
from planner_cli.sources.maps.library import MapLibrary
from planner_cli.sources.maps.tags import is_venue
from planner_cli.sources.net.fetcher import Fetcher
from planner_cli.sources.rates import Rates
from planner_cli.sources.sourced import joined
from planner_cli.sources.weather.desk import WeatherDesk


class Sources:
    """Safe to share between threads. Nothing is opened until it is used.

    A failed call raises SourceError, unless the cache can answer in its place.
    """

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._fetcher = Fetcher(settings, progress)
        self.gazetteer = PackagedGazetteer()
        self.maps = MapLibrary(settings.data_dir / "maps", settings.now())
        self.weather = WeatherDesk(self._fetcher)
        self.rates = Rates(self._fetcher)

    def geocode(self, text: str) -> Lookup | None:
        return geocoding.geocode(self._fetcher, self.gazetteer, text)

    def venues(self, city: City) -> Sourced[tuple[Place, ...]]:
        places = self.maps.places_near(city) or Sourced(())
        return joined(tuple(filter(is_venue, places.value)), [places])

    def walks(self, points: Sequence[Point]) -> Sourced[tuple[osrm.Walk | None, ...]]:
        return osrm.walks(self._fetcher, points)

    def search(self, query: str, limit: int) -> Sourced[tuple[WebPage, ...]]:
        return web_search.search(self._fetcher, query, limit)

    def close(self) -> None:
        self._fetcher.http.close()
