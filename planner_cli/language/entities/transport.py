"""Ways of getting about, and choices between them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from planner_cli.domain.days import DayRef
from planner_cli.domain.trips.plan import Trip
from planner_cli.language.entities.day_names import WEEKDAY
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.first import cues as first_cues
from planner_cli.language.entities.numbers import SMALL, count_in
from planner_cli.language.entities.route_cues import cue, days_in, listed, phrases, value_in, within
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import lexicon

_A_JOURNEY = rf"to(?! get)|from|home|back|out|in(?! town| the city)|(?:on {WEEKDAY} )?at \d+|\d+"
_A_THING = (
    r"(?:tour|ride|trip|museum|station|stop|lane|path|route|market|park|ticket|hire|rental|seat)s?"
)
_A_PASTIME = r"(?<!take )(?<!get )an?(?: \w+)?|some|more|less|love|loves|enjoy|into|go(?:ing)?"
_ALSO_A_VERB, _TAKING = r"grab|bolt", r"use|using|by|an?|in|with|take|get|no"
_NO_TRANSPORT = r"cable|classic|vintage|bumper|sleeper|steam|toy|model|hop off"
_THE_PAST = r"took|used|tried|last (?:time|year|trip)"
_SHARES = {"half": "0.5", "a quarter": "0.25", "quarter": "0.25", "a": "1", "an": "1"}
_DISTANCE = (
    rf"(?P<count>\d*\.\d+|half|(?:a )?quarter|an?|{SMALL})(?: of)?(?: an?)? ?(?P<unit>[a-z]+)"
)


@dataclass(frozen=True)
class WayWanted:
    """The fields of a choice of transport."""

    mode: str
    avoid: bool
    evening: bool
    day: DayRef | None
    lines: tuple[str, ...] = ()


@finds("way_wanted")
def _choices(found: Entities) -> Iterator[Entity]:
    """A phrase about one way of getting about and nothing else, which takes it or turns it down."""
    for phrase in phrases(found, found["way"]) if found["way"] else ():
        ways = within(phrase, found, "way")
        rivals = [each for each in ways if not ways[0].span.holds(each.span)]
        if not ways or any(each.value != ways[0].value for each in rivals):
            continue
        if _is_about_more(phrase, ways, found) or phrase.find(cue("no_choice")):
            continue
        if phrase.matches(cue("yes_or_no")):
            continue
        mode = ways[0].value
        is_refused = bool(phrase.find(cue("refusal")) and not phrase.find(cue("no_objection")))
        if mode == "walk" and (is_refused or not phrase.find(cue("on_foot"))):
            continue  # `Not much walking` and `walk to dinner` choose nothing for the trip.
        vehicles = (each for each in found["vehicle_in_town"] if phrase.holds(each.span))
        if is_refused and len({each.value for each in vehicles}) > 1:
            continue  # `No taxis or metro` is a list, with an action for each.
        if is_refused or phrase.find(cue("choosing")):
            is_late = bool(phrase.find(cue("after_dark")))
            days = [] if phrase.find(cue("from_a_day")) else days_in(phrase, found)
            day = days[0] if days else None
            if not (is_late and is_refused):
                lines = _lines_in(phrase, found)
                if (
                    not is_refused
                ):  # `By tram` chooses public transport, unless it lifts `no trams`.
                    lines = tuple(line for line in lines if _is_avoided(line, found))
                wanted = WayWanted(mode, is_refused, is_late, day, lines)
                yield Entity(phrase, wanted, Certainty.PLANNED)


@finds("own_driving")
def _driving(found: Entities) -> Iterator[Entity]:
    """Words by which a first request says that the party has wheels of its own."""
    for hit in found.outside_names.find_all(first_cues.cue("driving")):
        phrase = hit.clause.until(hit)
        is_at_the_wheel = hit.after(r"(?:\w+ )?dictating")
        if not (
            hit.before(first_cues.cue("no_driving"))
            or phrase.find(cue("refusal"))
            or is_at_the_wheel
        ):
            yield Entity(hit, "drive", Certainty.PLANNED)


@finds("way_listed")
def _ways_alone(found: Entities) -> Iterator[Entity]:
    """A clause of nothing but vehicles: `Taxis.` Trains and bikes alone may be a hobby."""
    for way in found["way"]:
        rest = way.span.clause.text.replace(way.span.text, "").strip().lower()
        is_a_hobby = way.span.matches(r"trains|cars|bikes?|cycling|biking|walk\w*|trams?|drive")
        if rest in ("", "so", "by", "just", "mostly") and not is_a_hobby:
            yield replace(way, certainty=Certainty.PLANNED)


@finds("way_refused")
def _refusals(found: Entities) -> Iterator[Entity]:
    """A vehicle, with the fields of doing without it."""
    for each in found["vehicle_in_town"]:
        yield replace(
            each, value=WayWanted(each.value, True, False, None, _lines_in(each.span, found))
        )


def _lines_in(span: Span, found: Entities) -> tuple[str, ...]:
    """The kinds of public transport named, or none if the words mean all of it."""
    vehicles = [each for each in listed(found, "vehicles") if span.holds(each.span)]
    lines = [each for each in listed(found, "lines") if span.holds(each.span)]
    kinds = sorted({each.value for each in lines})
    is_all = len(lines) < len(vehicles) or ("bus" in kinds and len(kinds) > 1)
    return () if is_all else tuple(kinds)


def _is_avoided(line: str, found: Entities) -> bool:
    trip = found.situation.subject
    return isinstance(trip, Trip) and any(line in each.avoid_lines for each in trip.brief.transport)


def _is_about_more(phrase: Span, ways: list[Entity], found: Entities) -> bool:
    """Whether it names anything beside the way, a day and the plan's own town."""
    types = ["named_stop", "wish", "town", "number", "money", "time", "duration", "distance"]
    if found.situation.subject is None:
        types += ["date", "length", "party"]
        if phrase.find(r"(?:one|an?) (?:day|morning|afternoon)"):  # `Rent bikes one day`.
            return True
    own = [each.span for each in (*ways, *within(phrase, found, "day", "own_town"))]
    others = (each.span for each in within(phrase, found, *types))
    return len(days_in(phrase, found)) > 1 or any(
        not any(map(other.overlaps, own)) for other in others
    )


@finds("transport")
def _vehicles(found: Entities) -> Iterator[Entity]:
    """A vehicle, or several of one sort: `metro, trams and buses`."""
    vehicles = listed(found, "vehicles")
    vehicles = (each for each in vehicles if not each.span.before(_NO_TRANSPORT))
    nouns = (e for e in vehicles if not e.span.matches(_ALSO_A_VERB) or e.span.before(_TAKING))
    return _joined(list(nouns))


@finds("vehicle_in_town")
def _vehicles_in_town(found: Entities) -> Iterator[Entity]:
    """Not the train to another town, nor a bus tour, nor last year's taxis."""
    for entity in found["transport"]:
        span = entity.span
        is_a_journey = span.matches("train|rail|bus") and span.after(_A_JOURNEY)
        is_the_way_there = span.matches("train|rail") and not found.situation.subject
        if is_a_journey or is_the_way_there:
            continue
        if not (span.after(_A_THING) or span.clause.find(_THE_PAST)):
            yield entity


@finds("own_vehicle")
def _own_vehicles(found: Entities) -> Iterator[Entity]:
    """One that can be had or hired, or a pass for public transport."""
    for entity in found["vehicle_in_town"]:
        later = entity.span.clause.beyond(entity.span)
        is_elsewhere = found.situation.subject and any(
            town.span.before("in|at") for town in within(later, found, "elsewhere")
        )
        if is_elsewhere or entity.span.clause.find("find|airport"):
            continue
        if entity.value in ("drive", "cycle") or entity.span.find(r"pass(?:es)?|\w*cards?|driver"):
            span = entity.span.with_before(rf"{SMALL}[- ](?:day|hour)")
            yield Entity(span, entity.value, Certainty.PLANNED)


@finds("moving")
def _verbs(found: Entities) -> Iterator[Entity]:
    """`A walk` and `we love cycling` are things to do."""
    for entity in listed(found, "moving"):
        span = entity.span
        is_a_pastime = span.before(_A_PASTIME) and not span.find("foot")
        if not (is_a_pastime or span.after(_A_THING) or span.clause.find(_THE_PAST)):
            yield entity


@finds("way")
def _ways(found: Entities) -> Iterator[Entity]:
    """Either of those. Walking goes with any ride, so `on foot or by tram` is the tram."""
    ways = [*found["vehicle_in_town"], *found["moving"]]
    ways = [each for each in ways if not each.span.before("mountain|quad")]
    yield from ways
    for one in ways:
        for other in (each for each in ways if each.span.start > one.span.end):
            modes = [mode for mode in (one.value, other.value) if mode != "walk"]
            joint = r" ?(?:and|or|/|\+|&)(?: (?:take|taking|use|using|by|on))?(?: the| an?)? ?"
            if modes and one.span.gap_to(other.span).matches(joint):
                yield Entity(one.span.through(other.span), modes[0])


@finds("distance")
def _distances(found: Entities) -> Iterator[Entity]:
    """In kilometres."""
    units = lexicon("routes", "distances", plurals=True).meanings
    for word in found.message.words():
        hit = Span(found.message, word.start, word.start).after(_DISTANCE)
        if hit and hit["unit"] in units:
            count = _SHARES.get(hit["count"]) or hit["count"]
            number = Decimal(count) if count[-1].isdigit() else count_in(count)
            yield Entity(hit, number * Decimal(units[hit["unit"]]))


@finds("daily_walk")
def _daily_distances(found: Entities) -> Iterator[Entity]:
    """A phrase that caps a day's walking."""
    if not (found["distance"] and found.message.find(r"walk\w*|hik\w+|wander\w*|foot|feet|legs")):
        return
    for phrase in phrases(found, found["distance"]):
        km = value_in(phrase, found, "distance")
        if km and phrase.find(cue("a_day")) and phrase.find(cue("at_most")):
            yield Entity(phrase, km, Certainty.PLANNED)


def _joined(entities: list[Entity]) -> Iterator[Entity]:
    """Each one, and each run of those that mean the same."""
    yield from entities[:1]
    starts = entities[:1]
    for before, entity in pairwise(entities):
        gap = before.span.gap_to(entity.span)
        is_listed = gap.matches(r" ?(?:,|,? ?(?:and|or|nor|/|&|\+))?(?: (?:the|by))? ?")
        starts = [*starts, entity] if is_listed and before.value == entity.value else [entity]
        yield from (replace(entity, span=first.span.through(entity.span)) for first in starts)
