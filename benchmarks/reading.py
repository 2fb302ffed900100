"""How many TravelPlanner requests the built-in reader reads as labelled."""

import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from benchmarks.setting import shared_data
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import fold
from planner_cli.language.reader.trip import read_trip
from planner_cli.sources.gazetteer import PackagedGazetteer

BEFORE_THE_TRIPS = datetime(2022, 1, 15, 12, tzinfo=UTC)


def measure() -> list[Figure]:
    missed = misses_by_request(shared_data())
    right = sum(not misses for misses in missed.values())
    kinds = Counter(kind for misses in missed.values() for kind in misses)
    detail = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()) or "none"
    return [
        Figure(
            "Trip requests with origin, destination, dates, party and budget as labelled",
            100 * right / len(missed),
            "%",
            at_least=95,
            detail=f"{right} of {len(missed)}; misses: {detail}",
        )
    ]


def misses_by_request(data: Path) -> dict[str, list[str]]:
    lines = (data / "requests" / "travelplanner.jsonl").read_text(encoding="utf-8").splitlines()
    gazetteer = PackagedGazetteer()
    requests = map(json.loads, lines)
    return {each["query"]: _misses(each["query"], each["truth"], gazetteer) for each in requests}


def _misses(request: str, truth: dict[str, Any], gazetteer: Gazetteer) -> list[str]:
    """A party that goes unsaid is one person, as the planner assumes."""
    edit = read_trip(request, gazetteer=gazetteer, now=BEFORE_THE_TRIPS).edit
    dates = [(str(span.start), span.days or edit.days) for span in edit.dates]
    is_right = {
        "origin": _name(edit.origin or "") == _name(truth["org"]),
        "destination": [_name(each.place) for each in edit.destinations] == [_name(truth["dest"])],
        "dates": dates == [(truth["dates"][0], truth["days"])],
        "party": (edit.people or 1) == truth["people_number"],
        "budget": edit.budget is not None and edit.budget.amount == truth["budget"],
    }
    return [kind for kind, right in is_right.items() if not right]


def _name(place: str) -> str:
    return fold(place.split(",")[0])
