"""What a first request lists for its event: food, entertainment and other items."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.actions.values import ClockTime
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.event.first.nouns import (
    DETERMINER,
    Noun,
    describes_another,
    find_nouns,
    listed,
    refusal_of,
    with_modifiers,
)
from planner_cli.language.entities.event.parts import known_items
from planner_cli.language.entities.times import Times
from planner_cli.language.entities.vocabulary import Lexicon, is_capitalised, lexicon, table

_TO_A_TIME = (
    r"(?: (?:is|are|will be|to be|should be|starts?|starting|begins?|opens?|served|on|booked))*"
    r"(?: ?[:@-]| at| from| by| for)?(?: about| around)? ?"
)
_OPENERS = r"doors|gates|arrivals?|arrive|arriving|kick ?off|check in|sign in|service|mass"
_NO_ITEM = (
    r"minutes|walk|report|review|vote|draw|act|player|players|station|making|activity|tour|race|ride"
    r"|show|class|reception|break|photo|rehearsal|reading|football|cricket|soccer|video|music"
)
_ONLY_A_STYLE = (
    r"\w+ style|buffet|canap[eé]s?|finger food|nibbles|light \w+|brings? a \w+|pot ?luck"
    r"|\w+[ -]courses?(?: \w+)?"
)
_SERVICES = r"meals?|food|dinner|lunch|menu|lights|lighting|music|drinks|wine|beer|tables|chairs"
_REFUSING_ALL = r"no|without|want|need|any|or|[,.]"
_NOT_ITS_TIME = r"of|[a-z]+s\b(?<!starts)(?<!is)(?<!as)|or so|max|each|people|pax"


@dataclass(frozen=True)
class Dish:
    """Food or drink, and how it is served if that follows from it."""

    name: str | None
    style: str | None


@dataclass(frozen=True)
class Item:
    """Something for the programme, or to hire."""

    name: str
    start: ClockTime | None = None
    end: ClockTime | None = None


@finds("menu_item")
def _menu_items(found: Entities) -> Iterator[Entity]:
    """`Hog roast`, `lamb mandi`, `a Filipino buffet`, `Thai food`."""
    nouns = list(find_nouns(listed("dishes"), found))
    for cuisine, _ in lexicon("food", "cuisines").find_all(found.outside_names):
        if food := cuisine.after("food|cuisine|catering|menu|dishes|meal"):
            whole = with_modifiers(cuisine, found, []).through(food)
            nouns.append(Noun(cuisine.through(food), whole, "any"))
    for head, whole, style in nouns:
        is_a_diet = head.after("allerg\\w+|free|intoleran\\w+") or head.before("allergic to|eats?")
        if (
            is_a_diet
            or refusal_of(whole)
            or describes_another(head)
            or head.after("making|tasting|decorating")
            or (head.find("mocktails?") and head.after("only"))
        ):
            continue
        name: str | None = whole.text if is_capitalised(whole) else whole.lower
        if head.find("grill|grilling"):
            name = "barbecue"
        elif whole.matches(_ONLY_A_STYLE) or whole.find("packed lunch(?:es)?"):
            name = None
        for span in (head, whole):
            yield Entity(span, Dish(name, None if style == "any" else style))


@finds("listed_item")
def _listed_items(found: Entities) -> Iterator[Entity]:
    """Anything that an event may have, whether it is wanted or turned down."""
    dishes = [each.span for each in found["menu_item"]]
    needs = found.spans("venue_need", "wanted_venue")
    for noun in find_nouns(_item_words(), found):
        head, whole = noun.head, noun.whole
        if describes_another(head) or any(span.holds(head) for span in (*dishes, *needs)):
            continue
        if whole.start < head.start and any(map(whole.overlaps, (*dishes, *needs))):
            whole = head
        if _is_an_item(noun._replace(whole=whole)):
            certainty = (
                Certainty.PLANNED if whole.find("artists|players|dancers") else Certainty.LISTED
            )
            yield Entity(whole, Item(_name_of(noun._replace(whole=whole), found)), certainty)


@finds("wanted_item")
def _wanted_items(found: Entities) -> Iterator[Entity]:
    for each in found["listed_item"]:
        if not refusal_of(each.span):
            yield each
            if topic := each.span.find("talk|workshop|demo|presentation|panel") and each.span.after(
                r"(?:on|about) (?!the|our|\w+day)[a-z]+"
                r"(?: (?!and|then|in|at|on|for|with|by|from)[a-z]+)?"
            ):
                yield Entity(
                    each.span.through(topic), Item(f"{each.value.name} {topic.text.strip()}")
                )


@finds("refused_item")
def _refused_items(found: Entities) -> Iterator[Entity]:
    """`She hates shower games`, `meal is not needed`. Of `no DJ or band`, each is one."""
    reached = 0
    for each in found["listed_item"]:
        if refusal := refusal_of(each.span):
            span = refusal if refusal.start >= reached else each.span
            reached = refusal.end
            name = each.value.name
            if each.span.find("(?<!first )dance"):
                name = "dancing"
            # `No strobe lights` and `no sit-down meal` turn down one sort, and not the item.
            is_one_sort = each.span.find(_SERVICES) and not each.span.before(_REFUSING_ALL)
            is_one_sort = is_one_sort or (each.span.find(_SERVICES) and len(each.span.words()) > 1)
            is_one_sort = is_one_sort or each.span.matches(_ONLY_A_STYLE)
            if not (is_one_sort or each.span.after(r"(?:after|before|past|until) \w+")):
                yield Entity(span, name, Certainty.PLANNED)


@finds("timed_item")
def _timed_items(found: Entities) -> Iterator[Entity]:
    """An item and its hour, however bare: `doors 7, quiz 7.30`, `6pm drinks`."""
    items = [(each.span, each.value.name) for each in found["wanted_item"]]
    for dish in found["menu_item"]:
        is_late = dish.span.after(r"at (?:midnight|1[01] ?pm|[12] ?am)")
        items.append((dish.span, dish.span.text if is_late else "food"))
    items += ((hit, _opener(hit.lower)) for hit in found.outside_names.find_all(_OPENERS))
    for hour in (each for each in found["hour"] if isinstance(each.value, Times)):
        times = hour.value
        for span, name in items:
            item, gap = Item(name, times.start, times.end), span.gap_to(hour.span)
            if span.end <= hour.span.start and re.fullmatch(_TO_A_TIME, gap.lower):
                is_a_count = gap.find("for") and not times.is_plain
                if not (is_a_count or (not times.is_plain and hour.span.after(_NOT_ITS_TIME))):
                    yield Entity(span.through(hour.span), item, Certainty.PLANNED)
            elif (
                times.is_plain
                and hour.span.gap_to(span).lower == " "
                and hour.span.before("[,.:;]")
            ):
                yield Entity(hour.span.through(span), item)


def _opener(words: str) -> str:
    return words if words in ("service", "mass") else "arrival"


def _is_an_item(noun: Noun) -> bool:
    """A word with other senses counts only with a describing word, or in a list."""
    head, whole = noun.head, noun.whole
    if whole.before("near|near the|next to|close to|opposite"):  # A landmark.
        return False
    if head.after(r"even|down|of \d{4}") or (
        head.before(r"to|i|we|will|can|'ll|please|they|who") and not head.before("(?:time|able) to")
    ):
        return False
    if re.fullmatch(rf"(?:{_NO_ITEM})s?", head.key) and whole.start == head.start:
        is_listed = whole.before(
            rf"(?:[,.:]|and|with|then|no|want|need)(?: {DETERMINER})?(?: \w+)?"
        )
        return bool(is_listed) and not head.find("minutes|players?|station|making|acts?|walk")
    return not (head.find("players|artists") and head.before(r"\d\d+(?: \w+)?"))


def _name_of(noun: Noun, found: Entities) -> str:
    if noun.meaning not in ("described", "plain"):
        return noun.meaning
    sort = next((each.value.sort for each in found["main_occasion"]), DEFAULT_TYPE)
    is_usual = any(part.key == noun.head.key for part in event_types()[sort].programme)
    if noun.meaning == "described" and not is_usual:
        return noun.whole.text
    return noun.head.with_before("live|closing|opening|welcome|group|evening|networking").text


@cache
def _item_words() -> Lexicon:
    words = table("event_requests")
    known = ", ".join((*known_items().meanings, *lexicon("activities", "features").meanings))
    listings = {
        "plain": f"{known}, {words['items']['plain']}",
        "described": words["items"]["described"],
    }
    return Lexicon(listings | words["item_names"], plurals=True)
