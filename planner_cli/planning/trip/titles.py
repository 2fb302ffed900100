"""A day's title: the parts of town that it is spent in, or else its best sights."""

from collections import Counter, defaultdict

from planner_cli.domain.text import join_words
from planner_cli.planning.trip.agenda import Agenda, Visit

MOST_NAMES = 2
LONGEST_TITLE = 60
MINOR_SHARE = 0.2


def day_title(agenda: Agenda) -> str:
    """Name a day by what is in it alone, so that an edit to another day never changes it."""
    sights = [visit for visit in agenda.sights if not visit.is_night_out] or agenda.sights
    if not sights:
        return _title_without_sights(agenda)
    districts = Counter(visit.sight.district for visit in sights if visit.sight)
    weights: dict[str, float] = defaultdict(float)
    for visit in sights:
        district = visit.sight.district if visit.sight else None
        weights[district if district and districts[district] > 1 else visit.name] += _weight(visit)
    best = sorted(weights, key=lambda name: -weights[name])[:MOST_NAMES]
    is_lopsided = weights[best[-1]] < MINOR_SHARE * weights[best[0]]
    if is_lopsided or best[0] in best[-1]:  # The second may be the first's own market.
        return best[0]
    title = join_words(name for name in weights if name in best)
    if not any(visit.place or (visit.sight and visit.sight.unverified) for visit in sights):
        title = title.capitalize()  # These are kinds of stop, and no names.
    return title if len(title) <= LONGEST_TITLE else best[0]


def _weight(visit: Visit) -> float:
    return visit.sight.fame**3 if visit.sight else 1


def _title_without_sights(agenda: Agenda) -> str:
    journeys = {stop.category for stop in agenda.journeys}
    city = agenda.town.city.name
    if "departure" in journeys:
        return f"Leaving {city}"
    if journeys:
        return f"Arriving in {city}"
    return f"Free in {city}"
