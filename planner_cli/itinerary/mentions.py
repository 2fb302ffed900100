"""The names of places in a stretch of text, and which of them the reader is sent to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from planner_cli.domain.place import Place
from planner_cli.domain.place_names import listed_words
from planner_cli.itinerary.place_index import (
    EXACT,
    REWORDED,
    PlaceIndex,
    has_kind,
    kind_words,
    word_list,
)
from planner_cli.language.entities.text import Span

LONGEST_NAME_WORDS = 14
LOWER_CASE_END_WORDS = 4
MEAL = r"breakfast|brunch|lunch|dinner|supper|dine|eat|coffee|drinks?|tapas|snack|meal|bite|table"

_JOINS = re.compile(r"[ ]?[-&'’]?[ ]?| ['’]n['’]? |['’] ")
_NEVER_AT_AN_END = ("the", "at", "to", "in", "and")
_ABBREVIATIONS = ("st", "ste", "mt", "dr", "sta")
_PRAISE = r"(?:(?:the|a|an) )?(?:(?!(?:in|of|near|with|from|and|by|for|on) )[a-z]+ ){0,2}?"
_VISIT = (
    r"(?:at|to|into|visit(?:ing)?|explor(?:e|ing)|see|tour(?: of)?|through|around|along|discover"
    r"|views? from|browse"
    r"|check out|hit|do|by|@|wander|stroll|(?:start|begin|finish|end|continue)\w* with)"
)
_ASIDE = (
    r"(?:near(?:by)?|next to|close to|opposite|behind|beside|overlooking|facing|past|than"
    r"|(?<!views )(?<!view )from"
    r"|(?:views?|front|north|south|east|west|instead) (?:of|over|across|to)|skip(?:ping)?|leav\w+"
    r"|home to|(?:designed|built|works|painted|founded) by|dedicated to|after|not)(?: the)?"
)


@dataclass(frozen=True)
class Mention:
    """Words that look like the name of a place."""

    span: Span
    places: tuple[Place, ...]
    is_sent_to: bool
    """True after `visit` or `lunch at`."""
    is_head: bool
    """True when it is bold, or stands first and alone."""

    @property
    def has_kind(self) -> bool:
        """Whether it holds a word such as `Museum`."""
        return has_kind(self.span.text)

    @property
    def is_setting(self) -> bool:
        """Whether it may only say where the stop is: `in Trastevere`."""
        return bool(self.span.before(r"(?:in|on|of)(?: the)?")) and not self.is_sent_to


def find_mentions(words: Span, bold: Sequence[str], index: PlaceIndex) -> list[Mention]:
    """List the names in order, without those that are only pointed at."""
    is_meal = bool(words.find(MEAL))
    runs: list[list[Span]] = []
    for run in _runs(words):
        if not runs or run[0].start >= runs[-1][-1].end:
            runs.append(_with_lower_case_end(run, words, index))
    named = [each for run in runs for each in _names_in(run, index, is_meal)]
    if not named:
        named = list(_uncapitalised(words, index, is_meal))
    mentions = []
    for span, places in named:
        if not span.before(_ASIDE):
            is_first = is_ordinary(words.until(span)) and not span.after(r"(?!for|and)[a-z]+")
            is_head = is_first or any(span.text in each for each in bold)
            is_sent_to = bool(span.before(rf"{_VISIT} ?{_PRAISE}(?:the|a|an)?|(?:{MEAL}):"))
            mentions.append(Mention(span, places, is_sent_to, is_head))
    return mentions


def destinations(mentions: Sequence[Mention]) -> list[Mention]:
    """Pick the name that a stop is about, with any that are listed along with it."""
    ranked = [(rank, each) for each in mentions if (rank := _rank(each))]
    if not ranked:
        return []
    chosen = [max(ranked, key=lambda each: each[0])[1]]
    for mention in mentions[mentions.index(chosen[0]) + 1 :]:
        is_listed = chosen[-1].span.gap_to(mention.span).matches(r",? ?(?:and|&|\+|,) ?(?:the )?")
        if is_listed and (mention.places or mention.has_kind):
            chosen.append(mention)
    return chosen


def is_ordinary(words: Span) -> bool:
    """Say whether the words could name no particular place."""
    return all(_is_ordinary(word) for word in words.words())


def _rank(mention: Mention) -> int:
    if mention.is_setting:
        return 1 if mention.places or mention.has_kind else 0
    if mention.is_sent_to or (mention.is_head and (mention.places or mention.has_kind)):
        return 4
    if mention.places or mention.has_kind:
        return 3
    return 2 if mention.is_head else 0


def _is_ordinary(word: Span) -> bool:
    key = word.key
    return key in word_list("ordinary") or key in listed_words("fillers") or key.isdigit()


def _is_padding(word: Span) -> bool:
    return word.key == "the" or (word.text.islower() and _is_ordinary(word))


def _runs(words: Span) -> Iterator[list[Span]]:
    """Stretches of capitalised words, with the small words that join them."""
    run: list[Span] = []
    for word in words.words():
        is_capital = word.text != word.text.lower() or word.text.lower() == word.text.upper()
        is_small = word.key in listed_words("fillers") or word.key == "n"
        if word.lower in ("at", "in", "on", "a", "an", "to", "for", "with"):
            is_capital = is_small = False
        if run and not ((is_capital or is_small) and _are_joined(run[-1], word)):
            yield run
            run = []
        if is_capital or (is_small and run):
            run.append(word)
    if run:
        yield run


def _with_lower_case_end(run: list[Span], words: Span, index: PlaceIndex) -> list[Span]:
    """Many languages capitalise only a name's first word: `Kampin kappeli`."""
    following = words.beyond(run[-1]).words()[:LOWER_CASE_END_WORDS]
    first = next((word for word in run if not _is_ordinary(word)), None)
    for count in range(len(following), 0, -1):
        more = following[:count]
        is_one_name = all(_are_joined(*pair) for pair in pairwise([run[-1], *more]))
        is_lower = more[0].text.islower() and not _is_ordinary(more[-1])
        name = first.through(more[-1]).text if first and is_one_name and is_lower else None
        if name and index.find(name, least=EXACT):
            return run + more
    return run


def _are_joined(first: Span, second: Span) -> bool:
    gap = first.gap_to(second).text
    is_short = first.key in _ABBREVIATIONS and gap == ". "
    return is_short or (gap != " - " and bool(_JOINS.fullmatch(gap)))


def _names_in(
    run: list[Span], index: PlaceIndex, is_meal: bool
) -> Iterator[tuple[Span, tuple[Place, ...]]]:
    own = [at for at, word in enumerate(run) if not _is_ordinary(word)]
    if not own or len(run) > 2 * LONGEST_NAME_WORDS:
        return
    first, last = own[0], own[-1]
    # An ordinary word at either end may still be part of the name, as in `Sunset Bar`.
    edges = [(a, b) for a in range(first + 1) for b in range(last, len(run))]
    for start, end in sorted(edges, key=lambda edge: edge[0] - edge[1]):
        span = run[start].through(run[end])
        is_padded = any(_is_padding(run[at]) for at in (start, end))
        if is_padded or index.is_town(span.text):
            continue
        if places := index.find(span.text, is_meal=is_meal, least=EXACT):
            yield span, places
            return
    if first and run[first - 1].text.istitle() and run[first - 1].key in ("la", "le", "el", "il"):
        first -= 1
    yield from _inexact(run[first : last + 1], index, is_meal)


def _inexact(
    run: list[Span], index: PlaceIndex, is_meal: bool
) -> Iterator[tuple[Span, tuple[Place, ...]]]:
    span = run[0].through(run[-1])
    if index.is_town(span.text):
        return
    whole = span.with_after("|".join(kind_words()))
    # One capitalised word that opens a sentence is seldom a name cut short.
    is_doubtful = len(run) == 1 and whole.end == span.end and span.after(r"[a-z]+")
    least = EXACT if is_doubtful and not span.before(r"\w+") else REWORDED
    places = index.find(whole.text, is_meal=is_meal, least=least)
    cuts = [
        at
        for at in range(1, len(run))
        if run[at].key == "and" or "&" in run[at - 1].gap_to(run[at]).text
    ]
    if cuts:
        halves = (run[: cuts[0]], run[cuts[0] :])
        parts = [each for half in halves for each in _names_in(half, index, is_meal)]
        if len({found[0].id for _, found in parts if found}) > bool(places):
            yield from parts
            return
    is_own_town = index.city.name.split()[0] in span.text
    if places or index.telling_words(span.text) or (is_own_town and len(run) > 1):
        yield whole, places


def _uncapitalised(
    words: Span, index: PlaceIndex, is_meal: bool
) -> Iterator[tuple[Span, tuple[Place, ...]]]:
    """In text without capitals, a name is what the map knows between ordinary words."""
    tokens = words.words()
    is_idle = [_is_ordinary(each) for each in tokens]
    is_joined = [not first.gap_to(second).text.strip() for first, second in pairwise(tokens)]
    reached = 0
    for first in range(len(tokens)):
        if first < reached or (first and is_joined[first - 1] and not is_idle[first - 1]):
            continue
        for end in range(min(len(tokens), first + LONGEST_NAME_WORDS), first, -1):
            runs_on = end < len(tokens) and is_joined[end - 1] and not is_idle[end]
            if runs_on or all(is_idle[first:end]):
                continue
            if places := _known(tokens[first:end], index, is_meal, opens=all(is_idle[:first])):
                yield tokens[first].through(tokens[end - 1]), places
                reached = end
                break


def _known(
    tokens: list[Span], index: PlaceIndex, is_meal: bool, *, opens: bool
) -> tuple[Place, ...]:
    name = tokens[0].through(tokens[-1]).text
    is_ragged = any(each.key in _NEVER_AT_AN_END for each in (tokens[0], tokens[-1]))
    if is_ragged or index.is_town(name) or re.search(r"[,;:|()]", name):
        return ()
    is_specific = index.telling_words(name) and (len(tokens) > 1 or opens)
    return index.find(name, is_meal=is_meal, least=REWORDED if is_specific else EXACT)
