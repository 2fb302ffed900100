"""Which towns are kept, how well known each is, and which are an area's main ones."""

import tomllib
from collections import defaultdict
from itertools import count
from math import sqrt
from pathlib import Path

from planner_cli.sources.gazetteer_file import Level, name_key
from scripts.gazetteer.geonames import Area, Town

MIN_POPULATION = 4_000
MIN_OTHER_NAMES = 10
VILLAGE = 500
SOUGHT_WEIGHT = 4
MAIN_TOWNS = 6
UNRANKED = 10_000
"""The rank of a town that is sought out only as part of an island or landscape."""
SUBURB_KM = {Level.COUNTRY: 25, Level.REGION: 25, Level.COUNTY: 8}
# Robots have translated the articles on every American town, which inflates their names.
NAME_DISCOUNT = {"US": 0.7}


def standing(town: Town) -> int:
    """Grows with size and, faster, with the number of names that the world has for the town."""
    names = len(town.other_names) * NAME_DISCOUNT.get(town.country.country, 1)
    weight = 1 if town.sought_rank is None else SOUGHT_WEIGHT
    return round(sqrt(max(town.population, VILLAGE) * (names + 3) ** 3) * weight / 20)


def notable(towns: list[Town]) -> list[Town]:
    """The towns worth their bytes, best known first, with no two under one label."""
    labelled: dict[tuple[str, Area, Area | None], Town] = {}
    for town in sorted(towns, key=lambda town: (town.sought_rank is None, -standing(town))):
        names = len(town.other_names) * NAME_DISCOUNT.get(town.country.country, 1)
        if town.population >= MIN_POPULATION or names >= MIN_OTHER_NAMES or _is_listed(town):
            labelled.setdefault((name_key(town.name), town.country, town.region), town)
    return sorted(labelled.values(), key=standing, reverse=True)


def choose_main_towns(towns: list[Town]) -> None:
    """Fill each area's `towns`, leaving out the suburbs and districts of those before."""
    for town in sorted(towns, key=lambda town: town.sought_rank or UNRANKED):
        for area in town.areas:
            if len(area.towns) < MAIN_TOWNS and not _is_suburb(town, area):
                area.towns.append(town)


def _is_suburb(town: Town, area: Area) -> bool:
    return town.sought_rank is None and any(
        town.point.km_to(chosen.point) < SUBURB_KM[area.level] for chosen in area.towns
    )


def _is_listed(town: Town) -> bool:
    return town.sought_rank is not None or bool(town.nicknames)


class TravelTable:
    """Lays `travel.toml` over GeoNames."""

    def __init__(self, towns: list[Town], areas: dict[str, Area]) -> None:
        self._table = tomllib.loads(Path(__file__).with_name("travel.toml").read_text("utf-8"))
        self._areas = areas
        self._by_country: dict[str, list[Town]] = defaultdict(list)
        for town in towns:
            self._by_country[town.country.country].append(town)
        self._indexes: dict[str, dict[str, list[Town]]] = {}
        self.missing: list[str] = []

    def apply(self) -> None:
        ranks = count(1)
        for country, names in self._table["destinations"].items():
            for town in self._towns(names, country):
                town.sought_rank = next(ranks)
        for country, landscapes in self._table["areas"].items():
            for title, names in landscapes.items():
                name, *other_names = title.split("|")
                towns = self._towns(names, country)
                for town in towns:
                    town.sought_rank = town.sought_rank or UNRANKED
                self._areas[name] = Area(name, Level.LANDSCAPE, country, other_names, towns=towns)
        for nickname, target in self._table["nicknames"].items():
            if named := self._town(*target.split(", ")):
                named.nicknames.append(nickname)
        for code, names in self._table["aliases"].items():
            self._areas[code].other_names += names.split(", ")

    def _towns(self, names: str, country: str) -> list[Town]:
        return [town for name in names.split(",") if (town := self._town(name.strip(), country))]

    def _town(self, entry: str, country: str) -> Town | None:
        """The best-known town of that name, renamed to it."""
        entry, _, abroad = entry.partition(":")
        country = abroad or country
        name, _, region = entry.partition("/")
        key = name_key(name)
        towns = [
            town
            for town in self._index(country).get(key, [])
            if not region or any(area.name == region for area in town.areas)
        ]
        if not towns:
            self.missing.append(f"{entry}, {country}")
            return None
        town = max(
            towns, key=lambda town: standing(town) * (9 if name_key(town.name) == key else 1)
        )
        if town.name != name:
            town.other_names.append(town.name)
            town.name = name
        return town

    def _index(self, country: str) -> dict[str, list[Town]]:
        if country not in self._indexes:
            index = self._indexes[country] = defaultdict(list)
            for town in self._by_country[country]:
                for key in {name_key(name) for name in (town.name, *town.other_names)}:
                    index[key].append(town)
        return self._indexes[country]
