"""Threads that format 1 left waiting for an answer, or killed in mid-turn. Never change the files.

For each, `threads.json` has what that release showed, the command that carries it on, and the brief
that the release then gave.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.documents import holds

FOLDER = Path(__file__).parent / "unfinished-format-1"
THREADS = json.loads((FOLDER / "threads.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(FOLDER, home)


def test_each_shows_what_it_did(planner):
    for thread, then in THREADS.items():
        assert holds(planner("threads", "show", thread, "--json").json, then["shown"]), thread


@pytest.mark.parametrize("thread", THREADS)
def test_each_carries_on_to_the_brief_that_the_release_gave(planner, thread):
    outcome = planner(*THREADS[thread]["next"], "--json")

    assert (outcome.code, bool(outcome.json["plan"])) == (0, True)
    for key, then in THREADS[thread]["brief"].items():
        assert holds(outcome.json["brief"][key], then), (key, outcome.json["brief"][key], then)


def test_a_new_message_leaves_a_killed_turn_behind_and_says_so(planner):
    result = planner("travel", "add a day", "-t", "killed-trip", "--json").json

    assert (result["brief"]["days"], result["brief"]["people"]) == (2, 2)
    assert "abandoned_turn" in [warning["code"] for warning in result["warnings"]]
