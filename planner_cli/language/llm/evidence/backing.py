"""Whether the words that a model quotes hold the figures of its action."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from typing import Any

from planner_cli.domain.actions import Action
from planner_cli.domain.actions.shared import (
    ChangeBudget,
    ChangeDates,
    ChangeHeadCount,
    ChangeLength,
)
from planner_cli.domain.actions.values import ClockTime
from planner_cli.domain.days import DayRef
from planner_cli.domain.event import Event
from planner_cli.errors import InputError
from planner_cli.language.entities.dates import read_dates
from planner_cli.language.entities.day_names import MONTH, WEEKDAY, month_number, weekday_number
from planner_cli.language.entities.entity import Entities, Situation
from planner_cli.language.entities.figures import SMALLEST_BARE_SUM
from planner_cli.language.entities.numbers import ORDINAL, SMALL, count_in
from planner_cli.language.entities.text import Message
from planner_cli.language.llm.evidence.figures import Evidence
from planner_cli.language.llm.evidence.lexicon import levelled

WEEKEND_DAYS = (2, 3)

_OF_A_DATE = (None, "date", "part", "day", "week", "month", "year")
_OF_A_TIME = (None, "part", "hour", "minute")
_CALENDAR_WORDS = r"today|tomorrow|weekend|week|month|spring|summer|autumn|winter|easter|christmas"
_SCALE_WORDS = {
    Decimal(2): "doubl|twice|dopp|dobl",
    Decimal(3): "tripl",
    Decimal("0.5"): "hal[fvb]|mitad",
}
_WEEKDAYS = tuple(f"weekday_{number}" for number in range(7))


class Quote:
    """The figures in some words: English entities, and numbers in any language."""

    def __init__(self, words: str, evidence: Evidence, situation: Situation) -> None:
        self._words, self._evidence, self._situation = words, evidence, situation
        self._english = Entities(Message(words), situation)

    def backs(self, action: Action) -> bool:
        """Whether every figure of the action is in these words."""
        given = {name: value for name, value in action if name in action.dump()}
        return all(self._backs(action, name, value) for name, value in given.items())

    def without_unsaid_terms(self, action: Action) -> Action:
        """The action less a currency, a `per person`, an end or a count that is not said."""
        fields = dict(action)
        is_said: dict[str, Callable[[Any], bool]] = {
            "currency": lambda code: code in self._currencies(),
            "per_person": lambda _: self._says("each") or not self._evidence.lexicon.knows("each"),
            "per_day": lambda _: self._says("day", "night"),
            "until": self._is_a_time,
            "days": self._is_days,
            "minutes": lambda minutes: (
                self._is_minutes(minutes) or "item" in fields or "stop" in fields
            ),
        }
        unsaid = [
            name for name, check in is_said.items() if fields.get(name) and not check(fields[name])
        ]
        action = action.replace(
            **{name: type(action).model_fields[name].default for name in unsaid}
        )
        named = {each.value.currency for each in self._english["money"]} - {None}
        if "currency" in fields and not dict(action)["currency"] and len(named) == 1:
            return action.replace(currency=named.pop())
        return action

    def as_typed(self, dates: str) -> str:
        """A model's words for some dates, less any year or order of day and month that it chose."""
        if figures := re.search(
            r"\d+/\d+(?:/\d+)?(?:\s*(?:-|to)\s*\d+/\d+(?:/\d+)?)?", self._words
        ):
            return figures[0]
        in_words = re.sub(r"\d{4}-\d\d-\d\d", _in_words, dates)
        return (
            re.sub(
                r",? \d{4}\b", lambda year: year[0] * bool(self._evidence.find(year[0])), in_words
            )
            or dates
        )

    def _backs(self, action: Action, name: str, value: Any) -> bool:
        if isinstance(value, ClockTime):
            return self._is_a_time(value)
        if isinstance(value, DayRef):
            return self._names_a_day()
        if name in ("set", "add"):
            return self._is_the_new_figure(action, name, value)
        checks: dict[str, Callable[[Any], bool]] = {
            "scale": self._is_a_scale,
            "amount": lambda amount: not amount or self._is_money(amount),
            "children": self._are_children,
            "minutes": self._is_minutes,
            "count": lambda count: count == 1 or self._is_people(count),
            "guests": self._is_people,
        }
        return name not in checks or bool(checks[name](value))

    def _is_the_new_figure(self, action: Action, name: str, value: Any) -> bool:
        if isinstance(action, ChangeBudget):
            return self._is_money(abs(value))
        if isinstance(action, ChangeDates) and name == "set":
            return self._are_dates(value)
        if isinstance(action, ChangeDates | ChangeLength):
            return self._is_days(abs(value))
        subject = self._situation.subject
        if isinstance(action, ChangeHeadCount) and subject and name == "set":
            before = subject.plan.guests if isinstance(subject, Event) else subject.brief.party_size
            has_no_figure = not re.search(r"\d", self._words)
            return self._is_people(value) or (
                has_no_figure and self._is_people(abs(value - before))
            )
        return self._is_people(abs(value))

    def _is_days(self, days: int) -> bool:
        """Three nights touch four days."""
        counted = [each.value for each in self._english["days"]]
        counted += [
            n for each in self._english["length"] for n in (each.value.days, each.value.count)
        ]
        is_a_weekend = days in WEEKEND_DAYS and self._says("weekend")
        is_one = not re.search(r"\d", self._words) and (
            (days == 1 and self._says("day", "night", *_WEEKDAYS))
            or (days == 7 and self._says("week"))
        )
        has_a_unit = bool(self._evidence.count(self._evidence.text, "day", "night"))
        units = ("day", "night", *([None] if has_a_unit else []))
        is_counted = (
            self._has(days, units)
            or self._has(days - 1, ["night"])
            or self._has(days / 7, ["week"])
        )
        return days in counted or is_a_weekend or is_one or is_counted

    def _is_people(self, number: int) -> bool:
        """`Another couple`, `zu zweit` and `my sister` are figures too."""
        types = ("people", "party", "guests")
        counted = [each.value.size for name in types for each in self._english[name]]
        counted += [1] * bool(
            self._english["person"] or self._english.message.find(r"(?:some)?one|s?he")
        )
        groups = self._evidence.counts_of_people(self._words)
        companions = self._evidence.count(self._words, "companion")
        implied = (sum(groups), sum(groups) + 1) if groups else (companions, companions + 1)
        is_implied = (len(groups) > 1 or companions) and number in implied
        is_said = self._has(number, ("person", None)) or self._says(f"party_{number}")
        return number in counted or bool(is_implied) or is_said

    def _are_children(self, ages: tuple[int | None, ...]) -> bool:
        english = [age for each in self._english["people"] for age in each.value.children or ()]
        is_named = bool(english) or self._says("companion") or self._situation.kind == "event"
        whole = Quote(self._evidence.text, self._evidence, self._situation)
        are_said = (
            age in (None, 0, *english) or whole._has(age or 0, ("year", None)) for age in ages
        )
        return not ages or (is_named and all(are_said))

    def _is_money(self, amount: Decimal) -> bool:
        units = ("money", None) if amount >= SMALLEST_BARE_SUM else ("money",)
        sums = [each.value.amount for each in self._english["price"]]
        return amount in sums or self._has(amount, units)

    def _currencies(self) -> set[str]:
        named = {each.value.currency for each in self._english["money"]}
        for quoted in self._evidence.find(self._words):
            for figure in re.compile(r"\d[\d.,' ]*\d|\d|\w+").finditer(
                self._evidence.text, quoted.start, quoted.stop
            ):
                named |= set(self._evidence.currencies_at(range(*figure.span())))
        return named

    def _is_a_scale(self, scale: Decimal) -> bool:
        in_words = scale in _SCALE_WORDS and re.search(_SCALE_WORDS[scale], self._words, re.I)
        return bool(in_words) or self._has(abs(scale - 1) * 100, (None,))

    def _is_minutes(self, minutes: int) -> bool:
        in_words = minutes == 60 or (minutes in (15, 30, 90) and self._says("fraction"))
        return (
            minutes in [each.value for each in self._english["duration"]]
            or self._has(minutes, ["minute"])
            or self._has(minutes / 60, ["hour"])
            or (in_words and self._says("hour"))
        )

    def _is_a_time(self, clock: ClockTime) -> bool:
        """`19:30` may have been said as `7.30` or as `halb acht`."""
        times = (
            each.value for each in self._english["hour"] if not isinstance(each.value, InputError)
        )
        english = (
            time for each in times for end in (each.start, each.end) if end for time in end.readings
        )
        hour, minute = clock.time.hour, clock.time.minute
        by_fraction = minute in (15, 30, 45) and self._says("fraction")
        has_minute = not minute or by_fraction or self._has(minute, _OF_A_TIME)
        dials = (dial for each in (hour, hour + by_fraction) for dial in (each, each % 12 or 12))
        has_hour = (hour % 12 == 0 and self._says("noon")) or any(
            self._has(dial, _OF_A_TIME) for dial in dials
        )
        return clock.time in english or (has_minute and has_hour)

    def _names_a_day(self) -> bool:
        """With a plan, a stop or an earlier message can say which day, so any will do."""
        said = self._evidence.text
        names_one = self._evidence.count(said, "day", "today", "tomorrow", "date", *_WEEKDAYS)
        return bool(
            self._situation.subject or names_one or Entities(Message(said), self._situation)["day"]
        )

    def _are_dates(self, english: str) -> bool:
        calendar = self._english.calendar
        try:
            dates = read_dates(english, calendar)
        except InputError:
            return bool(self._evidence.find(english))  # The intake says what is wrong with them.
        if any(each.value.spans == dates.spans for each in self._english["date"]):
            return True
        checks = list(self._date_words(levelled(english)))
        return bool(checks) and all(checks)

    def _date_words(self, english: str) -> Iterator[bool]:
        for number in re.findall(rf"\b(?:{ORDINAL}|{SMALL})\b", english):
            yield self._has(count_in(number), _OF_A_DATE)
        for month in map(month_number, re.findall(rf"\b{MONTH}\b", english)):
            is_planned = any(date.month == month for date in self._situation.dates)
            yield is_planned or self._has(month, ["part"]) or self._says(f"month_{month}")
        for weekday in map(weekday_number, re.findall(rf"\b{WEEKDAY}\b", english)):
            yield self._says(f"weekday_{weekday}")
        yield from map(self._says, re.findall(rf"\b({_CALENDAR_WORDS})s?\b", english))

    def _says(self, *meanings: str) -> bool:
        return bool(self._evidence.count(self._words, *meanings))

    def _has(self, number: float | Decimal, units: Collection[str | None]) -> bool:
        figures = self._evidence.mentions(
            Decimal(str(number)), self._words, ordinal="part" in units
        )
        return any(figure.unit in units for figure in figures)


def _in_words(iso_date: re.Match[str]) -> str:
    try:
        date = dt.date.fromisoformat(iso_date[0])
    except ValueError:
        return iso_date[0]
    return f"{date.day} {date:%B %Y}"
