"""The venues that a message names: by kind, from the shortlist, or by a name of their own."""

from collections.abc import Iterator
from functools import cache

from planner_cli.data.events.tables import venue_kinds
from planner_cli.domain.events.event import Event
from planner_cli.domain.text import fold
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.names import word_runs
from planner_cli.language.entities.vocabulary import Lexicon, is_filler, word_set

MAX_NAME_WORDS = 6

_BUILDINGS = (
    r"hotel|hall|cent(?:re|er)|club|house|room|restaurant|inn|arena|stadium|park|gardens?"
    r"|theat(?:re|er)|villa|castle|manor|barn|palace|museum"
)


@finds("venue_kind")
def _venue_kinds(found: Entities) -> Iterator[Entity]:
    names = [entity.span for entity in found["venue"]]
    for span, word in _venue_words().find_all(found.outside_names):
        if not any(name.overlaps(span) for name in names):
            yield Entity(span, word)


@finds("listed_venue")
def _listed_venues(found: Entities) -> Iterator[Entity]:
    """One of the shortlist, by words that only its name has: `the Granary`, `the hotel`."""
    subject = found.situation.subject
    venues = subject.plan.venues if isinstance(subject, Event) else ()
    if not venues:
        return
    for run in word_runs(found.message, MAX_NAME_WORDS):
        for word in run:
            span = run[0].through(word)
            fits = [v.name for v in venues if set(span.key.split()) <= set(fold(v.name).split())]
            if not fits:
                break
            is_bounded = not {run[0].key, word.key} & word_set("grammar")
            is_a_sort = _venue_words().meaning_of(span) or span.matches(_BUILDINGS)
            is_plain = word is run[0] and (is_filler(word) or word.matches("grand|central|main"))
            is_particular = span.before("the") and not span.after("rooms?")
            if is_bounded and len(fits) == 1 and (is_particular or not (is_a_sort or is_plain)):
                yield Entity(span, fits[0], Certainty.PLANNED)


@finds("planned_venue")
def _planned_venues(found: Entities) -> Iterator[Entity]:
    subject = found.situation.subject
    names = [venue.name for venue in subject.plan.venues[:1]] if isinstance(subject, Event) else []
    return (each for each in found["listed_venue"] if each.value in names)


@finds("venue")
def _venues(found: Entities) -> Iterator[Entity]:
    """One of the shortlist, or a name that is surely a building's."""
    yield from found["listed_venue"]
    for entity in (*found["known_name"], *found["any_name"]):
        span = entity.span
        is_a_building = span.find(_BUILDINGS) and len(span.words()) > 1
        is_a_building = is_a_building and not span.find("bounc(?:y|e|ing)|jumping|inflatable|ac")
        if (is_a_building or entity.value == "famous") and not _venue_words().meaning_of(span):
            yield Entity(span, span.text)


@cache
def _venue_words() -> Lexicon:
    words = {word for kind in venue_kinds().values() for word in kind.words}
    words.remove("hall")  # Once there is a plan, `the hall` is its venue or one of its rooms.
    return Lexicon({word: f"{word}, {word.replace('tre', 'ter')}" for word in words})
