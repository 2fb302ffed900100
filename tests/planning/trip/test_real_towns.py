"""First plans on the shared extracts, read as a traveller would."""

import pytest

from benchmarks.quality import GUIDEBOOK, figures_of, trials_of
from tests.support.guidebook import guidebook_sights_among
from tests.support.tagged_town import named, plan_of, sights_of, wish


@pytest.mark.parametrize(("is_stripped", "target"), [(False, 90), (True, 80)])
def test_plans_meet_the_quality_targets(shared_data, is_stripped, target):
    trials = [each for name in GUIDEBOOK for each in trials_of(shared_data, name, is_stripped)]
    assert [figure for figure in figures_of("", trials, target) if figure.misses] == []


@pytest.mark.parametrize("extract", GUIDEBOOK)
def test_the_import_holds_every_sight_that_a_guidebook_lists(extracts, extract):
    names = (name for place in extracts(extract)[1] for name in place.names)
    assert guidebook_sights_among(extract, names) == GUIDEBOOK[extract]["first"]


def test_one_day_takes_in_the_old_town_and_the_great_beach(extracts):
    sights = sights_of(plan_of(*extracts("las-palmas")))
    assert {"Playa de Las Canteras", "Vegueta", "Catedral de Santa Ana"} <= set(sights)
    assert "Muralla de Las Palmas" not in sights


def test_a_week_reaches_the_theatres_that_are_sights_by_day(extracts):
    stops = plan_of(*extracts("las-palmas"), days=7).plan.stops
    seen = {name for stop in stops for name in (stop.name, *stop.inside)}
    assert {"Auditorio Alfredo Kraus", "Pueblo Canario"} <= seen


def test_a_models_long_visits_do_not_crowd_out_its_first_pick(extracts):
    town, places = extracts("las-palmas")
    picks = {
        "Playa de Las Canteras": 240,
        "Vegueta": 180,
        "Casa de Colón": 120,
        "Catedral de Santa Ana": 90,
        "Acuario Poema del Mar": 180,
        "El Museo Canario": 120,
    }
    ranked = [
        each.replace(model_rank=list(picks).index(each.name), visit_minutes=picks[each.name])
        if each.name in picks
        else each
        for each in places
    ]
    for days in (1, 2):
        assert "Playa de Las Canteras" in sights_of(plan_of(town, ranked, days=days))


def test_surfing_is_found_where_the_map_says_surf(extracts):
    planned = plan_of(*extracts("las-palmas"), wishes=[wish("surfing")])
    assert "surfing" in [stop.category for stop in planned.plan.stops]


def test_the_sights_of_one_rock_share_the_first_day(extracts):
    planned = plan_of(*extracts("monaco"), days=3)
    assert {"Prince's Palace of Monaco", "Oceanographic Museum"} <= set(sights_of(planned, 0))
    assert "Chapiteau de Fontvieille" not in sights_of(planned)


def test_a_famous_beach_wins_its_name_from_the_businesses_that_share_it(extracts):
    planned = plan_of(*extracts("las-palmas"), wishes=[named("Las Canteras")])
    assert "Playa de Las Canteras" in sights_of(planned)
    assert planned.unmet == {}
