"""What is known about a map on this machine."""

from datetime import date

from planner_cli.domain.geo import City
from planner_cli.domain.record import Record
from planner_cli.domain.text import fold

OSM_URL = "https://www.openstreetmap.org/copyright"
OSM_CREDIT = "© OpenStreetMap contributors, ODbL"
REGIONAL_FROM_KM = 40


class MapInfo(Record):
    city: City
    """The town that it was imported for."""
    file_name: str
    as_of: date | None
    """The newest edit in the file, if it records any."""
    places: int
    span_km: float
    sample: bool = False
    """True for the map that comes with the program."""

    @property
    def is_regional(self) -> bool:
        """Too wide to have been cut around one town."""
        return self.span_km >= REGIONAL_FROM_KM


def map_name(town: City | str) -> str:
    """The name under which a town's import is kept: `portland-maine-us`."""
    return fold(town.label if isinstance(town, City) else town).replace(" ", "-")
