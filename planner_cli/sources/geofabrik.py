"""Finding the smallest of Geofabrik's OpenStreetMap extracts that holds a town."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from planner_cli.domain.geo import City
from planner_cli.domain.maps import OSM_CREDIT, OSM_URL, map_name
from planner_cli.domain.notes import Source
from planner_cli.domain.record import Json
from planner_cli.domain.text import one_line
from planner_cli.errors import SourceError
from planner_cli.sources.net.download import Downloader, RemoteFile
from planner_cli.sources.net.fetcher import Fetcher, reading_reply
from planner_cli.sources.net.service import RateLimit, Service

GEOFABRIK = Service(
    key="GEOFABRIK",
    name="Geofabrik",
    public_url="https://download.geofabrik.de",
    path="/index-v1.json",
    source=Source(name="OpenStreetMap", url=OSM_URL, credit=OSM_CREDIT),
    lifetime=timedelta(0),
    allowance=RateLimit("geofabrik.de"),
    deadline=60,
)

_MD5 = re.compile(rb"\s*([0-9a-fA-F]{32})\b")


@dataclass(frozen=True)
class Region:
    """One extract."""

    name: str
    file: RemoteFile


def region_of(fetcher: Fetcher, city: City) -> Region:
    """Choose the smallest region whose outline holds the town's centre."""
    with reading_reply(GEOFABRIK):
        features = fetcher.http.json(GEOFABRIK)["features"]
        holding = [(area, each) for each in features if (area := _area_if_it_holds(each, city))]
        if not holding:
            raise SourceError(
                GEOFABRIK.name,
                f"{GEOFABRIK.name} has no region that holds {city.label}.",
                "Get a map of it elsewhere, and use `planner places import`.",
            )
        region = min(holding, key=lambda pair: pair[0])[1]["properties"]
        url = GEOFABRIK.mirrored(region["urls"]["pbf"], fetcher.settings)
        name = one_line(region.get("name") or region["id"])
        stem = map_name(url.rpartition("/")[2].removesuffix(".osm.pbf"))[:80]
        return Region(name, RemoteFile(GEOFABRIK, url, f"{stem}.osm.pbf"))


def with_checksum(file: RemoteFile, downloader: Downloader) -> RemoteFile:
    """Fetch the checksum that Geofabrik publishes beside each extract."""
    published = _MD5.match(
        downloader.read(RemoteFile(GEOFABRIK, f"{file.url}.md5", f"{file.name}.md5"))
    )
    if published is None:
        raise SourceError(
            GEOFABRIK.name, f"The checksum of {file.name} could not be read.", "Try again later."
        )
    return replace(file, md5=published[1].decode().lower())


def _area_if_it_holds(feature: Json, city: City) -> float:
    if not (feature.get("geometry") and feature["properties"].get("urls", {}).get("pbf")):
        return 0
    try:
        outline = shape(feature["geometry"])
    except ShapelyError:
        return 0
    return outline.area if shapely.intersects_xy(outline, city.lon, city.lat) else 0
