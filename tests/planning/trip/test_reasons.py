"""Every sentence of every `why` must be found again in the data that it claims to come from."""

import re

import pytest

from planner_cli.data.activities import activities
from planner_cli.domain.text import fold
from tests.support.tagged_town import plan_of, wish
from tests.support.trips import EXTRACTS, city, place

MADRID = city("Madrid")
RANKS = {"": 0, "second ": 1, "third ": 2}
PORTRAIT = re.compile(
    r"An? (?P<noun>[\w' -]+?)(?: of (?:about )?(?P<hectares>[\d.,]+) hectares)?"
    r"(?: covering (?P<m2>[\d,]+) m²)?(?: from (?:the )?(?P<date>[\w ]+))?"
    r"(?:, (?:designed )?by (?P<maker>.+?))?(?:, (?P<height>\d+) m high)?"
)


def is_a_true_portrait(found, own):
    tags = own.tags
    makers = tags.get("architect", tags.get("artist_name", ""))
    area = float((found["hectares"] or "0").replace(",", "")) * 10_000
    area += float((found["m2"] or "0").replace(",", ""))
    checks = {
        "date": lambda date: tags["start_date"].startswith(date),
        "maker": lambda names: all(name.strip() in names for name in makers.split(";")) and makers,
        "height": lambda metres: tags["height"].startswith(metres),
    }
    says_more = found["noun"] != activities()[own.category].label.lower()
    return (
        (says_more or area or any(found[key] for key in checks))
        and (not area or area == pytest.approx(own.area_m2, rel=0.06))
        and all(check(found[key]) for key, check in checks.items() if found[key])
    )


def claims(own, places, wishes):
    """For each form of sentence, a test of it against the map."""
    alike = [p.area_m2 or 0 for p in places if p.category == own.category]
    eateries = [p for p in places if p.category in ("restaurant", "cafe", "bar", "lodging")]

    def within(name, km):
        return any(each.name == name and each.km_to(own) <= km for each in places)

    def holds(names):
        return sum(each.name in names and each.km_to(own) <= 1 for each in places) >= 1

    return {
        r"On your wish list: (.+)": lambda text: text in wishes,
        r"Home to (.+)": holds,
        r"In the thick of things, with (\d+) .+": lambda count: (
            int(count) <= sum(each.km_to(own) <= 2.5 for each in eateries)
        ),
        r"In (.+)": lambda name: within(name, 1),
        r"A few steps from (.+)": lambda name: within(name, 0.2),
        r"The (|second |third )largest .+ on the map": lambda rank: (
            sum(area > own.area_m2 for area in alike) == RANKS[rank]
        ),
        r"Protected as a (.+)": lambda title: own.tags["protection_title"] == title,
        r"On the heritage list()": lambda _: "heritage" in own.tags,
        r"Part of a World Heritage Site()": lambda _: own.tags["heritage:operator"] == "whc",
        r"Free to enter()": lambda _: own.tags["fee"] == "no",
        r"Known abroad: the map names it in (\d+) languages": lambda n: own.languages == int(n),
        r"A local landmark: (\d+) .+": lambda count: own.namesakes == int(count),
        r"It has its own Wikipedia article()": lambda _: "wikipedia" in own.tags,
        r"Local mappers mark it as an attraction()": lambda _: own.tags["tourism"] == "attraction",
        r"Well enough known to have its own stop()": lambda _: own.has_own_stop,
        r"The only .+ on the map, .+()": lambda _: len(alike) == 1,
        r"One of (\d+) places of its kind .+": lambda count: len(alike) >= int(count),
    }


def is_sourced(why, own, places, wishes):
    """Names hold full stops, so every way to cut the line into one or two sentences is tried."""

    def is_true(sentence):
        for pattern, check in claims(own, places, wishes).items():
            if found := re.fullmatch(pattern, sentence):
                return check(found[1])
        found = PORTRAIT.fullmatch(sentence)
        return bool(found and is_a_true_portrait(found, own))

    if fold(why) in fold(own.description or own.tags.get("description", "")):
        return True
    cuts = [(why[: stop.start()], why[stop.end() : -1]) for stop in re.finditer(r"\. ", why)]
    return any(all(map(is_true, sentences)) for sentences in cuts or [(why[:-1],)])


@pytest.mark.parametrize("extract", EXTRACTS)
@pytest.mark.parametrize("wishes", [{}, {"history": "history", "bar": "bars"}])
def test_every_sight_has_a_reason_from_its_sources_and_every_day_a_title(extracts, extract, wishes):
    town, places = extracts(extract)
    by_id = {each.id: each for each in places}
    plan = plan_of(town, places, days=4, wishes=[wish(*pair) for pair in wishes.items()]).plan
    sights = [stop for stop in plan.stops if stop.kind == "activity"]
    assert len(sights) >= 4
    for stop in sights:
        assert is_sourced(stop.why, by_id[stop.place], places, wishes.values()), stop.why
    assert all(day.title for day in plan.days)


def why_of(**fields):
    return plan_of(MADRID, [place(MADRID, "Casa Azul", "museum", **fields)]).stop("Casa Azul").why


def test_the_guide_is_quoted_up_to_the_last_sentence_that_fits():
    opening = "The home of St. Ana, with her paintings."
    assert why_of(description=f"{opening} {'Very long. ' * 3}And {'so on ' * 40}.").startswith(
        opening
    )
    assert len(why_of(description="word " * 100)) <= 171


@pytest.mark.parametrize(
    ("summary", "is_used"), [("former home of a painter", True), ("museum in Madrid, Spain", False)]
)
def test_wikidatas_description_is_used_when_it_says_more_than_the_kind(summary, is_used):
    assert (summary in why_of(summary=summary, sitelinks=30).lower()) == is_used


@pytest.mark.parametrize(
    ("text", "is_used"), [("A house full of clocks", True), ("Una casa llena de relojes", False)]
)
def test_the_maps_untagged_description_is_used_when_it_is_english(text, is_used):
    assert (why_of(tags={"description": text}) == text) == is_used


def test_a_place_of_which_nothing_is_recorded_gets_no_invented_reason():
    assert why_of() == "The only museum on the map, in the centre."


def test_an_outline_has_reasons_and_titles_too():
    plan = plan_of(MADRID, [], days=2, wishes=[wish("sauna")]).plan
    reasons = {stop.name: stop.why for stop in plan.stops if stop.kind == "activity"}
    assert reasons["Sauna"] == "On your wish list: sauna."
    assert all(reasons.values())
    assert all(day.title for day in plan.days)
