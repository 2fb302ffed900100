"""A model's value is kept only when the message backs it."""

import datetime as dt
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from planner_cli.data.prices import local_currency
from planner_cli.domain.brief import Budget
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import one_line
from planner_cli.language.llm.tracing.evidence import Evidence, Mention
from planner_cli.language.llm.tracing.lexicon import known_language, levelled
from planner_cli.language.llm.tracing.places import place_named
from planner_cli.language.reader.dates import Dates, read_dates
from planner_cli.language.reader.day_names import (
    MONTH,
    WEEKDAY,
    Calendar,
    month_number,
    weekday_number,
)
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.money import FALLBACK_CURRENCY, find_sums
from planner_cli.language.reader.numbers import ORDINAL, SMALL, count_in

SMALLEST_BARE_SUM = 20
"""With no currency beside it, a smaller number is likelier a count or an hour."""
WEEKEND_DAYS = (2, 3)

_OF_A_DATE = (None, "date", "part", "day", "week", "month", "year")
_OF_A_TIME = (None, "part", "hour", "minute")
_CALENDAR_WORDS = {
    "today|tonight": "today",
    "tomorrow": "tomorrow",
    "weekend": "weekend",
    "weeks?": "week",
    "months?": "month",
    "spring": "spring",
    "summer": "summer",
    "autumn|fall": "autumn",
    "winter": "winter",
    "easter": "easter",
    "christmas": "christmas",
    "new year": "new_year",
}


class TracedSum(NamedTuple):
    budget: Budget
    note: str | None
    """States the currency, when the message names none."""


class Tracer:
    """Each method takes a model's value with the words that it quotes for it.

    It returns None unless the message has those words and they hold the value. A number backs one
    value only, so the 3 of `3 days` cannot also be the party.
    """

    def __init__(self, message: str, language: str | None) -> None:
        self._evidence = Evidence(message, known_language(language or "") or "en")
        self._used: set[int] = set()

    @property
    def mentions_company(self) -> bool:
        return self._says(self._evidence.text, "companion")

    def has(self, words: str) -> bool:
        return bool(self._evidence.find(words))

    def place(self, name: str, quote: str, gazetteer: Gazetteer) -> str | None:
        """Text to look the town up by."""
        return place_named(one_line(name), quote, self._evidence, gazetteer)

    def days(self, number: float, quote: str) -> int | None:
        """A length in days, nights or weeks, as days. Three nights touch four days."""
        if counted := self._take(number, quote, ("day", "night", "week")):
            return int(number * 7 if counted.unit == "week" else number + (counted.unit == "night"))
        weeks = self._says(quote, "week") and not self._says(quote, "weekend")
        if weeks and (number in (1, 7) or self._take(number / 7, quote, ("week",))):
            return 7 if number == 1 else int(number)
        if self._take(number - 1, quote, ("night",)):
            return int(number)
        if number in WEEKEND_DAYS and self._says(quote, "weekend"):
            return int(number)
        if number == 1 and self._says(quote, "day") and not re.search(r"\d", quote):
            return 1
        # The second length of `two days in Rome, then three in Pisa` has no unit of its own.
        has_unit = self._says(self._evidence.text, "day")
        return int(number) if has_unit and self._take(number, quote, (None,)) else None

    def party(self, number: float, quote: str) -> int | None:
        """The whole party, which the message may give in groups: `2 adults and 2 children`."""
        groups = self._evidence.counts_of_people(quote)
        is_total = len(groups) > 1 and number == sum(groups)
        with_speaker = groups and number == sum(groups) + 1 and self._says(quote, "companion")
        return int(number) if is_total or with_speaker else self.people(number, quote)

    def children(self, number: float, quote: str) -> int | None:
        """Children are part of the party, so their number may have been counted in it."""
        is_named = self._says(quote, "companion")
        is_counted = number in self._evidence.counts_of_people(quote) or number == 1
        return int(number) if is_named and is_counted else None

    def people(self, number: float, quote: str) -> int | None:
        """A count of people, or one that the words imply: `zu zweit`, `with my wife`."""
        if number != int(number):
            return None
        if self._take(number, quote, ("person", None)) or self._says(quote, f"party_{number:.0f}"):
            return int(number)
        companions = self._evidence.count(quote, "companion")
        implied = companions and number in (companions, companions + 1)
        return int(number) if implied and not re.search(r"\d", quote) else None

    def age(self, number: float, quote: str) -> int | None:
        if self._take(number, quote, ("month",)):
            return int(number // 12)
        return int(number) if self._take(number, quote, ("year", None)) else None

    def count(self, number: float, quote: str) -> int | None:
        """A count of things, or a position among them."""
        return int(number) if self._take(number, quote, (None,), ordinal=True) else None

    def minutes(self, number: float, quote: str) -> int | None:
        """A length of time, which the message may give in hours."""
        if self._take(number, quote, ("minute",)) or self._take(number / 60, quote, ("hour",)):
            return int(number)
        in_words = number == 60 or (number in (15, 30, 90) and self._says(quote, "fraction"))
        return int(number) if in_words and self._says(quote, "hour") else None

    def money(
        self,
        amount: float | Decimal,
        currency: str | None,
        quote: str,
        country: str | None,
        per_person: bool = False,
        per_day: bool = False,
    ) -> TracedSum | None:
        units = ("money", None) if amount >= SMALLEST_BARE_SUM else ("money",)
        mention = self._take(amount, quote, units) if amount > 0 else None
        if mention is None:
            return None
        named = self._evidence.currencies_at(mention.at) or [
            found.budget.currency
            for found in find_sums(Message(quote), country)
            if found.budget.amount == mention.value and not found.note
        ]
        local = local_currency(country) if country else FALLBACK_CURRENCY
        likeliest = ((currency or "").upper(), local, FALLBACK_CURRENCY, *named)
        knows_each = self._evidence.lexicon.knows("each")
        budget = Budget(
            amount=mention.value,
            currency=next((code for code in likeliest if code in named), local),
            per_person=per_person and (self._says(quote, "each") or not knows_each),
            per_day=per_day and self._says(quote, "day", "night"),
        )
        return TracedSum(budget, None if named else f'Read "{one_line(quote)}" as {local}.')

    def time(self, clock: str, quote: str) -> dt.time | None:
        """`19:30`, which the message may give as `7.30` or as `halb acht`."""
        written = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?", clock.strip())
        if not written:
            return None
        hour, minute = int(written[1]), int(written[2])
        by_fraction = minute in (15, 30, 45) and self._says(quote, "fraction")
        if minute and not (by_fraction or self._take(minute, quote, _OF_A_TIME)):
            return None
        hours = (hour, hour + 1) if by_fraction else (hour,)
        dials = (dial for each in hours for dial in (each, each % 12 or 12))
        at_noon = hour % 12 == 0 and self._says(quote, "noon")
        said = at_noon or any(self._take(dial, quote, _OF_A_TIME, ordinal=True) for dial in dials)
        return dt.time(hour, minute) if said else None

    def dates(self, english: str, quote: str, calendar: Calendar) -> Dates | None:
        """The model translates and the built-in reader counts. Raises InputError if impossible."""
        # Whether 3/4 is in March or April is for the user to say.
        as_typed = re.search(r"\d/\d", quote) and self.has(quote)
        phrase = quote if as_typed else self.calendar_phrase(english, quote)
        found = read_dates(Message(phrase), calendar) if phrase else None
        return found and replace(found, span=Message(quote))

    def calendar_phrase(self, english: str, quote: str) -> str | None:
        """An English phrase for a date or a day, less any year that the message does not give."""
        phrase = re.sub(r"\d{4}-\d\d-\d\d", _in_words, levelled(english))
        phrase = re.sub(r",? \d{4}\b", lambda year: year[0] * self.has(year[0]), phrase)
        if not self.has(quote):
            return None
        checks = [*self._calendar_numbers(phrase, quote), *self._calendar_words(phrase, quote)]
        is_verbatim = bool(phrase and re.search(rf"\b{re.escape(phrase)}\b", levelled(quote)))
        return phrase if is_verbatim or (checks and all(checks)) else None

    def _calendar_numbers(self, phrase: str, quote: str) -> Iterator[bool]:
        for number in re.findall(rf"\b(?:{ORDINAL}|{SMALL})\b", phrase):
            yield bool(self._take(count_in(number), quote, _OF_A_DATE, ordinal=True))

    def _calendar_words(self, phrase: str, quote: str) -> Iterator[bool]:
        for month in map(month_number, re.findall(rf"\b{MONTH}\b", phrase)):
            in_digits = any(each.unit == "part" for each in self._evidence.mentions(month, quote))
            yield in_digits or self._says(quote, f"month_{month}")
        for weekday in map(weekday_number, re.findall(rf"\b{WEEKDAY}\b", phrase)):
            yield self._says(quote, f"weekday_{weekday}")
        for words, meaning in _CALENDAR_WORDS.items():
            if re.search(rf"\b(?:{words})\b", phrase):
                yield self._says(quote, meaning)
        if "last day" in phrase:
            yield self._says(quote, "day")

    def _says(self, quote: str, *meanings: str) -> bool:
        return bool(self._evidence.count(quote, *meanings))

    def _take(
        self,
        number: float | Decimal,
        quote: str,
        units: Collection[str | None],
        *,
        ordinal: bool = False,
    ) -> Mention | None:
        """Use up a mention of the number in one of these units."""
        for mention in self._evidence.mentions(Decimal(str(number)), quote, ordinal=ordinal):
            if mention.unit in units and self._used.isdisjoint(mention.at):
                self._used.update(mention.at)
                return mention
        return None


def _in_words(iso_date: re.Match[str]) -> str:
    try:
        return dt.date.fromisoformat(iso_date[0]).strftime("%d %B %Y").lower()
    except ValueError:
        return ""
