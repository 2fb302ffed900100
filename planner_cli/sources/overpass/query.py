"""Overpass's query language. Nothing that a user typed is ever part of a query."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from planner_cli.sources.box import Box

SERVER_SECONDS = 40
SERVER_BYTES = 256 * 2**20
"""A busy server admits the queries that declare less than its defaults."""


@dataclass(frozen=True)
class Element:
    """An object in a reply."""

    id: str
    """`osm:way/123`."""
    box: Box
    tags: Mapping[str, str]


@dataclass(frozen=True)
class Tag:
    """A test of one tag."""

    key: str
    test: Literal["", "=", "~"] = ""
    """Any value, this very one, or one that holds the pattern in any case."""
    value: str = ""

    def holds(self, tags: Mapping[str, str]) -> bool:
        """Whether the tags pass it."""
        if self.key not in tags or not self.test:
            return self.key in tags
        if self.test == "=":
            return tags[self.key] == self.value
        return re.search(self.value, tags[self.key], re.IGNORECASE) is not None

    def __str__(self) -> str:
        if not self.test:
            return f'["{self.key}"]'
        return f'["{self.key}"{self.test}"{self.value}"{",i" if self.key == "name" else ""}]'


@dataclass(frozen=True)
class Tagged:
    """The named objects in a box that have all of these tags."""

    tags: tuple[Tag, ...]
    box: Box

    def selects(self, element: Element) -> bool:
        """Whether an element is one that it asks for."""
        return self.box.touches(element.box) and all(tag.holds(element.tags) for tag in self.tags)

    def __str__(self) -> str:
        box = ",".join(f"{edge:.4f}" for edge in self.box)
        return f'nwr{"".join(map(str, self.tags))}["name"]({box});'


@dataclass(frozen=True)
class Numbered:
    """One object."""

    type: str
    number: int

    @classmethod
    def of(cls, place_id: str) -> "Numbered | None":
        """The object that a place's id names, if the id is the map's."""
        parts = re.fullmatch(r"osm:(node|way|relation)/([0-9]+)", place_id)
        return cls(parts[1], int(parts[2])) if parts else None

    def selects(self, element: Element) -> bool:
        """Whether an element is one that it asks for."""
        return element.id == f"osm:{self.type}/{self.number}"

    def __str__(self) -> str:
        return f"{self.type}({self.number});"


Selector = Tagged | Numbered


def query_text(selectors: Iterable[Selector]) -> str:
    """One query for all of the selectors."""
    statements = "\n".join(dict.fromkeys(map(str, selectors)))
    settings = f"[out:json][timeout:{SERVER_SECONDS}][maxsize:{SERVER_BYTES}];"
    # Bounds give an area as well as a position. A server that has them prefers the later word.
    return f"{settings}\n(\n{statements}\n);\nout tags center bb;"
