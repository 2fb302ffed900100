"""Finding a hotel, a sight or a venue by its name, through Photon."""

from datetime import timedelta

from planner_cli.domain.geo import City, Point
from planner_cli.domain.maps import OSM_CREDIT
from planner_cli.domain.notes import Source, Sourced
from planner_cli.domain.place import Place
from planner_cli.domain.record import Json
from planner_cli.domain.text import one_line
from planner_cli.sources.box import DAY_TRIP_KM, Box
from planner_cli.sources.maps.tags import place_from_tags, street_address
from planner_cli.sources.net.fetcher import Fetcher
from planner_cli.sources.net.service import RateLimit, Service

PHOTON = Service(
    key="PHOTON",
    name="Photon",
    public_url="https://photon.komoot.io",
    path="/api",
    source=Source(
        name="Photon",
        url="https://photon.komoot.io/",
        credit=f"Place search by Photon, from data {OSM_CREDIT}",
    ),
    lifetime=timedelta(days=90),
    allowance=RateLimit("komoot.io", at_once=2, requests=2, per_seconds=1),
)

HITS = 8
MAX_NAME_LENGTH = 100
OTHER_PLACE = "venue"
"""The category of a hit that is no kind of sight, such as an office or an address."""

_TYPES = {"N": "node", "W": "way", "R": "relation"}
_NAMED_AFTER_PLACES = {"bus_stop", "tram_stop", "stop", "platform", "parking", "bicycle_rental"}


def find_place(fetcher: Fetcher, name: str, city: City) -> Sourced[tuple[Place, ...]]:
    """Hits within day-trip range, best first. Photon forgives much, so check their names."""
    text = one_line(name)[:MAX_NAME_LENGTH]
    box = Box.around(city, DAY_TRIP_KM)
    query: dict[str, str | float] = {
        "q": text,
        "limit": HITS,
        "lang": "en",
        "lat": city.lat,
        "lon": city.lon,
        "bbox": f"{box.west},{box.south},{box.east},{box.north}",
    }
    hits = fetcher.get(
        PHOTON,
        f"{city.lat},{city.lon}/{text.casefold()}",
        tuple[Place, ...],
        lambda: read_hits(fetcher.http.json(PHOTON, query)),
    )
    return hits if hits.value else Sourced(())


def read_hits(reply: Json) -> tuple[Place, ...]:
    """The places in a reply, without the stops and car parks that are named after them."""
    return tuple(filter(None, map(_read_hit, reply["features"])))


def _read_hit(feature: Json) -> Place | None:
    about = feature["properties"]
    street, number = about.get("street", ""), about.get("housenumber", "")
    address = one_line(street_address(street, number, about.get("countrycode", "").upper()))
    name = one_line(about.get("name", address))
    if not name or "osm_id" not in about or about["osm_value"] in _NAMED_AFTER_PLACES:
        return None
    lon, lat = feature["geometry"]["coordinates"]
    place_id = f"osm:{_TYPES[about['osm_type']]}/{int(about['osm_id'])}"
    tags = {about["osm_key"]: about["osm_value"]}
    known = place_from_tags(place_id, Point(lat=lat, lon=lon), {**tags, "name": name})
    place = known or Place(
        id=place_id, lat=lat, lon=lon, name=name, category=OTHER_PLACE, tags=tags
    )
    return place.replace(address=address or None)
