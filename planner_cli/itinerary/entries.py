"""What a reader makes of an itinerary."""

import datetime as dt
from dataclasses import dataclass, field

from planner_cli.domain.place import Place
from planner_cli.domain.review import UnreadLine

HOUR = 60
DAY = 24 * HOUR
Window = tuple[int, int]
"""From and until, in minutes after the day's midnight."""
WHOLE_DAY: Window = (5 * HOUR, DAY)


@dataclass
class Entry:
    """One stop, as the text gives it. Times are minutes after the day's midnight."""

    line: int
    text: str
    day: int
    """The index of its date in the itinerary."""
    name: str | None = None
    """The text's name for the place. None for `Lunch` or `Free time`."""
    places: tuple[Place, ...] = ()
    """The mapped places that fit the name equally well, such as the branches of a chain."""
    start: int | None = None
    end: int | None = None
    window: Window = WHOLE_DAY
    """For a stop with no time of its own, the part of the day that it is in."""
    is_meal: bool = False
    is_journey: bool = False
    """True when the time is that of setting off."""
    is_on_foot: bool = False
    is_from_outside: bool = False

    @property
    def title(self) -> str:
        """What findings call it."""
        return self.name or self.text


@dataclass
class Itinerary:
    """The stops that were read, and the lines that were not."""

    dates: list[dt.date]
    entries: list[Entry] = field(default_factory=list)
    unread: list[UnreadLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Readings that may be wrong, so that the result cannot be clear."""
