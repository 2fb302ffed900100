import random
import sqlite3
import stat
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from planner_cli.sources.net.cache import Cache
from tests.sources.online import new_sources

NOW = datetime(2027, 5, 1, tzinfo=UTC)


@pytest.fixture
def path(home):
    return home / "cache" / "sources.sqlite"


def test_the_file_is_its_owners_alone(path):
    Cache(path).write({"key": b"answer"}, NOW)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_reading_creates_nothing(path):
    assert Cache(path).read(["key"]) == {}
    assert not path.parent.exists()


def test_the_oldest_answers_make_room(path):
    cache, noise = Cache(path, max_bytes=100_000), random.Random(1)
    for number in range(100):
        cache.write({str(number): noise.randbytes(10_000)}, NOW)
    assert cache.read(["0", "50", "99"]).keys() == {"99"}
    assert path.stat().st_size < 200_000


@pytest.mark.parametrize("damage", [lambda _: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_cache_is_started_again(services, path, damage):
    new_sources().rates.between("EUR", "JPY")
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert new_sources().rates.between("EUR", "JPY").value.rate == 160
    assert len(services.requests) == 2


def test_an_answer_in_an_unknown_form_is_fetched_again(services, path):
    Cache(path).write({"RATES/EUR/JPY": b'{"from": "another version"}'}, NOW)
    assert new_sources().rates.between("EUR", "JPY").value.rate == 160


def test_a_cache_folder_that_cannot_be_made_costs_only_the_caching(services, path):
    path.parent.parent.mkdir()
    path.parent.write_text("a file is in the way")
    assert new_sources().rates.between("EUR", "JPY").value.rate == 160


def test_a_read_only_cache_still_answers(services, path, monkeypatch):
    new_sources().rates.between("EUR", "JPY")
    connect = sqlite3.connect  # File modes would not stop a test that runs as root.
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **options: connect(file.replace("=rw", "=ro"), **options)
    )
    assert new_sources().rates.between("EUR", "USD").value.quote == "USD"
    assert new_sources(PLANNER_OFFLINE="1").rates.between("EUR", "JPY").value.rate == 160


def test_sixteen_processes_share_a_new_cache(path):
    script = """
import sys, datetime, pathlib
from planner_cli.sources.net.cache import Cache
sys.stdin.read()
for number in range(10):
    cache = Cache(pathlib.Path(sys.argv[1]))
    cache.write({f"{sys.argv[2]}/{number}": b"answer"}, datetime.datetime.now())
"""
    writers = [
        subprocess.Popen([sys.executable, "-c", script, path, str(n)], stdin=subprocess.PIPE)
        for n in range(16)
    ]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 16
    assert len(Cache(path).read_under("")) == 160
