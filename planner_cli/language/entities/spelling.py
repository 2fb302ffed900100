"""Shorthand and slips of the finger, put right before any rule reads the words."""

import re
from functools import cache

from planner_cli.domain.geo import Gazetteer
from planner_cli.language.entities.money import is_a_currency
from planner_cli.language.entities.text import Message, Span
from planner_cli.language.entities.vocabulary import (
    activity_words,
    is_a_plural,
    is_capitalised,
    is_ordinary,
    lexicon,
    table,
    word_set,
)

LETTERS_FOR_ONE_SLIP = 5
LETTERS_FOR_TWO_SLIPS = 9
MAX_SUSPECTS = 200

_SLASHED = re.compile(r"\bw/(?!c\b)(o\b)? ?", re.IGNORECASE)
_FLAG = re.compile(r"(?:^| )--(?=[a-z])")
_SETTING = re.compile(r"(?<!\S)([a-z]{3,})=(?=\w)")
_OPENS_A_NAME = re.compile(r"[A-Z][a-z]{4}[- ][A-Z][a-z]")
"""The `Monte` of `Monte Carlo` is no slip for `month`."""


def without_flags(text: str) -> str:
    """A first request that was typed like a command, `--to Annecy budget=600`, as plain words."""
    return _SETTING.sub(r"\1: ", _FLAG.sub(", ", text))


def respelt(text: str, gazetteer: Gazetteer) -> tuple[Message, list[str]]:
    """The message, and a note for each correction that could change the plan."""
    message = Message(_SLASHED.sub(lambda match: "without " if match[1] else "with ", text))
    shorthand = lexicon("spelling", "shorthand").meanings
    words = message.words()
    suspects = [word for word in words if _is_suspect(word)][:MAX_SUSPECTS]
    slips = {word: right for word in suspects if (right := _correction(word, gazetteer))}
    short = (word for word in words if word.key in shorthand and not _is_a_code(word))
    fixes = {word: shorthand[word.key] for word in short} | {
        word: right for word, right in slips.items() if word.key not in shorthand
    }
    if not fixes:
        return message, []
    text = message.typed
    for word in sorted(fixes, key=lambda word: -word.start):
        text = text[: word.start] + fixes[word] + text[word.end :]
    notes = [
        f'Read "{word.text}" as "{right}".'
        for word, right in slips.items()
        if right not in word_set("filler") and word.key not in shorthand
    ]
    return Message(text), notes


def _is_a_code(word: Span) -> bool:
    """The `BC` of `Victoria BC` is not `because`."""
    return word.lower == "bc" and word.text.isupper() and word.message.case_matters


def _is_suspect(word: Span) -> bool:
    if len(word.key) < LETTERS_FOR_ONE_SLIP or not word.lower.isascii() or "'" in word.lower:
        return False
    if is_ordinary(word) or is_a_plural(word):
        return False
    names = word_set("name_openers") | word_set("sight_nouns")
    listed = (lexicon("people", each, plurals=True) for each in ("companions", "children"))
    is_listed = is_a_currency(word) or any(each.meaning_of(word) for each in listed)
    is_listed = is_listed or word.key in _event_words()
    is_listed = is_listed or (word.key.endswith("days") and word.key[:-1] in word_set("calendar"))
    return not (is_listed or word.key in names)


def _correction(word: Span, gazetteer: Gazetteer) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if word.key.endswith("in") and is_ordinary(Message(f"{word.key}g")):  # `Runnin`.
        return None if is_capitalised(word) or gazetteer.find(word.text) else f"{word.key}g"
    slips = 1 + (len(word.key) >= LETTERS_FOR_TWO_SLIPS)
    known = _keywords().get(word.key[0], [])
    match = process.extractOne(word.key, known, scorer=OSA.distance, score_cutoff=slips)
    if not match or not match[1] or match[0] == f"{word.key}s" or gazetteer.find(word.text):
        return None
    right = match[0]
    is_another_word = word.key[:2] != right[:2] or word.key.endswith("ing") != right.endswith("ing")
    if match[1] > 1 and is_another_word:
        return None
    if _OPENS_A_NAME.match(word.message.typed, word.start):
        return None
    if right in word_set("calendar"):  # But `frida kahlo` is a name.
        following = word.after(r"[a-z]+")
        is_a_name = following and _is_suspect(following) and (word.key in right or right == "month")
        return None if is_a_name else right
    if is_capitalised(word) and len(right) < LETTERS_FOR_TWO_SLIPS:
        return None
    may_be_a_town = word.before(r"(?<!interested )in|from|(?:trip|go|going) to") or not word.start
    return None if may_be_a_town and gazetteer.find(word.text, forgiving=True) else right


@cache
def _event_words() -> frozenset[str]:
    """A `piper` is no slip for `pier`."""
    listings = (
        *table("event_requests")["items"].values(),
        *table("event_requests")["dishes"].values(),
    )
    return frozenset(re.findall(r"\w+", " ".join(listings)))


@cache
def _keywords() -> dict[str, list[str]]:
    """The words worth correcting to, by their first letter, which people seldom miss."""
    tables = activity_words(), lexicon("food", "diets"), lexicon("food", "cuisines")
    listed = " ".join(phrase for each in tables for phrase in each.meanings).split()
    words = {*listed, *word_set("calendar"), *table("spelling")["keywords"].split()}
    by_initial: dict[str, list[str]] = {}
    for word in sorted(words):
        by_initial.setdefault(word[0], []).append(word)
    return by_initial
