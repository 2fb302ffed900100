"""The maps on this machine: those that the user imported, and the sample in the package."""

import shlex
import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from babel import Locale

from planner_cli.data import FOLDER
from planner_cli.domain.geo import City, Lookup
from planner_cli.domain.maps import OSM_CREDIT, OSM_URL, MapInfo, map_name
from planner_cli.domain.notes import Notice, Source, Sourced
from planner_cli.domain.place import Place
from planner_cli.domain.text import fold, one_line
from planner_cli.errors import InputError, StorageError
from planner_cli.sources.maps.map_file import MapFile

SAMPLE_FILE = FOLDER / "helsinki.sqlite"
OLD_AFTER_DAYS = 2 * 365
RADIUS_KM_FROM_POPULATION = ((1_000_000, 15.0), (200_000, 12.0), (20_000, 8.0), (0, 5.0))


def town_radius_km(city: City) -> float:
    return next(km for people, km in RADIUS_KM_FROM_POPULATION if city.population >= people)


class MapLibrary:
    def __init__(self, folder: Path, now: datetime | None = None) -> None:
        self._folder = folder
        self._today = (now or datetime.now(UTC)).date()

    def places_near(
        self, city: City, radius_km: float | None = None, *, sample: bool = True
    ) -> Sourced[tuple[Place, ...]] | None:
        """The places round a town, or None when no map covers it.

        The map imported for that town is preferred, then the latest import, then the sample.
        """
        maps, unread = self._imports()
        maps.sort(key=lambda each: not each.was_imported_for(city))
        if sample:
            maps.append(MapFile(SAMPLE_FILE))
        for each in maps:
            if each.covers(city):
                places = each.places_near(city, radius_km or town_radius_km(city))
                warnings = (*unread, *self._age_warnings(each, city), *_format_warnings(each))
                return Sourced(places, (_source(each.info),), warnings)
        if self._path(city).exists():
            MapFile(self._path(city))  # Raises the reason why this town's own map is unusable.
        return None

    def find_village(self, text: str) -> Lookup | None:
        """A settlement that an imported map marks: `Soldeu`, or `Soldeu, Andorra`."""
        name, *qualifiers = (one_line(part) for part in text.split(","))
        for each in self._imports()[0]:
            town = each.info.city
            areas = (
                town.name,
                town.region,
                town.country,
                Locale("en").territories.get(town.country),
            )
            if not {fold(part) for part in qualifiers} <= {fold(area or "") for area in areas}:
                continue
            if villages := each.villages(name):
                nearest = min(villages, key=town.km_to)
                return Lookup(kind="city", name=nearest.name, cities=(nearest,))
        return None

    def inventory(self) -> tuple[list[MapInfo], list[Notice]]:
        """The usable maps, the sample last, and why any other import cannot be used."""
        maps, unread = self._imports()
        sample = MapFile(SAMPLE_FILE).info.replace(sample=True)
        return [*(each.info for each in maps), sample], unread

    def import_file(
        self, path: Path, city: City, on_progress: Callable[[float, int], None] = lambda *_: None
    ) -> MapInfo:
        """Import a file, replacing the town's earlier import only once the new one is whole."""
        from planner_cli.sources.maps.importer import write_map

        if not path.is_file():
            raise InputError(f"There is no file at {path}.", "Check the path.")
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with TemporaryDirectory(dir=self._folder, prefix="importing-") as scratch:
                draft = Path(scratch, "map.sqlite")
                draft.touch(mode=0o600)
                write_map(path, draft, city, on_progress)
                imported = MapFile(draft)
                _require_places_near(imported, city)
                draft.replace(self._path(city))
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"The map could not be stored in {self._folder}: {error}.",
                "Free some space or make the folder writable. Earlier imports are unchanged.",
            ) from None
        return imported.info

    def names(self) -> list[str]:
        return [path.stem for path in self._paths()]

    def remove(self, name: str) -> None:
        """Delete the import with this name, which is one of `names()`."""
        try:
            (self._folder / f"{name}.sqlite").unlink()
        except OSError as error:
            raise StorageError(
                f"The map {name} could not be removed: {error.strerror}.",
                f"Make {self._folder} writable.",
            ) from None

    def _imports(self) -> tuple[list[MapFile], list[Notice]]:
        maps, unread = [], []
        for path in sorted(self._paths(), key=lambda path: -path.stat().st_mtime):
            try:
                maps.append(MapFile(path))
            except StorageError as error:
                unread.append(Notice(code="damaged_map", message=f"{error.message} {error.hint}"))
        return maps, unread

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("*.sqlite"))

    def _path(self, city: City) -> Path:
        return self._folder / f"{map_name(city)}.sqlite"

    def _age_warnings(self, used: MapFile, city: City) -> tuple[Notice, ...]:
        as_of = used.info.as_of
        if as_of is None or (self._today - as_of).days < OLD_AFTER_DAYS:
            return ()
        what = "sample map of central" if used.path == SAMPLE_FILE else "imported map of"
        message = (
            f"The {what} {city.name} dates from {as_of:%B %Y}, so places and hours may have "
            "changed. Check them before you go."
        )
        return (Notice(code="old_map", message=message),)


def _format_warnings(used: MapFile) -> tuple[Notice, ...]:
    if not used.is_outdated:
        return ()
    info = used.info
    command = shlex.join(["planner", "places", "import", info.file_name, "--city", info.city.label])
    message = (
        f"The map of {info.city.name} was imported by an earlier version. "
        f"Importing it again gives better plans: {command}"
    )
    return (Notice(code="old_map_format", message=message),)


def _source(info: MapInfo) -> Source:
    return Source(name="OpenStreetMap", url=OSM_URL, as_of=info.as_of, credit=OSM_CREDIT)


def _require_places_near(imported: MapFile, city: City) -> None:
    name = imported.info.file_name
    if not imported.info.places:
        raise InputError(
            f"{name} holds no named sights, restaurants or venues.",
            "Export the area with all its tags. Earlier imports are unchanged.",
        )
    radius_km = town_radius_km(city)
    if not imported.count_near(city, radius_km):
        raise InputError(
            f"None of the places in {name} lies within {radius_km:.0f} km of {city.label}.",
            'Name a town that the file covers, with its region if need be: "Portland, Maine".',
        )
