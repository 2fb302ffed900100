import csv
import io
from decimal import Decimal

import pytest

from tests.support.exports import (
    a_day_by_bus,
    csv_tables,
    day,
    exported,
    party,
    stop,
    trip,
    two_days,
)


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


def test_the_cost_column_of_a_trip_sums_to_its_total_with_the_fares():
    subject = a_day_by_bus()
    assert sum(Decimal(row["Cost"] or 0) for row in rows(subject)) == subject.plan.total.amount
    assert [row["Of which fare"] for row in rows(subject)] == ["", "6", "6"]


def test_an_event_has_a_table_for_each_part_with_columns_of_its_own():
    tables = csv_tables(exported(party(), "csv"))
    assert ", ".join(tables) == "Programme, Venue, Logistics, Cost, Task, Risk, Source"
    assert tables["Task"] == [{"Task": "Sign the contract", "Due": "2027-05-10", "Late": "no"}]


def test_the_costs_of_an_event_end_with_their_total():
    *lines, total = csv_tables(exported(party(), "csv"))["Cost"]
    assert sum(Decimal(line["Amount"]) for line in lines) == Decimal(total["Amount"]) == 5555
    assert (total["Cost"], total["Basis"]) == ("Total", "€2,222 under the budget of €7,777")


def test_every_line_has_as_many_cells():
    assert len(set(map(len, csv.reader(io.StringIO(exported(party(), "csv")))))) == 1


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@cmd", "\t=1", "\r=1", "＝1"])
def test_a_name_is_never_a_formula(name):
    assert rows(trip(day(stop(name))))[0]["Name"] == f"'{name.strip()}"


def test_a_negative_coordinate_stays_a_number():
    assert ",-33.86,-70.6," in exported(trip(day(stop("Museum", lat=-33.86, lon=-70.6))), "csv")
