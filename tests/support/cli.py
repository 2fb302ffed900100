"""Running the real commands: in this process for speed, or in a new one where that matters."""

import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from planner_cli.cli.app import run

PLANNER = (sys.executable, "-m", "planner_cli")


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def planner(capsys):
    def invoke(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


def in_new_process(*arguments, **options):
    options.setdefault("input", "")
    done = subprocess.run([*PLANNER, *arguments], capture_output=True, text=True, **options)
    return Outcome(done.returncode, done.stdout, done.stderr)


def stops_of(document, kind=None):
    stops = [stop for day in document["plan"]["days"] for stop in day["stops"]]
    return [stop for stop in stops if kind in (None, stop["kind"])]
