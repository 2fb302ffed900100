"""Telling from the rest of a first request which town of a name is meant."""

from planner_cli.domain.geo import City
from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.places import PlaceName

NEAR_KM = 400
FAR_KM = 3000
SMALLEST_NAMESAKE = 20_000

_BRITISH_MONEY = "£|quid|gbp"
_OVERLAND = r"day (?:trip|out)|by (?:train|bus|car)|driv\w+"


def name_of(town: PlaceName, found: Entities) -> str:
    """Its words, or the full name of the one namesake that the request points to."""
    if not town.lookup or town.is_an_area or "," in town.text:
        return town.text
    if found.situation.kind == "event":
        fitting = _in_britain(town, found) or _near_another(town, found)
    else:
        fitting = _near_another(town, found) or _in_britain(town, found)
    return fitting[0].label if len(fitting) == 1 else town.text


def least_km(one: PlaceName, other: PlaceName, found: Entities) -> float | None:
    """How far apart two towns are, if either may be a namesake in the other's country."""
    if not (one.city and other.city):
        return None
    kms = [city.km_to(other.city) for city in _namesakes(one, other.city.country, found)]
    kms += (city.km_to(one.city) for city in _namesakes(other, one.city.country, found))
    return min(kms)


def _namesakes(town: PlaceName, country: str, found: Entities) -> list[City]:
    """The towns that the name may mean by itself, and those of that name in a country."""
    assert town.lookup is not None
    cities = list(town.lookup.cities)
    local = found.situation.gazetteer.find(f"{town.text}, {country}")
    if local and local.kind != "area" and local.name == town.lookup.name:
        cities += (city for city in local.cities if city not in cities)
    return cities


def _near_another(town: PlaceName, found: Entities) -> list[City]:
    """The Orange of `Nîmes, Arles and Orange`, and the Rye of `a day trip from London`."""
    near = (
        city
        for other in _neighbours(town, found)
        for city in _namesakes(town, other.country, found)
        if city.km_to(other) < NEAR_KM
    )
    return list(dict.fromkeys(near))


def _neighbours(town: PlaceName, found: Entities) -> list[City]:
    """The other towns that it should lie near. A name with a usual sense takes more persuading."""
    assert town.lookup is not None
    places = (each.value for each in found["town"] if each.value.firm or each.span.after("and"))
    others = [each for each in places if each.city not in (None, town.city) and not each.is_an_area]
    if town.lookup.kind == "ambiguous":
        return [each.city for each in others]
    is_overland = found.message.find(_OVERLAND)
    cities = [
        each.city
        for each in others
        if (is_overland if each.origin else town.span.sentence.holds(each.span))
    ]
    is_outnumbered = len(cities) > 1 or not town.is_well_known
    return (
        cities if is_outnumbered and all(city.km_to(town.city) > FAR_KM for city in cities) else []
    )


def _in_britain(town: PlaceName, found: Entities) -> list[City]:
    """Pounds settle an open name. As events are held at home, they make Perth the Scottish one."""
    assert town.lookup is not None
    if not found.message.find(_BRITISH_MONEY):
        return []
    if town.lookup.kind == "ambiguous":
        return [city for city in town.lookup.cities if city.country == "GB"]
    cities = _namesakes(town, "GB", found) if found.situation.kind == "event" else []
    return [city for city in cities if city.country == "GB" and city.population > SMALLEST_NAMESAKE]
