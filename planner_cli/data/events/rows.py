"""The conditions that say which rows of a table apply to an event."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True, kw_only=True)
class Row:
    """A row of a table that holds only for events of some traits and sizes."""

    key: str
    when: Sequence[str] = ()
    """Traits that must all hold. `a|b` is either, and `!a` is its absence."""
    from_guests: int = 0
    below_guests: int | None = None

    def applies(self, traits: Set[str], guests: int) -> bool:
        """Whether it holds for such an event."""
        too_many = self.below_guests is not None and guests >= self.below_guests
        sized = guests >= self.from_guests and not too_many
        return sized and all(_holds(condition, traits) for condition in self.when)


R = TypeVar("R", bound=Row)


def applicable(rows: Iterable[R], traits: Set[str], guests: int) -> tuple[R, ...]:
    """For each key, the first row whose conditions hold."""
    chosen: dict[str, R] = {}
    for row in rows:
        if row.applies(traits, guests):
            chosen.setdefault(row.key, row)
    return tuple(chosen.values())


def _holds(condition: str, traits: Set[str]) -> bool:
    if condition.startswith("!"):
        return condition[1:] not in traits
    return not traits.isdisjoint(condition.split("|"))
