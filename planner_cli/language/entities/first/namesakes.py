"""Telling from the rest of a first request which town of a name is meant."""

from planner_cli.domain.geo import City
from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.places import PlaceName

NEAR_KM = 400
FAR_KM = 3000
SMALLEST_NAMESAKE = 20_000

_BRITISH_MONEY = "£|quid|gbp"


def name_of(town: PlaceName, found: Entities) -> str:
    """Its words, or the full name of the one namesake that the request points to."""
    if not town.lookup or town.lookup.kind == "area" or "," in town.text:
        return town.text
    fitting = _paying_at_home(town, found) if found.situation.kind == "event" else []
    fitting = fitting or _near_another(town, found)
    if not fitting and town.lookup.kind == "ambiguous" and found.message.find(_BRITISH_MONEY):
        fitting = [city for city in town.lookup.cities if city.country == "GB"]
    return fitting[0].label if len(fitting) == 1 else town.text


def least_km(one: PlaceName, other: PlaceName, found: Entities) -> float | None:
    """How far apart two towns are, if either may be a namesake in the other's country."""
    if not (one.city and other.city):
        return None
    pairs = [(city, other.city) for city in _namesakes(one, other.city, found)]
    pairs += ((one.city, city) for city in _namesakes(other, one.city, found))
    return min(first.km_to(second) for first, second in pairs)


def _namesakes(town: PlaceName, beside: City, found: Entities) -> list[City]:
    assert town.lookup is not None
    local = found.situation.gazetteer.find(f"{town.text}, {beside.country}")
    is_a_town = local and local.kind != "area" and local.name == town.lookup.name
    return list(
        dict.fromkeys((*town.lookup.cities, *(local.cities if local and is_a_town else ())))
    )


def _near_another(town: PlaceName, found: Entities) -> list[City]:
    """The Orange of `Nîmes, Arles and Orange`, and the Rye of `a day trip from London`."""
    assert town.lookup is not None
    places = (each.value for each in found["town"] if each.value.firm or each.span.after("and"))
    others = [p for p in places if p.lookup and p.lookup.kind != "area" and p.city != town.city]
    if town.lookup.kind == "city":
        is_short = found.message.find("day (?:trip|out)|by (?:train|bus|car)|driv\\w+")
        others = [p for p in others if (is_short if p.origin else town.span.sentence.holds(p.span))]
        if any(p.city.km_to(town.city) < FAR_KM for p in others) or (
            town.is_well_known and not others[1:]
        ):
            return []
    near = (
        city
        for other in others
        for city in _namesakes(town, other.city, found)
        if city.km_to(other.city) < NEAR_KM
    )
    return list(dict.fromkeys(near))


def _paying_at_home(town: PlaceName, found: Entities) -> list[City]:
    """People hold events where they live, so `£2,500` makes Perth the one in Scotland."""
    assert town.city is not None
    if town.city.country == "GB" or not found.message.find(_BRITISH_MONEY):
        return []
    lookup = found.situation.gazetteer.find(f"{town.text}, GB")
    is_large = lookup and lookup.kind == "city" and lookup.cities[0].population > SMALLEST_NAMESAKE
    return list(lookup.cities) if lookup and is_large else []
