import pytest

from planner_cli.domain.place import Place
from planner_cli.sources.maps.merge import merge_places
from tests.support.osm import METRES_PER_DEGREE


def place(name, category="museum", north=0, **fields):
    fields.setdefault("id", f"osm:node/{name}{category}{north}")
    lat = 60 + north / METRES_PER_DEGREE
    return Place(name=name, category=category, lat=lat, lon=25, **fields)


@pytest.mark.parametrize(
    "pair",
    [
        (place("Museo del Prado"), place("Prado Museo", north=200)),
        (place("Louvre", wikidata="Q1"), place("Grand Palace", north=900, wikidata="Q1")),
        (place("Old Market", "market"), place("Old Market Hall", "market", north=50)),
        (place("Hyde Park", "park", area_m2=1e6), place("Hyde Park", "landmark", north=900)),
    ],
)
def test_one_sight_mapped_twice_becomes_one(pair):
    assert len(merge_places(pair)) == 1


@pytest.mark.parametrize(
    "pair",
    [
        (place("St Mary", "church"), place("St Mary", "church", north=1500)),
        (place("Ateneum"), place("Ateneum", "cafe")),
        (place("Exotic Garden", "garden"), place("Exotic Garden", "neighbourhood")),
        (place("Car Museum", hours="closed"), place("Car Museum", north=200)),
        (place("Noodle Bar", "restaurant"), place("Noodle Bar", "restaurant", north=200)),
        (place("Old Market", "market"), place("Old Market Hall", "market", north=250)),
        (place("Tower", "landmark"), place("Tower Summit", "viewpoint")),
        (place("City Gallery", wikidata="Q1"), place("City Portrait Gallery", wikidata="Q2")),
    ],
)
def test_namesakes_branches_and_neighbours_stay_apart(pair):
    assert merge_places(pair) == pair


def test_a_protected_quarter_keeps_its_outline_and_takes_its_everyday_name():
    (merged,) = merge_places(
        [
            place("Conjunto Histórico Barrio de Arcos", "old_town", area_m2=9e4, outline="POLYGON"),
            place("Arcos", "neighbourhood", north=200, tags={"place": "suburb"}),
        ]
    )
    assert (merged.name, merged.category, merged.outline) == ("Arcos", "old_town", "POLYGON")


def test_the_merged_place_has_what_each_object_knew():
    (merged,) = merge_places(
        [
            place("Kiasma", id="wikivoyage:Helsinki#Kiasma", guide_rank=2, description="New art."),
            place("Kiasma", "landmark", address="Mannerheiminaukio 2", also=("architecture",)),
            place("Kiasma", id="osm:way/8", hours="Tu-Su 10:00-18:00"),
        ]
    )
    assert (merged.id, merged.category, merged.also) == ("osm:way/8", "museum", ("architecture",))
    assert (merged.hours, merged.address) == ("Tu-Su 10:00-18:00", "Mannerheiminaukio 2")
    assert (merged.guide_rank, merged.description) == (2, "New art.")
