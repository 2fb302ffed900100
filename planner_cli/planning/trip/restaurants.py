"""Choosing where each meal is eaten: near the day's route, open, and right for the party."""

import heapq
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import cos, radians

from planner_cli.data import load_table
from planner_cli.domain.brief import Brief, Diet
from planner_cli.domain.geo import Point
from planner_cli.domain.notes import Unmet
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold
from planner_cli.planning.names import WITHIN, likeness
from planner_cli.planning.trip.agenda import Agenda, MealSlot, Visit
from planner_cli.planning.trip.clock import TimeWindow
from planner_cli.planning.trip.costs import MealTier
from planner_cli.planning.trip.meals import seated
from planner_cli.planning.trip.openings import mapped_hours
from planner_cli.planning.trip.town import Town

NEAREST = 14
NEAREST_THAT_SUIT = 6
FURTHEST_DETOUR_MINUTES = 45
MEATY_CUISINES = {"steak_house", "barbecue", "grill", "chicken", "seafood", "fish", "burger"}
NOT_A_MEAL = {"ice_cream", "coffee_shop", "cake", "donut", "bubble_tea", "juice", "tea"}
# Points, on the scale of minutes of detour.
KNOWN_OPEN, DIET_CONFIRMED, CUISINE_WANTED, STEP_FREE, UNCHANGED = 14, 35, 40, 20, 25
LOCAL_FOOD = 10
FAMOUS = 12
"""A restaurant with an encyclopedia entry is apt to cost far more than a mid-range estimate."""
CHAIN, REPEATED, CUISINE_REPEATED, WRONG_CLASS = -25, -60, -6, -22


def seat_meals(
    agendas: Sequence[Agenda], brief: Brief, earlier: dict[str, str | None], banned: Collection[str]
) -> None:
    """`earlier` gives each meal's place in the previous plan, which stays if it still suits."""
    menus = {town: _restaurants(town, brief) for town in {agenda.town for agenda in agendas}}
    for agenda in agendas:
        for visit in agenda.visits:
            if visit.meal_slot and not visit.seated:
                eaten = [v.place for each in agendas for v in each.visits if v.place]
                needs_none = visit.meal_slot.table == MealTier.PICNIC or visit.id in banned
                places = [] if needs_none else _nearby(agenda, visit, menus[agenda.town], brief)
                points = _Points(brief, agenda.town, eaten, earlier.get(visit.id))
                _seat(agenda, visit, visit.meal_slot, places, points)


def sittings_at(agenda: Agenda, meal_slot: MealSlot, place: Place) -> Iterator[Visit]:
    """The meal in each stretch for which the place is open, or is assumed to be."""
    visit = seated(agenda, meal_slot, place)
    hours = mapped_hours(place, agenda.date, agenda.town.city)
    for span in [] if hours is None else hours:
        starts = meal_slot.starts.within(TimeWindow(span.first, span.last - meal_slot.minutes))
        if not starts.is_empty:
            yield replace(visit, starts=starts)
    if hours is None:
        yield visit


def confirms(place: Place, diet: Diet) -> bool:
    diets = {"vegetarian": ("vegetarian", "vegan"), "dairy_free": ("lactose_free", "vegan")}
    tags = diets.get(diet, (diet,)) + ("vegetarian",) * (diet == "pescetarian")
    cuisines = cuisines_of(place)
    return any(place.tags.get(f"diet:{tag}") in ("yes", "only") or tag in cuisines for tag in tags)


def cuisines_of(place: Place) -> set[str]:
    return {part.strip().lower() for part in place.tags.get("cuisine", "").split(";") if part}


def unmet_cuisines(agendas: Sequence[Agenda], brief: Brief) -> list[Unmet]:
    if all(agenda.town.is_outline for agenda in agendas):
        return []
    meals = (visit for agenda in agendas for visit in agenda.visits if visit.kind == "meal")
    eaten = {cuisine for meal in meals if meal.place for cuisine in cuisines_of(meal.place)}
    reason = "No mapped restaurant of that kind is open and near the route at a free mealtime."
    return [
        Unmet(wish=f"{cuisine.replace('_', ' ')} food", reason=reason)
        for cuisine in brief.cuisines
        if cuisine not in eaten
    ]


def suits(place: Place, brief: Brief) -> bool:
    cuisines = cuisines_of(place)
    unconfirmed = [diet for diet in brief.diets if not confirms(place, diet)]
    is_meatless = "vegetarian" in unconfirmed or "vegan" in unconfirmed
    names = (*place.names, *(cuisine.replace("_", " ") for cuisine in cuisines))
    return not (
        any(place.tags.get(f"diet:{diet}") == "no" for diet in unconfirmed)
        or (is_meatless and cuisines & MEATY_CUISINES)
        or (brief.mobility == "wheelchair" and place.tags.get("wheelchair") == "no")
        or any(likeness(wish.text, names) >= WITHIN for wish in brief.avoid if not wish.activity)
    )


class _Points:
    """What a restaurant is worth for one meal, its distance aside."""

    def __init__(self, brief: Brief, town: Town, eaten: list[Place], earlier: str | None) -> None:
        self._brief, self._town, self._earlier = brief, town, earlier
        self._visits = Counter(place.name for place in eaten)
        self._cuisines = Counter(cuisine for place in eaten for cuisine in cuisines_of(place))

    def of(self, place: Place, meal_slot: MealSlot, is_known_open: bool) -> float:
        cuisines, tags = cuisines_of(place), place.tags
        wanted = cuisines.intersection(self._brief.cuisines)
        local = _local_cuisines(self._town.city.country)
        is_casual = tags.get("amenity") != "restaurant" or "burger" in cuisines
        wants_casual = meal_slot.table == MealTier.SIMPLE or meal_slot.meal == "breakfast"
        return (
            KNOWN_OPEN * is_known_open
            + DIET_CONFIRMED * sum(confirms(place, diet) for diet in self._brief.diets)
            + max((CUISINE_WANTED / (1 + 2 * self._cuisines[each]) for each in wanted), default=0)
            + STEP_FREE * (self._town.party.needs_step_free and tags.get("wheelchair") == "yes")
            + UNCHANGED * (place.id == self._earlier)
            + CHAIN * ("brand" in tags or "brand:wikidata" in tags)
            + REPEATED * self._visits[place.name]
            + CUISINE_REPEATED
            * min(sum(self._cuisines[each] for each in cuisines - wanted - local), 3)
            + WRONG_CLASS * (is_casual != wants_casual)
            + LOCAL_FOOD * bool(cuisines & local)
            + FAMOUS * bool(place.wikidata) * (1 if meal_slot.table == MealTier.FINE else -1)
            + 14 * (place.guide_rank is not None)
            + 2 * (bool(place.website) + bool(cuisines) + bool(place.address))
        )


def _seat(
    agenda: Agenda, visit: Visit, meal_slot: MealSlot, places: list[Place], points: _Points
) -> None:
    def penalty_with(option: Visit) -> float | None:
        return agenda.penalty([option if each is visit else each for each in agenda.visits])

    def travel_with(option: Visit) -> int:
        return sum(agenda.travel([option if each is visit else each for each in agenda.visits]))

    rated = []
    furthest = travel_with(visit) + FURTHEST_DETOUR_MINUTES
    for place in places:
        is_known = mapped_hours(place, agenda.date, agenda.town.city) is not None
        for option in sittings_at(agenda, meal_slot, place):
            penalty = penalty_with(option)
            if penalty is not None and travel_with(option) <= furthest:
                rated.append((points.of(place, meal_slot, is_known) - penalty, option))
    unnamed = seated(agenda, meal_slot, None)
    best = [max(rated, key=lambda pair: pair[0])[1]] if rated else []
    # After an outing, an unnamed dinner is back in town.
    in_town = replace(unnamed, spot=agenda.town.legs.centre)
    is_away = meal_slot.meal == "dinner" and travel_with(in_town) <= travel_with(unnamed)
    any(agenda.swap(visit, option) for option in (*best, *[in_town] * is_away, unnamed))


@cache
def _local_cuisines(country: str) -> frozenset[str]:
    return frozenset(
        ("regional", "local", *load_table("cuisines")["local"].get(country, "").split())
    )


def _restaurants(town: Town, brief: Brief) -> list[Place]:
    """Without the quick-service chains: those known by name, and those with several branches."""
    places = [p for _, p in sorted(town.places.items()) if p.category in ("restaurant", "cafe")]
    branches = Counter(place.name for place in places)
    known = re.compile(load_table("cuisines")["chains"])

    def is_a_chain(place: Place) -> bool:
        is_quick = place.tags.get("amenity") != "restaurant"
        return (is_quick and branches[place.name] > 1) or bool(known.match(fold(place.name)))

    return [
        place
        for place in places
        if not (cuisines_of(place) & NOT_A_MEAL or is_a_chain(place)) and suits(place, brief)
    ]


def _nearby(agenda: Agenda, visit: Visit, places: list[Place], brief: Brief) -> list[Place]:
    """The nearest to the stops on either side of the meal, and the nearest that meet a need."""
    if visit.category == "dinner":
        places = [place for place in places if place.category == "restaurant"]
    index = agenda.visits.index(visit)
    before = (each.spot for each in reversed(agenda.visits[:index]) if each.spot)
    after = (each.spot for each in agenda.visits[index:] if each.spot)
    ends = next(before, agenda.town.base), next(after, agenda.town.base)
    fitting = [
        place
        for place in (places if brief.diets or brief.cuisines else ())
        if cuisines_of(place).intersection(brief.cuisines)
        or any(confirms(place, diet) for diet in brief.diets)
    ]
    found = (
        place
        for spot in ends
        for among, count in ((places, NEAREST), (fitting, NEAREST_THAT_SUIT))
        for place in _nearest(among, spot.point, count)
    )
    return list({place.id: place for place in found}.values())


def _nearest(places: list[Place], to: Point, count: int) -> list[Place]:
    squeeze = cos(radians(to.lat))
    return heapq.nsmallest(
        count, places, key=lambda p: (p.lat - to.lat) ** 2 + ((p.lon - to.lon) * squeeze) ** 2
    )
