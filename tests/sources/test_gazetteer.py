from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner_cli.sources.gazetteer import PackagedGazetteer
from planner_cli.sources.gazetteer_file import PACKAGED_FILE

find = PackagedGazetteer().find


def town(text, **options):
    found = find(text, **options)
    assert found.kind == "city"
    (city,) = found.cities
    return city


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("Paris", "FR"),
        ("Valencia", "ES"),  # The Venezuelan one is larger.
        ("Melbourne", "AU"),
        ("Cambridge", "GB"),  # The American one has more names.
        ("Bath", "GB"),
        ("Nice", "FR"),
        ("Singapore", "SG"),  # A country too, but one with a single town.
    ],
)
def test_a_bare_name_means_its_best_known_bearer(text, country):
    assert (town(text).name, town(text).country) == (text, country)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Portland, Maine", "Portland, Maine, US"),
        ("Melbourne FL", "Melbourne, Florida, US"),
        ("London, UK", "London, England, GB"),
        ("london ontario", "London, Ontario, CA"),
        ("Paris, Texas, USA", "Paris, Texas, US"),
        ("Washington D.C.", "Washington, District of Columbia, US"),
        ("Saint Louis (MO)", "St. Louis, Missouri, US"),
        ("Leh, Ladakh, IN", "Leh, Ladakh, IN"),  # "Leh Ladakh" is also a name of the region.
        ("Lagos, Algarve", "Lagos, Faro, PT"),
    ],
)
def test_a_region_or_country_picks_among_namesakes(text, label):
    assert town(text).label == label


@pytest.mark.parametrize("text", ["Paris, Japan", "Lebanon in", "Qwzx", "", " ,. "])
def test_what_names_no_town_finds_nothing(text):
    assert find(text) is None


@pytest.mark.parametrize("text", ["Springfield", "Richmond", "Salem", "Santa Cruz"])
def test_namesakes_of_like_standing_are_offered_and_each_label_reads_back(text):
    found = find(text)
    assert found.kind == "ambiguous"
    assert len(set(found.cities)) > 2
    assert [town(city.label) for city in found.cities] == list(found.cities)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("sf", "San Francisco"),
        ("NYC", "New York"),
        ("Trivandrum", "Thiruvananthapuram"),
        ("Munchen", "Munich"),
        ("Muenchen", "Munich"),
        ("東京", "Tokyo"),
        ("Москва", "Moscow"),
        ("Saigon", "Ho Chi Minh City"),
        ("Koh Tao", "Ko Tao"),
        ("Zermatt", "Zermatt"),
        ("Hallstatt", "Hallstatt"),
        ("Positano", "Positano"),
    ],
)
def test_short_former_and_local_names_and_famous_villages_are_known(text, name):
    assert town(text).name == name


@pytest.mark.parametrize("word", ["for", "the", "day", "add", "two", "museums"])
def test_airport_codes_and_ordinary_words_are_not_towns(word):
    assert find(word) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Seatle", "Seattle"),
        ("Pheonix", "Phoenix"),
        ("Albequerque", "Albuquerque"),
        ("Portland, Oregan", "Portland"),
        ("downtown Seattle", "Seattle"),
    ],
)
def test_a_misspelling_is_corrected_only_on_request_and_says_so(text, name):
    assert find(text) is None
    assert town(text, forgiving=True).name == name
    assert find(text, forgiving=True).corrected


@pytest.mark.parametrize("text", ["Narnia", "Mordor", "Hogwarts", "central park"])
def test_an_unknown_place_is_not_bent_into_a_look_alike(text):
    assert find(text, forgiving=True) is None


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("california", {"Los Angeles", "San Francisco"}),
        ("Bali", {"Ubud", "Denpasar"}),
        ("Goa", {"Panaji"}),
        ("Sikkim", {"Gangtok"}),
        ("Tuscany", {"Florence", "Siena"}),
        ("the Netherlands", {"Amsterdam"}),
        ("Japan", {"Tokyo", "Kyoto"}),
        ("Georgia", {"Tbilisi", "Atlanta"}),
        ("Yosemite National Park", {"Yosemite Valley"}),
        ("Scandinavia", {"Copenhagen", "Oslo"}),
    ],
)
def test_a_state_island_or_country_offers_its_main_towns(text, offered):
    found = find(text, forgiving=True)
    assert (found.kind, found.corrected) == ("area", False)
    assert offered <= {city.name for city in found.cities}


def test_a_town_carries_its_position_and_time_zone():
    auckland = town("Auckland")
    assert (round(auckland.lat), round(auckland.lon)) == (-37, 175)
    assert auckland.timezone == "Pacific/Auckland"


def test_threads_can_share_one_gazetteer():
    names = ["Oslo", "Lima", "Cairo", "Hanoi"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert [city.name for city in pool.map(town, names)] == names


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_any_text_gives_towns_or_nothing(text):
    found = find(text, forgiving=True)
    assert found is None or found.cities


def test_the_file_stays_within_ten_megabytes():
    assert PACKAGED_FILE.stat().st_size <= 10_000_000
