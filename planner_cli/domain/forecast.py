"""Weather. Figures are °C, km/h and mm until `units` says otherwise."""

import datetime as dt
from typing import Literal

from planner_cli.domain.record import Record

WET_DAY_MM = 2.0
WET_CHANCE = 50


class Units(Record):
    """The units in which weather is shown."""

    temperature: Literal["celsius", "fahrenheit"] = "celsius"
    wind: Literal["km/h", "mph", "m/s", "knots"] = "km/h"
    rain: Literal["mm", "inch"] = "mm"


class HourWeather(Record):
    """One hour of a forecast."""

    time: dt.datetime
    """When the hour starts, with the place's offset."""
    summary: str | None = None
    temperature: float | None = None
    rain_mm: float | None = None
    rain_chance: int | None = None
    wind: float | None = None

    @property
    def is_wet(self) -> bool:
        """Whether rain is likely."""
        return (self.rain_chance or 0) >= WET_CHANCE


class CurrentWeather(Record):
    """The weather in a town now."""

    city: str
    time: dt.datetime
    summary: str | None = None
    temperature: float | None = None
    feels_like: float | None = None
    humidity: int | None = None
    wind: float | None = None
    rain_mm: float | None = None


class DayWeather(Record):
    """One day's forecast, or what is typical of that date."""

    city: str
    date: dt.date
    basis: Literal["forecast", "climate"]
    summary: str
    min: float | None = None
    max: float | None = None
    rain_mm: float | None = None
    rain_chance: int | None = None
    """Percent. For `climate`, the share of past days that were wet."""
    wind: float | None = None
    uv_index: float | None = None
    hours: tuple[HourWeather, ...] = ()

    @property
    def is_wet(self) -> bool:
        """Whether rain is forecast. Typical weather says nothing about one day."""
        if self.basis == "climate":
            return False
        if self.rain_chance is not None:
            return self.rain_chance >= WET_CHANCE
        return (self.rain_mm or 0) >= WET_DAY_MM


class Forecast(Record):
    """The weather that a Result carries."""

    units: Units = Units()
    days: tuple[DayWeather, ...]
    current: tuple[CurrentWeather, ...] = ()


class WeatherBrief(Record):
    """Where and when a weather question was understood to be about."""

    city: str | None = None
    region: str | None = None
    country: str | None = None
    start: dt.date | None = None
    days: int | None = None
