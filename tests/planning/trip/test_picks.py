"""Which places become stops, on made-up maps with no links to an encyclopedia."""

import pytest

from planner_cli.domain.geo import Point
from planner_cli.planning.centre import town_centre
from tests.support.tagged_town import TaggedTown, named, sights_of, warnings_of, wish

MUSEUM = "tourism=museum, opening_hours=09:00-18:00, website=https://museum.example"


@pytest.fixture
def town(tmp_path):
    made_up = TaggedTown(tmp_path)
    made_up.point("Museo Mena", MUSEUM)
    return made_up


def test_one_tag_is_no_evidence_and_the_free_time_is_owned_up_to(town):
    town.point("Big Top", "tourism=attraction", 200)
    town.point("Santa Rita", "amenity=place_of_worship, religion=christian", 300)
    town.area("Parque Chico", "leisure=park", 500, side=50)
    planned = town.plan(days=2)
    assert sights_of(planned) == ["Museo Mena"]
    assert warnings_of(planned) == ["few_sights"]


def test_of_two_like_parks_the_one_that_things_are_named_after_is_planned(town):
    town.area("Parque Alameda", "leisure=park", 1000, side=120)
    town.area("Parque Olvido", "leisure=park", -1000, side=120)
    town.point("Alameda", "highway=bus_stop", 1080)
    for number, trade in enumerate(("Hotel", "Hostal", "Residencia")):
        town.point(f"{trade} Alameda", "tourism=hotel", 1100, 30 * number)
    assert set(sights_of(town.plan())) == {"Museo Mena", "Parque Alameda"}


def test_a_fort_its_grounds_and_its_visitor_centre_are_one_visit(town):
    town.area("Fort Almeida", "historic=fort, tourism=attraction, fee=yes", 1000, side=120)
    town.area("Fort Almeida Grounds", "leisure=park, tourism=attraction", 1000, side=300)
    town.point("Fort Almeida Visitor Center", "tourism=museum, opening_hours=09:00-17:00", 1130)
    assert [name for name in sights_of(town.plan(days=2)) if "Almeida" in name] == ["Fort Almeida"]


@pytest.mark.parametrize(
    ("one", "other", "tags"),
    [
        ("Royal Vintage Car Collection", "Royal Car Collection", "tourism=museum, fee=yes"),
        ("Valle de Madriu", "Vall del Madriú", "natural=beach, tourism=attraction"),
        ("Sala Norte", "Casa del Reloj", "tourism=museum, wikidata=Q7"),
    ],
)
def test_a_double_some_way_off_is_planned_once_even_when_two_are_wished_for(town, one, other, tags):
    town.point(one, tags, 700)
    town.point(other, tags, 1400)
    kind = "museum" if "museum" in tags else "beach"
    planned = town.plan(days=3, wishes=[wish(kind, at_least=3)])
    assert len({one, other} & set(sights_of(planned))) == 1


def test_a_museum_leads_the_building_that_houses_it(town):
    town.area(
        "Edificio Vidrio", "building=yes, tourism=attraction, architect=Ana Paz, heritage=1", 900
    )
    town.point("Museo Rex", "tourism=museum", 910)
    planned = town.plan()
    assert planned.stop("Edificio Vidrio") is None
    assert planned.stop("Museo Rex").inside == ("Edificio Vidrio",)


def test_a_district_mentions_its_small_things_and_shares_a_day_with_its_museum(town):
    town.area("San Roque", "place=quarter, historic=district", 2000, side=500)
    town.point("Fuente Vieja", "amenity=fountain, tourism=attraction", 2100)
    town.point("Casa Sucre", MUSEUM.replace("museum.", "sucre."), 1900)
    planned = town.plan(days=2)
    (day,) = (day for day in planned.plan.days if planned.stop("San Roque") in day.stops)
    assert planned.stop("San Roque").inside == ("Fuente Vieja",)
    assert planned.stop("Fuente Vieja") is None
    assert planned.stop("Casa Sucre") in day.stops
    assert "San Roque" in day.title


def test_a_private_castle_is_a_short_free_look(town):
    town.area(
        "Castillo Alto", "historic=castle, tourism=attraction, access=private, heritage=1", 600
    )
    stop = town.plan().stop("Castillo Alto")
    assert (stop.minutes, stop.cost.amount, stop.hours_in_doubt) == (15, 0, False)
    assert "Not open to visitors" in stop.notes[0]


def test_a_small_tower_with_no_sign_of_admitting_anybody_is_a_look(town):
    town.area("Torre Vigía", "historic=castle, building=yes", 300, side=14)
    stop = town.plan(wishes=[named("Torre Vigía")]).stop("Torre Vigía")
    assert (stop.minutes, stop.cost.amount) == (15, 0)


def test_a_famous_theatre_is_a_look_by_day_and_a_show_on_request(town):
    town.area(
        "Teatro Bolívar", "amenity=theatre, building=yes, tourism=attraction, heritage=1", 300
    )
    look = town.plan().stop("Teatro Bolívar")
    show = town.plan(wishes=[wish("theatre")]).stop("Teatro Bolívar")
    assert (look.minutes, look.cost.amount, look.start.hour < 18) == (15, 0, True)
    assert (show.minutes, show.start.hour >= 19) == (150, True)


def test_a_park_mapped_as_a_wood_is_not_mistaken_for_the_bar_named_after_it(town):
    town.point("Stanley Park Brewing", "amenity=pub", 100)
    assert "Stanley Park" in town.plan(wishes=[named("Stanley Park")]).unmet
    town.area("Stanley Park", "natural=wood", 1500, side=900)
    assert "Stanley Park" in sights_of(town.plan())


def test_a_closed_sight_is_never_planned_and_asking_for_it_says_why(town):
    town.point("Museo del Tren", "tourism=museum, fee=yes, status=inactive", 400)
    planned = town.plan(wishes=[named("Museo del Tren")])
    assert sights_of(planned) == ["Museo Mena"]
    assert "closed until further notice" in planned.unmet["Museo del Tren"]


@pytest.mark.parametrize(("side", "minutes"), [(70, 45), (500, 180)])
def test_a_visits_length_follows_the_size_of_the_place(town, side, minutes):
    town.area("Zoo Andino", "tourism=zoo", 1000, side=side)
    assert town.plan(wishes=[wish("zoo")]).stop("Zoo Andino").minutes == minutes


def test_only_a_place_with_a_door_is_marked_for_its_assumed_hours(town):
    town.area("Playa Honda", "natural=beach", 800, side=300)
    town.point("Museo Vela", "tourism=museum, fee=yes", 300)
    planned = town.plan()
    assert planned.stop("Playa Honda").hours == planned.stop("Museo Vela").hours == "assumed"
    assert not planned.stop("Playa Honda").hours_in_doubt
    assert planned.stop("Museo Vela").hours_in_doubt


def test_the_centre_is_where_the_sights_gather_but_never_in_the_next_town(town):
    def north(km):
        return Point(lat=town.city.lat + km / 111.2, lon=town.city.lon)

    weighted = [(north(0), 1), (north(3.9), 1), (north(4.1), 1), (north(20), 50)]
    assert town_centre(town.city, weighted).km_to(north(4)) < 0.1
    assert town_centre(town.city, []).km_to(town.city) == 0


def test_two_areas_get_a_day_each_and_the_better_comes_first(tmp_path):
    town = TaggedTown(tmp_path)
    for north, names, extra in ((0, "Ana Luz Sol", ""), (4000, "Rey Mar Paz", ", heritage=1")):
        for number, name in enumerate(names.split()):
            town.point(f"Museo {name}", f"tourism=museum, fee=yes{extra}", north, 250 * number)
    planned = town.plan(days=2)
    assert set(sights_of(planned, 0)) == {"Museo Rey", "Museo Mar", "Museo Paz"}
    assert "Museo Ana" in sights_of(planned, 1)
