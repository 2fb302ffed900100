from planner_cli.domain.difference import Difference
from tests.support.exports import MONDAY, at, day, party, stop, trip, weather


def test_a_fresher_forecast_changes_no_day():
    before = trip(day(stop("Ateneum"), weather=weather()))
    after = trip(day(stop("Ateneum"), weather=weather(max=25)))
    assert Difference.between(before, after).days == ()


def test_a_new_time_changes_its_day():
    before, after = trip(day(stop("Ateneum"))), trip(day(stop("Ateneum", at("11:00"))))
    assert Difference.between(before, after).days == (MONDAY,)


def test_only_new_tips_and_assumptions_are_noted():
    before = trip(day(), tips=("Old tip",), assumptions=("Old", "Gone"))
    after = trip(day(), tips=("Old tip", "New tip"), assumptions=("Old", "New"))
    assert Difference.between(before, after).notes == ("New tip", "New")


def test_an_item_after_midnight_changes_the_evening_before():
    difference = Difference.between(party(), party(programme=party().plan.programme[:-1]))
    assert difference.days == (MONDAY,)
    assert "costs" not in difference.fields
