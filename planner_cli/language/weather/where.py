"""The places that a weather question names, down to hamlets that only a geocoder knows."""

from planner_cli.domain.geo import Gazetteer
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.places import PlaceName, find_places
from planner_cli.language.reader.vocabulary import is_filler, is_ordinary, key_of, word_set

_CUE = (
    r"(?:in|at|for|near(?:by)?|around|over|to|of|from|by|about|within|neighbou?ring|weather|forecast)"
    r"(?: the)?"
)
_INSIDE_A_NAME = r" |\. ?|,? (?:of(?: the)?|de|la|del|du|am|upon|on the) |, ?"


def read_places(span: Span, gazetteer: Gazetteer) -> tuple[str, ...]:
    """Claim them, and give each as the user wrote it."""
    listed = [name for name in find_places(span, gazetteer) if not _is_aside(name)]
    firm = [name for name in listed if name.firm]
    found = {name.span: name.text for name in firm or listed[:1]}
    for run in _proper_names(span):
        inside = [name for name in listed if _overlap(name.span, run)]
        if not _is_explained(run, inside):
            whole = _spanning([run, *(name.span for name in inside)])
            found = {words: text for words, text in found.items() if not _overlap(words, whole)}
            found[whole] = whole.text
    for words in found:
        words.claim()
    return tuple(dict.fromkeys(found[words] for words in sorted(found, key=lambda at: at.start)))


def _is_aside(name: PlaceName) -> bool:
    """Where a journey starts, and `UV` or `Sun` mistaken for a town."""
    starts_journey = name.origin and name.span.sentence.beyond(name.span).says("to")
    return bool(starts_journey and name.span.after("to")) or name.span.lower in ("uv", "sun")


def _proper_names(span: Span) -> list[Span]:
    """Runs of capitalised words that follow a word such as `in`."""
    runs: list[Span] = []
    for word in span.words() if span.message.case_matters else ():
        if not word.text[0].isupper() or not _may_be_in_a_name(word):
            continue
        if runs and runs[-1].gap_to(word).matches(_INSIDE_A_NAME):
            runs[-1] = runs[-1].through(word)
        elif word.before(_CUE) and not word.before("thanks to|my|to the"):
            runs.append(word)
    return [run for run in runs if not _is_plain_word(run)]


def _may_be_in_a_name(word: Span) -> bool:
    key = key_of(word)
    if key in word_set("calendar") | word_set("informal"):
        following = word.after(r"[a-z]+")
        return bool(following and following.text.strip().istitle() and _is_a_noun(following))
    return key not in word_set("grammar") or (word.text.isupper() and bool(word.before(",")))


def _is_a_noun(word: Span) -> bool:
    return key_of(word) not in word_set("calendar") | word_set("grammar") | {"eve", "morning"}


def _is_plain_word(run: Span) -> bool:
    words = run.words()
    return len(words) == 1 and (len(run.text) == 1 or (is_filler(run) and is_ordinary(run)))


def _is_explained(run: Span, inside: list[PlaceName]) -> bool:
    """Whether listed names cover the run, or one is the town of `Fort Point, San Francisco`."""
    for name in inside:
        is_town = name.lookup is not None and name.lookup.kind != "area"
        if is_town and (name.span.before(",") or (name.inside_name and name.is_well_known)):
            return True
    capitalised = (word for word in run.words() if word.text[0].isupper())
    return all(any(_overlap(word, name.span) for name in inside) for word in capitalised)


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _spanning(spans: list[Span]) -> Span:
    return min(spans, key=lambda span: span.start).through(max(spans, key=lambda span: span.end))
