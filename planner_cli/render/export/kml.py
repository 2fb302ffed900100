"""A plan as KML 2.2: a folder for each day, with its places and a line through them."""

import html
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from planner_cli.render.export.pins import Pin, about_plan, add_text, pin_groups, xml_document
from planner_cli.render.view import PlanView

NAMESPACE = "http://www.opengis.net/kml/2.2"


def render_kml(view: PlanView) -> str:
    """Write the file."""
    root = Element("kml", xmlns=NAMESPACE)
    document = SubElement(root, "Document")
    add_text(document, "name", view.caption)
    add_text(document, "description", _description(about_plan(view)))
    for group in pin_groups(view):
        folder = SubElement(document, "Folder")
        add_text(folder, "name", group.name)
        for pin in group.pins:
            place = SubElement(folder, "Placemark")
            add_text(place, "name", pin.name)
            add_text(place, "description", _description((*pin.lines, pin.website)))
            add_text(SubElement(place, "Point"), "coordinates", _coordinates(pin))
        if group.route:
            line = SubElement(folder, "Placemark")
            add_text(line, "name", "The order of the stops")
            coordinates = " ".join(map(_coordinates, group.route))
            add_text(SubElement(line, "LineString"), "coordinates", coordinates)
    return xml_document(root)


def _description(lines: Iterable[str | None]) -> str:
    """Map apps read a description as HTML, so it is escaped for that as well as for XML."""
    return "<br>".join(html.escape(line, quote=False) for line in lines if line)


def _coordinates(pin: Pin) -> str:
    return f"{pin.point.lon:.6f},{pin.point.lat:.6f}"
