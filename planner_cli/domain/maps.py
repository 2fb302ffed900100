"""What is known about a map on this machine."""

import shlex
from datetime import date

from planner_cli.domain.geo import City
from planner_cli.domain.record import Record
from planner_cli.domain.text import fold

OSM_URL = "https://www.openstreetmap.org/copyright"
OSM_CREDIT = "© OpenStreetMap contributors, ODbL"
REGIONAL_FROM_KM = 40


class MapInfo(Record):
    """What a stored map covers, and how old it is."""

    city: City
    """The town that it was imported for."""
    file_name: str
    as_of: date | None
    """The newest edit in the file, if it records any."""
    places: int
    span_km: float
    sample: bool = False
    """True for the map that comes with the program."""
    downloaded: bool = False
    """True when it is all that a region has round the town, so that the live map adds nothing."""
    streets: bool = False
    """True when its street network is stored too."""

    @property
    def is_regional(self) -> bool:
        """Too wide to have been cut around one town."""
        return self.span_km >= REGIONAL_FROM_KM


def map_name(town: City | str) -> str:
    """The name under which a town's import is kept: `portland-maine-us`."""
    return fold(town.label if isinstance(town, City) else town).replace(" ", "-")


def download_command(city: City) -> str:
    """Give the command that stores a town, to be typed into a shell."""
    return shlex.join(["planner", "places", "download", city.label])


class TimetableInfo(Record):
    """What is known about a stored GTFS feed."""

    name: str = ""
    """What it is stored under, and `places remove` takes."""
    city: City
    """The town that it was imported for."""
    agency: str
    url: str
    """The agency's site."""
    licence: str | None = None
    """The address of its terms, where a catalogue gave one."""
    file_name: str
    timezone: str
    first: date
    last: date
    """The dates that it covers."""
    stops: int
    lines: int
    trips: int
    skipped: int = 0
    """Stop times that could not be used, such as those at no known stop."""
