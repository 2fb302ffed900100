"""The word tables in `data/vocabulary`, and finding their phrases in a message."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from planner_cli.data import FOLDER, load_table
from planner_cli.domain.text import fold
from planner_cli.language.reader.message import Span

_fold = lru_cache(maxsize=8192)(fold)


@cache
def table(name: str) -> dict[str, Any]:
    return load_table(f"vocabulary/{name}")


def phrases(listing: str) -> list[str]:
    """The tables list phrases in one string, with commas between them."""
    return [" ".join(phrase.split()) for phrase in listing.split(",") if phrase.strip()]


def key_of(span: Span) -> str:
    return _fold(span.lower)


def plural_of(phrase: str) -> str:
    if phrase.endswith(("s", "sh", "ch", "x")):
        return f"{phrase}es"
    if phrase.endswith("y") and phrase[-2] not in "aeou":
        return f"{phrase[:-1]}ies"
    return f"{phrase}s"


class Lexicon:
    """Phrases and what each stands for."""

    def __init__(self, listings: Mapping[str, str], *, plurals: bool = False) -> None:
        listed = {fold(each): key for key, text in listings.items() for each in phrases(text)}
        derived = {plural_of(phrase): key for phrase, key in listed.items()} if plurals else {}
        self.meanings = derived | listed
        self._plurals = frozenset(derived)
        self._openings = {opening for phrase in self.meanings for opening in _openings(phrase)}

    def meaning_of(self, span: Span) -> str | None:
        return self.meanings.get(key_of(span))

    def is_plural(self, span: Span) -> bool:
        return key_of(span) in self._plurals

    def find_all(self, span: Span) -> Iterator[tuple[Span, str]]:
        """Open phrases and their meanings. Where two overlap, the earlier and longer wins."""
        words = span.words()
        reached = 0
        for index, word in enumerate(words):
            if word.start >= reached and (found := self._longest(words, index)):
                reached = found[0].end
                yield found

    def find(self, span: Span) -> tuple[Span, str] | None:
        return next(self.find_all(span), None)

    def _longest(self, words: list[Span], first: int) -> tuple[Span, str] | None:
        found = None
        for last in range(first, len(words)):
            phrase = words[first].through(words[last])
            if key_of(phrase) not in self._openings or not phrase.is_open or "," in phrase.lower:
                break
            if meaning := self.meaning_of(phrase):
                found = phrase, meaning
        return found


def _openings(phrase: str) -> Iterable[str]:
    words = phrase.split()
    return (" ".join(words[: count + 1]) for count in range(len(words)))


@cache
def lexicon(name: str, section: str, *, plurals: bool = False) -> Lexicon:
    return Lexicon(table(name)[section], plurals=plurals)


def activity_words() -> Lexicon:
    return lexicon("activities", "kinds", plurals=True)


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(table("words")[name].split())


@cache
def _english() -> frozenset[str]:
    lines = (FOLDER / "vocabulary" / "english.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def is_filler(word: Span) -> bool:
    """Whether a word carries no request of its own."""
    return key_of(word) in word_set("grammar") or key_of(word) in word_set("filler")


def is_ordinary(word: Span) -> bool:
    """Whether a word has a meaning in English, and so need not be a name."""
    key = key_of(word)
    return (
        key in _english()
        or key in word_set("calendar")
        or key in word_set("informal")
        or key in activity_words().meanings
        or key in lexicon("food", "cuisines").meanings
        or key in lexicon("food", "diets", plurals=True).meanings
        or is_filler(word)
        or key[:1].isdigit()
    )


def is_capitalised(word: Span) -> bool:
    """Whether a word has a capital that the start of a sentence does not explain."""
    opens = word.start - word.sentence.start <= 2 and not word.sentence.until(word).says(r"\w+")
    return word.text[0].isupper() and word.message.case_matters and not opens


def content_words(span: Span) -> list[Span]:
    return [word for word in span.words() if not is_filler(word)]
