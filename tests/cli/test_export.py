from pathlib import Path

import pytest
import vobject

from tests.support.cli import stops_of


@pytest.fixture
def trip(planner):
    return planner("travel", "Two days in Helsinki for two, 300 euros", "-t", "t", "--json").json


def entries(planner, *flags):
    calendar = vobject.readOne(planner("export", "-t", "t", "--format", "ics", *flags).out)
    return {event.uid.value: event for event in calendar.vevent_list}


@pytest.mark.parametrize("ending", ["md", "ics", "csv", "html", "json", "gpx", "kml"])
def test_the_ending_chooses_the_format_and_the_file_names_the_stops(planner, trip, ending):
    assert planner("export", "-t", "t", "-o", f"plan.{ending}").code == 0
    assert "Ateneum" in Path(f"plan.{ending}").read_text(encoding="utf-8")


def test_travel_saves_its_plan_as_it_goes(planner):
    assert planner("travel", "A day in Helsinki", "--output", "plan.html").code == 0
    assert Path("plan.html").read_text(encoding="utf-8").lower().startswith("<!doctype html>")


def test_a_file_is_overwritten_only_with_force(planner, trip):
    Path("plan.md").write_text("mine")
    refused = planner("export", "-t", "t", "-o", "plan.md")
    assert (refused.code, "--force" in refused.err, Path("plan.md").read_text()) == (
        2,
        True,
        "mine",
    )
    assert planner("export", "-t", "t", "-o", "plan.md", "--force").code == 0
    assert "Helsinki" in Path("plan.md").read_text(encoding="utf-8")


def test_a_revised_calendar_updates_entries_and_cancels_the_dropped_one(planner, trip):
    before = entries(planner)
    dropped = stops_of(trip, "activity")[0]["name"]
    planner("travel", f"drop {dropped}", "-t", "t")
    after = entries(planner)
    cancelled = [
        event.summary.value for event in after.values() if event.status.value == "CANCELLED"
    ]
    assert after.keys() >= before.keys()
    assert [dropped in summary for summary in cancelled if summary != "Free time"] == [True]
    assert all(int(after[uid].sequence.value) > int(before[uid].sequence.value) for uid in before)


def test_a_thread_with_no_plan_is_refused_with_the_remedy(planner):
    planner("travel", "add a park", "-t", "t")
    outcome = planner("export", "-t", "t")
    assert (outcome.code, "no plan" in outcome.err, "planner travel" in outcome.err) == (
        2,
        True,
        True,
    )


def test_a_guests_calendar_cancels_only_what_an_earlier_one_held(planner):
    def cancelled(*flags):
        events = entries(planner, *flags).values()
        return [event.summary.value for event in events if event.status.value == "CANCELLED"]

    planner("event", "a party for 30 in Helsinki on 12 June", "-t", "t")
    planner("event", "drop the cake", "-t", "t")
    assert "Cancelled: Cake" in cancelled()
    assert cancelled("--for-guests") == []
    planner("event", "drop the speeches", "-t", "t")
    assert cancelled("--for-guests") == ["Cancelled: Toast and a few words"]

    planner("threads", "delete", "t")
    planner("event", "a party for 30 in Helsinki on 12 June", "-t", "t")
    planner("event", "drop the cake", "-t", "t")
    planner("event", "drop the speeches", "-t", "t")
    assert cancelled("--for-guests") == []


def test_what_a_guests_copy_leaves_out_is_said_on_standard_error(planner):
    planner("event", "a party for 30 in Helsinki on 12 June", "-t", "t")
    planner("event", "add a flash mob at 21:00", "-t", "t")
    outcome = planner("export", "-t", "t", "--format", "html", "--for-guests")
    assert "flash" not in outcome.out.lower()
    assert "Left out as a surprise or the crew's work: Flash mob." in outcome.err


def test_a_map_file_of_an_outline_says_that_it_has_no_pins(planner):
    planner("travel", "A day in Rome", "-t", "t")
    outcome = planner("export", "-t", "t", "--format", "gpx")
    assert (outcome.code, "<wpt" in outcome.out, "no pins" in outcome.err) == (0, False, True)


def test_escape_codes_in_a_files_name_are_not_echoed(planner, trip):
    assert planner("export", "-t", "t", "-o", "\x1b[31mplan.md").err == "Saved plan.md\n"
