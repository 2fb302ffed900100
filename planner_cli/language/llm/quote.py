"""The words, numbers and towns in the part of a message that a model quotes, in any language."""

import re
from collections.abc import Iterator
from decimal import Decimal

from unicode_rbnf import FormatPurpose

from planner_cli.language.entities.entity import Entities, Situation
from planner_cli.language.entities.numbers import number_of
from planner_cli.language.entities.text import Message
from planner_cli.language.llm.lexicon import (
    EDGE,
    LETTER,
    SHORTEST_STEM,
    TIME_UNITS,
    levelled,
    patterns_of,
    spellings,
    spelt,
)

LARGEST_SPELT = 10**9
MAX_NAME_CHARACTERS = 24
MAX_SEARCHED_CHARACTERS = 80

_MONTHS = tuple(f"month_{number}" for number in range(1, 13))
_FIGURE = re.compile(
    r"(?P<parts>\d\d?[:h]\d\d|\d{1,4}([./-])\d\d?\2\d{2,4}(?!\d)|\d\d?[./]\d\d?\.|\d\d?/\d\d?)"
    r"|(?:\d{1,3}(?:(?:,\d\d)+,\d{3}|(?:[,.' ]\d{3})+)(?!\d)|\d+)(?:[.,]\d\d?(?!\d))?"
)


class Quote:
    """Some words where a message has them. It is false if the message does not."""

    def __init__(self, words: str, message: str, language: str, situation: Situation) -> None:
        self.words, self.message = words, message
        self.language, self.situation = language, situation
        self.english = Entities(Message(words), situation)
        self._text, self._patterns = levelled(message), patterns_of(language)
        pattern = rf"{EDGE}{spelt(levelled(words))}{EDGE}" if re.search(r"\w", words) else "(?!)"
        self._places = [range(*found.span()) for found in re.finditer(pattern, self._text)]

    def __bool__(self) -> bool:
        return bool(self._places)

    def of(self, words: str) -> "Quote":
        """Other words of the same message."""
        return Quote(words, self.message, self.language, self.situation)

    def says(self, *meanings: str) -> int:
        """How many of its words have one of these meanings."""
        return len(re.findall(rf"{EDGE}(?:{self._any(*meanings)})", levelled(self.words)))

    def has(self, number: float | Decimal, *units: str | None, ordinal: bool = False) -> bool:
        """Whether it has the number, counting one of these units. None is a bare number."""
        value = Decimal(str(number))
        return any(
            unit in units and any(start in place for place in self._places)
            for start, unit in (*self._in_digits(value), *self._in_words(value, ordinal))
        )

    def names(self, town: str) -> bool:
        """Whether it names the town, perhaps in another language or case: `Helsingissä`."""
        gazetteer = self.situation.gazetteer
        meant = gazetteer.find(town)
        found = (gazetteer.find(name, forgiving=is_stem) for name, is_stem in self._names())
        return meant is not None and any(
            each.cities[0] == meant.cities[0] for each in found if each
        )

    def _names(self) -> Iterator[tuple[str, bool]]:
        """Each run of words, and each word less its ending, which may be a letter off."""
        words = self.words[:MAX_SEARCHED_CHARACTERS]
        edges = [edge.start() for edge in re.finditer(EDGE, words)]
        runs = (words[a:b] for a in edges for b in edges if 1 < b - a <= MAX_NAME_CHARACTERS)
        yield from ((run, False) for run in runs if run == run.strip())
        for word in re.findall(f"{LETTER}{{3,}}", words) if self.language != "en" else ():
            for stem in (word[:end] for end in range(max(len(word) - 4, 3), len(word) + 1)):
                yield stem, len(stem) > SHORTEST_STEM
                yield stem + "\N{CYRILLIC SMALL LETTER A}", False

    def _in_digits(self, value: Decimal) -> Iterator[tuple[int, str | None]]:
        """The unit of a number in `19:30` or `3.8.` is `part`."""
        for figure in _FIGURE.finditer(self._text):
            is_compound = figure["parts"] or re.fullmatch(r"\d\d?\.\d\d?", figure[0])
            if is_compound and value in map(Decimal, re.findall(r"\d+", figure[0])):
                yield figure.start(), "part"
            scale, end = self._scale_at(figure.end())
            if not figure["parts"] and number_of(figure[0]) * scale == value:
                yield figure.start(), self._unit_at(figure.start(), end)

    def _in_words(self, value: Decimal, ordinal: bool) -> Iterator[tuple[int, str | None]]:
        if value != int(value) or not 0 < value < LARGEST_SPELT:
            return
        purposes = (FormatPurpose.CARDINAL, FormatPurpose.ORDINAL)[: 1 + ordinal]
        for form in {
            each for how in purposes for each in spellings(int(value), self.language, how)
        }:
            for found in re.finditer(f"{EDGE}{spelt(form)}{EDGE}", self._text):
                unit = self._unit_at(*found.span())
                # `un` is also an article, and a syllable of Korean or Chinese may be anything.
                is_plain = (value > 1 or ordinal) and re.match(LETTER, form)
                if (unit or is_plain) and self._scale_at(found.end())[0] == 1:
                    yield found.start(), unit

    def _scale_at(self, end: int) -> tuple[int, int]:
        """The factor and the end of the `mil` in `2 mil`."""
        for name in sorted(
            (key for key in self._patterns if key.startswith("scale_")), reverse=True
        ):
            if word := re.compile(f" ?(?:{self._any(name)})").match(self._text, end):
                return int(name.removeprefix("scale_")), word.end()
        return 1, end

    def _unit_at(self, start: int, end: int) -> str | None:
        before, after = self._text[:start].rstrip(), self._text[end:].lstrip(" .-")
        dated = rf"(?:st|nd|rd|th|er)? ?(?:of |de )?(?:{self._any(*_MONTHS)})"
        if before.endswith(("月", "월")) or re.match(dated, after):
            return "date"
        units = ("person", *TIME_UNITS, "date", "money")
        unit = next((each for each in units if re.match(self._any(each), after)), None)
        return unit or ("money" if re.search(r"(?<!\d)(?<!\d )[€$£¥₹]$", before) else None)

    def _any(self, *meanings: str) -> str:
        return "|".join(filter(None, map(self._patterns.get, meanings))) or "(?!)"
