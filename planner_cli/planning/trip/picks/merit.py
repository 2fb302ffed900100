"""What a place is worth to any visitor: its fame, and a little for its kind."""

from collections import Counter
from collections.abc import Container, Sequence

from planner_cli.data.activities import Activity, activities
from planner_cli.domain.place import Place
from planner_cli.domain.place_names import telling_words
from planner_cli.planning.trip.picks.fame import Fame, renown
from planner_cli.planning.trip.picks.visit_kind import ADMIRED_BY_DAY, is_only_a_look, kind_of

LARGEST_STROLL_M2 = 2_000_000
"""A district any larger is a borough."""
LOOK_SHARE = 0.85
SECOND_PART_FROM, SECOND_PART_SHARE, MOST_FOR_A_SECOND_PART = 18, 0.4, 6
MOST_BORROWED = 15
KIND_FADE, MOST_KIND_FADE = 0.1, 0.4


def merit(place: Place, kind: Activity, fame: Fame) -> float:
    """The points of one place, taken alone."""
    is_borough = kind.key == "neighbourhood" and (place.area_m2 or 0) > LARGEST_STROLL_M2
    is_nameless = kind.key == "neighbourhood" and not telling_words(place.name)
    is_listed = place.model_rank is not None or place.guide_rank is not None
    if place.is_closed or ((is_borough or is_nameless) and not is_listed):
        return 0
    if is_only_a_look(place, kind):
        # A ruin is all outside, but most of a palace is not.
        appeal = min(kind.appeal, activities()["ruins" if kind.outdoors else "landmark"].appeal)
        return LOOK_SHARE * (appeal + fame.points)
    has_a_front = "building" in place.tags or place.tags.get("tourism") == "attraction"
    if kind.evening and kind.key in ADMIRED_BY_DAY and has_a_front:
        return activities()["landmark"].appeal + fame.points
    return kind.appeal + fame.points


def site_merits(
    places: Sequence[Place], leaders: dict[str, Place], merits: dict[str, float]
) -> dict[str, float]:
    """The points of each place that leads a site: its best part's, and some of the next best's."""
    sites: dict[str, float] = {}
    for part in places:
        if whole := leaders.get(part.id):
            lesser, greater = sorted((merits[part.id], merits[whole.id]))
            extra = min(
                SECOND_PART_SHARE * max(lesser - SECOND_PART_FROM, 0), MOST_FOR_A_SECOND_PART
            )
            # A museum's article is often on the building that houses it.
            borrowed = min(renown(part) - renown(whole), MOST_BORROWED)
            total = max(greater + extra, merits[whole.id] + extra + borrowed)
            sites[whole.id] = max(sites.get(whole.id, 0), total)
    return sites


def faded_merits(
    places: Sequence[Place], merits: dict[str, float], parts: Container[str]
) -> dict[str, float]:
    """The points, with less for being a museum in a town's sixth than in its first.

    That keeps a trip varied, and takes nothing from fame.
    """
    better: Counter[str] = Counter()
    faded = {}
    for place in sorted(places, key=lambda each: -merits[each.id]):
        kind = kind_of(place)
        fading = min(KIND_FADE * max(better[kind.key] - 1, 0), MOST_KIND_FADE)
        faded[place.id] = merits[place.id] - fading * kind.appeal
        better[kind.key] += place.id not in parts
    return faded
