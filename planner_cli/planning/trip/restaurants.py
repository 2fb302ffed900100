"""Choosing where each meal is eaten: near the day's route, open, and right for the party."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import cos, radians

from planner_cli.domain.brief import Brief
from planner_cli.domain.geo import Point
from planner_cli.domain.notes import Unmet
from planner_cli.domain.place import Place
from planner_cli.planning.trip.agenda import Agenda, MealSlot, Visit
from planner_cli.planning.trip.clock import HOUR, TimeWindow
from planner_cli.planning.trip.costs import MealTier, stars_of
from planner_cli.planning.trip.meals import seated
from planner_cli.planning.trip.menus import (
    confirms,
    cuisines_of,
    is_local_food,
    local_cuisines,
    restaurants_among,
    serves_dinner,
)
from planner_cli.planning.trip.openings import mapped_hours
from planner_cli.planning.trip.town import Town

LOOKED_AT = 120
NEAREST = 14
NEAREST_THAT_SUIT = 6
EVENING_HASTE = 0.6
"""With the day done, a good dinner is worth a longer way than a good lunch."""
DAYTIME_PLACES_SHUT_BEFORE = 20 * HOUR + 30
"""A place that shuts earlier is a café or a canteen, whatever it is tagged as."""
FURTHEST_DETOUR_MINUTES = {"breakfast": 30, "lunch": 30, "dinner": 45}
# Points, on the scale of minutes of detour.
KNOWN_OPEN, DIET_CONFIRMED, CUISINE_WANTED, STEP_FREE, UNCHANGED = 22, 55, 90, 30, 40
LOCAL_FOOD, FOREIGN_FOOD = 28, -8
FAMOUS = 12
"""A restaurant with an encyclopedia entry is apt to cost far more than a mid-range estimate."""
CHAIN, REPEATED, CUISINE_REPEATED, WRONG_CLASS = -30, -90, -6, -26


def seat_meals(
    agendas: Sequence[Agenda], brief: Brief, earlier: dict[str, str | None], banned: Collection[str]
) -> None:
    """Choose each meal's restaurant. Its `earlier` one stays if it still suits."""
    towns = {agenda.town for agenda in agendas}
    menus = {town: restaurants_among(town.places.values(), brief) for town in towns}
    for agenda in agendas:
        for visit in agenda.visits:
            if visit.meal_slot and not visit.seated:
                eaten = [v.place for each in agendas for v in each.visits if v.place]
                needs_none = visit.meal_slot.table == MealTier.PICNIC or visit.id in banned
                places = [] if needs_none else _nearby(agenda, visit, menus[agenda.town], brief)
                points = _Points(brief, agenda.town, eaten, earlier.get(visit.id))
                _seat(agenda, visit, visit.meal_slot, places, points)


def meals_at(agenda: Agenda, meal_slot: MealSlot, place: Place) -> Iterator[Visit]:
    """The meal in each stretch for which the place is open, or is assumed to be."""
    visit = seated(agenda, meal_slot, place)
    hours = mapped_hours(place, agenda.date, agenda.town.city)
    for span in [] if hours is None else hours:
        starts = meal_slot.starts.within(TimeWindow(span.first, span.last - meal_slot.minutes))
        if not starts.is_empty:
            yield replace(visit, starts=starts)
    if hours is None:
        yield visit


def unmet_cuisines(agendas: Sequence[Agenda], brief: Brief) -> list[Unmet]:
    """The cuisines that were asked for and that no meal has."""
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


class _Points:
    """What a restaurant is worth for one meal, its distance aside."""

    def __init__(self, brief: Brief, town: Town, eaten: list[Place], earlier: str | None) -> None:
        self._brief, self._town, self._earlier = brief, town, earlier
        self._visits = Counter(place.name for place in eaten)
        self._cuisines = Counter(cuisine for place in eaten for cuisine in cuisines_of(place))

    def of(self, place: Place, meal_slot: MealSlot, is_known_open: bool) -> float:
        cuisines, tags = cuisines_of(place), place.tags
        wanted = cuisines.intersection(self._brief.cuisines)
        local = local_cuisines(self._town.city.country)
        is_casual = tags.get("amenity") != "restaurant" or not serves_dinner(place, self._brief)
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
            + LOCAL_FOOD * is_local_food(place, self._town.city.country)
            + FOREIGN_FOOD * bool(cuisines and not cuisines & local and not wanted)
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
    haste = EVENING_HASTE if meal_slot.meal == "dinner" else 1
    furthest = travel_with(visit) + FURTHEST_DETOUR_MINUTES[meal_slot.meal]
    for place in places:
        hours = mapped_hours(place, agenda.date, agenda.town.city)
        is_known = hours is not None
        if hours and meal_slot.meal == "dinner" and hours[-1].last < DAYTIME_PLACES_SHUT_BEFORE:
            continue
        for option in meals_at(agenda, meal_slot, place):
            penalty = penalty_with(option)
            if penalty is not None and travel_with(option) <= furthest:
                rated.append((points.of(place, meal_slot, is_known) - haste * penalty, option))
    unnamed = seated(agenda, meal_slot, None)
    best = [max(rated, key=lambda pair: pair[0])[1]] if rated else []
    # After an outing, an unnamed dinner is back in town.
    in_town = replace(unnamed, spot=agenda.town.legs.centre)
    is_away = meal_slot.meal == "dinner" and travel_with(in_town) <= travel_with(unnamed)
    any(agenda.swap(visit, option) for option in (*best, *[in_town] * is_away, unnamed))


def _nearby(agenda: Agenda, visit: Visit, places: list[Place], brief: Brief) -> list[Place]:
    """The nearest to the stops on either side of the meal, and the nearest that meet a need."""
    index = agenda.visits.index(visit)
    before = (each.spot for each in reversed(agenda.visits[:index]) if each.spot)
    after = (each.spot for each in agenda.visits[index:] if each.spot)
    ends = next(before, agenda.town.base), next(after, agenda.town.base)
    # Only a need is worth a search of the whole town.
    fitting = [
        place
        for place in (places if brief.diets or brief.cuisines else ())
        if cuisines_of(place).intersection(brief.cuisines)
        or any(confirms(place, diet) for diet in brief.diets)
    ]
    takes_stars = visit.meal_slot is not None and visit.meal_slot.table == MealTier.FINE

    def will_do(place: Place) -> bool:
        is_dinner = visit.category == "dinner"
        return (takes_stars or not stars_of(place)) and (
            not is_dinner or serves_dinner(place, brief)
        )

    found: list[Place] = []
    for spot in ends:
        around = list(filter(will_do, _nearest(places, spot.point, LOOKED_AT)))
        local = [place for place in around if is_local_food(place, agenda.town.city.country)]
        needed = _nearest(list(filter(will_do, fitting)), spot.point, NEAREST_THAT_SUIT)
        found += [*around[:NEAREST], *local[:NEAREST_THAT_SUIT], *needed]
    return list({place.id: place for place in found}.values())


def _nearest(places: list[Place], to: Point, count: int) -> list[Place]:
    squeeze = cos(radians(to.lat))
    return heapq.nsmallest(
        count, places, key=lambda p: (p.lat - to.lat) ** 2 + ((p.lon - to.lon) * squeeze) ** 2
    )
