"""Which sights a wish or a dislike means."""

from collections.abc import Iterable

from planner_cli.data.activities import activities
from planner_cli.domain.brief import Brief, Wish
from planner_cli.domain.trip_data import CityData
from planner_cli.planning.names import UNRELATED, WITHIN, likeness
from planner_cli.planning.trip.sights import ANY_SIGHT, Sight


def is_by_name(wish: Wish) -> bool:
    """Words that name no known activity can only be matched with a place's name."""
    return wish.named or wish.activity is None


def sights_for(wish: Wish, sights: Iterable[Sight]) -> list[Sight]:
    """Those that would meet the wish, in the order given. A name means one place."""
    if not is_by_name(wish):
        any_will_do = wish.activity == ANY_SIGHT
        return [
            s for s in sights if wish.activity in s.offers and (s.suggestible or not any_will_do)
        ]
    fits = [(likeness(wish.text, sight.names), sight) for sight in sights]
    fitting = [(fit, sight) for fit, sight in fits if fit != UNRELATED]
    best = max(fitting, key=lambda pair: (pair[0], pair[1].score), default=None)
    return [best[1]] if best else []


def is_avoided(sight: Sight, brief: Brief) -> bool:
    return any(
        likeness(wish.text, sight.names) >= WITHIN
        if is_by_name(wish)
        else wish.activity in sight.offers
        for wish in brief.avoid
    )


def interests_of(brief: Brief) -> set[str]:
    """The activities wanted in general, such as `museums` or `history`, and not just once."""
    kinds = activities()
    return {
        wish.activity
        for wish in brief.wishes
        if wish.activity and not wish.named and wish.activity != ANY_SIGHT and not wish.day
        if kinds[wish.activity].theme or wish.text.lower().endswith("s")
    }


def unmatched_wishes(brief: Brief, data: CityData) -> list[Wish]:
    """The wishes for which a city's map has nothing at all."""
    offered = {ANY_SIGHT, *(key for place in data.places for key in place.offers)}

    def is_matched(wish: Wish) -> bool:
        if is_by_name(wish):
            return any(likeness(wish.text, place.names) for place in data.places)
        return wish.activity in offered

    return [wish for wish in brief.wishes if not is_matched(wish)]
