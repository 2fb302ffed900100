"""How the templates read requests that were written outside this project.

`python -m benchmarks.reading` lists the misses.
"""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from benchmarks.setting import shared_data
from planner_cli.domain.actions.shared import (
    ChangeBudget,
    ChangeDates,
    ChangeHeadCount,
    ChangeLength,
    SetDestination,
)
from planner_cli.domain.actions.trip import SetOrigin
from planner_cli.domain.text import fold
from planner_cli.errors import InputError
from planner_cli.language.entities.dates import read_dates
from planner_cli.language.entities.entity import Situation
from planner_cli.language.grammar.plans import read_message
from tests.support.reading import hear, summary_of
from tests.support.trips import gazetteer

BEFORE_THE_TRIPS = datetime(2022, 1, 15, 12, tzinfo=UTC)
DAY_OF_THE_DIALOGUES = datetime(2019, 3, 1, 20, tzinfo=UTC)

Outcomes = list[tuple[str, bool]]
"""Each message, and whether it was read rightly."""


def measure() -> list[Figure]:
    """The share that is right in each set."""
    return [
        Figure(
            title,
            100 * share(outcomes),
            "%",
            at_least=target,
            detail=f"{sum(is_right for _, is_right in outcomes)} of {len(outcomes)}",
        )
        for title, target, outcomes in _sets(shared_data())
    ]


def share(outcomes: Outcomes) -> float:
    """The fraction that is right."""
    return sum(is_right for _, is_right in outcomes) / len(outcomes)


def travelplanner(data: Path) -> Outcomes:
    """Origin, destination, dates, party and budget must all be as labelled."""
    return [(row["query"], _is_as_labelled(**row)) for row in _rows(data, "travelplanner")]


def off_topic(data: Path, scene: str) -> Outcomes:
    """Sent as a follow-up, a sentence about something else must change nothing."""
    texts = (row["text"] for row in _rows(data, "clinc_off_topic"))
    return [(text, not isinstance(summary_of(text, scene), list)) for text in texts]


def dialogue_dates(data: Path) -> Outcomes:
    """After "A trip to San Francisco.", the labelled date must be the trip's first day."""
    outcomes = []
    for row in _rows(data, "sgd"):
        if date := row["slots"].get("date") or row["slots"].get("check_in_date"):
            outcomes.append((row["text"], _first_day(row["text"]) == date))
    return outcomes


def _sets(data: Path) -> Iterator[tuple[str, int, Outcomes]]:
    yield "TravelPlanner requests read as labelled", 100, travelplanner(data)
    yield "Dates of Schema-Guided Dialogue turns read as labelled", 92, dialogue_dates(data)
    yield "Off-topic sentences (CLINC) that leave a trip alone", 99, off_topic(data, "lisbon")
    yield "Off-topic sentences (CLINC) that leave an event alone", 99, off_topic(data, "wedding")


def _rows(data: Path, name: str) -> list[dict[str, Any]]:
    lines = (data / "requests" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _first_day(turn: str) -> str | None:
    try:
        brief = hear(f"A trip to San Francisco. {turn}", now=DAY_OF_THE_DIALOGUES).brief
    except InputError:
        return None
    return str(brief.start) if brief else None


def _is_as_labelled(query: str, truth: dict[str, Any], **_: Any) -> bool:
    """The actions are compared, as a state makes the planner ask which town."""
    situation = Situation(gazetteer(), BEFORE_THE_TRIPS)
    read: dict[str, Any] = {"people_number": 1, "dest": []}
    for action in read_message(query, situation).actions:
        match action:
            case SetOrigin():
                read["org"] = _name(action.place)
            case SetDestination():
                read["dest"].append(_name(action.place))
            case ChangeDates(set=str(words)):
                span = read_dates(words, situation.calendar(None)).spans[0]
                read |= {"start": str(span.start), "days": span.days or read.get("days")}
            case ChangeLength():
                read["days"] = action.set
            case ChangeHeadCount():
                read["people_number"] = action.set
            case ChangeBudget():
                read["budget"] = action.set
    labelled = {key: truth[key] for key in ("days", "people_number", "budget")}
    places = {"org": _name(truth["org"]), "dest": [_name(truth["dest"])]}
    return read == {**labelled, **places, "start": truth["dates"][0]}


def _name(place: str) -> str:
    return fold(place.split(",")[0])


if __name__ == "__main__":
    for name, _, each in _sets(shared_data()):
        print(f"{name}: {share(each):.1%}", *(text for text, ok in each if not ok), sep="\n  ")
