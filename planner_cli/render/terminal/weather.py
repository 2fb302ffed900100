"""A small chart under a weather answer: by the hour for one day, else by the day."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from planner_cli.domain.days import day_label
from planner_cli.domain.forecast import WET_CHANCE, DayWeather, Forecast, HourWeather, Units
from planner_cli.domain.text import one_line
from planner_cli.domain.units import temperature_text

MAX_HOUR_COLUMNS = 8
MAX_DAY_ROWS = 16
RANGE_WIDTH = 14
LEVELS = "▁▂▃▄▅▆▇█"
LEVEL_WIDTH = 5
# A day that varies by a degree should look flat, not like a mountain.
MIN_SCALE_CELSIUS = 6


def weather_chart(forecast: Forecast) -> RenderableType:
    """Draw one chart for each place in the forecast."""
    places = [list(days) for _, days in groupby(forecast.days, key=lambda day: day.city)]
    parts: list[RenderableType] = []
    for days in places:
        chart = _chart(days, forecast.units)
        if chart is None:
            continue
        if parts:
            parts.append(Text())
        if len(places) > 1:
            parts.append(Text(one_line(days[0].city), "bold"))
        parts.append(chart)
    return Group(*parts)


def _chart(days: Sequence[DayWeather], units: Units) -> Table | None:
    hours = [hour for day in days for hour in day.hours]
    if 1 < len(hours) <= 24:
        return _hourly(hours, units)
    return _daily(days, units) if len(days) > 1 else None


def _hourly(hours: Sequence[HourWeather], units: Units) -> Table:
    step = ceil(len(hours) / MAX_HOUR_COLUMNS)
    columns = [hours[start : start + step] for start in range(0, len(hours), step)]
    readings = [column[0].temperature for column in columns]
    scale = _scale(readings)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    for _ in columns:
        table.add_column(justify="right", no_wrap=True)
    table.add_row("Time", *(Text(f"{column[0].time:%H:%M}", "dim") for column in columns))
    table.add_row("", *(_level(reading, scale) for reading in readings))
    table.add_row("Temp", *(_temperature(reading, units) for reading in readings))
    # The wettest hour stands for its column, so that a shower never falls between two.
    chances = [
        max((hour.rain_chance for hour in column if hour.rain_chance is not None), default=None)
        for column in columns
    ]
    if any(chance is not None for chance in chances):
        table.add_row("Rain", *map(_chance, chances))
    return table


def _daily(days: Sequence[DayWeather], units: Units) -> Table:
    shown = days[:: ceil(len(days) / MAX_DAY_ROWS)]
    scale = _scale([figure for day in shown for figure in (day.min, day.max)])
    table = Table.grid(padding=(0, 1))
    for justify in ("left", "right", "left", "right", "right", "left"):
        table.add_column(justify=justify)
    for day in shown:
        summary = "typical" if day.basis == "climate" else one_line(day.summary)
        rain = Text()
        if day.rain_chance is not None:
            rain = Text("  ") + _chance(day.rain_chance, " rain")
        table.add_row(
            Text(day_label(day.date), "dim"),
            _temperature(day.min, units),
            _range(day, scale),
            _temperature(day.max, units),
            rain,
            Text(f" {summary}"),
        )
    return table


def _scale(readings: Sequence[float | None]) -> tuple[float, float]:
    known = [reading for reading in readings if reading is not None] or [0.0]
    return min(known), max(max(known) - min(known), MIN_SCALE_CELSIUS)


def _position(celsius: float, scale: tuple[float, float], steps: int) -> int:
    lowest, span = scale
    return round((celsius - lowest) / span * (steps - 1))


def _level(celsius: float | None, scale: tuple[float, float]) -> Text:
    if celsius is None:
        return Text()
    return Text(LEVELS[_position(celsius, scale, len(LEVELS))] * LEVEL_WIDTH, "yellow")


def _range(day: DayWeather, scale: tuple[float, float]) -> Text:
    if day.min is None or day.max is None:
        return Text()
    start, end = (_position(figure, scale, RANGE_WIDTH) for figure in (day.min, day.max))
    return Text.assemble(
        ("·" * start, "dim"),
        ("━" * (end - start + 1), "yellow"),
        ("·" * (RANGE_WIDTH - end - 1), "dim"),
    )


def _temperature(celsius: float | None, units: Units) -> Text:
    return Text("–" if celsius is None else temperature_text(celsius, units))


def _chance(percent: int | None, label: str = "") -> Text:
    if percent is None:
        return Text("–")
    return Text(f"{percent}%{label}", "bold blue" if percent >= WET_CHANCE else "")
