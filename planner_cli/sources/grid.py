"""Finding near neighbours among many points at once.

SciPy's k-d tree would do it too, but importing it costs more than a plan's searches.
"""

from math import ceil, cos, radians

import numpy as np
from numpy.typing import ArrayLike, NDArray

from planner_cli.sources.box import KM_PER_DEGREE

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Positions = NDArray[np.complex128]
"""Metres east as the real part and metres north as the imaginary, so that `abs` is a distance."""

_ROW_METRES = 100
_ROW_LENGTH = 1e8
"""More than the metres round the earth, so that rows laid end to end never overlap."""


def flatten(lats: ArrayLike, lons: ArrayLike, true_at_lat: float) -> Positions:
    """Project points onto a plane that is true to scale at one latitude."""
    east = np.asarray(lons, float) * cos(radians(true_at_lat))
    return np.asarray((east + 1j * np.asarray(lats, float)) * KM_PER_DEGREE * 1000, complex)


def ranges(starts: Integers, counts: Integers) -> Integers:
    """Join `range(start, start + count)` for each start and count."""
    ends = np.cumsum(counts)
    return np.asarray(np.repeat(starts - ends + counts, counts) + np.arange(counts.sum()))


def least_of_each(groups: Integers, values: Floats) -> Integers:
    """Give the index of the least value in each run of equal, sorted groups; the first of ties."""
    if not len(groups):
        return groups
    is_first = np.append(True, groups[1:] != groups[:-1])
    least = np.minimum.reduceat(values, np.flatnonzero(is_first))
    winners = np.flatnonzero(values == least[np.cumsum(is_first) - 1])
    return np.asarray(winners[np.append(True, groups[winners[1:]] != groups[winners[:-1]])])


class Grid:
    """Points sorted into rows from south to north, and along each row."""

    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        keys = positions.imag // _ROW_METRES * _ROW_LENGTH + positions.real
        self._order = np.argsort(keys, kind="stable")
        self._keys = keys[self._order]

    def pairs(self, centres: Positions, metres: float) -> tuple[Integers, Integers]:
        """Pair the index of each centre, in order, with that of each point within reach of it."""
        reach = ceil(metres / _ROW_METRES)
        rows = centres.imag[:, None] // _ROW_METRES + np.arange(-reach, reach + 1)
        middles = (rows * _ROW_LENGTH + centres.real[:, None]).ravel()
        starts = np.searchsorted(self._keys, middles - metres)
        counts = np.searchsorted(self._keys, middles + metres, "right") - starts
        owners = np.repeat(np.arange(len(middles)) // (2 * reach + 1), counts)
        points = self._order[ranges(starts, counts)]
        is_near = abs(self._positions[points] - centres[owners]) <= metres
        return owners[is_near], points[is_near]
