"""Choosing, for each date, the best service that can speak for it."""

from collections.abc import Callable
from datetime import date, timedelta

from planner_cli.domain.forecast import CurrentWeather, DayWeather
from planner_cli.domain.geo import City
from planner_cli.domain.notes import Sourced
from planner_cli.errors import OfflineError, SourceError
from planner_cli.sources.net.fetcher import Fetcher
from planner_cli.sources.sourced import failure_notice, failure_notices, joined
from planner_cli.sources.weather import climate, open_meteo, weather_api

Days = Sourced[tuple[DayWeather, ...]]
Provider = Callable[[list[date]], Days]

_FELL_BACK = "Open-Meteo answered instead."


class WeatherDesk:
    """Gets weather from WeatherAPI.com when there is a key, and from Open-Meteo otherwise."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._has_key = fetcher.settings.get(weather_api.KEY) is not None

    def days(self, city: City, first: date, last: date, *, fresh: bool = False) -> Days:
        """Get a forecast for the dates within range, and typical weather for the others.

        Dates that no service could give are left out; it is an error if that is all of them.
        """
        dates = [first + timedelta(offset) for offset in range((last - first).days + 1)]
        found: dict[date, DayWeather] = {}
        answers: list[Days] = []
        failures: list[SourceError] = []
        for start, end, provide in self._providers(city, fresh):
            wanted = [day for day in dates if start <= day <= end and day not in found]
            try:
                answer = provide(wanted) if wanted else Sourced(())
            except SourceError as error:
                failures.append(error)
                continue
            if given := {day.date: day for day in answer.value if day.date in wanted}:
                found |= given
                answers.append(answer)
        if not found:
            raise _first_error(failures, city)
        consequence = _FELL_BACK if len(found) == len(dates) else "Some days have no weather."
        warnings = [
            failure_notice(error, consequence)
            for error in failures
            if len(found) < len(dates) or not isinstance(error, OfflineError)
        ]
        return joined(tuple(found[day] for day in sorted(found)), answers, warnings)

    def typical(self, city: City, dates: list[date]) -> Days:
        """The usual weather of these dates, even if they are near enough for a forecast."""
        return climate.typical_days(self._fetcher, city, dates)

    def current(self, city: City) -> Sourced[CurrentWeather]:
        """Get the present conditions. Open-Meteo stands in when WeatherAPI.com fails."""
        if not self._has_key:
            return open_meteo.current(self._fetcher, city)
        try:
            return weather_api.current(self._fetcher, city)
        except SourceError as error:
            try:
                answer = open_meteo.current(self._fetcher, city)
            except SourceError:
                raise error from None
            return joined(answer.value, [answer], failure_notices(error, _FELL_BACK))

    def _providers(self, city: City, fresh: bool) -> list[tuple[date, date, Provider]]:
        """Each with the first and last date to ask it for, best first."""
        fetcher = self._fetcher
        now = fetcher.settings.now()
        today = city.today(now)
        earliest, latest = open_meteo.horizon(now)

        def keyed(dates: list[date]) -> Days:
            return weather_api.forecast(fetcher, city, dates[-1], fresh=fresh)

        def keyless(dates: list[date]) -> Days:
            return open_meteo.forecast(fetcher, city, dates[0], fresh=fresh)

        def typical(dates: list[date]) -> Days:
            return climate.typical_days(fetcher, city, dates)

        providers: list[tuple[date, date, Provider]] = [
            (today, today + timedelta(weather_api.MAX_DAYS - 1), keyed),
            (earliest, latest, keyless),
            # The horizon's last day is often still blank.
            (latest, date.max, typical),
            (date.min, earliest, typical),
        ]
        return providers if self._has_key else providers[1:]


def _first_error(failures: list[SourceError], city: City) -> SourceError:
    if failures:
        return failures[0]
    return SourceError(
        open_meteo.FORECAST.name,
        f"There is no weather for {city.name} on those dates.",
        "Try again when you are online, or later.",
    )
