"""Which of GeoNames' many names are indexed."""

import re
from collections.abc import Iterator

from planner_cli.sources.gazetteer_file import Level, Naming, name_key
from scripts.gazetteer.geonames import Area, Town

OTHER_NAMES_FROM = 30_000
OTHER_SCRIPTS_FROM = 150_000
MIN_LETTERS = 4

# What follows these is a river or a district, which people leave out: Frankfurt am Main.
_TAIL = re.compile(
    r"[ -](?:upon|on|am|an der|im|ob der|sur|by the|de|del|di|al)[ -].*| City$| \(.*"
)
_UNIT = re.compile(
    r"^(?:State|Province|Provincia|Region|County|Canton|Departamento|Département) "
    r"(?:of |de |di |du )?| (?:State|Province|Region|County|Prefecture|Governorate|District)$"
)
_CITY_UNIT = re.compile(r"^(?:Municipality|City) of | (?:City|Metropolitan|F\.D\.|\(.*\))$")
# Many countries have a region by each of these names.
_COMMON_REGION = re.compile(
    r"(?:(?:far|upper|lower|north|south|east|west|central|cent(?:re|er|ro)|capital|coast|lakes?|"
    r"islands?|highland|midlands?|nord|sud|est|ouest|norte|sur|bay|river|plateau|delta|west)"
    r"(?:ern)? ?)+"
)


def town_keys(town: Town, words: set[str]) -> dict[str, Naming]:
    keys = dict.fromkeys(_other_keys(town, words), Naming.OTHER)
    short = name_key(_TAIL.sub("", town.name))
    if short in keys or (
        _has_other_names(town) and " " not in short and _is_distinct(short, words)
    ):
        keys[short] = Naming.SHORT
    keys[name_key(town.name)] = Naming.OWN
    return keys | dict.fromkeys(map(name_key, town.nicknames), Naming.NICKNAME)


def area_keys(area: Area, words: set[str]) -> dict[str, bool]:
    """Each key, and whether it means the area when no town's name comes before it."""
    keys = dict.fromkeys(map(name_key, area.codes), False)
    bare = _UNIT.sub("", area.name)
    if area.minor:
        return keys | {name_key(area.name): False}
    for name in area.other_names:
        key = name_key(name)
        if _is_latin(key) or area.level < Level.REGION:
            keys[key] = area.level < Level.REGION or _is_distinct(key, words)
    for key in {name_key(area.name), name_key(bare)}:
        well_known = area.level < Level.REGION or any(town.sought_rank for town in area.towns)
        ordinary = key in words and area.country not in {"US", "GB"} and not well_known
        keys[key] = not ordinary and not _COMMON_REGION.fullmatch(key)
    if area.level < Level.REGION:
        plain = [key.removeprefix("the ") for key, alone in keys.items() if alone]
        keys |= {f"the {key}": True for key in plain} | dict.fromkeys(plain, True)
    if area.level is Level.LANDSCAPE:
        keys |= {f"{key} national park": True for key in keys}
    if area.level is Level.REGION and area.country == "US":
        keys[name_key(f"{bare} State")] = True
    return keys | ({"us": False} if "us" in keys else {})


def shorten_region_name(area: Area) -> None:
    """Name `Kyiv City` after its town, so that a label does not say the same thing twice."""
    town = area.towns[0].name
    if area.level is Level.REGION and name_key(_CITY_UNIT.sub("", area.name)) == name_key(town):
        area.other_names.append(area.name)
        area.name = town


def _has_other_names(town: Town) -> bool:
    return town.sought_rank is not None or town.population >= OTHER_NAMES_FROM


def _other_keys(town: Town, words: set[str]) -> Iterator[str]:
    if not _has_other_names(town):
        return
    for name in town.other_names:
        key = name_key(name)
        if not _is_latin(key):
            if town.sought_rank is not None or town.population >= OTHER_SCRIPTS_FROM:
                yield key
        # Capitals mark an airport code, and lower case a machine's transliteration.
        elif not name.isupper() and not name.islower() and _is_distinct(key, words):
            yield key


def _is_latin(key: str) -> bool:
    return key.isascii()


def _is_distinct(key: str, words: set[str]) -> bool:
    """False for what could be ordinary English: `lion`, `the city`, `springs`."""
    ordinary = all(word in words or word.removesuffix("s") in words for word in key.split())
    return len(key) >= MIN_LETTERS and not (ordinary and (" " not in key or key.startswith("the ")))
