"""Who may use a way, in which direction and how fast, from its OpenStreetMap tags."""

import re
from collections.abc import Mapping
from typing import NamedTuple

Tags = Mapping[str, str]

# Bits of `Access.uses`. "Along" is the direction in which the way is drawn.
FOOT, STEP_FREE, BIKE_ALONG, BIKE_AGAINST, CAR_ALONG, CAR_AGAINST = 1, 2, 4, 8, 16, 32
NO_STOPPING = 64
"""A tunnel or a motorway, which passes places without serving them."""
MAIN_ROAD = 128

MAIN_ROAD_KMH = {
    "motorway": 90,
    "motorway_link": 45,
    "trunk": 70,
    "trunk_link": 40,
    "primary": 55,
    "primary_link": 30,
    "secondary": 45,
    "secondary_link": 25,
    "tertiary": 35,
    "tertiary_link": 20,
    "unclassified": 25,
}
ROAD_KMH = {**MAIN_ROAD_KMH, "residential": 25, "road": 20, "service": 15, "living_street": 10}
SHARE_OF_THE_LIMIT = 0.8
SLOWEST_KMH, FASTEST_KMH = 5, 120
KM_PER_MILE = 1.609
CYCLE_PATHS = {"cycleway", "path", "track"}
FOOTPATHS = {"footway", "pedestrian", "steps", "corridor", "platform", "elevator", "bridleway"}
MOTORWAYS = {"motorway", "motorway_link"}

_OPEN = {"yes", "designated", "permissive", "destination", "customers", "official"}
_CLOSED = {"no", "private", "permit", "military", "agricultural", "forestry", "delivery"}
_CLOSED |= {"emergency", "psv", "bus", "use_sidepath", "dismount"}
_CLIMBS = {"demanding_mountain_hiking", "alpine_hiking", "demanding_alpine_hiking"}
_CLIMBS |= {"difficult_alpine_hiking"}
_SPEED_LIMIT = re.compile(r"([0-9]{1,3}) ?(mph)?")


class Access(NamedTuple):
    """What a way is good for."""

    uses: int
    car_kmh: int


def access_of(tags: Tags) -> Access | None:
    """Read a highway's tags. None is a way that nobody may use, or that is not yet built."""
    kind = tags.get("highway", "")
    if not (kind in ROAD_KMH or kind in CYCLE_PATHS or kind in FOOTPATHS):
        return None
    is_motorway = kind in MOTORWAYS or tags.get("motorroad") == "yes"
    uses = _on_foot(tags, kind, is_motorway) | _by_bike(tags, kind, is_motorway)
    if kind in ROAD_KMH and _allows(tags, ("motorcar", "motor_vehicle", "vehicle"), True):
        uses |= _directions(tags.get("oneway", _usual_oneway(tags)), CAR_ALONG, CAR_AGAINST)
    if not uses:
        return None
    if is_motorway or tags.get("tunnel") == "yes":
        uses |= NO_STOPPING
    if kind in MAIN_ROAD_KMH:
        uses |= MAIN_ROAD
    return Access(uses, _car_kmh(tags, kind))


def _on_foot(tags: Tags, kind: str, is_motorway: bool) -> int:
    if tags.get("sac_scale") in _CLIMBS or not _allows(tags, ("foot",), not is_motorway):
        return 0
    wheelchair = tags.get("wheelchair")
    has_ramp = wheelchair in _OPEN or tags.get("ramp:wheelchair") == "yes"
    is_rough = kind == "steps" or tags.get("sac_scale") == "mountain_hiking"
    if wheelchair == "no" or (is_rough and not has_ramp):
        return FOOT
    return FOOT | STEP_FREE


def _by_bike(tags: Tags, kind: str, is_motorway: bool) -> int:
    if not _allows(tags, ("bicycle", "vehicle"), not is_motorway and kind not in FOOTPATHS):
        return 0
    oneway = tags.get("oneway:bicycle", tags.get("oneway", _usual_oneway(tags)))
    if tags.get("cycleway", "").startswith("opposite"):
        oneway = "no"
    return _directions(oneway, BIKE_ALONG, BIKE_AGAINST)


def _allows(tags: Tags, keys: tuple[str, ...], usually: bool) -> bool:
    """The most specific tag decides. A general one can close a way, but opens none."""
    own, *general = keys
    if tags.get(own) in _OPEN:
        return True
    for key in (own, *general, "access"):
        values = set(tags.get(key, "").split(";"))
        if values & _OPEN:
            return usually
        if values & _CLOSED:
            return False
    return usually


def _usual_oneway(tags: Tags) -> str:
    if tags.get("junction") in ("roundabout", "circular") or tags["highway"] == "motorway":
        return "yes"
    return "no"


def _directions(oneway: str, along: int, against: int) -> int:
    if oneway in ("yes", "true", "1"):
        return along
    if oneway in ("-1", "reverse"):
        return against
    if oneway == "reversible":  # Its direction changes with the time of day.
        return 0
    return along | against


def _car_kmh(tags: Tags, kind: str) -> int:
    limit = _SPEED_LIMIT.match(tags.get("maxspeed", ""))
    if limit is None:
        return ROAD_KMH.get(kind, SLOWEST_KMH)
    kmh = int(limit[1]) * SHARE_OF_THE_LIMIT
    if limit[2]:
        kmh *= KM_PER_MILE
    return round(min(max(kmh, SLOWEST_KMH), FASTEST_KMH))
