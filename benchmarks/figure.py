"""One measured figure, beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    """As it follows the number: `×`, `%`, ` MB`."""
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""
    """The raw numbers behind it."""

    @property
    def misses(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


class SkippedError(Exception):
    """The benchmark needs something that this machine lacks; the text says what."""
