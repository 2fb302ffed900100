"""Requests that were written and labelled outside this project."""

from benchmarks import reading


def test_travelplanner_requests_are_read_as_labelled(shared_data):
    assert [text for text, is_right in reading.travelplanner(shared_data) if not is_right] == []


def test_dates_in_dialogue_turns_are_read_as_labelled(shared_data):
    assert reading.share(reading.dialogue_dates(shared_data)) >= 0.92
