"""What the map's tags say that a place is: `A Lutheran cathedral from 1852, designed by …`."""

import re

from planner_cli.data.activities import activities
from planner_cli.domain.place import Place
from planner_cli.domain.place_names import name_words
from planner_cli.domain.text import join_words
from planner_cli.planning.trip.picks.fame import BOTANIC, GROUNDS
from planner_cli.planning.trip.picks.visit_kind import kind_of

NOUNS = {
    ("building", "train_station"): "railway station",
    ("amenity", "townhall"): "town hall",
    ("amenity", "theatre"): "theatre",
    ("amenity", "fountain"): "fountain",
    ("garden:type", "botanical"): "botanical garden",
    ("leisure", "marina"): "marina",
    ("historic", "fort"): "fort",
    ("historic", "ship"): "historic ship",
    ("historic", "city_gate"): "city gate",
    ("man_made", "lighthouse"): "lighthouse",
    ("man_made", "bridge"): "bridge",
    ("man_made", "pier"): "pier",
    ("bridge", "yes"): "bridge",
    ("highway", "pedestrian"): "pedestrian street",
}
WORSHIP = ("church", "temple", "mosque", "synagogue")
HALLS = ("museum", "aquarium", "market", "library", "palace", "castle")
LARGE_HALL_M2 = 2000
SUBJECTS = {"art": "art", "science": "science", "family": "children's"}
M2_PER_HECTARE = 10_000
TALL_METRES = 50
_YEAR = re.compile(r"((?:before |after )?\d{3,4})(?:-\d\d(?:-\d\d)?|-\d{4})?")
_CENTURY = re.compile(r"(?:(?:early|mid|late) )?\d\d?(?:st|nd|rd|th) century")


def portrait(place: Place) -> str | None:
    """Describe a place by its sort, date, maker and size. None when only its kind is mapped."""
    tags = place.tags
    details = [_size(place), _date(tags.get("start_date", "")), _maker(place), _height(place)]
    style = tags.get("building:architecture", "").split(";")[0].replace("_", " ")
    noun = f"{style} {_noun(place)}".strip()
    says_more = " " in noun and not name_words(noun) <= name_words(place.name)
    if not (says_more and noun != kind_of(place).label.lower()) and not any(details):
        return None
    article = "An" if noun[0].lower() in "aeiou" else "A"
    return f"{article} {noun}{''.join(details)}"


def _noun(place: Place) -> str:
    tags, key = place.tags, kind_of(place).key
    if key in WORSHIP:
        building = tags.get("building", "")
        noun = building if building in ("cathedral", "basilica", "chapel") else key
        faith = tags.get("denomination", "").split(";")[0].replace("_", " ").title()
        return f"{faith} {noun}".strip()
    if key == "museum":
        subject = next((word for each, word in SUBJECTS.items() if each in place.also), "")
        return "castle museum" if tags.get("historic") == "castle" else f"{subject} museum".strip()
    if key == "garden" and BOTANIC.search(place.name):
        return "botanical garden"
    if key == "market" and "building" in tags:
        return "covered market"
    nouns = (noun for (tag, value), noun in NOUNS.items() if tags.get(tag) == value)
    plain = "building" if key == "landmark" and "building" in tags else activities()[key].label
    return plain.lower() if key == "square" else next(nouns, plain.lower())


def _size(place: Place) -> str:
    if place.category in HALLS and place.outline and (place.area_m2 or 0) >= LARGE_HALL_M2:
        return (
            ""
            if "start_date" in place.tags
            else f" covering {round(place.area_m2 or 0, -2):,.0f} m²"
        )
    hectares = (place.area_m2 or 0) / M2_PER_HECTARE
    if place.category not in (*GROUNDS, "zoo", "ruins") or hectares < 1.05:
        return ""
    figure = f"{float(f'{hectares:.2g}'):,g}"
    # Without its outline, an area is only an estimate.
    return f" of {figure} hectares" if place.outline else f" of about {figure} hectares"


def _date(text: str) -> str:
    if year := _YEAR.fullmatch(text):
        return f" from {year[1]}"
    return f" from the {text}" if _CENTURY.fullmatch(text) else ""


def _maker(place: Place) -> str:
    for key, made in (("architect", "designed by"), ("artist_name", "by")):
        if names := place.tags.get(key):
            return f", {made} {join_words(name.strip() for name in names.split(';'))}"
    return ""


def _height(place: Place) -> str:
    metres = height_of(place)
    return f", {metres} m high" if metres >= TALL_METRES else ""


def height_of(place: Place) -> int:
    """Its mapped height in whole metres, or 0."""
    metres = place.tags.get("height", "").removesuffix("m").strip().partition(".")[0]
    return int(metres) if metres.isdecimal() else 0
