"""The timetables on this machine, each kept under its town and its agency."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from planner_cli.domain.geo import City
from planner_cli.domain.maps import TimetableInfo, map_name
from planner_cli.domain.notes import Notice
from planner_cli.errors import StorageError
from planner_cli.sources.maps.formats import TIMETABLE
from planner_cli.sources.maps.scratch import scratch_in
from planner_cli.sources.maps.side_file import damage_notice

if TYPE_CHECKING:
    from planner_cli.sources.transit.timetable import Timetable

LONGEST_AGENCY_NAME = 40
SAME_FEED_SHARE = 0.5
"""One agency may publish its buses and its trains apart, so an update must share its lines."""


class TimetableLibrary:
    """The `.timetable` files in the folder of maps."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def inventory(self) -> tuple[list[TimetableInfo], list[Notice]]:
        """List the usable timetables, and say why any other cannot be used."""
        found, unread = [], []
        for name in self.names():
            try:
                with TIMETABLE.open(self.path(name)) as database:
                    ((about,),) = database.execute("SELECT json FROM about")
                    found.append(TimetableInfo.model_validate_json(about).replace(name=name))
            except StorageError as error:
                unread.append(damage_notice(error))
        return found, unread

    def names(self) -> list[str]:
        """List the names of all, the unusable included."""
        return sorted(path.stem for path in self._folder.glob(f"*{TIMETABLE.suffix}"))

    def path(self, name: str) -> Path:
        """Give the file of the timetable with this name."""
        return self._folder / f"{name}{TIMETABLE.suffix}"

    def read(self, info: TimetableInfo) -> "Timetable":
        """Load one of the inventory."""
        from planner_cli.sources.transit.timetable import read_timetable

        return read_timetable(self.path(info.name), info)

    def add(
        self, feed: Path, city: City, town_km: float, licence: str | None = None
    ) -> TimetableInfo:
        """Import a GTFS zip. It replaces an earlier edition of itself, once it is whole."""
        from planner_cli.sources.transit.importer import read_feed
        from planner_cli.sources.transit.timetable import write_timetable

        timetable = read_feed(feed, city, town_km)
        info = timetable.info.replace(name=self._name_for(timetable), licence=licence)
        with scratch_in(self._folder, "The timetable") as scratch:
            write_timetable(replace(timetable, info=info), scratch / "draft")
            (scratch / "draft").replace(self.path(info.name))
        return info

    def _name_for(self, new: "Timetable") -> str:
        city, agency = new.info.city, new.info.agency
        for info in self.inventory()[0]:
            if (map_name(info.city), info.agency) == (map_name(city), agency):
                try:
                    shared = _shared_lines(self.read(info), new)
                except StorageError:
                    return info.name
                if shared >= SAME_FEED_SHARE:
                    return info.name
        short = map_name(agency)[:LONGEST_AGENCY_NAME].strip("-") or "timetable"
        name = f"{map_name(city)}.{short}"
        numbered = (f"{name}-{number}" for number in count(2))
        taken = self.names()
        while name in taken:
            name = next(numbered)
        return name


def _shared_lines(old: "Timetable", new: "Timetable") -> float:
    before, now = ({each.lines[line] for line in set(each.trips["line"])} for each in (old, new))
    return len(before & now) / min(len(before), len(now))
