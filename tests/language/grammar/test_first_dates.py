"""Which of the dates in a first request are the plan's own. Today is Saturday 1 May 2027."""

import pytest

from tests.support.reading import hear


@pytest.mark.parametrize(
    ("text", "start", "days"),
    [
        (
            "The wedding is on 12 June in Porto, we'd see the city the weekend after",
            "2027-06-19",
            2,
        ),
        ("My conference is 3 to 5 June, want to see Bergen the weekend after", "2027-06-12", 2),
        ("Oslo, it ends Sept 16. Plan the following two days", "2027-09-17", 2),
        ("Oslo in June, only the 10th and 11th", "2027-06-10", 2),
        ("Rome 3 to 5 June, staying on till the 8th", "2027-06-03", 6),
        ("Rome 3 June, home the following Tuesday", "2027-06-03", 6),
        ("Lisbon on 3 June and the following two days", "2027-06-03", 3),
        ("Rome 3-6 June, we have a cooking class the day after", "2027-06-03", 4),
        ("Paris on 3 June for 4 days, Louvre first and Versailles the next day", "2027-06-03", 4),
        ("Rome from 3 June for 5 days, Vatican the Monday after", "2027-06-03", 5),
        ("Porto 3 to 6 June, we get married the week after", "2027-06-03", 4),
        ("Amsterdam 3-9 June. My sister joins three days later.", "2027-06-03", 7),
        ("London 3 June for 5 days, we leave for Paris the day after", "2027-06-03", 5),
        ("Florence for 3 days from Friday, back at work on Monday", "2027-05-07", 3),
        ("Berlin in week 24, 3 days", "2027-06-14", 3),
        ("Toronto on Victoria Day weekend", "2027-05-22", 3),
        ("Dublin, June bank holiday weekend", "2027-06-05", 3),
    ],
)
def test_a_trips_dates(text, start, days):
    brief = hear(text).brief
    assert (str(brief.start), brief.days) == (start, days)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("baby shower in Leeds on 10 July, she is due 20 August", "10 July"),
        ("She is due 20 August, baby shower on 10 July in Leeds", "10 July"),
        ("Her birthday is on 12 June but we'll do the party the Saturday after, Leeds", "19 June"),
        ("He turns 40 on 9 June, party the following Saturday in Leeds", "12 June"),
        ("The wedding is 12 June and I'm hosting a brunch the day after in Bath", "13 June"),
        ("Wedding on 12 June in Bath for 80, guests arrive the day before", "12 June"),
        ("Party in Leeds 12 June for 40, rain date the Saturday after", "12 June"),
        ("Workshop in Leeds on 3 June for 20, everyone is off the next day.", "3 June"),
        ("dinner in Bath two weeks from Monday for 10", "17 May"),
    ],
)
def test_an_events_date(text, date):
    assert f"Date: {date} 2027" in hear(text, "event").summary


@pytest.mark.parametrize(
    "words", ["brunch the day after", "drinks the evening before", "brunch the following Sunday"]
)
def test_a_side_event_moves_nothing_and_is_reported(words):
    heard = hear(f"Wedding on 12 June in Bath for 80, {words}", "event")
    assert heard.summary == hear("Wedding on 12 June in Bath for 80", "event").summary
    assert words in heard.result.warnings[0].message


@pytest.mark.parametrize(("town", "start"), [("Leeds", "2028-03-26"), ("Boston", "2027-05-09")])
def test_a_feast_falls_as_it_does_in_that_country(town, start):
    assert str(hear(f"{town} on Mother's Day").brief.start) == start


def test_a_date_that_was_worked_out_is_stated():
    heard = hear("He turns 40 on 9 June, party the Saturday after in Leeds", "event")
    assert "Worked out 12 June 2027 from" in heard.result.model_dump_json()
