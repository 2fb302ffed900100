"""Turning a tagged map object into a Place."""

import re
from collections.abc import Mapping
from functools import cache

from planner_cli.data import load_table
from planner_cli.data.activities import activities
from planner_cli.domain.geo import Point
from planner_cli.domain.place import CLOSED, SERVICES, Place
from planner_cli.domain.text import one_line
from planner_cli.sources.maps.rules import Rule, Tags, count_languages, map_rules

TagFilter = Mapping[str, tuple[str, ...]]

MAX_OTHER_NAMES = 12
_COMMON_KEYS = frozenset({"highway", "natural", "landuse"})
_NAME_KEYS = ("alt_name", "short_name", "official_name", "loc_name", "int_name", "alt_name:en")
_READERS_LANGUAGES = ("es", "fr", "de", "it", "pt", "sv")
_FORMER_USE = re.compile(
    r"(?:disused|abandoned|was|demolished|razed|removed|closed):(?:amenity|tourism|leisure|shop)"
)
_CLOSED_IN_NAME = re.compile(
    r"[(\[](?:permanently |temporarily )?(?:closed|cerrado|fermée?|geschlossen|chiuso)[)\]]",
    re.IGNORECASE,
)
_CLOSED_IN_DESCRIPTION = re.compile(r"(?:\w+ly )?closed (?:due|for|since|until)\b", re.IGNORECASE)
_WIKIDATA_ID = re.compile(r"Q\d+")


def place_from_tags(
    osm_id: str, point: Point, tags: Tags, area_m2: float | None = None, *, country: str = ""
) -> Place | None:
    """The place that `osm:way/123` is, or None when it is never a stop or a venue."""
    kinds = classify(tags)
    if not kinds:
        return None
    local_name = one_line(tags.get("name", ""))
    name = one_line(tags.get("name:en", "")) or local_name
    wikidata = _WIKIDATA_ID.match(tags.get("wikidata", ""))
    kept = map_rules().kept
    return Place(
        id=osm_id if osm_id.startswith("osm:") else f"osm:{osm_id}",
        lat=point.lat,
        lon=point.lon,
        name=name,
        local_name=local_name if local_name and local_name != name else None,
        other_names=_other_names(tags, {name, local_name}),
        category=kinds[0],
        also=kinds[1:],
        address=_address(tags, country),
        hours=CLOSED if _has_shut(tags) else _text(tags, "opening_hours"),
        description=_text(tags, "description:en"),
        website=_website(tags),
        wikidata=wikidata[0] if wikidata else None,
        area_m2=round(area_m2) if area_m2 else None,
        tags={key: one_line(value) for key, value in tags.items() if kept.fullmatch(key)},
        languages=count_languages(tags),
    )


def classify(tags: Tags) -> tuple[str, ...]:
    """The object's category and then what else it offers; empty when it is no place."""
    rules = map_rules()
    kinds = rules.categories.outcomes(tags) or rules.venues.outcomes(tags)
    if not kinds or _is_unusable(tags):
        return ()
    category, *others = kinds
    if category in SERVICES and (_has_shut(tags) or rules.no_entry.outcomes(tags)):
        return ()
    if category == "cafe":
        return category, "coffee"
    if category in SERVICES:
        # A hotel's pool and a restaurant's garden are for their guests.
        return (category,)
    if category == "landmark" and _lost_its_use(tags):
        return ()
    also = [kind for kind in others if kind not in SERVICES and kind != "landmark"]
    return tuple(dict.fromkeys([category, *also, *rules.themes.outcomes(tags)]))


def is_venue(place: Place) -> bool:
    """Whether an event could be held there."""
    rules = map_rules()
    is_usable = not place.is_closed and not rules.no_entry.outcomes(place.tags)
    return is_usable and bool(rules.venues.outcomes(place.tags))


def street_address(street: str, number: str | None, country: str) -> str:
    """A street and a house number, in the order that the country writes them."""
    parts = (number, street) if country in _number_first_countries() else (street, number)
    return " ".join(filter(None, parts))


@cache
def tag_filters(category: str) -> tuple[TagFilter, ...]:
    """What to ask a map server for: alternatives, each of tags that must all be present.

    An empty tuple of values accepts any. The answer is a superset for `place_from_tags` to sift.
    """
    table = map_rules()
    if category == "venue":
        return tuple(rule.required_tags for rule in table.venues.rules)
    serving = {key for key, kind in activities().items() if category in kind.also}
    serving |= {"cafe" if category == "coffee" else category}
    rules = [rule for rule in table.categories.rules if rule.outcome in serving]
    # A theme only adds to a sight, so of its rules just those that name a kind of sight can fetch.
    rules += [
        rule
        for rule in table.themes.rules
        if rule.outcome == category and all(rule.required_tags.values())
    ]
    filters = [rule.required_tags for rule in rules if not _is_too_wide(rule)]
    return tuple(each for index, each in enumerate(filters) if each not in filters[:index])


def _is_too_wide(rule: Rule) -> bool:
    """Without its words, such a rule would fetch every path, wood or school in town."""
    tags = rule.required_tags
    common = not _COMMON_KEYS.isdisjoint(tags) or "school" in tags.get("amenity", ())
    return rule.reads_names and common and "wikidata" not in tags


def _is_unusable(tags: Tags) -> bool:
    name = one_line(tags.get("name") or tags.get("name:en", ""))
    rules = map_rules()
    if not name or rules.never.outcomes(tags) or _CLOSED_IN_NAME.search(name):
        return True
    return bool(rules.no_entry.outcomes(tags)) and not rules.seen_from_outside.outcomes(tags)


def _has_shut(tags: Tags) -> bool:
    says_so = _CLOSED_IN_DESCRIPTION.match(tags.get("description", ""))
    return bool(says_so or map_rules().closed.outcomes(tags))


def _lost_its_use(tags: Tags) -> bool:
    """A closed museum keeps its name and links, and must not come back as a notable building."""
    return tags.get("tourism") != "attraction" and any(map(_FORMER_USE.fullmatch, tags))


def _other_names(tags: Tags, known: set[str]) -> tuple[str, ...]:
    keys = (*_NAME_KEYS, *(f"name:{language}" for language in _READERS_LANGUAGES))
    names = (one_line(name) for key in keys if key in tags for name in tags[key].split(";"))
    others = dict.fromkeys(name for name in names if name and name not in known)
    return tuple(others)[:MAX_OTHER_NAMES]


@cache
def _number_first_countries() -> frozenset[str]:
    return frozenset(load_table("addresses")["number_first"].split())


def _address(tags: Tags, country: str) -> str | None:
    street = _text(tags, "addr:street", "addr:place")
    if street is None:
        return _text(tags, "addr:full")
    return street_address(
        street, _text(tags, "addr:housenumber"), tags.get("addr:country", country)
    )


def _website(tags: Tags) -> str | None:
    address = (_text(tags, "website", "contact:website", "url") or "").split(";")[0].strip()
    if address.startswith("www."):
        return f"https://{address}"
    return address if address.startswith(("http://", "https://")) else None


def _text(tags: Tags, *keys: str) -> str | None:
    return next((one_line(tags[key]) for key in keys if key in tags), None) or None
