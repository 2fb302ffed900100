"""Where the heart of a town is, which is often not at the gazetteer's point."""

from collections.abc import Sequence

import numpy as np

from planner_cli.domain.geo import City, Point
from planner_cli.domain.place import Place
from planner_cli.planning.plane import km_matrix

REACH_KM_FROM_POPULATION = ((200_000, 6.0), (20_000, 3.0), (0, 1.0))
"""Any further, and the busiest spot belongs to the next town."""
WALKABLE_KM = 0.8
MOST_POINTS = 400
SIGHT_WEIGHT = 20
FEWEST_PLACES = 20
"""A handful of venues says nothing of where a town's life is."""


def recentred(city: City, places: Sequence[Place]) -> City:
    """The city, at the point where its restaurants, hotels and, above all, its sights gather."""
    if len(places) < FEWEST_PLACES:
        return city
    weighted = [
        (place, SIGHT_WEIGHT if place.is_sight and place.wikidata else 1) for place in places
    ]
    centre = town_centre(city, weighted)
    return city.replace(lat=centre.lat, lon=centre.lon)


def town_centre(city: City, weighted: Sequence[tuple[Point, float]]) -> Point:
    """The middle of the walkable area that holds most weight, or else the gazetteer's point."""
    reach = next(km for people, km in REACH_KM_FROM_POPULATION if city.population >= people)
    near = [(point, weight) for point, weight in weighted if point.km_to(city) <= reach]
    if not near:
        return Point(lat=city.lat, lon=city.lon)
    near = near[:: 1 + len(near) // MOST_POINTS]
    points = [point for point, _ in near]
    pulls = np.exp(-((km_matrix(points) / WALKABLE_KM) ** 2)) * [weight for _, weight in near]
    strongest = pulls[pulls.sum(axis=1).argmax()]
    lat, lon = np.average([(point.lat, point.lon) for point in points], axis=0, weights=strongest)
    return Point(lat=round(float(lat), 4), lon=round(float(lon), 4))
