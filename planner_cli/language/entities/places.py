"""Towns and areas that a message names, and how sure the wording makes each.

A great many English words are also towns, so the gazetteer's word is never enough: a name needs
a cue such as `in`, a capital, or to be no English word at all.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from planner_cli.domain.geo import City, Gazetteer, Lookup
from planner_cli.domain.text import fold
from planner_cli.domain.trips.plan import Trip
from planner_cli.language.entities.day_names import MONTH
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.names import is_an_aside
from planner_cli.language.entities.numbers import SMALL
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import (
    activity_words,
    is_capitalised,
    is_filler,
    is_ordinary,
    lexicon,
    table,
    word_set,
)

MAX_NAME_WORDS = 5
WELL_KNOWN_POPULATION = 75_000
# A misspelling costs far more to look up than an exact name.
MAX_MISSPELLINGS = 6

_OPENERS = ("new", "san", "santa", "st", "saint", "cape", "port", "fort", "lake", "hong", "la")
_RIVER_JOINTS = ("-on-", "-upon-")
AND_I = r"(?:and|&) (?:i|me|myself)\b(?!'| (?:am|want|need|have no))"

_CUE = r"in|to|at|for|around|near|visit(?:ing)?|explor(?:e|ing)|see(?:ing)?|of|then|about|into|do"
_CUE += r"|go|going|it's|so|thinking|doing|hitting|maybe|on"
_FIRM_CUE = (
    r"in|(?:trip|go|going|travel\w*|fly\w*|head\w*|off|holiday|vacation|visit|getaway|break) to"
    r"|visit(?:ing)?|(?:itinerary|weather|forecast|plan) for|(?:destination|city|where)(?::| is)"
)
_ORIGIN_CUE = (
    r"from|ex|(?<!home )out of|(?:leaving|departing|we leave|i leave)"
    r"|(?:live|living|based|located) in"
    r"|(?:origin|home)(?: city| town)?(?::| is)"
)
_TO_ITS_AREA = (
    r"[,(]? ?the one (?:in|of) |[,(] ?the (?=\w+ one)|, ?|\. (?=[a-z]+[.,])|in (?:the )?|\("
)
_A_STAY = rf"(?:for )?{SMALL} (?:nights?|days?)"
_DAYS_OF_A_MONTH = rf"\d\d? ?(?:-|to) ?\d\d? {MONTH}"
_PERSON_CUE = r"with|named|called|i'?m|me and|name is|this is"
_AFTER_A_LONE_NAME = (
    r"(?:for|in|on|with|this|next|from|to|and|then|today|tomorrow|instead|please|weekend|trip|over"
    r"|itinerary|weather|forecast|day trip|one|two|three|four|five|\d\w*)\b|[^\w ]|$"
)


@dataclass(frozen=True)
class PlaceName:
    """Words that may name a town or an area."""

    span: Span
    text: str
    """The user's words, with any qualifier: `Portland, Maine`."""
    lookup: Lookup | None
    """None when the gazetteer lacks it."""
    firm: bool = True
    """False when it should count only if the message names no other place."""
    origin: bool = False
    inside_name: bool = False
    """True for the town in `Tower of London`."""

    @property
    def city(self) -> City | None:
        """The likeliest town, which is enough to tell the date, season and currency there."""
        return self.lookup.cities[0] if self.lookup else None

    @property
    def is_an_area(self) -> bool:
        """Whether it is a country, a region or an island."""
        return bool(self.lookup and self.lookup.kind == "area")

    @property
    def is_well_known(self) -> bool:
        """Whether it is an area or a large town."""
        return _is_well_known(self.lookup)


def find_places(span: Span, gazetteer: Gazetteer) -> list[PlaceName]:
    """Every name of a place, in order."""
    return list(_Finder(span, gazetteer).names())


@finds("place_name")
def _place_names(found: Entities) -> Iterator[Entity]:
    places = find_places(found.message, found.situation.gazetteer)
    return (Entity(place.span, place) for place in places)


@finds("town_in_name")
def _towns_in_names(found: Entities) -> Iterator[Entity]:
    return (each for each in found["place_name"] if each.value.inside_name and each.value.lookup)


@finds("town")
def _towns(found: Entities) -> Iterator[Entity]:
    """A stop's own name is not a town, nor is a famous sight's unless the wording says so."""
    is_follow_up = found.situation.subject is not None
    for place in (each.value for each in found["place_name"]):
        is_a_sight = any(name.span.holds(place.span) for name in found["known_name"])
        is_cued = place.lookup and place.span.before(f"{_FIRM_CUE}|from")
        if place.inside_name or (is_a_sight and (is_follow_up or not is_cued)):
            continue
        relation = place.span.before(r"(?:my|our) (?:\w+ )?(?P<who>\w+)")
        is_a_name = relation and lexicon("people", "companions").meaning_of(relation.part("who"))
        is_a_name = is_a_name and not place.span.after(r"\d+")
        town = replace(place, firm=False) if is_a_name or is_an_aside(place.span) else place
        yield Entity(town.span, town, Certainty.LISTED if town.firm else Certainty.GUESSED)


@finds("city")
def _cities(found: Entities) -> Iterator[Entity]:
    """Towns that could hardly be anything else."""
    return (town for town in found["town"] if town.value.firm and town.value.is_well_known)


@finds("next_town")
def _next_towns(found: Entities) -> Iterator[Entity]:
    """A town that a trip could go on to. In `add adler thurs`, it is likelier a sight."""
    for town in found["city"]:
        is_near = found.city and town.value.city.country == found.city.country
        if is_near or not found["day"]:
            yield town


@finds("quarter")
def _quarters(found: Entities) -> Iterator[Entity]:
    """A town named after the first, which may well be a part of it: `a hotel in Shinjuku`."""
    towns = [town for town in found["town"] if town.value.firm and not town.value.origin]
    return (town for town in found["town"] if towns and town.span.start > towns[0].span.start)


@finds("own_town")
def _own_towns(found: Entities) -> Iterator[Entity]:
    """The towns that the plan is already in."""
    subject = found.situation.subject
    own = [stay.city for stay in subject.brief.stays] if isinstance(subject, Trip) else []
    for town in found["town"]:
        if subject and town.value.city in (*own, found.city):
            yield replace(town, certainty=Certainty.PLANNED)


def _is_well_known(lookup: Lookup | None) -> bool:
    if lookup is None:
        return False
    return lookup.kind == "area" or lookup.cities[0].population >= WELL_KNOWN_POPULATION


class _Finder:
    def __init__(self, span: Span, gazetteer: Gazetteer) -> None:
        self._words = span.words()
        self._gazetteer = gazetteer
        self._known: dict[str, Lookup | None] = {}
        self._misspellings = 0
        self._last: PlaceName | None = None

    def names(self) -> Iterator[PlaceName]:
        for index, word in enumerate(self._words):
            if self._last and word.start < self._last.span.end:
                continue
            if name := self._name_at(index):
                self._last = self._qualified(replace(name, origin=bool(word.before(_ORIGIN_CUE))))
                yield self._last

    def _name_at(self, index: int) -> PlaceName | None:
        word = self._words[index]
        is_with_the_speaker = (self._opens(word) or word.before("for")) and word.after(AND_I)
        is_chosen = word.before(r"surpris\w+(?: \w+){1,2} with|'ve gone with")
        is_a_person = (word.before(_PERSON_CUE) and not is_chosen) or is_with_the_speaker
        if word.lower[0].isdigit() or is_a_person or word.after(r"(?<! )\$"):
            return None
        is_likely = self._is_cued(word) or self._opens(word) or index < 8 or word.key in _OPENERS
        is_likely = is_likely or bool(word.after(_A_STAY) or word.after(_DAYS_OF_A_MONTH))
        if is_ordinary(word) and not (is_likely or is_capitalised(word)):
            return None
        run = self._run(index)
        for count in range(len(run), 0, -1):
            if name := self._listed(run[:count]):
                return name
        return self._unlisted(run)

    def _run(self, index: int) -> list[Span]:
        """The words from here that could be one name."""
        run = [self._words[index]]
        for word in self._words[index + 1 : index + MAX_NAME_WORDS]:
            gap = run[-1].gap_to(word).lower
            if word.lower[0].isdigit() or not (
                gap == " " or ("." in gap and len(run[-1].lower) < 4)
            ):
                break
            run.append(word)
        return run

    def _find(self, text: str) -> Lookup | None:
        if text not in self._known:
            self._known[text] = self._gazetteer.find(text)
        return self._known[text]

    def _is_cued(self, word: Span) -> bool:
        if word.before(
            rf"(?:{_CUE}|{_FIRM_CUE}|{_ORIGIN_CUE}|make it|add|\d ?(?:d|days?|nights?))(?: the)?"
        ):
            return True
        gap = self._last and self._last.span.gap_to(word)
        return bool(gap and gap.matches(r" ?(?:,|,? ?and|&|\+|->?|→|>|/) ?"))

    def _opens(self, word: Span) -> bool:
        return word.start - word.clause.start <= 2 and not word.clause.until(word).words()

    def _listed(self, words: list[Span]) -> PlaceName | None:
        span = words[0].through(words[-1])
        if not _may_be_a_name(words) or not (lookup := self._find(span.text)):
            return None
        if _only_looks_like_a_town(span):
            return None
        cued = self._is_cued(words[0])
        if not all(map(is_ordinary, words)):
            is_a_word = span.text.isascii() and not (
                span.text.istitle() and span.key == fold(lookup.name)
            )
            if len(span.text) < 4 and is_a_word and not _is_well_known(lookup):
                return None
            is_an_alias = span.key != fold(lookup.name) and not span.text[0].isupper()
            is_cued = words[0].before(_FIRM_CUE) if is_an_alias else cued
            firm = bool(is_cued or _is_well_known(lookup) or span.after("instead"))
        elif (cued or len(words) > 1) and is_capitalised(words[-1]) and span.text[0].isupper():
            firm = cued or self._opens(words[0])
        elif cued and is_capitalised(words[-1]):
            firm = True
        elif self._is_plain_name(words, lookup, cued):
            firm = len(words) > 1 or bool(words[0].before(r"(?:days?|nights?|weekend|week) in"))
        else:
            return None
        firm = firm or bool(span.text[0].isupper() and span.after(_A_STAY))
        inside = _is_inside_name(span)
        return PlaceName(span, span.text, lookup, firm and not inside, inside_name=inside)

    def _is_plain_name(self, words: list[Span], lookup: Lookup, cued: bool) -> bool:
        """Whether English words with no telling capital still stand as a place: `nice 3 days`."""
        span = words[0].through(words[-1])
        if activity_words().meaning_of(span) or lexicon("food", "cuisines").meaning_of(span):
            return False
        if len(words) > 1:
            return _is_well_known(lookup) or bool(words[0].before(_FIRM_CUE))
        if words[0].before("the") or not (
            cued
            or self._opens(words[0])
            or is_capitalised(span)
            or span.after(_A_STAY)
            or span.after(_DAYS_OF_A_MONTH)
        ):
            return False
        own_name = span.key == lookup.name.casefold() and span.key not in word_set("no_town")
        if words[0].before(r"(?:days?|nights?|weekend|week) in|trip to"):
            return own_name and (_is_well_known(lookup) or not is_filler(span))
        alone = span.after(_AFTER_A_LONE_NAME) or span.end == span.clause.end
        return own_name and _is_well_known(lookup) and bool(alone or not is_filler(span))

    def _unlisted(self, run: list[Span]) -> PlaceName | None:
        """A misspelt or unknown name, where the grammar leaves no doubt that it is a place."""
        first = run[0]
        marked = first.before(rf"{_FIRM_CUE}|{_ORIGIN_CUE}")
        is_a_stop = first.before(r"\d nights?") or (first.before("then") and first.after(_A_STAY))
        marked = marked or (is_a_stop if is_capitalised(first) else None)
        if not (self._is_cued(first) or self._opens(first)) or first.before("the"):
            return None
        if first.message.typed.startswith(_RIVER_JOINTS, first.end):  # `Hay-on-Wye`.
            span = first.through(run[:3][-1])
            return PlaceName(span, span.text, None, firm=bool(marked))
        for count in range(min(len(run), 3), 0, -1):
            words = run[:count]
            span = first.through(words[-1])
            if not _is_strange(words) or _is_inside_name(span):
                continue
            lookup = self._misspelt(span.text)
            with_length = span.after(
                rf",? ?(?:for )?(?:\d+ ?(?:d|days?|nights?)|\d+\w* (?:to \w+ )?{MONTH})"
            ) and self._opens(first)
            with_length = with_length and not any(self._find(word.text) for word in words[1:])
            if _is_well_known(lookup) or ((marked or with_length) and _is_one_name(words)):
                firm = bool(first.before(r"(?:days?|nights?|weekend|week) in|trip to"))
                return PlaceName(span, span.text, lookup, firm or bool(lookup and marked))
        return None

    def _misspelt(self, text: str) -> Lookup | None:
        self._misspellings += 1
        if self._misspellings > MAX_MISSPELLINGS:
            return None
        return self._gazetteer.find(text, forgiving=True)

    def _qualified(self, name: PlaceName) -> PlaceName:
        """Take in a following region or country: `Portland, Maine, USA`, `Lille in France`."""
        for _ in range(2):
            name = self._with_qualifier(name) or name
        return name

    def _with_qualifier(self, name: PlaceName) -> PlaceName | None:
        for count in (3, 2, 1):
            hit = name.span.after(
                rf"(?P<joint>{_TO_ITS_AREA})?(?P<area>[^\W\d]+(?:[ .][^\W\d]+){{{count - 1}}})"
            )
            if not hit or not _may_qualify(area := hit.part("area")):
                continue
            country = table("places")["adjectives"].get(area.key) if area.after("one") else None
            text = f"{name.text}, {country or area.text}"
            lookup = self._find(text) if name.lookup and not name.lookup.corrected else None
            if lookup or self._is_area_of(name, area, hit["joint"]):
                span = name.span.through(hit).with_after(r"one(?=[,)])").with_after(r"\)")
                lookup = lookup or self._misspelt(text)
                return replace(name, span=span, text=text, lookup=lookup, firm=True)
        return None

    def _is_area_of(self, name: PlaceName, area: Span, joint: str) -> bool:
        """Whether this is a town that the gazetteer lacks in an area that it has."""
        lookup = self._find(area.text)
        if not lookup or lookup.kind != "area" or (name.lookup and name.lookup.kind == "area"):
            return False
        return bool(joint) or not name.is_well_known


def _may_be_a_name(words: list[Span]) -> bool:
    first, last = words[0].key, words[-1].key
    if len(words) == 1:
        never = word_set("grammar") | word_set("calendar") | word_set("informal")
        never |= {"early", "late", "god", "san", "santa"}
        return first not in never or (words[0].text.isupper() and first in ("us", "la"))
    opening = first == "the" or first not in word_set("grammar")
    if first in _OPENERS and last == "may":  # `Cape May`.
        return True
    return opening and last not in word_set("grammar") - {"an"} and last not in word_set("calendar")


def _only_looks_like_a_town(span: Span) -> bool:
    """`University of Oslo`, `the Old Town`, `the car`, and the Hay of `Hay-on-Wye`."""
    return bool(
        (span.key in word_set("sight_nouns") and span.after("of"))
        or (span.before("the") and activity_words().meaning_of(span))
        or span.key == "the car"
        or span.message.typed.startswith(_RIVER_JOINTS, span.end)
    )


def _may_qualify(area: Span) -> bool:
    """`OR` and `ME` are states; `or` and `me` are not, unless a comma sets them off."""
    words = area.words()
    if not is_filler(words[0]) or words[0].key == "new":
        return words[-1].key not in word_set("grammar") | word_set("calendar")
    capitals = area.text.isupper() and area.message.case_matters
    return len(words) == 1 and (capitals or bool(area.before(",") and area.after(r"$|[,.]|for")))


def _is_strange(words: list[Span]) -> bool:
    """Whether words could be a name: not all English, and not bounded by small words."""
    if is_filler(words[-1]) or not _may_be_a_name(words) or words[0].key == "the":
        return False
    if any(word.key in word_set("grammar") for word in words):
        return False
    return not all(map(is_ordinary, words))


def _is_one_name(words: list[Span]) -> bool:
    return all(is_capitalised(word) or not is_ordinary(word) for word in words)


def _is_inside_name(span: Span) -> bool:
    """`Tower of London`, `Sydney Opera House`, `Hotel Roma`."""
    if (owner := span.before(r"(?P<noun>\w+) of")) and owner["noun"] in word_set("sight_nouns"):
        return True
    if (title := span.before(r"\w+")) and title.key in word_set("name_openers"):
        return True
    following = span.after(r"(?P<noun>[^\W\d]+)")
    if not following or following["noun"] not in word_set("sight_nouns"):
        return False
    return is_capitalised(following.part("noun")) or bool(span.before("the|see|visit|add"))
