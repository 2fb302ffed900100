"""The shortest way to share a plan's sights between its days, found apart from the product."""

import random
from collections.abc import Sequence
from itertools import pairwise
from math import exp

from planner_cli.domain.geo import Point

STEPS = 30_000
RUNS = 3


def path_km(points: Sequence[Point]) -> float:
    """The straight-line length of one day."""
    return sum(one.km_to(other) for one, other in pairwise(points))


def best_regrouping_km(days: Sequence[Sequence[Point]]) -> float:
    """The least distance over as many days, none fuller than the plan's fullest.

    Opening hours, meals and variety are ignored. The search is seeded simulated annealing.
    """
    points = [point for day in days for point in day]
    km = [[one.km_to(other) for other in points] for one in points]
    numbers = iter(range(len(points)))
    start = [[next(numbers) for _ in day] for day in days]
    return min(_anneal(start, km, random.Random(seed)) for seed in range(RUNS))


def _anneal(days: list[list[int]], km: list[list[float]], chance: random.Random) -> float:
    def length(tours: list[list[int]]) -> float:
        return sum(km[one][other] for tour in tours for one, other in pairwise(tour))

    fullest = max(map(len, days), default=0)
    best = current = length(days)
    hottest = current / max(len(km), 1)
    for step in range(STEPS if current else 0):
        changed = _changed(days, chance)
        if not all(0 < len(day) <= fullest for day in changed):
            continue
        new = length(changed)
        heat = hottest * 0.01 ** (step / STEPS)
        if new <= current or chance.random() < exp((current - new) / heat):
            days, current = changed, new
            best = min(best, current)
    return best


def _changed(days: list[list[int]], chance: random.Random) -> list[list[int]]:
    """Turn a stretch of one day round, or trade it for a stretch of another."""
    days = [list(day) for day in days]
    one, other = chance.choice(days), chance.choice(days)
    here, there = (slice(*sorted(chance.choices(range(len(d) + 1), k=2))) for d in (one, other))
    if one is other:
        one[here] = one[here][::-1]
    else:
        one[here], other[there] = other[there], one[here]
    return days
