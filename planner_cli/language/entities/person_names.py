"""Telling a person's name from the other words that follow `I'm` or `call me`."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from babel import Locale

from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.text import Span

MAX_NAME_WORDS = 4

_WORD = re.compile(r"\s*((?:Dr|Mr|Mrs|Ms|Prof)\.|[^\W\d_]+(?:['-][^\W\d_]+)*)")
_PARTICLES = {"de", "da", "del", "van", "von", "der", "bin", "al", "la"}
_NEVER_A_NAME = re.compile(
    r"i|i'.*|a|an|the|and|but|so|or|not|no|in|on|at|to|of|off|from|with|for|if|when|what|who|how"
    r"|back|later|now|tomorrow|please|by|btw|also|very|just|still|really|too|spelled|spelt|hard"
    r"|unknown|secret|none|wrong|my|your|it|that|this|is|plan|can",
    re.IGNORECASE,
)
_DESCRIBES_A_PERSON = re.compile(
    r".{2,}ing|.{3,}(?:ied|red|ted|sed|ked|ned|ded|ful|ous|ible|less|-free)|veg\w+|pesc\w+|halal"
    r"|kosher|co?eliac|allergic|gluten|lactose|ok|okay|fine|good|great|well|here|there|home|new"
    r"|ready|done|sure|sorry|happy|sad|glad|hungry|thirsty|cold|hot|free|busy|late|early|lost|sick"
    r"|ill|stuck|broke|alone|single|solo|pregnant|deaf|blind|disabled|muslim|jewish|hindu|buddhist"
    r"|catholic|british|scottish|swiss|american|canadian|mexican|brazilian|australian|indian|asian"
    r"|african|european|austrian|belgian|nigerian|kenyan|egyptian|pakistani|israeli|kiwi",
    re.IGNORECASE,
)


@finds("given_name")
def _given_names(found: Entities) -> Iterator[Entity]:
    return _names_after(r"name(?: is|'s|:)|call me", _given_name, found)


@finds("likely_name")
def _likely_names(found: Entities) -> Iterator[Entity]:
    """With no capital, a name counts only after a greeting."""
    i_am = r"i'?m(?: called)?|i am(?: called)?"
    yield from _names_after(i_am, partial(_likely_name, any_case=False), found)
    greeted = rf"(?:hi|hello|hey)(?: there)?\W+(?:{i_am})"
    yield from _names_after(greeted, partial(_likely_name, any_case=True), found)


def _names_after(
    cue: str, read: Callable[[str], tuple[str, int] | None], found: Entities
) -> Iterator[Entity]:
    message = found.message
    for hit in message.find_all(cue):
        start = hit.end + 1
        rest = re.match(r"[^;:!?()\n]*", message.typed[start:].replace("’", "'"))
        if rest and rest[0] and (name := read(rest[0])):
            yield Entity(Span(message, start, start + name[1]), name[0])


def _given_name(text: str) -> tuple[str, int] | None:
    """The name that opens text known to hold one, and where it ends."""
    words: list[str] = []
    name, end, position = "", 0, 0
    while len(words) < MAX_NAME_WORDS and (match := _WORD.match(text, position)):
        word, position = match[1], match.end()
        continues = not words or word[0].isupper() or word in _PARTICLES or words[0].islower()
        if _NEVER_A_NAME.fullmatch(word) or not continues:
            break
        words.append(word)
        if word not in _PARTICLES:
            name, end = " ".join(words), position
    return (name.title() if name.islower() else name, end) if name else None


def _likely_name(text: str, *, any_case: bool) -> tuple[str, int] | None:
    """The same for the words after `I'm`, which are more often a mood or a nationality."""
    found = _given_name(text)
    if found is None or text.isupper():
        return None
    name, end = found
    first = name.split()[0]
    if _DESCRIBES_A_PERSON.fullmatch(first) or first in Locale("en").languages.values():
        return None
    ends_clause = re.match(r"\s*(?:$|[,.]|and\b)", text[end:])
    return found if text[0].isupper() or (any_case and name == first and ends_clause) else None
