"""How many crowdsourced weather questions (Snips) the built-in reader reads as labelled.

The rules were written against the even lines; the figures are of the odd ones.
`python -m benchmarks.weather_reading` lists the misses among the even lines.
"""

import json
import os
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.figure import Figure
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import fold
from planner_cli.language.grammar.weather import read_weather
from planner_cli.sources.gazetteer import PackagedGazetteer

WHEN_COLLECTED = datetime(2017, 6, 1, 12, tzinfo=UTC)
PLACE_SLOTS = ("city", "state", "country", "geographic_poi")
TOPIC_SLOTS = ("condition_description", "condition_temperature")
SMALL_WORDS = {"in", "on", "at", "the", "of", "for", "from", "and"}
KINDS = ("not taken for weather", "place", "time", "topic")


def measure() -> list[Figure]:
    questions = _questions()[1::2]
    if not questions:
        return []
    gazetteer = PackagedGazetteer()
    missed = [_misses(question, gazetteer) for question in questions]
    kinds = Counter(kind for misses in missed for kind in misses)
    right = sum(not misses for misses in missed)
    detail = ", ".join(f"{kind} {kinds[kind]}" for kind in KINDS)
    return [
        Figure(
            "Weather questions read wholly as labelled",
            100 * right / len(questions),
            "%",
            detail=f"{right} of {len(questions)}; misses: {detail}",
        )
    ]


def _questions() -> list[dict]:
    folder = os.environ.get("PLANNER_TEST_DATA")
    if not folder:
        return []
    lines = Path(folder, "requests", "snips_weather.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in lines.splitlines()]


def _misses(question: dict, gazetteer: Gazetteer) -> list[str]:
    """Places and times must be the labelled words, and a topic be found where one is labelled."""
    slots = question["slots"]
    reading = read_weather(question["text"], gazetteer, WHEN_COLLECTED)
    query = reading.query
    labelled_place = _words(*(slots.get(slot, "") for slot in PLACE_SLOTS))
    labelled_time = _words(slots.get("timeRange", ""))
    right = (
        reading.asks_weather or reading.is_fragment,
        len(query.places) <= 1 and _words(*query.places) == labelled_place,
        _words(query.when) == labelled_time or (not labelled_time and query.when == "current"),
        query.topic is not None or not any(slot in slots for slot in TOPIC_SLOTS),
    )
    return [kind for kind, is_right in zip(KINDS, right, strict=True) if not is_right]


def _words(*texts: str) -> set[str]:
    return set(fold(" ".join(texts)).split()) - SMALL_WORDS


if __name__ == "__main__":
    towns = PackagedGazetteer()
    for each in _questions()[::2]:
        if misses := _misses(each, towns):
            read = read_weather(each["text"], towns, WHEN_COLLECTED).query
            print(f"{', '.join(misses)}: {each['text']} → {read.places} {read.when!r}")
