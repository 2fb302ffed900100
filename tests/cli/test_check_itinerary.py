"""`planner check FILE`, on the Helsinki sample and on a live map."""

import io
from pathlib import Path

import pytest

from tests.support.cli import stops_of
from tests.support.models.script import Refuse
from tests.support.services.towns import add_seattle
from tests.support.services.weather import Sky

FAULTY = """\
# Two days in Helsinki
## Monday 7 June 2027
- 10:00–12:00 **Ateneum**
- 13:00–14:00 Amos Rex
- 13:30–14:30 Kamppi Chapel
- 16:00 Moomin Glass Museum
## Tuesday 8 June 2027
- 10:00–12:00 Kiasma
- 12:00–13:00 Walk to the Old Market Hall
- 19:00–20:30 Dinner at Stefan's Steakhouse
"""
SEATTLE = "Seattle, 4 May\n10:00-11:00 Harbour Museum\n11:30-12:30 Cedar Park\n"
LOOSE = "Helsinki, 7 June\nwe reckon 3ish suits for ateneum given naps"


@pytest.fixture
def check(planner):
    def run(text, *flags):
        Path("trip.md").write_text(text, encoding="utf-8")
        return planner("check", "trip.md", "--json", *flags)

    return run


def found(outcome):
    return [(each["code"], each["stop"]) for each in outcome.json["findings"]]


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n"


def test_each_kind_of_fault_is_found_on_its_stop(check, planner):
    outcome = check(FAULTY)
    assert (outcome.code, outcome.json["status"]) == (4, "problems")
    assert found(outcome) == [
        ("closed", "Ateneum"),
        ("overlap", "Kamppi Chapel"),
        ("not_found", "Moomin Glass Museum"),
        ("too_far", "Old Market Hall"),
    ]
    assert outcome.json["findings"][0]["start"] == "2027-06-07T10:00:00+03:00"
    assert "Nearest names" in outcome.json["findings"][2]["message"]
    assert "Ateneum is closed on Mon 7 Jun" in planner("check", "trip.md").out


def test_offline_the_weather_is_unchecked(planner, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbf11:00 Ateneum")))
    outcome = planner("check", "-", "--city", "Helsinki", "--start", "8 June", "--json")
    assert (outcome.code, outcome.json["status"], found(outcome)) == (1, "unchecked", [])
    [gap] = outcome.json["unchecked"]
    assert gap.startswith("The weather in Helsinki")


def test_a_sound_itinerary_is_clear_until_it_rains(check, services):
    add_seattle(services)
    outcome = check(SEATTLE + "13:00 Lunch at Kitchen B")
    assert (outcome.code, outcome.json["status"]) == (0, "clear")
    services.forecast.sky = Sky(wet_hours=range(24))
    assert found(check(SEATTLE)) == [("rain", "Cedar Park")]


def test_a_name_beyond_the_live_sights_is_looked_up(check, services):
    add_seattle(services)
    outcome = check(SEATTLE + "14:00 Glass Zeppelin Museum\n23:00 Dinner at Kitchen B")
    assert found(outcome) == [("not_found", "Glass Zeppelin Museum"), ("closed", "Kitchen B")]


def test_a_name_that_could_not_be_looked_up_is_not_called_missing(check, services):
    add_seattle(services)
    assert check(SEATTLE).code == 0
    outcome = check(SEATTLE + "13:00 Lunch at Kitchen B", "--offline")
    assert (outcome.code, found(outcome)) == (1, [])
    assert "Kitchen B could not be looked up." in outcome.json["unchecked"]


def test_an_unread_line_is_never_clear(check, services):
    add_seattle(services)
    outcome = check(SEATTLE + "15:00 that thing ann likes")
    assert (outcome.code, outcome.json["status"]) == (1, "unchecked")
    assert outcome.json["unread"] == [{"line": 4, "text": "15:00 that thing ann likes"}]


def test_a_calendar_is_read_in_the_towns_time(check):
    outcome = check(
        calendar(
            "SUMMARY:Art\nLOCATION:Ateneum\\, Helsinki\nDTSTART:20270609T160000Z\nDURATION:PT2H",
            "SUMMARY:Kiasma\nDTSTART:20270607T110000\nSTATUS:CANCELLED",
            "SUMMARY:Amos Rex\nDTSTART;VALUE=DATE:20270608",
            "SUMMARY:Kamppi Chapel",
        )
    )
    assert found(outcome) == [("closed", "Amos Rex"), ("closed", "Ateneum")]
    assert outcome.json["findings"][1]["start"] == "2027-06-09T19:00:00+03:00"
    assert [each["text"] for each in outcome.json["unread"]] == ["Kamppi Chapel"]


def test_the_planners_own_calendar_has_no_faults(planner):
    plan = planner("travel", "Helsinki, 8 to 9 June", "--output", "own.ics", "--json").json
    outcome = planner("check", "own.ics", "--city", "Helsinki", "--json")
    assert found(outcome) == []
    assert {each["place"] for each in stops_of(plan, "activity")} <= {
        each["place"] for each in outcome.json["stops"]
    }


def test_a_model_reads_what_the_built_in_reader_could_not(check, model):
    assert check(LOOSE, "-m", "none").json["unread"]
    model.say({"stops": [{"passage": 1, "place": "ateneum", "start": "15:00"}]})
    outcome = check(LOOSE)
    assert (found(outcome), outcome.json["unread"]) == ([("closed", "ateneum")], [])


@pytest.mark.parametrize(
    "reply",
    [
        {"stops": [{"passage": 1, "place": "Kiasma", "start": "15:00"}]},
        {"stops": [{"passage": 1, "place": "ateneum", "start": "11:00"}]},
        Refuse(401),
    ],
)
def test_a_reading_that_the_text_does_not_back_leaves_the_line_unread(check, model, reply):
    model.say(reply)
    outcome = check(LOOSE)
    assert (outcome.code, found(outcome)) == (1, [])
    assert 2 in [each["line"] for each in outcome.json["unread"]]


def test_adopting_keeps_what_is_sound_and_mends_the_rest(check, planner):
    outcome = check(FAULTY, "-t", "fi", "--adopt")
    starts = {each["name"]: each["start"][5:16] for each in stops_of(outcome.json)}
    assert (outcome.code, len(outcome.json["check"]["findings"])) == (0, 4)
    assert (starts["Amos Rex"], starts["Stefan's Steakhouse"]) == ("06-07T13:00", "06-08T19:00")
    assert starts["Ateneum"].startswith("06-08")
    assert starts["Kamppi Chapel"] > "06-07T14:00"
    assert not {"closed", "booking_clash"} & {each["code"] for each in outcome.json["warnings"]}
    changes = "\n".join(outcome.json["changes"])
    for change in ("Moved Ateneum", "Moved Kamppi", "Left out Moomin", "Moved Old Market Hall"):
        assert change in changes
    assert planner("travel", "drop Amos Rex", "-t", "fi").code == 0


def test_another_branch_of_a_chain_is_not_listed_as_left_out(check):
    text = "Helsinki, 3 June\n15:30-16:15 Ben & Jerry's\n18:30-20:00 Manhattan Steak House"
    changes = check(text, "-t", "fi", "--adopt").json["changes"]
    assert [each for each in changes if "Manhattan" in each] == []


def test_adopting_never_replaces_a_trip(check, planner):
    before = planner("travel", "a day in Helsinki", "-t", "fi", "--json").json["plan"]
    outcome = check(FAULTY, "-t", "fi", "--adopt")
    assert (outcome.code, "already has a trip" in outcome.err) == (2, True)
    assert planner("threads", "show", "fi", "--json").json["plan"] == before


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (" \n", (), "is empty"),
        ("8 June\n10:00 Ateneum", (), "which town"),
        ("Helsinki\n10:00 Ateneum", (), "no dates"),
        (FAULTY, ("--city", "Xqzzyt"), "No town"),
        (FAULTY, ("--start", "soonish"), "not a date"),
        (FAULTY, ("--adopt",), "needs a thread"),
        (FAULTY, ("-t", "fi"), "Both a file and a thread"),
        ("BEGIN:VCALENDAR\nBEGIN:VEVENT\n", (), "calendar"),
        ("Helsinki, 8 June\n10:00 Zeppelin Museum", ("-t", "fi", "--adopt"), "nothing was saved"),
    ],
    ids=range(9),
)
def test_bad_input_gets_its_cause_and_a_remedy(check, text, flags, cause):
    outcome = check(text, *flags)
    assert (outcome.code, cause in outcome.json["error"]["message"]) == (2, True)
    assert outcome.json["error"]["hint"]


def test_a_file_that_is_missing_or_not_text_is_refused(planner):
    Path("trip.pdf").write_bytes(b"%PDF\xff\xfe")
    assert "not UTF-8" in planner("check", "trip.pdf").err
    assert "No such file" in planner("check", "gone.md").err


def test_a_town_with_no_map_is_a_failure_that_names_the_download(check):
    outcome = check("Rome, 8 June\n10:00 Colosseum")
    assert (outcome.code, "places download" in outcome.err) == (1, True)
