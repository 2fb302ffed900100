"""Writing names beside a map's markers, where they cover nothing."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from planner_cli.render.export.page.projection import HEIGHT, WIDTH, Position

LINE_HEIGHT = 15
LETTER_WIDTH = 6.9
"""A generous mean: the reader's browser chooses the font."""
MAX_WIDTH = 160
EDGE = 6
FOOTER = 26
"""Kept clear for the scale bar and the credit."""

CLEARANCE = 10
"""How much nearer a label must be to its own marker than to any other."""

_SIDES = (
    (20 + 0j, "start"),
    (-20 + 0j, "end"),
    (-26j, "middle"),
    (26j, "middle"),
    (8 - 24j, "start"),
    (8 + 24j, "start"),
    (-8 - 24j, "end"),
    (-8 + 24j, "end"),
)
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


@dataclass(frozen=True)
class LabelBox:
    """The rectangle that a label or a marker covers."""

    centre: Position
    width: float
    height: float

    def meets(self, other: "LabelBox") -> bool:
        """Tell whether the two overlap."""
        apart = self.centre - other.centre
        return (
            abs(apart.real) < (self.width + other.width) / 2
            and abs(apart.imag) < (self.height + other.height) / 2
        )

    def distance_to(self, position: Position) -> float:
        """Measure from the nearest edge; zero inside."""
        apart = position - self.centre
        return math.hypot(
            max(abs(apart.real) - self.width / 2, 0), max(abs(apart.imag) - self.height / 2, 0)
        )

    @property
    def is_in_frame(self) -> bool:
        """Whether it is clear of the map's edges and footer."""
        half = Position(self.width, self.height) / 2
        low, high = self.centre - half, self.centre + half
        return (
            min(low.real, low.imag) >= EDGE
            and high.real <= WIDTH - EDGE
            and high.imag <= HEIGHT - FOOTER
        )


@dataclass(frozen=True)
class Label:
    """A name on the map. `anchor` is SVG's `text-anchor`."""

    text: str
    at: Position
    anchor: str

    @property
    def box(self) -> LabelBox:
        """What it covers, estimated from its letters."""
        width = sum(map(_width, self.text))
        centre = self.at + width * (0.5 - _SHARE_BEFORE_ANCHOR[self.anchor])
        return LabelBox(centre, width, LINE_HEIGHT)


def place_label(
    text: str,
    marker: Position,
    other_markers: Sequence[Position],
    taken: Sequence[LabelBox],
    route: Sequence[Position],
) -> Label | None:
    """Put a label on the free side that hides the least of the route, if any side is free."""

    def is_free(box: LabelBox) -> bool:
        reach = box.distance_to(marker) + CLEARANCE
        is_plainly_its_own = all(box.distance_to(other) >= reach for other in other_markers)
        return is_plainly_its_own and box.is_in_frame and not any(map(box.meets, taken))

    labels = (Label(text, marker + offset, anchor) for offset, anchor in _SIDES)
    free = [label for label in labels if is_free(label.box)]
    dots = [LabelBox(spot, 6, 6) for spot in route]
    return min(free, key=lambda label: sum(map(label.box.meets, dots)), default=None)


def shortened(name: str) -> str:
    """Cut a name to MAX_WIDTH, with an ellipsis."""
    fitting = sum(width <= MAX_WIDTH for width in accumulate(map(_width, name)))
    return name if fitting == len(name) else f"{name[: fitting - 1].rstrip(' ,-')}…"


def _width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return LETTER_WIDTH * 1.8
    return LETTER_WIDTH * (1.25 if letter.isupper() else 1)
