"""The values of flags, which are read as the same words would be in a sentence."""

import datetime as dt

from planner_cli.domain.brief import Budget, Wish
from planner_cli.domain.days import DateSpan
from planner_cli.errors import InputError
from planner_cli.language.reader.dates import read_dates
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.leftovers import unread_runs
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.money import read_sum
from planner_cli.language.reader.vocabulary import activity_words


def read_budget(text: str, *, country: str | None) -> Budget:
    message = Message(text)
    found = read_sum(message, country, bare=True)
    if not found or unread_runs(message):
        raise InputError(
            f'"{message.text}" is not an amount of money.',
            "Write it like 500, '300 EUR' or '80 euros each per day'.",
        )
    return found.budget


def read_date(text: str, *, today: dt.date, southern: bool = False) -> tuple[DateSpan, ...]:
    """The date's readings: two when day and month could be either way round."""
    message = Message(text)
    found = read_dates(message, Calendar(today, southern))
    if not found or unread_runs(message):
        raise InputError(
            f'"{message.text}" is not a date.', "Write it like 2027-08-21, '21 August' or tomorrow."
        )
    return found.spans


def read_wish(text: str) -> Wish:
    message = Message(text)
    if not message.words():
        raise InputError("An interest needs some words.", "Name one, such as museums or hiking.")
    return Wish(text=message.text, activity=activity_words().meaning_of(message))
