"""The model-labelled requests of `misread.jsonl`, as far as a dry run's brief can show them."""

from tests.support.reading import hear, read_lines

SETUPS = {"travel": "helsinki", "event": "party"}


def holds(expected, found):
    if isinstance(expected, dict):
        return all(holds(value, (found or {}).get(key)) for key, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found or ()) and all(map(holds, expected, found or ()))
    return expected == found or (isinstance(expected, str) and str(found).startswith(expected))


def brief_after(row):
    on = SETUPS[row["command"]] if row["setup"] else row["command"]
    return hear(row["text"], on).json["brief"]


def test_each_request_for_a_plan_is_read_as_labelled(shared_data):
    rows = read_lines(shared_data / "requests" / "misread.jsonl")
    plans = [row for row in rows if row["command"] in SETUPS and row["expect"]]
    assert plans
    assert [row["text"] for row in plans if not holds(row["expect"], brief_after(row))] == []
