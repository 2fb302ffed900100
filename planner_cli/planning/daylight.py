"""When the sun is up."""

import datetime as dt
from dataclasses import dataclass
from functools import cache

from astral import Observer, sun

from planner_cli.domain.geo import City


@dataclass(frozen=True)
class Daylight:
    """Both times are None on a day when the sun does not rise and set."""

    sunrise: dt.datetime | None
    sunset: dt.datetime | None
    polar_night: bool = False


@cache
def daylight(day: dt.date, city: City) -> Daylight:
    """When it is light in a town on that date."""
    observer = Observer(city.lat, city.lon)
    try:
        sunrise = sun.sunrise(observer, day, city.zone)
        sunset = sun.sunset(observer, day, city.zone)
        if sunset < sunrise:  # Near the polar circles the summer sun sets after midnight.
            sunset = sun.sunset(observer, day + dt.timedelta(1), city.zone)
    except ValueError:
        noon = sun.noon(observer, day, city.zone)
        return Daylight(None, None, polar_night=sun.elevation(observer, noon) < 0)
    rises, sets = (time.replace(second=0, microsecond=0) for time in (sunrise, sunset))
    return Daylight(rises, sets)
