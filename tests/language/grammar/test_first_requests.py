"""First requests for trips and events. The rounds are model-written and model-labelled.

`expect` is what the writer wanted. A row has `changes` only if it is read wholly right, or
rightly asked about or refused.
"""

import datetime as dt
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner_cli.errors import InputError
from tests.support.reading import hear, read_lines, summary_of

FOLDER = Path(__file__).parent.parent / "rounds"
ROUNDS = [*read_lines(FOLDER / "first_trips.jsonl"), *read_lines(FOLDER / "first_events.jsonl")]
WORDS = (
    "add for to on at in and no not with day days 2 14:00 7 99 € Rome the first museum lunch me of "
    "us tickets start kids aged , . ? instead Tuesday 5 June staying then until back party Crete"
)


def unread(text, kind="travel"):
    return [w.message for w in hear(text, kind).result.warnings if w.code == "unread_words"]


@pytest.mark.parametrize(
    "row", [row for row in ROUNDS if "changes" in row], ids=lambda row: row["text"][:60]
)
def test_a_round(row):
    assert summary_of(row["text"], row["kind"]) == row["changes"]


@pytest.mark.parametrize(
    ("text", "towns"),
    [
        ("Portland, Maine", ["Portland"]),
        ("a nice day reading in Bath", ["Bath"]),
        ("a day in Nice", ["Nice"]),
        ("from Myrtle Beach to Twin Falls", ["Twin Falls"]),
        ("starting in Boston and ending in Reno", ["Reno"]),
        ("Italy: Rome, Florence and Venice", ["Rome", "Florence", "Venice"]),
        ("Naples with a day trip to Capri", ["Naples"]),
        ("two days in Denver then two in Moab", ["Denver", "Moab"]),
        ("we're staying at Hotel Kämp in Helsinki", ["Helsinki"]),
        ("we land in Lisbon at 2pm on 3 June", ["Lisbon"]),
        ("pls plan 2 dayz in Seatle wiht musuems", ["Seattle"]),
        ("We were in Rome in 2019 so this time it's Turin", ["Turin"]),
        ("a week in Crete based in Chania", ["Chania"]),
        ("Hoi An for 5 days", ["Hoi An"]),
        ("We are moving to Leeds in autumn so want a weekend in York first", ["York"]),
        ("We're moving to Leeds, want 3 days in October to look around", ["Leeds"]),
        ("Bath for two days, we chose Bristol last year", ["Bath"]),
        ("Prague 3 days, or Vienna instead if it's cheaper", ["Prague"]),
        ("Dublin for 3 days. Cork and Galway we've already seen", ["Dublin"]),
        ("New York 5 days, two days in Brooklyn", ["New York"]),
        ("Lyon, we'll take the car", ["Lyon"]),
        ("yo, Berlin 2 days", ["Berlin"]),
    ],
)
def test_the_route(text, towns):
    assert [stay.city.name for stay in hear(text).brief.stays] == towns


@pytest.mark.parametrize(
    ("text", "days"),
    [("3 nights Kyoto, 2 nights Osaka", [3, 3]), ("Vienna and Prague, two days each", [2, 2])],
)
def test_each_town_has_its_own_days(text, days):
    assert [stay.days for stay in hear(text).brief.stays] == days


@pytest.mark.parametrize(
    ("text", "kind", "region"),
    [
        ("Victoria BC for 2 days", "travel", "British Columbia"),
        ("wedding in Perth, £9000", "event", "Scotland"),
    ],
)
def test_other_words_choose_between_namesakes(text, kind, region):
    assert region in "; ".join(hear(text, kind).summary)


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("we've booked Hotel Kämp", "Party: 2 people; Staying at: Hotel Kämp"),
        ("staying at a nice hotel", ""),
        ("21 to 25 August", "Start: 21 August 2027; Length: 5 days"),
        ("Aug 21-25", "Start: 21 August 2027; Length: 5 days"),
        ("21.–25.8.", "Start: 21 August 2027; Length: 5 days"),
        ("Dec 30 to Jan 2", "Start: 30 December 2027; Length: 4 days"),
        ("this weekend", "Start: 1 May 2027; Length: 2 days"),
        ("next Friday", "Start: 7 May 2027"),
        ("tomorrow", "Start: 2 May 2027; Length: 1 day"),
        ("25/3/2028", "Start: 25 March 2028"),
        ("3/25/2028", "Start: 25 March 2028"),
        ("three nights", "Length: 4 days"),
        ("my wife and I", "Party: 2 people"),
        ("2 adults and 2 kids", "Party: 4 people; Children: age not given, age not given"),
        ("me and 3 friends", "Party: 4 people"),
        ("solo", "Party: 1 person"),
        ("with my 80 year old mother", "Party: 2 people"),
        ("with my parents", "Party: 3 people"),
        ("family of 4 (kids 6 and 9)", "Party: 4 people; Children: aged 6, aged 9"),
        ("with our 3 year old and a baby", "Party: 4 people; Children: aged 3, aged 0"),
        ("me and my toddler, aged 2", "Party: 2 people; Children: aged 2"),
        ("for 3 days", "Length: 3 days"),
        ("to visit my sister", ""),
        ("$2k", "Budget: $2,000"),
        ("1,500 dollars", "Budget: $1,500"),
        ("€1 500", "Budget: €1,500"),
        ("¥30,000", "Budget: ¥30,000"),
        ("Rs 2 million", "Budget: LKR2,000,000"),
        ("99,50 euros", "Budget: €99.50"),
        ("100 euros each per day", "Budget: €100 each a day"),
        ("not too much walking", "Mobility: little walking"),
        ("she uses a wheelchair, so no long walks", "Mobility: wheelchair"),
        ("nothing too expensive, and not rushed", "Spending: thrifty; Pace: relaxed"),
        ("an easy hike", "Wishes: hike"),
        ("gluten-free and halal", "Diet: gluten-free, halal"),
        ("leave the hotel at 9", "Day hours: from 09:00"),
        ("start at 10 and back by 6", "Day hours: from 10:00, until 18:00"),
        ("9am to 5pm", "Day hours: from 09:00 until 17:00"),
        ("lunch at 1", "Meals: lunch at 13:00"),
        ("train 1 April 09:12-11:25", "Bookings: train on Sat 1 Apr at 09:12 until 11:25"),
        ("no museums", "Avoiding: museums"),
        ("museums are not our thing", "Avoiding: museums"),
        (
            "we don't like museums but love a park",
            "Party: 2 people; Wishes: park; Avoiding: museums",
        ),
        ("no museums, a park", "Wishes: park; Avoiding: museums"),
        ("no park, zoo or museums", "Avoiding: park, zoo, museums"),
        ("less museums more park", "Wishes: park; Avoiding: museums"),
        ("don't miss the Louvre", "Wishes: Louvre"),
        ("two museums", "Wishes: museums"),
        ("a park on day 2", "Wishes: park on day 2"),
        ("Thai food", "Cuisines: thai"),
        ("14/05/2027-17/05/2027", "Start: 14 May 2027; Length: 4 days"),
        ("first Monday of May", "Start: 3 May 2027"),
        ("June 12 200 euros", "Start: 12 June 2027; Budget: €200"),
        (
            "2 kids 5 July 4 days",
            "Start: 5 July 2027; Length: 4 days; Children: age not given, age not given",
        ),
        ("3 nts, me + wife, €700", "Length: 4 days; Party: 2 people; Budget: €700"),
        ("R25,000", "Budget: ZAR25,000"),
        ("ancient ruins and museums", "Wishes: ancient ruins, museums"),
        ("my partner is vegan", "Party: 2 people; Diet: vegan"),
        ("6 days, 2 days for surfing", "Length: 6 days; Wishes: surfing"),
        ("no steep hills or long walks", "Mobility: little walking"),
        ("for 3 days, actually make that 4", "Length: 4 days"),
        ("last time the museums bored us stiff", ""),
        ("Labor Day weekend", "Start: 4 September 2027; Length: 3 days"),
    ],
)
def test_what_follows_the_town(words, changes):
    assert "; ".join(hear(f"Colombo, {words}").summary[1:]) == changes


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "plan for an open ground musical event is colombo, Sri Lanka",
            {"type": "concert", "setting": "outdoor"},
        ),
        (
            "Plan a two-day tech conference for 400 people in Helsinki",
            {"type": "conference", "occasion": "tech conference", "days": 2, "guests": 400},
        ),
        ("plan a wedding for 120 in Helsinki", {"type": "wedding", "guests": 120}),
        ("a child's party for 15 in Helsinki", {"type": "childrens_party", "guests": 15}),
        ("my daughter's 7th birthday in Leeds, about 20 kids", {"type": "childrens_party"}),
        ("a party for my 6 year old in Leeds", {"type": "childrens_party"}),
        ("my dad's 60th birthday in Leeds", {"type": "party", "occasion": "60th birthday"}),
        ("We're getting married in Lisbon, around 90 guests", {"type": "wedding", "guests": 90}),
        ("wedding reception for 80 adults and 20 kids in Bath", {"guests": 100}),
        ("a party in Rome for 10 adults and 80 kids", {"guests": 90}),
        ("weding for 100 gests in Madrid", {"type": "wedding", "guests": 100}),
        ("a birthday dinner for 18 in Helsinki at 7", {"type": "dinner", "guests": 18}),
        ("a gig in Sydney for 2000", {"guests": 2000}),
        ("open-air jazz festival for 10k in Nice", {"guests": 10000, "budget": None}),
        ("a 5k charity run in Boston for 800 people", {"guests": 800, "budget": None}),
        ("dinner for a party of 8 in Paris", {"type": "dinner", "guests": 8}),
        ("half-day workshop at our office in Dublin", {"minutes": 240}),
        ("beach wedding in Faro, no alcohol", {"alcohol": False}),
        ("a pottery jamboree for 30 in Rome", {"type": "party", "occasion": "pottery jamboree"}),
        ("a workshop on machine learning in Oslo", {"occasion": "workshop on machine learning"}),
        ("workshop leeds 15 sept 9-4 200 people", {"guests": 200}),
        ("party in Leeds for 60, make that 75", {"guests": 75}),
        ("a chess championship in Oslo", {"type": "fair"}),
        ("New Year's Eve gala in Rome", {"occasion": "New Year's Eve gala"}),
    ],
)
def test_an_event_is_read_whole(text, fields):
    heard = hear(text, "event")
    assert {name: getattr(heard.brief, name) for name in fields} == fields
    assert heard.is_whole


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("lunch for 35 in Leeds, speeches at 2", "Programme: Toast at 14:00"),
        ("a reunion in Leeds, finishing by five", "Start: 13:00"),
        ("a party in Leeds until 2", "End: 02:00"),
        ("a dinner in Lagos on 7 October by 7pm", "Start: 19:00"),
        ("Party in York for 30, guests are staying in Leeds", "City: York, England, GB"),
        ("a surprise 40th for my husband. We live in Calgary.", "City: Calgary, Alberta, CA"),
        ("a wedding in Stirling with a piper", "Also hired: piper"),
        ("a party in Leeds, bouncy castle", "Also hired: bouncy castle"),
    ],
)
def test_times_and_items_are_read_for_that_sort_of_event(text, line):
    assert line in summary_of(text, "event")


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("Rome, 30 February", "travel", "no such date"),
        ("Rome, 25 to 21 August", "travel", "ends before"),
        ("Rome, 5 May 2020", "travel", "past"),
        ("Rome for 1,200 people", "travel", "party of 1,200"),
        ("a party in Rome on 30 February", "event", "no such date"),
        ("a party in Rome budget -€500", "event", "nothing to spend"),
        ("a party in Rome at 25:70", "event", "not a time"),
    ],
)
def test_the_impossible_is_refused_by_name(text, kind, cause):
    with pytest.raises(InputError, match=cause):
        hear(text, kind)


def test_a_date_that_reads_either_way_is_asked_about():
    assert "day first or month first" in hear("Rome, 3/4/2028").result.reply


def test_today_is_the_date_in_that_city():
    now = dt.datetime(2027, 1, 14, 20, tzinfo=dt.UTC)
    assert hear("Auckland today", now=now).brief.start == dt.date(2027, 1, 15)


def test_a_season_is_the_one_in_that_city():
    assert hear("", city="Sydney", start="summer").brief.start.month == 1


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Rome, with zorbing", "with zorbing"),
        ("Rome, we won't have a phone", "we won't have a phone"),
    ],
)
def test_unread_words_are_quoted_as_a_phrase(text, phrase):
    assert unread(text) == [f'I could not place "{phrase}", so that changed nothing.']


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10), st.sampled_from(["travel", "event"]))
def test_any_run_of_words_is_read_or_refused_with_a_reason(words, kind):
    with suppress(InputError):
        hear(" ".join(words), kind)


def test_a_request_may_be_typed_like_a_command():
    brief = hear("hackathon --city Tartu attendees=80", "event").brief
    assert (brief.city.name, brief.guests) == ("Tartu", 80)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('call it "Love=Forever"', "Love=Forever"),
        ("add a task: pay at https://pay.example/x?ref=abc1", "x?ref=abc1"),
    ],
)
def test_a_later_title_or_link_keeps_its_equals_sign(text, kept):
    assert any(kept in line for line in summary_of(text, "wedding"))
