"""Open-Meteo's forecast and present conditions."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from typing import Any

from planner_cli.domain.forecast import CurrentWeather, DayWeather, HourWeather
from planner_cli.domain.geo import City
from planner_cli.domain.notes import Source, Sourced
from planner_cli.domain.record import Json
from planner_cli.sources.net.fetcher import Fetcher, empty_reply
from planner_cli.sources.net.service import RateLimit, Service

OPEN_METEO = Source(
    name="Open-Meteo", url="https://open-meteo.com/", credit="Weather by Open-Meteo.com, CC BY 4.0"
)
OPEN_METEO_ALLOWANCE = RateLimit("open-meteo.com", requests=300, per_seconds=60)
FORECAST = Service(
    key="FORECAST",
    name="Open-Meteo",
    public_url="https://api.open-meteo.com",
    path="/v1/forecast",
    source=OPEN_METEO,
    lifetime=timedelta(hours=1),
    allowance=OPEN_METEO_ALLOWANCE,
)
CURRENT = replace(FORECAST, lifetime=timedelta(minutes=15))

DAYS_AHEAD = 15
DAYS_BACK = 92

_DAILY = {
    "min": "temperature_2m_min",
    "max": "temperature_2m_max",
    "rain_mm": "precipitation_sum",
    "rain_chance": "precipitation_probability_max",
    "wind": "wind_speed_10m_max",
    "uv_index": "uv_index_max",
}
_AT_THE_HOUR = {"temperature": "temperature_2m", "wind": "wind_speed_10m"}
_OVER_THE_PAST_HOUR = {"rain_mm": "precipitation", "rain_chance": "precipitation_probability"}
_CURRENT = {
    **_AT_THE_HOUR,
    "feels_like": "apparent_temperature",
    "humidity": "relative_humidity_2m",
    "rain_mm": "precipitation",
}
_WMO_CODES = {
    0: "Clear", 1: "Mainly clear", 2: "Partly cloudy", 3: "Overcast", 45: "Fog", 48: "Freezing fog",
    51: "Light drizzle", 53: "Drizzle", 55: "Heavy drizzle",
    56: "Freezing drizzle", 57: "Freezing drizzle",
    61: "Light rain", 63: "Rain", 65: "Heavy rain", 66: "Freezing rain", 67: "Freezing rain",
    71: "Light snow", 73: "Snow", 75: "Heavy snow", 77: "Snow grains",
    80: "Light showers", 81: "Showers", 82: "Heavy showers", 85: "Snow showers", 86: "Snow showers",
    95: "Thunderstorm", 96: "Strong thunderstorm", 99: "Severe thunderstorm",
}  # fmt: skip


def horizon(now: datetime) -> tuple[date, date]:
    """Return the first and last dates served. One date outside them fails a whole request."""
    return now.date() - timedelta(DAYS_BACK), now.date() + timedelta(DAYS_AHEAD)


def forecast(
    fetcher: Fetcher, city: City, first: date, *, fresh: bool
) -> Sourced[tuple[DayWeather, ...]]:
    """Get every day from `first` or today to the horizon, so that new dates need no request."""
    now = fetcher.settings.now()
    query: dict[str, str | float] = {
        **location(city),
        "start_date": min(first, city.today(now)).isoformat(),
        "end_date": horizon(now)[1].isoformat(),
        "daily": _variables(_DAILY),
        "hourly": _variables(_AT_THE_HOUR | _OVER_THE_PAST_HOUR),
    }
    return fetcher.get(
        FORECAST,
        f"days/{city.name}/{city.lat},{city.lon}",
        tuple[DayWeather, ...],
        lambda: read_days(fetcher.http.json(FORECAST, query), city),
        suffices=lambda days: not fresh and days[0].date <= first,
    )


def current(fetcher: Fetcher, city: City) -> Sourced[CurrentWeather]:
    """Get the present conditions, at most a quarter of an hour old."""
    query = {**location(city), "current": _variables(_CURRENT), "forecast_days": 1}
    return fetcher.get(
        CURRENT,
        f"now/{city.name}/{city.lat},{city.lon}",
        CurrentWeather,
        lambda: read_current(fetcher.http.json(CURRENT, query), city),
    )


def location(city: City) -> dict[str, str | float]:
    """Build the query's parameters for a town."""
    return {"latitude": city.lat, "longitude": city.lon, "timezone": city.timezone}


def rows(columns: Json) -> list[Json]:
    """Turn Open-Meteo's parallel arrays into one mapping for each time."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def read_days(reply: Json, city: City) -> tuple[DayWeather, ...]:
    """Read a forecast's days with their hours, leaving out days that have no figures."""
    hours = list(_read_hours(reply, city))
    days = tuple(
        DayWeather(
            city=city.name,
            date=row["time"],
            basis="forecast",
            summary=_summary(row) or "No description",
            hours=tuple(hour for hour in hours if hour.time.date().isoformat() == row["time"]),
            **_figures(row, _DAILY),
        )
        for row in rows(reply["daily"])
        if any(row.get(variable) is not None for variable in _DAILY.values())
    )
    if not days:
        raise empty_reply(FORECAST)
    return days


def read_current(reply: Json, city: City) -> CurrentWeather:
    """Read the present conditions. A reply with no temperature raises SourceError."""
    row = reply["current"]
    if row["temperature_2m"] is None:
        raise empty_reply(CURRENT)
    time = _local_time(row, reply, city)
    return CurrentWeather(
        city=city.name, time=time, summary=_summary(row), **_figures(row, _CURRENT)
    )


def _read_hours(reply: Json, city: City) -> Iterator[HourWeather]:
    hours = rows(reply.get("hourly", {}))
    for row, following in zip(hours, [*hours[1:], {}], strict=False):
        yield HourWeather(
            time=_local_time(row, reply, city),
            summary=_summary(row),
            **_figures(row, _AT_THE_HOUR),
            **_figures(following, _OVER_THE_PAST_HOUR),
        )


def _local_time(row: Json, reply: Json, city: City) -> datetime:
    # One offset serves the whole reply, even across a clock change.
    offset = timezone(timedelta(seconds=reply["utc_offset_seconds"]))
    return datetime.fromisoformat(row["time"]).replace(tzinfo=offset).astimezone(city.zone)


def _variables(fields: dict[str, str]) -> str:
    return ",".join(["weather_code", *fields.values()])


def _figures(row: Json, fields: dict[str, str]) -> dict[str, Any]:
    return {field: row.get(variable) for field, variable in fields.items()}


def _summary(row: Json) -> str | None:
    return _WMO_CODES.get(row.get("weather_code", -1))
