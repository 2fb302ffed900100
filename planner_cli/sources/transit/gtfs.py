"""Reading the tables of a GTFS zip, and the values in them."""

import csv
import datetime as dt
import io
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from operator import call, itemgetter
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from planner_cli.domain.text import one_line
from planner_cli.errors import InputError

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_SWELLING = 100
"""Real feeds unpack to about ten times their size."""
ALWAYS_ALLOWED_BYTES = 50_000_000
NO_TIME = -1
UNCHANGED = "What was stored is unchanged."

Columns = Mapping[str, Any]
"""Each column's name, with the function that reads its text. A missing column reads as blank."""

_TIME = re.compile(r"([0-9]{1,3}):([0-5]?[0-9])(?::([0-5]?[0-9]))?")
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError)


class Feed:
    """The tables of one zip, which may lie in a folder inside it."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self.name = name
        self._archive = archive
        entries = {PurePosixPath(entry.filename.lower()): entry for entry in archive.infolist()}
        folders = [path.parent for path in entries if path.name == "stop_times.txt"]
        if not folders:
            raise InputError(
                f"{name} is not a GTFS timetable: it has no stop_times.txt.",
                "If it holds a map or other zips, unpack it and import those.",
            )
        if len(folders) > 1:
            raise InputError(f"{name} holds several feeds.", "Zip and import each by itself.")
        self._tables: dict[str, ZipInfo] = {
            path.name: entry for path, entry in entries.items() if path.parent == folders[0]
        }

    def has(self, table: str) -> bool:
        """Say whether the feed has this table, with anything in it."""
        return table in self._tables and self._tables[table].file_size > 0

    def rows(self, table: str, required: Columns, optional: Columns) -> Iterator[tuple[Any, ...]]:
        """Read each row's values, those of the required columns first."""
        if not self.has(table):
            raise self.fault(f"it has no {table}, or an empty one")
        try:
            packed = self._archive.open(self._tables[table])
            with io.TextIOWrapper(packed, "utf-8-sig", newline="") as text:
                yield from self._values(table, text, required, optional)
        except UnicodeDecodeError:
            raise InputError(
                f"{table} in {self.name} is not UTF-8 text, as GTFS requires.",
                f"Save it as UTF-8, and zip the feed again. {UNCHANGED}",
            ) from None
        except (csv.Error, *_DAMAGE) as error:
            raise self.fault(f"{table} cannot be read ({one_line(str(error))[:100]})") from None

    def fault(self, cause: str) -> InputError:
        """Make the error for a feed that cannot be used."""
        return InputError(
            f"{self.name} is not a usable GTFS timetable: {cause}.",
            f"Download it again, or correct it. {UNCHANGED}",
        )

    def _values(
        self, table: str, text: io.TextIOWrapper, required: Columns, optional: Columns
    ) -> Iterator[tuple[Any, ...]]:
        reader = csv.reader(text, skipinitialspace=True)
        header = [name.strip().lower() for name in next(filter(any, reader), [])]
        if not header:
            return
        if missing := [name for name in required if name not in header]:
            raise self.fault(f"the first line of {table} has no column {missing[0]} between commas")
        columns = {**required, **optional}
        width = len(header)
        pick = itemgetter(*(header.index(name) if name in header else -1 for name in columns))
        padding = [""] * width
        for row in filter(any, reader):
            if len(row) > width and any(row[width:]):
                raise self.fault(f"line {reader.line_num} of {table} has more values than columns")
            texts = pick(row + padding)
            try:
                yield tuple(map(call, columns.values(), texts))
            except ValueError:
                if "".join(row).strip():
                    where = f"line {reader.line_num} of {table}"
                    raise self.fault(f"{where} has {_bad_value(columns, texts)}") from None


@contextmanager
def open_feed(path: Path) -> Iterator[Feed]:
    """Open a zip, unless it would unpack past the limits."""
    name = one_line(path.name)
    try:
        archive = ZipFile(path)
    except (*_DAMAGE, ValueError) as error:
        raise InputError(
            f"{name} is damaged or is not a zip file: {one_line(str(error))[:100]}.",
            f"Download it again. {UNCHANGED}",
        ) from None
    with archive:
        # Python stops unpacking at the size that an entry declares, so that can be trusted.
        unpacked = sum(entry.file_size for entry in archive.infolist())
        allowed = max(path.stat().st_size * MAX_SWELLING, ALWAYS_ALLOWED_BYTES)
        if unpacked > min(allowed, MAX_UNPACKED_BYTES):
            raise InputError(
                f"{name} would unpack to {unpacked / 1e6:,.0f} MB. The limit is "
                f"{MAX_UNPACKED_BYTES / 1e6:,.0f} MB, or {MAX_SWELLING} times the zip's own size.",
                f"Import the feed of a city or region instead. {UNCHANGED}",
            )
        yield Feed(archive, name)


@lru_cache(maxsize=200_000)
def seconds(text: str) -> int:
    """Read a time of the service day, which may be blank or past 24:00."""
    if not text.strip():
        return NO_TIME
    time = _TIME.fullmatch(text.strip())
    if time is None:
        raise ValueError("a time such as 14:05:00")
    return int(time[1]) * 3600 + int(time[2]) * 60 + int(time[3] or 0)


def day_number(text: str) -> int:
    """Read a date as its ordinal."""
    try:
        return dt.date.fromisoformat(text.strip()).toordinal()
    except ValueError:
        raise ValueError("a date such as 20270614") from None


def whole(text: str) -> int:
    """Read a count or a code. Blank is 0, and a data frame may have written 1 as 1.0."""
    digits = text.strip().removesuffix(".0") or "0"
    if not digits.isdecimal() or int(digits) >= 2**31:
        raise ValueError("a whole number")
    return int(digits)


def degrees(text: str) -> float:
    """Read a latitude or longitude. Blank is NaN."""
    try:
        return float(text.strip() or "nan")
    except ValueError:
        raise ValueError("degrees such as -15.413") from None


def _bad_value(columns: Columns, texts: tuple[str, ...]) -> str:
    for (name, read), text in zip(columns.items(), texts, strict=True):
        try:
            read(text)
        except ValueError as expected:
            return f'"{one_line(text)[:40]}" as its {name}, which should be {expected}'
    raise AssertionError("Every value was readable")
