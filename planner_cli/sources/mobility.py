"""The GTFS feeds that the Mobility Database lists for a town."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from planner_cli.domain.geo import City
from planner_cli.domain.maps import map_name
from planner_cli.domain.notes import Source
from planner_cli.domain.text import fold, one_line
from planner_cli.errors import SourceError
from planner_cli.settings import Settings
from planner_cli.sources.box import Box
from planner_cli.sources.net.download import Downloader, RemoteFile
from planner_cli.sources.net.service import RateLimit, Service

MOBILITY = Service(
    key="MOBILITY",
    name="The Mobility Database",
    public_url="https://files.mobilitydatabase.org",
    path="/feeds_v2.csv",
    source=Source(name="Mobility Database", url="https://mobilitydatabase.org/"),
    lifetime=timedelta(0),
    allowance=RateLimit("mobilitydatabase.org"),
    deadline=60,
)

MAX_OFFERED = 5
NEARBY_KM = 2
WIDEST_SQUARE_DEGREES = 150
"""A box larger than a country's is a coach network's, or is stretched by a misplaced stop."""
_EDGES = ("minimum_latitude", "minimum_longitude", "maximum_latitude", "maximum_longitude")

Row = Mapping[str, str]


@dataclass(frozen=True)
class ListedFeed:
    """A feed that needs no key."""

    provider: str
    file: RemoteFile
    licence: str | None


def feeds_for(city: City, downloader: Downloader, settings: Settings) -> list[ListedFeed]:
    """List the likeliest feeds first: those named for the town, then those of the least area."""
    body = downloader.read(RemoteFile(MOBILITY, MOBILITY.url(settings), "feeds_v2.csv"))
    try:
        table = csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline=""), restval="")
        rows = {row["id"]: row for row in table if row["data_type"] == "gtfs"}
    except (KeyError, ValueError, csv.Error):
        rows = {}
    if not rows:
        message = f"{MOBILITY.name} sent a list that could not be read."
        raise SourceError(MOBILITY.name, message, "Try again later.")
    rated = [(rating, key) for key, row in rows.items() if (rating := _rating(row, city))]
    current = (each for _, key in sorted(rated) for each in _successors(key, rows))
    feeds = (_listed(rows[key], settings) for key in dict.fromkeys(current))
    return list(filter(None, feeds))[:MAX_OFFERED]


def _rating(row: Row, city: City) -> tuple[bool, float] | None:
    """Least for the likeliest. None is a feed of somewhere else."""
    is_named = row.get("location.country_code") == city.country and (
        fold(row.get("location.municipality", "")) == fold(city.name)
    )
    try:
        box = Box(*(float(row.get(f"location.bounding_box.{edge}", "")) for edge in _EDGES))
    except ValueError:
        return (False, WIDEST_SQUARE_DEGREES) if is_named else None
    if not box.touches(Box.around(city, NEARBY_KM)):
        return None
    if box.square_degrees > WIDEST_SQUARE_DEGREES and not is_named:
        return None
    return not is_named, box.square_degrees


def _successors(key: str, rows: Mapping[str, Row]) -> Iterable[str]:
    """The feed itself or, if it has been replaced, those that replace it."""
    waiting, seen = [key], set()
    while waiting:
        key = waiting.pop(0)
        if key in rows and key not in seen:
            seen.add(key)
            targets = [each.strip() for each in rows[key].get("redirect.id", "").split("|")]
            waiting += filter(None, targets)
            if not any(targets):
                yield key


def _listed(row: Row, settings: Settings) -> ListedFeed | None:
    url = _address(row.get("urls.latest")) or _address(row.get("urls.direct_download"))
    is_open = row.get("urls.authentication_type", "") in ("", "0", "0.0")
    if url is None or not is_open or row.get("status", "") not in ("", "active"):
        return None
    provider = one_line(
        ", ".join(dict.fromkeys(filter(None, (row.get("provider"), row.get("name")))))
    )
    file = RemoteFile(MOBILITY, MOBILITY.mirrored(url, settings), f"{map_name(row['id'])[:80]}.zip")
    return ListedFeed(provider[:100] or file.name, file, _address(row.get("urls.license")))


def _address(text: str | None) -> str | None:
    url = one_line(text or "")
    return url if url.startswith(("http://", "https://")) else None
