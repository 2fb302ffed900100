"""What is mentioned with a sight, and what inside it stays a stop of its own."""

from collections import defaultdict
from dataclasses import replace

from planner_cli.domain.place import Place
from planner_cli.domain.place_names import name_words
from planner_cli.planning.trip.picks.layout import Layout
from planner_cli.planning.trip.picks.sites import stands_alone
from planner_cli.planning.trip.sights import NOT_TO_BE_MISSED, WORTH_A_VISIT, Sight

PASSED_ON_THE_WAY = ("monument", "square", "viewpoint", "street_art")
"""Even with an article, such a thing is seen on a walk round the place that holds it."""
WORTH_A_MENTION = 0.6 * WORTH_A_VISIT
KNOWN_DISTRICT = 0.8 * WORTH_A_VISIT
MOST_MENTIONS = 3


def with_contents(sights: list[Sight], layout: Layout) -> list[Sight]:
    """Fold small things into the district, park or site that holds them. Best first, as given."""
    by_id = {sight.id: sight for sight in sights}
    mentions: dict[str, list[Place]] = defaultdict(list)
    for sight in sights:
        if sight.place is None or sight.score < WORTH_A_MENTION:
            continue
        by_id[sight.id] = replace(sight, district=_district(sight, by_id, layout))
        if sight.part_of:
            if _adds_something(sight, by_id[sight.part_of]):
                mentions[sight.part_of].append(sight.place)
        elif host := _host(sight, by_id, layout):
            stays = sight.suggestible and _stays_a_stop(sight, host)
            by_id[sight.id] = replace(by_id[sight.id], host=host.host or host.id, suggestible=stays)
            if not stays and (sight.kind.appeal or sight.by_day) and not sight.place.is_district:
                mentions[host.id].append(sight.place)
    for key, places in mentions.items():
        by_id[key] = replace(by_id[key], inside=tuple(places[:MOST_MENTIONS]))
    return list(by_id.values())


def _host(sight: Sight, by_id: dict[str, Sight], layout: Layout) -> Sight | None:
    """The best of the suggested sights on whose ground this one lies."""
    hosts = (by_id[place.id] for place in layout.hosts.get(sight.id, ()))
    return max((host for host in hosts if host.suggestible), key=lambda h: h.score, default=None)


def _district(sight: Sight, by_id: dict[str, Sight], layout: Layout) -> str | None:
    if sight.place and sight.place.is_district:
        return sight.name
    hosts = (by_id[place.id] for place in layout.hosts.get(sight.id, ()) if place.is_district)
    known = (host for host in hosts if host.fame >= KNOWN_DISTRICT)
    best = max(known, key=lambda host: host.fame, default=None)
    return best.name if best else None


def _stays_a_stop(sight: Sight, host: Sight) -> bool:
    if sight.score >= min(host.score, NOT_TO_BE_MISSED):
        return True
    is_passed = sight.kind.key in PASSED_ON_THE_WAY or sight.is_look or sight.kind.evening
    is_large = sight.kind.key in ("park", "garden", "beach", "market")
    return is_large or (not is_passed and sight.place is not None and stands_alone(sight.place))


def _adds_something(part: Sight, whole: Sight) -> bool:
    """A second name for the same thing is not worth a mention."""
    if part.kind.key == whole.kind.key:
        return False
    words, own = name_words(part.name), frozenset().union(*map(name_words, whole.names))
    return part.kind.key == "square" or words.isdisjoint(own)
