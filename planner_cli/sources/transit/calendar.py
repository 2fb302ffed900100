"""On which dates a feed's services run, and which date stands in for one beyond them."""

import datetime as dt
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from planner_cli.sources.grid import Flags, Integers
from planner_cli.sources.transit.gtfs import Feed, day_number, whole

WEEK = np.dtype([("service", "<i4"), ("weekdays", "u1"), ("first", "<i4"), ("last", "<i4")])
EXCEPTION = np.dtype([("service", "<i4"), ("day", "<i4"), ("runs", "?")])
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

THINNEST_WEEK = 0.1
"""As a share of the busiest. A stray service that runs for ever does not keep a feed in date."""
WEEKS_COMPARED = 8
_EARLIEST, _LATEST = dt.date(1970, 1, 1).toordinal(), dt.date(2200, 1, 1).toordinal()


@dataclass(frozen=True)
class Calendar:
    """Weekly patterns, and the dates that depart from them. A day is a date's ordinal."""

    weeks: NDArray[Any]
    exceptions: NDArray[Any]

    @classmethod
    def read(cls, feed: Feed, services: dict[str, int]) -> Self:
        """Read the rows of these services, from either calendar table or both."""
        if not (feed.has("calendar.txt") or feed.has("calendar_dates.txt")):
            raise feed.fault("it has neither calendar.txt nor calendar_dates.txt")
        weeks, exceptions = [], []
        if feed.has("calendar.txt"):
            columns = {"service_id": str.strip, "start_date": day_number, "end_date": day_number}
            rows = feed.rows("calendar.txt", {**columns, **dict.fromkeys(WEEKDAYS, whole)}, {})
            for service, first, last, *days in rows:
                if service in services:
                    weekdays = sum(bool(runs) << index for index, runs in enumerate(days))
                    weeks.append((services[service], weekdays, first, last))
        if feed.has("calendar_dates.txt"):
            columns = {"service_id": str.strip, "date": day_number, "exception_type": whole}
            for service, day, kind in feed.rows("calendar_dates.txt", columns, {}):
                if service in services:
                    exceptions.append((services[service], day, kind == 1))
        return cls(np.unique(np.array(weeks, WEEK)), np.unique(np.array(exceptions, EXCEPTION)))

    def running(self, services: Integers, day: int) -> Flags:
        """Say which of these services run on a day."""
        weeks, changed = self.weeks, self.exceptions[self.exceptions["day"] == day]
        on_weekday = weeks["weekdays"] >> _weekday(day) & 1 == 1
        usual = weeks["service"][on_weekday & (weeks["first"] <= day) & (day <= weeks["last"])]
        kept = np.setdiff1d(usual, changed["service"])
        return np.isin(services, np.append(kept, changed["service"][changed["runs"]]))

    def span(self, services: Integers) -> tuple[int, int] | None:
        """Find the first and last day of real service, given each trip's. None if nothing runs."""
        trips_of = np.bincount(services)
        trips = np.zeros(_LATEST - _EARLIEST)
        for service, weekdays, first, last in self.weeks[self.weeks["service"] < len(trips_of)]:
            first, last = max(int(first), _EARLIEST), max(int(last), _EARLIEST - 1)
            for day in range(first, first + 7):
                if weekdays >> _weekday(day) & 1:
                    trips[day - _EARLIEST : last + 1 - _EARLIEST : 7] += trips_of[service]
        added = self.exceptions[
            self.exceptions["runs"] & np.isin(self.exceptions["service"], services)
        ]
        np.add.at(
            trips, added["day"].clip(_EARLIEST, _LATEST - 1) - _EARLIEST, trips_of[added["service"]]
        )
        weekly = np.convolve(trips, np.ones(7), "same")
        days = np.flatnonzero((trips > 0) & (weekly >= THINNEST_WEEK * weekly.max())) + _EARLIEST
        return (int(days[0]), int(days[-1])) if len(days) else None

    def stand_in(self, services: Integers, day: int, span: tuple[int, int]) -> int:
        """Choose an ordinary day of the same weekday, from the nearer end of the span."""
        first, last = span
        alike = list(range(first + (day - first) % 7, last + 1, 7))
        if day > last:
            alike.reverse()
        alike = alike[:WEEKS_COMPARED]
        if not alike:
            return day
        # A holiday has fewer trips than usual and a festival more, so the median is neither.
        trips = [self.running(services, each).sum() for each in alike]
        usual = sorted(trips)[len(trips) // 2]
        return alike[trips.index(usual)]


def _weekday(day: int) -> int:
    return (day - 1) % 7
