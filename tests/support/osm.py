"""Small OpenStreetMap files, written for one test."""

from itertools import count
from xml.sax.saxutils import quoteattr

METRES_PER_DEGREE = 111_195


class OsmFile:
    """Objects placed in metres north and east of a point."""

    def __init__(self, lat, lon, *, ids=None, edited="2027-03-01T10:00:00Z"):
        self._origin = lat, lon
        self._ids = ids or count(1)
        self._edited = edited
        self._corners = {}
        self._nodes, self._ways, self._relations = [], [], []

    def node(self, tags=None, north=0, east=0):
        lat, lon = self._origin
        position = (
            f'lat="{lat + north / METRES_PER_DEGREE:.7f}" '
            f'lon="{lon + east / METRES_PER_DEGREE:.7f}"'
        )
        return self._add(self._nodes, "node", position, "", tags)

    def square(self, tags=None, north=0, side=100):
        half = side / 2
        corners = [
            self.node(north=north + up * half, east=right * half)
            for up, right in ((-1, -1), (-1, 1), (1, 1), (1, -1))
        ]
        refs = "".join(f'<nd ref="{corner}"/>' for corner in (*corners, corners[0]))
        return self._add(self._ways, "way", "", refs, tags)

    def way(self, tags, *corners):
        """Through (north, east) corners or node ids. Ways that share a corner meet there."""
        for corner in corners:
            if isinstance(corner, tuple) and corner not in self._corners:
                self._corners[corner] = self.node(None, *corner)
        refs = "".join(f'<nd ref="{self._corners.get(each, each)}"/>' for each in corners)
        return self._add(self._ways, "way", "", refs, tags)

    def multipolygon(self, tags, north=0):
        member = f'<member type="way" ref="{self.square(north=north)}" role="outer"/>'
        return self._add(self._relations, "relation", "", member, {"type": "multipolygon", **tags})

    def write(self, path):
        rows = "\n".join((*self._nodes, *self._ways, *self._relations))
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n{rows}\n</osm>\n'
        path.write_text(text, encoding="utf-8")
        return path

    def _add(self, rows, kind, attributes, children, tags):
        number = next(self._ids)
        children += "".join(
            f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in (tags or {}).items()
        )
        rows.append(
            f'<{kind} id="{number}" timestamp="{self._edited}" {attributes}>{children}</{kind}>'
        )
        return number
