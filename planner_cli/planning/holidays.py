"""National public holidays."""

import datetime as dt
from collections.abc import Mapping
from functools import cache

import holidays


def holiday_on(day: dt.date, country: str) -> str | None:
    """The holiday's name, in English where the calendar has that."""
    return _calendar(country, day.year).get(day)


@cache
def _calendar(country: str, year: int) -> Mapping[dt.date, str]:
    try:
        calendar = holidays.country_holidays(country, years=year, language="en_US")
    except NotImplementedError:
        return {}
    # Sweden's calendar lists every Sunday.
    return {day: name for day, name in calendar.items() if name != "Sunday"}
