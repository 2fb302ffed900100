"""A plan as GPX 1.1: a waypoint for each place, and a route for each day."""

from xml.etree.ElementTree import Element, SubElement

from planner_cli.render.export.pins import Pin, about_plan, add_text, pin_groups, xml_document
from planner_cli.render.view import PlanView

NAMESPACE = "http://www.topografix.com/GPX/1/1"


def render_gpx(view: PlanView) -> str:
    """Write the file. The schema fixes the order of every element's children."""
    root = Element("gpx", xmlns=NAMESPACE, version="1.1", creator="planner")
    metadata = SubElement(root, "metadata")
    add_text(metadata, "name", view.caption)
    add_text(metadata, "desc", "\n".join(about_plan(view)))
    groups = pin_groups(view)
    for group in groups:
        for pin in group.pins:
            waypoint = _add_point(root, "wpt", pin)
            add_text(waypoint, "desc", "\n".join(pin.lines))
            if pin.website:
                SubElement(waypoint, "link", href=pin.website)
            add_text(waypoint, "type", group.name)
    for group in groups:
        if group.route:
            route = SubElement(root, "rte")
            add_text(route, "name", group.name)
            for pin in group.route:
                _add_point(route, "rtept", pin)
    return xml_document(root)


def _add_point(parent: Element, tag: str, pin: Pin) -> Element:
    point = SubElement(parent, tag, lat=f"{pin.point.lat:.6f}", lon=f"{pin.point.lon:.6f}")
    add_text(point, "name", pin.name)
    return point
