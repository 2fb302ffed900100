import csv
import io
from decimal import Decimal

import pytest

from tests.support.exports import day, exported, party, stop, trip, two_days


def rows(subject):
    text = exported(subject, "csv").encode().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_excel_is_told_that_the_file_is_utf8():
    data = exported(two_days(), "csv").encode()
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.count(b"\r\n") == data.count(b"\n") == 5


def test_a_stop_is_a_row():
    lunch = rows(two_days())[1]
    assert [lunch[column] for column in ("Date", "Start", "End", "Name", "Travel minutes")] == [
        "2027-06-07",
        "12:30",
        "13:30",
        "Kämp Café",
        "8",
    ]


@pytest.mark.parametrize("subject", [two_days(), party()], ids=["trip", "event"])
def test_the_cost_column_sums_to_the_total(subject):
    assert sum(Decimal(row["Cost"] or 0) for row in rows(subject)) == subject.plan.total.amount


def test_an_event_has_a_section_for_each_part():
    sections = dict.fromkeys(row["Section"] for row in rows(party()))
    assert ", ".join(sections) == "Programme, Venue, Other venue, Logistics, Cost, Checklist, Risk"


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@cmd", "\t=1", "\r=1", "＝1"])
def test_a_name_is_never_a_formula(name):
    assert rows(trip(day(stop(name))))[0]["Name"] == f"'{name.strip()}"


def test_a_negative_coordinate_stays_a_number():
    assert ",-33.86,-70.6," in exported(trip(day(stop("Museum", lat=-33.86, lon=-70.6))), "csv")
