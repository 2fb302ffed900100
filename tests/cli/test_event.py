"""`planner event` offline and with no model, as a user runs it."""

import datetime as dt
from decimal import Decimal

import icalendar
import pytest

from tests.support.events import turku_map

COLOMBO = "plan for an open ground musical event is colombo, Sri Lanka"
WEDDING = "a wedding for 120 in Turku on 10 June 2028"


@pytest.fixture
def say(planner, tmp_path):
    planner("places", "import", turku_map(tmp_path / "turku.osm"), "--city", "Turku")

    def send(message, *flags, code=0):
        outcome = planner("event", message, "-t", "e", "--json", *flags)
        assert outcome.code == code, outcome.out
        return outcome.json

    return send


def venues(result):
    return [venue["name"] for venue in result["plan"]["venues"]]


def keyed(result, part):
    return {line.get("key") or line["id"]: line for line in result["plan"][part]}


def total(result):
    return Decimal(result["plan"]["total"]["amount"])


def codes(result):
    return {warning["code"] for warning in result["warnings"]}


def test_a_loose_request_gets_a_whole_plan_and_says_what_it_lacks(planner):
    result = planner("event", COLOMBO, "--json").json
    brief, plan = result["brief"], result["plan"]
    assert (brief["type"], brief["city"], brief["setting"]) == ("concert", "Colombo", "outdoor")
    assert [brief[key] for key in ("date", "days", "time", "guests", "budget")] == [None] * 5
    assert all(plan[part] for part in ("programme", "logistics", "costs", "checklist", "risks"))
    assert (plan["venues"], plan["total"]["currency"], plan["revisions"]) == ([], "LKR", 1)
    assert "no venue data" in result["warnings"][0]["message"]
    for assumed in ("1,000 guests", "No date", "No budget", "Local rules decide"):
        assert assumed in " ".join(result["assumptions"])


def test_each_role_reports_and_verbose_adds_its_notes(planner):
    plain, verbose = (planner("event", "dinner for 12 in Helsinki", *f) for f in ([], ["-v"]))
    for role in ("Venue planner:", "Logistics manager:", "Researcher:", "Planner:", "Editor:"):
        assert role in plain.err
    assert "Dining tables: 2" in verbose.err
    assert "Dining tables: 2" not in plain.err
    assert "availability and price are unconfirmed" in plain.out


def test_an_unlisted_occasion_gets_the_nearest_type_and_says_so(say):
    result = say("a hackathon for 40 in Turku")
    assert result["brief"]["type"] == "workshop"
    assert '"hackathon" is planned as a workshop' in result["assumptions"][0]


def test_flags_win_over_the_message(say):
    flags = ("--city", "Turku", "--guests", 60, "--date", "2028-03-04", "--budget", "9k")
    brief = say("a party for 20 in Rome", *flags)["brief"]
    assert (brief["city"], brief["guests"], brief["date"]) == ("Turku", 60, "2028-03-04")
    assert brief["budget"] == {"amount": "9000", "currency": "EUR"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a party for 0 guests in Rome"], "0 guests"),
        (["a party", "--guests", "0"], "0 guests"),
        (["a party for -5 in Rome"], "-5 guests"),
        (["a party in Rome", "--budget", "-500"], "-500"),
        (["a party in Rome with a budget of -€500"], "-€500"),
        (["a concert for 500,001 in Rome"], "at most 500,000"),
        (["a fair in Rome", "--days", "15"], "15 days"),
        (["a party in Rome on 1 January 2020"], "in the past"),
        (["a party for 10 in Rome, 12 vegans"], "more than the 10"),
        (["a party in Rome", "--max-revisions", "0"], "--max-revisions"),
    ],
)
def test_bad_input_is_exit_2_with_the_cause(planner, arguments, cause):
    outcome = planner("event", *arguments, "--json")
    assert outcome.code == 2
    assert cause in outcome.json["error"]["message"]
    assert outcome.json["error"]["hint"]


def test_a_missing_city_and_an_unclear_date_are_asked_about(say):
    assert "Which city" in say("a wedding for 80 on 3/4/2028", code=3)["question"]["text"]
    assert len(say("Turku", code=3)["question"]["options"]) == 2
    brief = say("April")["brief"]
    assert (brief["city"], brief["date"], brief["guests"]) == ("Turku", "2028-04-03", 80)


def test_a_dry_run_saves_nothing(say, planner):
    result = say(WEDDING, "--dry-run")
    assert (result["brief"]["guests"], result["plan"]) == (120, None)
    assert planner("threads", "list", "--json").json["threads"] == []


def test_the_shortlist_has_only_venues_that_hold_the_guests(say):
    result = say(WEDDING)
    assert set(venues(result)) == {"Small Hall", "Great Hall", "Harbour Hotel", "Village House"}
    first = result["plan"]["venues"][0]
    assert (first["name"], first["capacity"]) == ("Small Hall", 150)
    assert first["phone"] == "+358 2 555 0100"


def test_the_editor_replaces_a_venue_that_has_become_too_small(say):
    before, after = say(WEDDING), say("make it 300 guests")
    assert (venues(after), after["plan"]["revisions"]) == (["Great Hall"], 2)
    assert keyed(after, "logistics")["meals"]["quantity"] == 300
    assert total(after) > total(before)
    assert "Guests: 120 → 300" in after["changes"]
    assert "Small Hall is too small" in after["changes"][1]


def test_with_one_draft_the_finding_is_a_warning(say):
    say(WEDDING)
    result = say("make it 300 guests", "--max-revisions", 1)
    assert (result["plan"]["revisions"], codes(result)) == (1, {"venue_too_small"})
    assert venues(say("use Great Hall"))[0] == "Great Hall"


def test_a_chosen_venue_stays_even_when_it_is_too_small(say):
    second = venues(say(WEDDING))[1]
    assert venues(say("use the second venue"))[0] == second
    result = say("make it 2000 guests")
    assert (venues(result)[0], codes(result)) == (second, {"venue_too_small"})
    assert "shortlist has" in say("use the ninth venue", code=2)["error"]["message"]


def test_a_venue_of_ones_own_need_not_be_on_the_map(say):
    [own, *_] = say(f"{WEDDING} at Villa Aurora")["plan"]["venues"]
    assert (own["name"], own["place"]) == ("Villa Aurora", None)


def test_moving_indoors_changes_the_venue_the_costs_and_the_risks(say):
    outdoors = say("an open-air concert for 800 in Turku")
    assert venues(say("use the first venue")) == ["River Park"]
    indoors = say("move it indoors")
    assert venues(indoors) == ["Great Hall"]
    assert "Great Hall" in outdoors["plan"]["risks"][0]["response"]
    assert keyed(outdoors, "costs").keys() - keyed(indoors, "costs").keys() >= {"toilets", "power"}
    assert indoors["plan"]["date"] == outdoors["plan"]["date"]


def test_a_budget_is_met_or_its_shortfall_is_stated(say):
    say(WEDDING)
    met = say("cut the budget to 30k")
    assert (total(met) <= 30_000, met["unmet"], venues(met)[0]) == (True, [], "Small Hall")
    short = say("cut the budget to 10k")
    assert f"shortfall of €{total(short) - 10_000:,.0f}" in short["unmet"][0]["reason"]
    assert venues(short)[0] == "Village House"


def test_a_quote_replaces_its_estimate_and_survives_later_edits(say):
    say(WEDDING)
    say("the venue quoted 4,200 and the caterer quoted 70 a head")
    for edit in ("make it 140 guests", "cut the budget to 10k", "use the second venue"):
        result = say(edit)
        costs = keyed(result, "costs")
        assert (costs["venue"]["amount"], costs["venue"]["estimated"]) == ("4200.00", False)
        assert Decimal(costs["food"]["amount"]) == 140 * 70
    assert "old_quote" in codes(result)


def test_a_budget_in_another_currency_is_converted_and_says_how(say):
    in_euros, result = say(WEDDING), say("the budget is ¥90,000,000")
    assert result["plan"]["total"]["currency"] == "JPY"
    assert total(result) > 100 * total(in_euros)
    assert "no_rate" in codes(result)


def test_programme_edits_last_through_later_ones(say):
    say("a two-day conference for 100 in Turku")
    assert "Added: Keynote, day 1 10:00–10:45" in say("add a keynote at 10")["changes"]
    say("drop the panel on day 2")
    items = keyed(say("lunch at 1"), "programme")
    assert "T10:00" in items["day-1/keynote_2"]["start"]
    assert ("day-1/panel" in items, "day-2/panel" in items) == (True, False)
    assert all("T13:00" in items[f"day-{day}/meal"]["start"] for day in (1, 2))


def test_what_is_dropped_leaves_every_part_of_the_plan_and_can_come_back(say):
    first = say(WEDDING)
    result = say("no cake")
    assert "cake" not in {*keyed(result, "costs"), *keyed(result, "logistics")}
    assert "day-1/cake" not in keyed(result, "programme")
    assert say("add a cake")["plan"] == {**first["plan"], "version": 3}


def test_more_days_do_not_move_the_wedding(say):
    say(WEDDING)
    items = keyed(say("make it three days"), "programme")
    assert items["day-2/ceremony"]["start"].startswith("2028-06-10")


def test_undo_restores_the_plan_and_lists_the_changes(say, planner):
    first = say(WEDDING)
    say("make it 300 guests")
    undone = planner("threads", "undo", "e", "--json").json
    assert (undone["brief"], undone["plan"]) == (first["brief"], first["plan"])
    assert "Guests: 300 → 120" in undone["changes"]


def test_a_question_or_unknown_words_change_nothing(say):
    say(WEDDING)
    assert "18:00–20:00" in say("when is dinner?")["reply"]
    assert "flibber" in say("flibber", code=3)["question"]["text"]
    assert "unicorn" in say("drop the unicorn", code=3)["question"]["text"]
    assert say("thanks")["plan"]["version"] == 1


def test_chat_plans_and_edits_an_event(planner):
    planner("chat", "plan a wedding for 120 in Helsinki", "-t", "c")
    result = planner("chat", "make it 300 guests", "-t", "c", "--json").json
    assert (result["kind"], result["plan"]["guests"], result["plan"]["version"]) == (
        "event",
        300,
        2,
    )


def test_an_event_borrows_the_trips_city_and_date(planner):
    planner("travel", "one day in Helsinki on 7 June", "-t", "both")
    brief = planner("event", "a dinner for 12", "-t", "both", "--json").json["brief"]
    assert (brief["city"], brief["date"]) == ("Helsinki", "2027-06-07")


def test_a_lasting_diet_is_not_applied_to_the_guests(say):
    result = say(f"I'm vegetarian. Plan {WEDDING}")
    assert result["brief"]["diets"] == []


def test_output_saves_the_programme_as_a_calendar(say, tmp_path):
    programme = say(WEDDING, "--output", tmp_path / "wedding.ics")["plan"]["programme"]
    calendar = icalendar.Calendar.from_ical((tmp_path / "wedding.ics").read_bytes())
    starts = {entry["DTSTART"].dt for entry in calendar.walk("VEVENT")}
    assert {dt.datetime.fromisoformat(item["start"]) for item in programme} <= starts


@pytest.mark.parametrize("format_", ["md", "html", "csv", "json"])
def test_every_export_has_the_plan(say, planner, format_):
    say(WEDDING)
    text = planner("export", "-t", "e", "--format", format_).out
    assert all(words in text for words in ("Small Hall", "Ceremony", "Contingency"))


@pytest.mark.parametrize(
    ("extract", "city", "request_", "kinds", "item"),
    [
        ("monaco", "Monaco", "a wedding for 120", {"luxury_hotel", "events_venue"}, "ceremony"),
        ("helsinki", "Helsinki", "a two-day conference for 400", {"conference_centre"}, "keynote"),
        ("las-palmas", "Las Palmas", "a concert for 5,000", {"park", "stadium"}, "headliner"),
        ("helsinki", "Helsinki", "a child's party for 15", {"community_centre"}, "games"),
    ],
)
def test_real_maps_give_venues_that_suit(
    planner, shared_data, extract, city, request_, kinds, item
):
    planner("places", "import", shared_data / "osm" / f"{extract}.osm.pbf", "--city", city)
    result = planner("event", f"{request_} in {city}", "--json").json
    plan = result["plan"]
    assert plan["venues"][0]["kind"] in kinds
    assert len(plan["venues"]) >= 3
    for venue in plan["venues"]:
        assert venue["place"].startswith("osm:")
        assert (venue["capacity"] or venue["likely_limit"]) >= plan["guests"]
    assert f"day-1/{item}" in keyed(result, "programme")
    assert codes(result) <= {"old_map"}
