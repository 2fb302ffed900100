"""A language's words for numbers, units, months and currencies, from CLDR and `languages.toml`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property

from babel import Locale, localedata
from babel.numbers import format_compact_decimal, get_currency_name, get_currency_symbol
from babel.units import format_unit
from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

from planner_cli.data import load_table
from planner_cli.language.entities.vocabulary import phrases, table

UNSPACED = r"\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Scripts that put no space between words, or none before a particle."""
LETTER = rf"[^\W\d{UNSPACED}]"
TIME_UNITS = ("minute", "hour", "day", "night", "week", "month", "year")
SHORTEST_STEM = 4

_PLURAL_FORMS = (1, 2, 5)
"""Enough numbers to bring out a noun's forms."""


def levelled(text: str) -> str:
    """Text without case or accents, and with one kind of digit, dash, apostrophe and space."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    )
    return " ".join(re.sub("[‐–—−]", "-", re.sub("[’`]", "'", bare)).split())


def spelt(words: str) -> str:
    """A pattern for levelled words, however they are spaced and punctuated."""
    return r"\W*".join(re.findall(rf"\d+|{LETTER}+|\w", words)) or re.escape(words)


def known_language(code: str) -> str | None:
    """`pt` for `pt-BR`; None for what is no language code."""
    language = re.split("[-_]", code.strip().lower())[0]
    return language if language.isalpha() and localedata.exists(language) else None


class LanguageWords:
    """Patterns for levelled text, by meaning: `day`, `month_8`, `scale_1000`, `EUR`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        self.currencies: list[str] = table("money")["codes"].split()
        words: defaultdict[str, set[str]] = defaultdict(set)
        for meaning, phrase in (*self._calendar(), *self._amounts(), *self._listed()):
            words[meaning].add(levelled(phrase).strip(" .-"))
        self._patterns = {meaning: _any_of(filter(None, each)) for meaning, each in words.items()}
        self.scales = {name: int(name[6:]) for name in words if name.startswith("scale_")}

    def knows(self, meaning: str) -> bool:
        return meaning in self._patterns

    def pattern(self, *meanings: str) -> re.Pattern[str]:
        known = [self._patterns[meaning] for meaning in meanings if self.knows(meaning)]
        return re.compile("|".join(known) or "(?!)")

    def spellings(self, number: int, *, ordinal: bool = False) -> set[str]:
        """The number in words, in each gender and case."""
        purpose = FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL
        forms: set[str] = set()
        with suppress(ValueError, RbnfError):  # CLDR has no rules for some languages.
            forms = set(
                map(levelled, self._speller.format_number(number, purpose).text_by_ruleset.values())
            )
        if number >= 100 and str(number).startswith("1"):  # People say `tausend` for `eintausend`.
            forms |= {form.removeprefix(one).strip() for form in forms for one in self.spellings(1)}
        return forms - {""}

    @cached_property
    def _speller(self) -> RbnfEngine:
        return RbnfEngine.for_language(self.language)

    def _calendar(self) -> Iterator[tuple[str, str]]:
        for unit in TIME_UNITS:
            for count in _PLURAL_FORMS:
                phrase = format_unit(count, f"duration-{unit}", locale=self._locale)
                yield unit, re.sub(r"\d|duration-\w+", "", phrase)
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in self._locale.months[context][width].items():
                    yield f"month_{number}", name
            for number, name in self._locale.days[context]["wide"].items():
                yield f"weekday_{number}", name.removesuffix("-feira").removesuffix("日")

    def _amounts(self) -> Iterator[tuple[str, str]]:
        for count in _PLURAL_FORMS:
            for scale in (10**power for power in range(3, 9)):
                phrase = format_compact_decimal(
                    count * scale, format_type="long", locale=self._locale
                )
                if re.sub(r"\D", "", phrase) == str(count):
                    yield f"scale_{scale}", phrase.replace(str(count), "")
        for code in self.currencies:
            symbols = [get_currency_symbol(code, locale) for locale in (self._locale, "en")]
            signs = [sign for sign in "".join(symbols) if unicodedata.category(sign) == "Sc"]
            names = " ".join(
                get_currency_name(code, count, self._locale) for count in _PLURAL_FORMS
            )
            words = re.findall(rf"{LETTER}{{3,}}|[{UNSPACED}]+", levelled(names))
            yield from ((code, word) for word in (code, *signs, *words))

    def _listed(self) -> Iterator[tuple[str, str]]:
        listings = load_table("languages")
        for listing in (listings["any"], listings.get(self.language, {})):
            for meaning, listed in listing.items():
                yield from ((meaning, phrase) for phrase in phrases(listed))


@cache
def lexicon_of(language: str) -> LanguageWords:
    return LanguageWords(language)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(_inflected, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)"


def _inflected(word: str) -> str:
    """A long word may change its ending, a short one gain two letters, and `an` is only `an`."""
    if not re.match(LETTER, word[-1]):
        return (r"(?<!\d)" if word[0].isdigit() else "") + spelt(word)
    if len(word) > SHORTEST_STEM:
        return rf"{spelt(word[:-1])}{LETTER}{{0,5}}(?!{LETTER})"
    return rf"{spelt(word)}{LETTER}{{0,{2 if len(word) > 2 else 0}}}(?!{LETTER})"
