"""The word tables in `data/grammar/en/vocabulary`, and finding their phrases in a message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from planner_cli.data import FOLDER, load_table
from planner_cli.domain.text import plural_of
from planner_cli.language.entities.text import Span

FOLDER_NAME = "grammar/en/vocabulary"

_BREAK = re.compile(r"[,;!?\n\0]|\w{3}\. ")


@cache
def table(name: str) -> dict[str, Any]:
    """One file of the vocabulary."""
    return load_table(f"{FOLDER_NAME}/{name}")


def phrases(listing: str) -> list[str]:
    """The phrases of a listing such as `boat (trip|tour), (river|) cruise`."""
    return [
        " ".join("".join(choice).split())
        for entry in listing.split(",")
        if entry.strip()
        for choice in product(*(part.split("|") for part in re.split("[()]", entry)))
    ]


class Lexicon:
    """Phrases and what each stands for. They are listed without case, accents or punctuation."""

    def __init__(self, listings: Mapping[str, str], *, plurals: bool = False) -> None:
        listed = {each: key for key, text in listings.items() for each in phrases(text)}
        derived = {plural_of(phrase): key for phrase, key in listed.items()} if plurals else {}
        self.meanings = derived | listed
        self._plurals = frozenset(derived)
        self._first_words = {phrase.partition(" ")[0] for phrase in self.meanings}
        self._most_words = max((phrase.count(" ") + 1 for phrase in self.meanings), default=0)

    def meaning_of(self, span: Span) -> str | None:
        """What the whole span stands for."""
        return self.meanings.get(span.key)

    def is_plural(self, span: Span) -> bool:
        """Whether the span is the plural of a listed phrase."""
        return span.key in self._plurals

    def find_all(self, span: Span) -> Iterator[tuple[Span, str]]:
        """Phrases and their meanings. Where two overlap, the earlier and longer wins."""
        words = span.words()
        reached = 0
        for index, word in enumerate(words):
            if word.key not in self._first_words or word.start < reached:
                continue
            if found := self._longest(words[index : index + self._most_words]):
                reached = found[0].end
                yield found

    def find(self, span: Span) -> tuple[Span, str] | None:
        """The first phrase and its meaning."""
        return next(self.find_all(span), None)

    def _longest(self, words: Sequence[Span]) -> tuple[Span, str] | None:
        found, key = None, ""
        for word in words:
            key = f"{key} {word.key}".lstrip()
            if meaning := self.meanings.get(key):
                phrase = words[0].through(word)
                if not _BREAK.search(phrase.message.visible, phrase.start, phrase.end):
                    found = phrase, meaning
        return found


@cache
def lexicon(name: str, section: str, *, plurals: bool = False) -> Lexicon:
    """One table of a vocabulary file."""
    return Lexicon(table(name)[section], plurals=plurals)


def activity_words() -> Lexicon:
    """The words for each kind of activity."""
    return lexicon("activities", "kinds", plurals=True)


@cache
def word_set(name: str) -> frozenset[str]:
    """One class of words from `words.toml`."""
    return frozenset(table("words")[name].split())


@cache
def _english() -> frozenset[str]:
    lines = (FOLDER / FOLDER_NAME / "english.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def is_filler(word: Span) -> bool:
    """Whether a word carries no request of its own."""
    return word.key in word_set("grammar") or word.key in word_set("filler")


def is_ordinary(word: Span) -> bool:
    """Whether a word has a meaning in English, and so need not be a name."""
    key = word.key
    return (
        is_filler(word)
        or key in _english()
        or word.lower.removesuffix("'s") in _english()
        or key in word_set("calendar")
        or key in word_set("informal")
        or key in activity_words().meanings
        or key in lexicon("food", "cuisines").meanings
        or key in lexicon("food", "diets", plurals=True).meanings
        or key[:1].isdigit()
    )


def is_a_plural(word: Span) -> bool:
    """Whether a word is the plural of an ordinary one, which the word list may lack."""
    stem = Span(word.message, word.start, word.end - 1)
    return word.key == plural_of(stem.key) and is_ordinary(stem)


def is_capitalised(word: Span) -> bool:
    """Whether a word has a capital that the start of a sentence does not explain."""
    if not (word.text[0].isupper() and word.message.case_matters):
        return False
    opens = word.start - word.sentence.start <= 2 and not word.sentence.until(word).find(r"\w+")
    return not opens


def singulars(words: str) -> set[str]:
    """The words without a final `s`, so that `call` is found in `calls`."""
    return {word.removesuffix("s") for word in words.split()}


def content_words(span: Span) -> list[Span]:
    """The words that are not filler."""
    return [word for word in span.words() if not is_filler(word)]


def cue_pattern(file: str, name: str) -> str:
    """A pattern from a file's `[cues]`."""
    return unwrapped(table(file)["cues"][name])


@cache
def unwrapped(pattern: str) -> str:
    """A pattern that is written over several lines, without their breaks and indents."""
    return "".join(line.strip() for line in pattern.splitlines())
