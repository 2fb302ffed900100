"""SIGKILL at seeded moments of a turn. Afterwards the turn is whole, or as if it never began."""

import random
import shutil
import signal
from functools import partial

import pytest

from planner_cli.memory import database
from tests.support.forks import Fork, die_at_statement, on_connecting

FIRST = ("travel", "one day in Helsinki on 7 June for two")
NEXT = ("chat", "what can you do?")
KILLS = {
    ("travel", "make it three people"): 12,
    ("event", "a birthday party for 30 in Helsinki on 12 June"): 12,
    ("weather", "will it rain in Helsinki tomorrow?"): 11,
    ("chat", "add a museum to the trip"): 11,
}
KILLS_OF_A_FIRST_TURN = 4


@pytest.fixture
def trial(planner, home, tmp_path, monkeypatch):
    return Trial(planner, home, tmp_path / "before", monkeypatch)


class Trial:
    """Runs one command again and again, each time on the data folder as it was."""

    def __init__(self, planner, home, backup, monkeypatch):
        self.planner, self.home, self.backup, self.monkeypatch = planner, home, backup, monkeypatch

    def send(self, command):
        outcome = self.planner(*command, "-t", "fi", "--json")
        assert outcome.code == 0, outcome.err
        return outcome.json

    def saved(self):
        shown = self.planner("threads", "show", "fi", "--json")
        assert shown.code == 0 or "There is no thread" in shown.err
        return {key: shown.json.get(key) or None for key in ("brief", "plan", "transcript")}

    def rehearse(self, command):
        """Notes what is saved before and after the command, and counts its statements."""
        self.home.mkdir(exist_ok=True)
        shutil.copytree(self.home, self.backup)
        self.command, self.before, statements = command, self.saved(), []
        with self.monkeypatch.context() as patch:
            counted = on_connecting(lambda opened: opened.set_trace_callback(statements.append))
            patch.setattr(database, "connect", counted)
            self.send(command)
        self.after = self.saved()
        return statements

    def kill_at(self, statement):
        shutil.rmtree(self.home)
        shutil.copytree(self.backup, self.home)
        dying = partial(die_at_statement, statement)
        outcome = Fork(*self.command, "-t", "fi", prepare=dying).outcome()
        assert outcome.code == -signal.SIGKILL, outcome.err
        assert self.saved() in (self.before, self.after), f"half a turn at statement {statement}"

    def resume(self):
        resumed = self.planner("threads", "resume", "fi", "--json")
        if self.saved() == self.before:  # The message itself had not been saved yet.
            assert resumed.code != 1, resumed.err
            self.send(self.command)
        assert self.saved() == self.after

    def move_on(self):
        left = self.saved()
        self.send(NEXT)
        now = self.saved()
        assert now["transcript"][:-2] == (left["transcript"] or [])
        assert now["plan"] == left["plan"]

    def survive(self, command, kills):
        statements = self.rehearse(command)
        moments = random.Random(command[0]).sample(range(1, len(statements) + 1), kills)
        for index, moment in enumerate(moments):
            self.kill_at(moment)
            self.resume() if index % 2 == 0 else self.move_on()
            [thread] = self.planner("threads", "list", "--json").json["threads"]
            assert not thread["unfinished"]
            assert thread["turns"] * 2 == len(self.saved()["transcript"])


@pytest.mark.parametrize("command", KILLS, ids=lambda command: command[0])
def test_a_killed_turn_is_resumed_or_left_behind(trial, command, request):
    trial.send(FIRST)
    if command[0] == "weather":
        request.getfixturevalue("services")
    trial.survive(command, KILLS[command])


def test_a_kill_on_first_use_leaves_a_folder_that_works(trial):
    trial.survive(FIRST, KILLS_OF_A_FIRST_TURN)


def test_a_step_is_saved_whole_or_runs_again(trial):
    """A step's writes are one row each, and a resumed turn trusts any rows that it finds."""
    trial.send(FIRST)
    statements = trial.rehearse(("travel", "make it three people"))
    rows = [number for number, text in enumerate(statements, 1) if "INTO writes" in text]
    trial.kill_at(rows[-3])
    trial.resume()


def test_the_next_message_says_which_one_was_lost(trial):
    statements = trial.rehearse(FIRST)
    trial.kill_at(max(number for number, text in enumerate(statements, 1) if "INTO store" in text))
    warnings = {notice["code"]: notice["message"] for notice in trial.send(NEXT)["warnings"]}
    assert FIRST[1] in warnings["abandoned_turn"]
