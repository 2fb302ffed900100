"""What a message says, whatever its language: its words, and its numbers with what they count."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from planner_cli.language.entities.numbers import number_of
from planner_cli.language.llm.evidence.lexicon import (
    LETTER,
    TIME_UNITS,
    UNSPACED,
    levelled,
    lexicon_of,
    spelt,
)

MONTHS = tuple(f"month_{number}" for number in range(1, 13))
LARGEST_SPELT = 10**9
GROUP_SIZES = range(1, 21)

_FIGURES = re.compile(
    r"(?P<compound>\d\d?[:h]\d\d|\d{1,4}([./-])\d\d?\2\d{2,4}(?!\d)|\d\d?\.\d\d?\.|\d\d?/\d\d?)"
    r"|(?:\d{1,3}(?:(?:,\d\d)+,\d{3}|(?:[,.' ]\d{3})+)(?!\d)|\d+)(?:[.,]\d\d?(?!\d))?"
)
_BEFORE_A_MONTH = re.compile(r"(?:(?:st|nd|rd|th|er)\b ?)?(?:(?:of|de) )?")
_HAN_NUMERAL = r"[一二三四五六七八九十百千万萬億亿]"
_WORD_START = rf"(?:(?<!{LETTER})|(?!{LETTER}))"
_WORD_END = rf"(?:(?!{LETTER})|(?<!{LETTER}))"


@dataclass(frozen=True)
class Figure:
    """A number at one position in the message."""

    value: Decimal
    at: range
    unit: str | None
    """A unit of time, `person`, `money`, `date`, or `part` of a date or time in digits."""


class Evidence:
    """One message, and the words of its language."""

    def __init__(self, message: str, language: str) -> None:
        self.text = levelled(message)
        self.lexicon = lexicon_of(language)

    def find(self, words: str) -> list[range]:
        """Wherever the message has these whole words."""
        if not re.search(r"\w", words):
            return []
        pattern = rf"{_WORD_START}(?<!\d(?=\d)){spelt(levelled(words))}(?!(?<=\d)\d){_WORD_END}"
        return [range(*match.span()) for match in re.finditer(pattern, self.text)]

    def count(self, quote: str, *meanings: str) -> int:
        """How many words with one of these meanings the message has where it is quoted."""
        pattern = re.compile(rf"{_WORD_START}(?:{self.lexicon.pattern(*meanings).pattern})")
        quoted = self.find(quote)
        return sum(
            any(match.start() in words for words in quoted[:1])
            for match in pattern.finditer(self.text)
        )

    def mentions(self, value: Decimal | int, quote: str, *, ordinal: bool = False) -> list[Figure]:
        """The number wherever the quoted part of the message has it, in digits or in words."""
        found = [mention for mention in self._in_digits() if mention.value == value]
        if value == int(value) and 0 < value < LARGEST_SPELT:
            found += self._in_words(int(value), ordinal=ordinal)
        quoted = self.find(quote)
        return [each for each in found if any(each.at.start in words for words in quoted)]

    def counts_of_people(self, quote: str) -> list[int]:
        """Each number in the quote that counts people."""
        found = (each for size in GROUP_SIZES for each in self.mentions(size, quote))
        by_position = {each.at.start: int(each.value) for each in found if each.unit == "person"}
        return list(by_position.values())

    def currencies_at(self, at: range) -> list[str]:
        """The currencies that the words around a number could name."""
        after = self.text[at.stop :].lstrip(" -")
        starts = (after, re.sub(r"^(?:us\W|de |d')", "", after))
        # In `300 € 2 Tage` the sign belongs to the number before it.
        sign = re.search(r"(?<!\d)(?<!\d )([^\w\s]) ?$", self.text[: at.start])
        return [
            code
            for code in self.lexicon.currencies
            if any(map(self.lexicon.pattern(code).match, (*starts, sign[1] if sign else "")))
        ]

    def _in_digits(self) -> Iterator[Figure]:
        reached = 0
        for figure in _FIGURES.finditer(self.text):
            if figure["compound"] or re.fullmatch(r"\d\d?\.\d\d?", figure[0]):
                for part in re.compile(r"\d+").finditer(self.text, *figure.span()):
                    yield Figure(Decimal(part[0]), range(*part.span()), "part")
            if not figure["compound"] and figure.start() >= reached:
                value, reached = self._scaled(figure)
                yield self._mention(value, range(figure.start(), reached))

    def _scaled(self, figure: re.Match[str]) -> tuple[Decimal, int]:
        """The value and the end of `2 mil`, `1,5 Millionen` or `3万5000`."""
        value, end = number_of(figure[0]), figure.end()
        if self.text[end : end + 1] in ("千", "百"):
            return value * int(unicodedata.numeric(self.text[end])), end + 1
        start = end + self.text.startswith(" ", end)
        for name, scale in sorted(self.lexicon.scales.items(), key=lambda each: -each[1]):
            if word := self.lexicon.pattern(name).match(self.text, start):
                rest = _FIGURES.match(self.text, word.end())
                more, end = self._scaled(rest) if rest and not rest["compound"] else (0, word.end())
                return value * scale + more, end
        return value, end

    def _in_words(self, number: int, *, ordinal: bool) -> Iterator[Figure]:
        forms = self.lexicon.spellings(number)
        forms |= self.lexicon.spellings(number, ordinal=True) if ordinal else set()
        larger = rf" ?(?:{_HAN_NUMERAL}|{self.lexicon.pattern(*self.lexicon.scales).pattern})"
        for form in forms:
            pattern = rf"{_WORD_START}(?<!{_HAN_NUMERAL})(?<!\d){spelt(form)}(?!{larger})"
            for match in re.finditer(pattern, self.text):
                mention = self._mention(Decimal(number), range(*match.span()))
                stands_alone = not re.match(LETTER, self.text[match.end() :])
                # `un` is also an article, and a syllable of Korean or Chinese may be anything.
                is_plain = number > 1 and not re.match(f"[{UNSPACED}]", form)
                if mention.unit or (stands_alone and (is_plain or ordinal)):
                    yield mention

    def _mention(self, value: Decimal, at: range) -> Figure:
        return Figure(value, at, self._unit_of(at))

    def _unit_of(self, at: range) -> str | None:
        after = self.text[at.stop :].lstrip(" .-")
        months = self.lexicon.pattern(*MONTHS)
        if months.match(self.text, at.start) or self.text[: at.start].endswith(("月", "월 ")):
            return "date"
        for unit in ("person", *TIME_UNITS, "date"):
            if self.lexicon.pattern(unit).match(after):
                return unit
        if months.match(_BEFORE_A_MONTH.sub("", after, count=1)):
            return "date"
        return "money" if self.currencies_at(at) else None
