"""Passes over an OpenStreetMap file of any size, with the positions of its ways' nodes."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import osmium
from numpy.typing import NDArray
from osmium.osm import NODE

from planner_cli.errors import InputError

FORMATS = {".pbf": "pbf", ".osm": "osm", ".xml": "osm", ".gz": "osm.gz", ".bz2": "osm.bz2"}
_WKB_HEADER_BYTES = 9
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class OsmReader:
    """One file. The positions of its nodes wait in `scratch`."""

    def __init__(self, path: Path, scratch: Path) -> None:
        if path.suffix.lower() not in FORMATS:
            raise InputError(
                f"{path.name} is not named like an OpenStreetMap file.",
                "Give a .osm.pbf, .osm, .osm.gz or .osm.bz2 file, or a timetable as a .zip.",
            )
        self.path = path
        # Absolute, because libosmium downloads any name that begins like an address.
        self._file = osmium.io.File(str(path.resolve()), FORMATS[path.suffix.lower()])
        with self._explaining_faults():
            self._index = osmium.index.create_map(f"sparse_file_array,{scratch / 'nodes'}")
        self.positions = osmium.NodeLocationsForWays(self._index)
        """A filter. Once all nodes have passed through it, it gives ways their positions."""
        self.positions.ignore_errors()  # An extract cuts the ways that cross its edge.
        self._wkb = osmium.geom.WKBFactory()

    def objects(self, kinds: Any, *filters: Any) -> Iterator[Any]:
        """Read the objects of these kinds that pass the filters."""
        with self._explaining_faults(), osmium.io.Reader(self._file, kinds) as reader:
            yield from osmium.OsmFileIterator(reader, *filters)

    def corners(self, way: Any) -> list[tuple[float, float] | None]:
        """Give the latitude and longitude of each node of a way, or None if the file lacks it."""
        return [
            (node.lat, node.lon) if node.location.valid() else self._unsaved_node(node.ref)
            for node in way.nodes
        ]

    def stretches(self, way: Any) -> list[NDArray[np.float64]]:
        """Give each unbroken part of a way, as rows of latitude and longitude."""
        try:
            # Far quicker than asking for each node, but only for a way that is whole.
            wkb = bytes.fromhex(self._wkb.create_linestring(way))
        except (RuntimeError, osmium.InvalidLocationError):
            parts = (list(part) for is_known, part in groupby(self.corners(way), bool) if is_known)
            return [np.array(part) for part in parts if len(part) > 1]
        return [np.frombuffer(wkb, offset=_WKB_HEADER_BYTES).reshape(-1, 2)[:, ::-1]]

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
            # libosmium reports a full disk as it does a damaged file.
            for code in _NO_ROOM:
                if str(error).endswith(os.strerror(code)):
                    raise OSError(code, os.strerror(code)) from None
            raise InputError(
                f"{self.path.name} is damaged or is not OpenStreetMap data: {error}.",
                "Download or export it again. Earlier imports are unchanged.",
            ) from None

    def _unsaved_node(self, number: int) -> tuple[float, float] | None:
        return self._unsaved_nodes.get(number) if number < 0 else None

    @cached_property
    def _unsaved_nodes(self) -> dict[int, tuple[float, float]]:
        """Editors number new nodes below zero, and the index of positions skips those."""
        nodes = self.objects(NODE)
        return {n.id: (n.lat, n.lon) for n in nodes if n.id < 0 and n.location.valid()}
