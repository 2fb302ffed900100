"""The map that the Overpass and Photon stand-ins share."""

from dataclasses import dataclass
from functools import cache, cached_property

from planner_cli.domain.geo import Point


@dataclass(frozen=True)
class Element:
    type: str
    id: int
    tags: dict
    box: tuple
    """South, west, north, east."""

    @cached_property
    def centre(self):
        south, west, north, east = self.box
        return Point(lat=(south + north) / 2, lon=(west + east) / 2)

    def touches(self, south, west, north, east):
        low, left, high, right = self.box
        return low <= north and high >= south and left <= east and right >= west


class World:
    def __init__(self):
        self.elements = []

    def load(self, extract):
        """Add everything that has a name in an OpenStreetMap file."""
        self.elements += _read(extract)

    def add(self, name, lat, lon, tags):
        """Add one node, and return its id as the product spells it."""
        number = 10**12 + len(self.elements)
        self.elements.append(Element("node", number, {"name": name, **tags}, (lat, lon, lat, lon)))
        return f"osm:node/{number}"


@cache
def _read(extract):
    import osmium

    boxes = {}
    elements = []
    for item in osmium.FileProcessor(extract):
        if item.is_node():
            kind, parts = "node", [(item.lat, item.lon) * 2]
        elif item.is_way():
            kind, parts = "way", [boxes.get(("n", node.ref)) for node in item.nodes]
        else:
            kind, parts = "relation", [boxes.get((part.type, part.ref)) for part in item.members]
        if not any(parts):
            continue
        south, west, north, east = zip(*filter(None, parts), strict=True)
        box = boxes[kind[0], item.id] = (min(south), min(west), max(north), max(east))
        if "name" in item.tags:
            elements.append(Element(kind, item.id, dict(item.tags), box))
    return elements
