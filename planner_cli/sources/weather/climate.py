"""Typical weather for a date, worked out from Open-Meteo's archive."""

from collections.abc import Sequence
from datetime import date, timedelta
from statistics import fmean

from planner_cli.domain.forecast import DayWeather
from planner_cli.domain.geo import City
from planner_cli.domain.notes import Sourced
from planner_cli.domain.record import Json, Record
from planner_cli.sources.net.fetcher import Fetcher, empty_reply
from planner_cli.sources.net.service import RateLimit, Service
from planner_cli.sources.weather.open_meteo import OPEN_METEO, location, rows

YEARS = 5
"""Unbroken years cost about 8 of the 600 calls a minute each, and serve every date at once."""
WINDOW_DAYS = 7
ARCHIVE_LAG = timedelta(days=7)
WET_MM = 1.0

ARCHIVE = Service(
    key="ARCHIVE",
    name="Open-Meteo's archive",
    public_url="https://archive-api.open-meteo.com",
    path="/v1/archive",
    source=OPEN_METEO,
    lifetime=timedelta(days=180),
    allowance=RateLimit("open-meteo.com", requests=12, per_seconds=60),
    deadline=15,
)

_SUMMARIES = ((15, "Typically dry"), (35, "Typically mostly dry"), (60, "Typically changeable"))


class PastDay(Record):
    """One day of the archive, in Celsius and millimetres."""

    date: date
    min: float | None
    max: float | None
    rain_mm: float | None


def typical_days(
    fetcher: Fetcher, city: City, dates: Sequence[date]
) -> Sourced[tuple[DayWeather, ...]]:
    """Get the typical weather of each date, from one request for the last YEARS years."""
    last_year = (fetcher.settings.now() - ARCHIVE_LAG).year - 1
    query = {
        **location(city),
        "start_date": f"{last_year - YEARS + 1}-01-01",
        "end_date": f"{last_year}-12-31",
        "daily": "temperature_2m_max,temperature_2m_min,precipitation_sum",
    }
    past = fetcher.get(
        ARCHIVE,
        f"{city.lat},{city.lon}",
        tuple[PastDay, ...],
        lambda: read_past(fetcher.http.json(ARCHIVE, query)),
    )
    days = (typical_day(past.value, city, day) for day in dates)
    return Sourced(tuple(filter(None, days)), past.sources, past.warnings, past.stale)


def read_past(reply: Json) -> tuple[PastDay, ...]:
    """Read the archive's reply. One with no temperatures raises SourceError."""
    days = tuple(
        PastDay(
            date=row["time"],
            min=row.get("temperature_2m_min"),
            max=row.get("temperature_2m_max"),
            rain_mm=row.get("precipitation_sum"),
        )
        for row in rows(reply["daily"])
    )
    if all(day.max is None for day in days):
        raise empty_reply(ARCHIVE)
    return days


def typical_day(past: Sequence[PastDay], city: City, day: date) -> DayWeather | None:
    """Average the past days within WINDOW_DAYS of the date, or return None without any."""
    around = (day + timedelta(offset) for offset in range(-WINDOW_DAYS, WINDOW_DAYS + 1))
    season = {(near.month, near.day) for near in around}
    alike = [other for other in past if (other.date.month, other.date.day) in season]
    if not alike:
        return None
    rain = [other.rain_mm for other in alike if other.rain_mm is not None]
    wet_share = None
    if rain:
        wet_share = round(100 * fmean(amount >= WET_MM for amount in rain))
    return DayWeather(
        city=city.name,
        date=day,
        basis="climate",
        summary=_summary(wet_share),
        min=_mean([other.min for other in alike]),
        max=_mean([other.max for other in alike]),
        rain_mm=_mean(rain),
        rain_chance=wet_share,
    )


def _summary(wet_share: int | None) -> str:
    if wet_share is None:
        return "Typical temperatures"
    return next((text for below, text in _SUMMARIES if wet_share < below), "Typically wet")


def _mean(figures: Sequence[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return round(fmean(known), 1) if known else None
