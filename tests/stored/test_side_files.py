"""Streets, timetables and saved answers of each format must keep opening. Never change the files.

Each folder holds a download of the made-up Quito.
"""

import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.support.cli import stops_of
from tests.support.made_up_town import at

FORMATS = sorted(Path(__file__).parent.glob("side-files-*"))
REQUEST = "A day in Quito on 8 June 2027, see El Ejido and Museo del Puerto"


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name, autouse=True)
def stored(request, home):
    shutil.copytree(request.param, home)


def test_a_plan_uses_the_streets_the_doors_the_timetable_and_the_weather(planner):
    result = planner("travel", REQUEST, "--json").json
    legs = [stop["travel"] for stop in stops_of(result) if stop["travel"]]
    park = next(stop for stop in stops_of(result) if stop["name"] == "El Ejido")
    assert {leg["basis"] for leg in legs} == {"streets", "timetable"}
    assert park["lat"] == pytest.approx(at(600).lat, abs=1e-6)
    assert result["plan"]["days"][0]["weather"]["max"] == 21


def test_saved_answers_of_a_newer_format_are_left_alone(planner, home):
    (path,) = home.glob("maps/*.answers")
    sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close()
    before = path.read_bytes()
    assert planner("travel", REQUEST, "--json").json["plan"]["days"][0]["weather"] is None
    assert path.read_bytes() == before
