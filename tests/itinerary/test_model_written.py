"""Planted faults in model-written, model-labelled itineraries, on real maps."""

import json
from pathlib import Path

import pytest

from planner_cli.domain.place_names import name_words

FOLDER = Path(__file__).with_name("model_written")
LABELS = [json.loads(line) for line in (FOLDER / "labels.jsonl").read_text("utf-8").splitlines()]
# Its mapped hours end in `; Sa-Su 00:00-02:00`, which by the syntax replaces the day's.
MISMAPPED = {("closed", "Hard Rock Cafe Helsinki")}


def is_reported(fault, finding):
    one, other = name_words(fault["stop"]), name_words(finding["stop"])
    return fault["code"] == finding["code"] and (one <= other or other <= one)


@pytest.mark.parametrize("city", ["Helsinki", "Monaco", "Las Palmas"])
def test_planted_faults_are_found_and_sound_stops_pass(planner, shared_data, city):
    extract = shared_data / "osm" / f"{city.lower().replace(' ', '-')}.osm.pbf"
    assert planner("places", "import", extract, "--city", city).code == 0
    missed, flagged = [], set()
    for label in (each for each in LABELS if each["city"] == city):
        flags = "--city", city, "--start", label["start"], "--json"
        report = planner("check", FOLDER / label["file"], *flags).json
        faults, findings = label["faults"], report["findings"]
        missed += [each for each in faults if not any(is_reported(each, f) for f in findings)]
        flagged |= {
            (each["code"], each["stop"])
            for each in findings
            if not any(is_reported(fault, each) for fault in faults)
        }
        real = label["sound_stops"] + sum(each["code"] != "not_found" for each in faults)
        assert sum(bool(each["place"]) for each in report["stops"]) == real, label["file"]
    assert (missed, flagged - MISMAPPED) == ([], set())
