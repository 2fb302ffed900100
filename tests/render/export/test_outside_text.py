"""Names from maps, pages and models stay text in every format."""

import csv
import io
import json
from html.parser import HTMLParser

import gpxpy
import pytest
import vobject
from fastkml import KML, Placemark
from fastkml.utils import find_all
from markdown_it import MarkdownIt

from tests.support.exports import exported, party_saying, trip_saying

NAMES = {
    "<script>alert(1)</script>": None,
    '"><img src=x onerror=alert(1)>': None,
    "=SUM(A1)": None,
    "[red]Bar[/red]": None,
    "[click](javascript:alert(1))": None,
    "javascript:alert(1)": None,
    "Fish; chips, peas": None,
    "A;=SUM(A1)": None,
    "*Star* _bar_ `x` ~~y~~ | &amp; #": None,
    "1. Mai": None,
    "# Hash": None,
    "- Dash": None,
    "{{ 7 * 7 }}": None,
    r"C:\new\\table,": None,
    "Two\r\nEND:VEVENT\nlines": "Two END:VEVENT lines",
    "\x1b[31mRed\x1b[0m\x07 \u202eroom\x00": "Red room",
}

pytestmark = [
    pytest.mark.parametrize("saying", [trip_saying, party_saying]),
    pytest.mark.parametrize(("name", "shown"), [(k, v or k) for k, v in NAMES.items()]),
]


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.shape, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.shape.append((tag, [name for name, _ in attributes if name != "class"]))

    def handle_data(self, data):
        self.text += data


def assert_only_the_text_differs(html, plain_html, shown):
    document, plain = Document(html), Document(plain_html)
    assert document.shape == plain.shape
    assert shown in document.text
    assert "\x1b" not in html


def test_in_the_page(saying, name, shown):
    pages = (exported(saying(text), "html") for text in (name, "Plain"))
    assert_only_the_text_differs(*pages, shown)


def test_in_markdown(saying, name, shown):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    html, plain = (reader.render(exported(saying(text), "md")) for text in (name, "Plain"))
    assert_only_the_text_differs(html, plain, shown)
    assert Document(html).text == Document(plain).text.replace("Plain", shown)


def test_in_the_calendar(saying, name, shown):
    first, *others = vobject.readOne(exported(saying(name), "ics")).vevent_list
    assert first.summary.value == shown
    assert len(others) == 1


def test_in_the_spreadsheet(saying, name, shown):
    text = exported(saying(name), "csv").removeprefix("\ufeff")
    rows = list(csv.reader(io.StringIO(text, newline="")))
    assert shown in [cell.removeprefix("'") for cell in rows[1]]
    assert len(text.splitlines()) == len(rows)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_in_json(saying, name, shown):
    text = exported(saying(name), "json")
    plan = json.loads(text)["plan"]
    assert (plan.get("programme") or plan["days"][0]["stops"])[0]["name"] == name
    assert text.replace("\n", "").isprintable()


def test_in_gpx(saying, name, shown):
    first, *_ = gpxpy.parse(exported(saying(name), "gpx")).waypoints
    assert first.name.removeprefix("1.1 ") == shown
    assert shown in first.description.splitlines()
    assert first.link is None or first.link.startswith("https://")


def test_in_kml_whose_descriptions_are_read_as_html(saying, name, shown):
    first, plain = (
        next(
            iter(
                find_all(KML.from_string(exported(saying(text), "kml").encode()), of_type=Placemark)
            )
        )
        for text in (name, "Plain")
    )
    assert first.name.removeprefix("1.1 ") == shown
    assert_only_the_text_differs(first.description, plain.description, shown)
