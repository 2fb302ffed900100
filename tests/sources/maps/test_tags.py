import pytest

from planner_cli.data.activities import activities
from planner_cli.domain.geo import Point
from planner_cli.sources.maps.rules import map_rules
from planner_cli.sources.maps.tags import SERVICES, is_venue, place_from_tags, tag_filters


def tags_of(text):
    return {"name": "Aurora", **dict(pair.split("=") for pair in text.split(", "))}


def place(text):
    return place_from_tags("way/1", Point(lat=60, lon=25), tags_of(text))


@pytest.mark.parametrize(
    ("tags", "category"),
    [
        ("tourism=museum, building=church", "museum"),
        ("tourism=museum, name=Jardín Botánico", "garden"),
        ("tourism=attraction, amenity=place_of_worship, religion=muslim", "mosque"),
        ("historic=castle, castle_type=palace", "palace"),
        ("leisure=water_park, name=Thermes Marins", "spa"),
        ("tourism=attraction", "landmark"),
        ("amenity=fast_food, cuisine=falafel", "restaurant"),
        ("tourism=hotel, historic=castle", "lodging"),
        ("amenity=conference_centre", "venue"),
        ("natural=wood, name=Bois de la Cambre", "park"),
        ("historic=castle, access=private", "castle"),
        ("sport=surf", "surfing"),
        ("tourism=attraction, name=Via Ferrata del Grau", "climbing"),
        ("place=suburb", "neighbourhood"),
        ("boundary=protected_area, protect_class=22, wikidata=Q1", "old_town"),
        ("boundary=protected_area, protect_class=22, wikidata=Q1, historic=monument", "monument"),
    ],
)
def test_tags_decide_the_category(tags, category):
    assert place(tags).category == category


@pytest.mark.parametrize(
    "tags",
    [
        "amenity=restaurant, opening_hours=closed",
        "tourism=attraction, name=Sex World",
        "tourism=attraction, amenity=stripclub",
        "tourism=hotel, historic=castle, access=private",
        "natural=wood",
        "disused:tourism=museum, building=yes, architect=Aalto, wikidata=Q1",
        "tourism=museum, disused=yes",
        "tourism=museum, name=Toy Museum (permanently closed)",
        "leisure=garden, access=private",
        "historic=memorial, memorial=plaque, wikidata=Q1",
        "amenity=fast_food, brand=Burger Chain",
        "tourism=gallery, shop=hairdresser",
        "shop=mall, name=Shopping Mall",
        "shop=department_store, building=retail, name=11",
        "tourism=museum, name=",
    ],
)
def test_closed_private_trivial_and_nameless_objects_are_no_places(tags):
    assert place(tags) is None


@pytest.mark.parametrize(
    "sign", ["opening_hours=closed", "status=inactive", "description=Closed due to construction"]
)
def test_a_sight_that_has_shut_is_kept_as_closed_and_is_no_venue(sign):
    theatre = place(f"amenity=theatre, {sign}")
    assert theatre.is_closed
    assert not is_venue(theatre)


@pytest.mark.parametrize(
    ("country", "address"), [("GB", "10 High Street"), ("DE", "High Street 10")]
)
def test_an_address_follows_the_countrys_order(country, address):
    tags = tags_of("tourism=museum, addr:street=High Street, addr:housenumber=10")
    assert place_from_tags("way/1", Point(lat=60, lon=25), tags, country=country).address == address


def test_a_place_has_its_english_and_local_names_and_its_address():
    museum = place(
        "tourism=museum, name=Taidemuseo, name:en=Art Museum, alt_name=HAM;Tennispalatsi, "
        "addr:street=Kaivokatu, addr:housenumber=2, website=www.example.org"
    )
    assert museum.names == ("Art Museum", "Taidemuseo", "HAM", "Tennispalatsi")
    assert (museum.id, museum.address) == ("osm:way/1", "Kaivokatu 2")
    assert museum.website == "https://www.example.org"
    assert "art" in museum.offers


def test_text_from_the_map_cannot_steer_a_terminal_or_a_browser():
    museum = place("tourism=museum, name=\x1b[31mRed\nRoom, website=javascript:alert(1)")
    assert (museum.name, museum.website) == ("Red Room", None)


def test_a_venue_keeps_what_an_organiser_needs():
    hall = place("amenity=theatre, capacity=400, contact:phone=+358 9 123, fixme=check")
    assert is_venue(hall)
    assert hall.tags == {"amenity": "theatre", "capacity": "400", "contact:phone": "+358 9 123"}
    assert not is_venue(place("tourism=viewpoint"))


def test_every_rule_names_a_known_activity():
    rules = map_rules()
    outcomes = {rule.outcome for rule in (*rules.categories.rules, *rules.themes.rules)}
    assert outcomes - SERVICES <= activities().keys()


@pytest.mark.parametrize(
    ("category", "tags"),
    [("museum", "tourism=museum"), ("swimming", "natural=beach"), ("venue", "tourism=hotel")],
)
def test_the_filters_for_a_map_server_let_through_what_serves_a_wish(category, tags):
    ((key, value),) = tags_of(tags).items() - {("name", "Aurora")}
    assert any(each.keys() == {key} and value in each[key] for each in tag_filters(category))
