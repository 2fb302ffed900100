"""What an event's messages mention: the occasion, programme items, suppliers and venues."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from planner_cli.data.events.tables import costs, venue_kinds
from planner_cli.data.events.types import DEFAULT_TYPE, event_types, usual_minutes
from planner_cli.domain.event import Event
from planner_cli.domain.text import fold
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.names import find_phrases, is_free_word, word_runs
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import (
    Lexicon,
    is_capitalised,
    is_filler,
    lexicon,
    word_set,
)

MAX_QUALIFIERS = 3
MAX_ITEM_WORDS = 6
SMALLEST_CROWD = 6

_NOT_AN_OCCASION = r"me|us|of course|centre|center|hall|room|square|cake|bags?"
_TELLING_WORDS = r"birthday|anniversary|holiday|christmas|halloween|summer|\d\d?(?:st|nd|rd|th|k)"
_NO_QUALIFIER = (
    r"long|half|host|hosting|throw|throwing|hold|cheap|(?:in|out) ?doors?|air|ground|hours?"
)
_BUILDINGS = (
    r"hotel|hall|cent(?:re|er)|club|house|room|restaurant|inn|arena|stadium|park|gardens?"
    r"|theat(?:re|er)|villa|castle|manor|barn|palace|museum"
)
_INVITED = r"guests|attendees|delegates|participants"
_RELATION = r"aunt|auntie|uncle|cousin|grandma|grandpa|granny|mrs?|ms|dr"


@dataclass(frozen=True)
class Occasion:
    """A kind of event, and the organiser's words for it."""

    sort: str
    what: str | None


@dataclass(frozen=True)
class OwnPlace:
    """The organiser's own office or garden."""

    what: str
    outdoors: bool | None


@finds("occasion")
def _occasions(found: Entities) -> Iterator[Entity]:
    """The dinner in `a wedding, dinner at 7` is a part of the first occasion, and not another."""
    parts = [each.span for each in found["item"]] if found.situation.subject is None else []
    return (each for each in found["any_occasion"] if not any(map(each.span.overlaps, parts)))


@finds("any_occasion")
def _any_occasions(found: Entities) -> Iterator[Entity]:
    """In `birthday dinner` the last noun says what it is, unless that is just `party`."""
    groups: list[list[tuple[Span, str]]] = []
    for span, kind in _type_words().find_all(found.outside_names):
        if span.after(_NOT_AN_OCCASION) or span.after(r"of \d+"):
            continue
        if groups and groups[-1][-1][0].gap_to(span).lower == " ":
            groups[-1].append((span, kind))
        else:
            groups.append([(span, kind)])
    for group in groups:
        (first, first_kind), (last, kind) = group[0], group[-1]
        if last.key in ("party", "celebration") and first_kind not in ("wedding", "conference"):
            kind = first_kind
        span = _with_qualifiers(first.through(last), found)
        what = span.text if span.message.case_matters else span.lower
        yield Entity(span, Occasion(kind, None if span.find(r"marr(?:ied|y\w*)") else what))


@finds("unlisted_occasion")
def _unlisted_occasions(found: Entities) -> Iterator[Entity]:
    """Any few words, with the type that they hint at: `pottery jamboree`."""
    others = [each.span for name in ("town", "people", "setting") for each in found[name]]
    for span in () if found["any_occasion"] else find_phrases(found.outside_names):
        if not span.matches(r"event|.*'s") and not any(map(span.overlaps, others)):
            words = reversed(span.key.split())
            hinted = (k.key for word in words for k in event_types().values() if word in k.hints)
            span = span.with_after("event")
            yield Entity(span, Occasion(next(hinted, DEFAULT_TYPE), span.text), Certainty.GUESSED)


@finds("whole_occasion")
def _whole_occasions(found: Entities) -> Iterator[Entity]:
    """An occasion that could not just as well be a part of a trip."""
    for occasion in found["occasion"]:
        is_a_meal = occasion.span.find(r"(?:lunch|dinner|brunch|meal|supper|market|show)$")
        if not (is_a_meal or occasion.span.after("trip")):
            yield occasion


@finds("invited")
def _invited(found: Entities) -> Iterator[Entity]:
    """People who are counted as only an event's are."""
    return (each for each in found["guests"] if each.span.find(_INVITED))


@finds("crowd")
def _crowds(found: Entities) -> Iterator[Entity]:
    return (number for number in found["number"] if number.value >= SMALLEST_CROWD)


@finds("own_place")
def _own_places(found: Entities) -> Iterator[Entity]:
    outdoors = r"(?:back )?(?:garden|yard)|backyard|farm|roof\w*"
    for hit in found.message.find_all(rf"offices?|school|premises|(?P<outdoors>{outdoors})"):
        yield Entity(hit, OwnPlace(hit.lower.split()[-1], True if hit["outdoors"] else None))


@finds("own_occasion")
def _own_occasions(found: Entities) -> Iterator[Entity]:
    """`The wedding`, in a message about that wedding."""
    subject = found.situation.subject
    if isinstance(subject, Event):
        for span, kind in _type_words().find_all(found.outside_names):
            is_a_part = span.after("dinner|lunch|breakfast|food|cake|games")
            is_named = span.before("the|our|my|whole")
            if kind == (subject.brief.type or DEFAULT_TYPE) and is_named and not is_a_part:
                yield Entity(span, None)


@finds("item")
def _items(found: Entities) -> Iterator[Entity]:
    """Programme items and services that the plan has, or that events often do."""
    message, subject = found.outside_names, found.situation.subject
    if found.situation.kind != "event":
        return
    own = [each.span for each in (found["own_occasion"] if subject else found["any_occasion"][:1])]
    for noun, _ in _known_items().find_all(message):
        span = noun.with_before("live|closing|opening|welcome|gala|group|wedding|buffet")
        if not any(each.holds(noun) for each in own):
            yield Entity(span, span.text)
    programme = subject.plan.programme if isinstance(subject, Event) else ()
    names = [_stems(f"{item.name} {item.key}") for item in programme if item.for_guests]
    for run in word_runs(message, MAX_ITEM_WORDS) if names else ():
        for word in run:
            span = run[0].through(word)
            if not any(_stems(span.text) <= name for name in names):
                break
            is_bounded = not {run[0].key, word.key} & word_set("grammar")
            is_vague = span.matches(r"guests?|day|last|first|open|up|off|round|arrive|couple")
            if is_bounded and not is_vague and not any(each.holds(span) for each in own):
                yield Entity(span, span.text, Certainty.PLANNED)


@finds("that_item")
def _items_by_pronoun(found: Entities) -> Iterator[Entity]:
    """`It`, after an item has been named."""
    for pronoun in found.outside_names.find_all("it|them|that"):
        if earlier := [each for each in found["item"] if each.span.end <= pronoun.start]:
            last = max(earlier, key=lambda each: (each.span.end, -each.span.start))
            yield Entity(pronoun, last.value)


@finds("title")
def _titles(found: Entities) -> Iterator[Entity]:
    """What a new item could be called: `magic show`, `hair and makeup`, `talk by Ada King`."""
    people = [each.span for name in ("person", "people", "guests") for each in found[name]]
    taken = [*people, *(each.span for each in found["setting"])]
    for run in word_runs(found.outside_names, MAX_ITEM_WORDS):
        if not _is_in_a_title(run[0]) or run[0].key in word_set("soft"):
            continue
        if any(span.overlaps(run[0]) for span in taken):
            continue
        for word in run:
            if _is_in_a_title(word):
                span = run[0].through(word)
                if not all(map(is_filler, span.words())):
                    yield Entity(span, span.text, Certainty.GUESSED)
            elif not word.matches("by|from|on|about|of|and|with") and not (
                word.matches("the|our|my") and word.before("by|from|on|about|of|with")
            ):
                break


@finds("supplier")
def _suppliers(found: Entities) -> Iterator[Entity]:
    for span, _ in _cost_words().find_all(found.outside_names):
        span = span.with_before("wedding|live").with_after("hire|rental|fee|company|guy|people")
        yield Entity(span, span.text)


@finds("venue_kind")
def _venue_kinds(found: Entities) -> Iterator[Entity]:
    names = [entity.span for entity in found["venue"]]
    for span, word in _venue_words().find_all(found.outside_names):
        if not any(name.holds(span) for name in names):
            yield Entity(span, word)


@finds("venue")
def _venues(found: Entities) -> Iterator[Entity]:
    """One of the shortlist, or a name that is surely a building's."""
    subject = found.situation.subject
    venues = subject.plan.venues if isinstance(subject, Event) else ()
    names = [set(fold(venue.name).split()) for venue in venues]
    for run in word_runs(found.message, MAX_ITEM_WORDS) if names else ():
        for word in run:
            span = run[0].through(word)
            if not any(set(span.key.split()) <= name for name in names):
                break
            is_bounded = not {run[0].key, word.key} & word_set("grammar")
            if is_bounded and not (_venue_words().meaning_of(span) or span.matches(_BUILDINGS)):
                yield Entity(span, span.text, Certainty.PLANNED)
    for entity in (*found["known_name"], *found["any_name"]):
        span = entity.span
        is_a_building = span.find(_BUILDINGS) and len(span.words()) > 1
        if (is_a_building or entity.value == "famous") and not _venue_words().meaning_of(span):
            yield Entity(span, span.text)


@finds("person")
def _persons(found: Entities) -> Iterator[Entity]:
    """`Aunt Maria`, `Dave`, `the Lees`."""
    for hit in found.outside_names.find_all(rf"(?:my |our )?(?:{_RELATION})\.? [^\W\d]+"):
        if is_free_word(hit.words()[-1]):
            yield Entity(hit, hit.text)
    for entity in found["name"]:
        span = entity.span
        is_listed = _known_items().find(span) or span.text.isupper() or span.before("an?")
        if (span.text[0].isupper() or len(span.words()) == 1) and not is_listed:
            yield Entity(span, span.text, Certainty.GUESSED)


def _with_qualifiers(span: Span, found: Entities) -> Span:
    if feast := next((s for s, _ in _feasts(span) if s.gap_to(span).lower == " "), None):
        return feast.through(span)
    others = [each.span for name in ("town", "people", "venue_kind") for each in found[name]]
    for word in reversed(span.clause.until(span).words()[-MAX_QUALIFIERS:]):
        is_plain = is_free_word(word) and not (is_filler(word) or word.matches(_NO_QUALIFIER))
        is_owner = word.lower.endswith("'s") and not (
            is_capitalised(word) or word.find(r"\w*child\w*'s")
        )
        is_other = is_owner or any(map(word.overlaps, others))
        if (
            word.gap_to(span).lower != " "
            or is_other
            or not (is_plain or word.matches(_TELLING_WORDS))
        ):
            break
        span = word.through(span)
    return span


def _feasts(span: Span) -> Iterator[tuple[Span, str]]:
    return lexicon("calendar", "feasts").find_all(span.clause.until(span))


def _is_in_a_title(word: Span) -> bool:
    return is_free_word(word) and word.key not in word_set("not_in_a_title")


def _stems(text: str) -> set[str]:
    return {
        word.removesuffix("es" if word.endswith("ches") else "s") for word in fold(text).split()
    }


@cache
def _type_words() -> Lexicon:
    kinds = event_types().values()
    return Lexicon({kind.key: ", ".join((*kind.words, *kind.near)) for kind in kinds})


@cache
def _cost_words() -> Lexicon:
    return Lexicon({key: ", ".join(words) for key, words in costs().words.items()}, plurals=True)


@cache
def _venue_words() -> Lexicon:
    words = {word for kind in venue_kinds().values() for word in kind.words}
    return Lexicon({word: f"{word}, {word.replace('tre', 'ter')}" for word in words})


@cache
def _known_items() -> Lexicon:
    parts = [part for kind in event_types().values() for part in kind.programme]
    nouns = {
        *usual_minutes(),
        *(word for part in parts for word in part.words),
        *(word for key, words in costs().words.items() if key != "venue" for word in words),
        *("ceremony", "first dance", "dancing", "doors", "registration", "networking"),
        *("coffee break", "reception", "dessert", "q a", "q and a", "q a session"),
    } - {"hotel", "party", "cover"}
    return Lexicon({"item": ", ".join(sorted(nouns))}, plurals=True)
