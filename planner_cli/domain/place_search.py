"""A search of a stored map, and what it finds."""

from pydantic import ConfigDict, Field, field_validator

from planner_cli.data.activities import activities
from planner_cli.domain.actions.values import Words
from planner_cli.domain.geo import Point
from planner_cli.domain.notes import Notice, Source
from planner_cli.domain.place import SERVICES
from planner_cli.domain.record import Record

KINDS = (*sorted(SERVICES), *activities())


class PlaceQuery(Record):
    """What to look for, and where."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    thread: str | None = None
    """The thread whose town is searched, and whose stops `near` may name."""
    city: Words | None = None
    """A town to search instead of the thread's."""
    near: Words | None = None
    """A stop's id or name, or a mapped place's name. The nearest to it come first."""
    kind: str | None = Field(default=None, json_schema_extra={"enum": [*KINDS]})
    name: Words | None = None
    """Words of a place's name, or a cuisine."""
    radius_km: float = Field(default=1, gt=0, le=50)
    """How far from `near` to look, in a straight line; 1 unless given."""
    limit: int = Field(default=10, ge=1, le=50)
    """The most to list; 10 unless given."""

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, kind: str | None) -> str | None:
        if kind not in (None, *KINDS):
            raise ValueError(f"must be one of {', '.join(KINDS)}")
        return kind


class FoundPlace(Point):
    """A place that fits a query."""

    place: str
    name: str
    local_name: str | None
    category: str
    cuisines: tuple[str, ...]
    km: float | None
    """In a straight line from where the search was centred."""
    address: str | None
    opening_hours: str | None
    website: str | None
    stop_id: str | None
    """Set when the thread's trip already stops here."""


class PlaceSearch(Record):
    """The best of the places that fit a query."""

    city: str
    near: str | None
    matches: int
    """How many fit in all."""
    places: tuple[FoundPlace, ...]
    warnings: tuple[Notice, ...]
    sources: tuple[Source, ...]
