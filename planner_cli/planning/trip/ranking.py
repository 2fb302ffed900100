"""How much each place is worth to this party."""

from collections import Counter
from collections.abc import Iterable
from math import log1p, log10

from planner_cli.data.activities import Activity, activities
from planner_cli.domain.brief import Brief
from planner_cli.domain.geo import City
from planner_cli.domain.place import Place
from planner_cli.planning.names import WITHIN, likeness
from planner_cli.planning.trip.clock import round_up
from planner_cli.planning.trip.legs import TOWN_KM, Spot
from planner_cli.planning.trip.party import Party
from planner_cli.planning.trip.sights import ANY_SIGHT, Sight
from planner_cli.planning.trip.wishes import interests_of, is_avoided

WORTH_A_VISIT = 20
"""A place that scores less is planned only when asked for."""
RENOWNED = 45
"""With this much renown, even a theatre or a stadium is a sight."""
SIGHTS_PER_DAY_SHORTLISTED = 7
INTEREST_BONUS = 1.35
FAMILY_BONUS = 18
SAME_KIND_DECAY = 0.94
"""Each further place of a kind is worth a little less, which keeps a trip varied."""
NEAR_KM = 3
POINTS_PER_KM = 1.5
TAG_POINTS = {
    ("tourism", "attraction"): 12,
    ("building", "cathedral"): 22,
    ("building", "basilica"): 14,
    ("garden:type", "botanical"): 12,
    ("heritage:operator", "whc"): 20,
    ("fee", "yes"): 3,
}
KEY_POINTS = {"wikipedia": 8, "heritage": 5, "architect": 3}
ROOMY_M2 = 3000
"""An outdoor place gains by being larger than this, and loses by being smaller."""
GROUNDS = ("park", "garden", "beach", "nature_reserve", "waterfront")
LARGE_BUILDING_M2 = 400
BUILDINGS = ("landmark", "castle", "palace")
SEEN_FROM_THE_STREET = 15
SAME_SITE_KM = 0.1


def rank(places: Iterable[Place], brief: Brief, city: City, party: Party) -> list[Sight]:
    """Every sight that the party could visit, best first."""
    interests = interests_of(brief)
    kinds = activities()
    scored = [
        (_score(place, kinds[place.category], city, party, interests), place)
        for place in places
        if place.category in kinds
    ]
    seen: Counter[str] = Counter()
    sights = []
    suggested: list[Place] = []
    for score, place in sorted(scored, key=lambda pair: (-pair[0], pair[1].id)):
        kind = kinds[place.category]
        is_favoured = not interests.isdisjoint(place.offers)
        is_sight = kind.appeal or is_favoured or _is_picked(place) or renown(place) >= RENOWNED
        suggestible = (
            bool(is_sight)
            and score >= WORTH_A_VISIT
            and party.would_choose(kind)
            and _suits_the_hour(place, kind, is_favoured)
            and place.km_to(city) <= TOWN_KM
            and not _is_doubled(place, suggested)
        )
        suggested += [place] * suggestible
        sights.append(
            Sight(
                id=place.id,
                name=place.name,
                kind=kind,
                offers=(*place.offers, ANY_SIGHT),
                spot=Spot.of(place),
                minutes=_visit_minutes(place, kind),
                score=max(score, 1) * SAME_KIND_DECAY ** min(seen[kind.key], 8),
                suggestible=suggestible,
                place=place,
            )
        )
        seen[kind.key] += 1
    return sorted(sights, key=lambda sight: (-sight.score, sight.id))


def shortlist(places: Iterable[Place], brief: Brief, city: City, days: int) -> list[Place]:
    """The places that a plan of this length is likeliest to visit."""
    sights = rank(places, brief, city, Party.of(brief, brief.party_size))
    likely = (
        sight.place
        for sight in sights
        if sight.place and sight.suggestible and not is_avoided(sight, brief)
    )
    return list(likely)[: days * SIGHTS_PER_DAY_SHORTLISTED]


def renown(place: Place) -> float:
    """What the map, Wikipedia, the guide and a model say of a place, whatever its kind."""
    points: float = sum(n for (key, value), n in TAG_POINTS.items() if place.tags.get(key) == value)
    points += sum(n for key, n in KEY_POINTS.items() if key in place.tags)
    points += 3 * bool(place.wikidata) + 2 * bool(place.website) + 2 * bool(place.hours)
    points += max(7 * log1p(place.languages), 12 * log1p(place.sitelinks or 0))
    if place.guide_rank is not None:
        points += 16 + 10 / (1 + place.guide_rank / 10)
    if place.model_rank is not None:
        points += 22 + 16 / (1 + place.model_rank / 5)
    return points


def _suits_the_hour(place: Place, kind: Activity, is_favoured: bool) -> bool:
    """Evenings are filled only on request, and by day only a famous casino is a sight."""
    return is_favoured if kind.evening else not kind.adults or renown(place) >= RENOWNED / 2


def _is_picked(place: Place) -> bool:
    return place.model_rank is not None


def _score(place: Place, kind: Activity, city: City, party: Party, interests: set[str]) -> float:
    score = kind.appeal + renown(place) + _size_points(place, kind)
    if not _receives_visitors(place, kind):
        score -= SEEN_FROM_THE_STREET
    if party.has_children and "family" in place.offers:
        score += FAMILY_BONUS
    if not interests.isdisjoint(place.offers):
        score = max(score, WORTH_A_VISIT / 2) * INTEREST_BONUS
    return score - POINTS_PER_KM * max(place.km_to(city) - NEAR_KM, 0)


def _size_points(place: Place, kind: Activity) -> float:
    if kind.key in GROUNDS:
        return min(max(8 * log10((place.area_m2 or ROOMY_M2 / 3) / ROOMY_M2), -10), 14)
    if kind.key == "landmark" or not place.area_m2:
        return 0
    return min(max(8 * log10(place.area_m2 / LARGE_BUILDING_M2), -4), 7)


def _receives_visitors(place: Place, kind: Activity) -> bool:
    """A notable building is often an office or a ruin behind a fence."""
    is_vouched_for = place.guide_rank is not None or _is_picked(place) or "tourism" in place.tags
    return kind.key not in BUILDINGS or is_vouched_for or bool(place.hours)


def _is_doubled(place: Place, better: list[Place]) -> bool:
    """A castle and the museum inside it are one visit."""
    close = (
        other
        for other in better
        if abs(other.lat - place.lat) < SAME_SITE_KM / 100 and other.km_to(place) < SAME_SITE_KM
    )
    return any(
        max(likeness(place.name, other.names), likeness(other.name, place.names)) >= WITHIN
        for other in close
    )


def _visit_minutes(place: Place, kind: Activity) -> int:
    if place.visit_minutes:
        return round_up(place.visit_minutes, 15)
    if kind.key == "museum":
        fame = renown(place)
        return 60 if fame < 20 else kind.minutes if fame < 70 else 150
    if kind.key in ("park", "garden") and place.area_m2:
        return 30 if place.area_m2 < 20_000 else kind.minutes if place.area_m2 < 150_000 else 75
    return kind.minutes
