"""A folder or database that cannot be used gets a clear error, and stays as it was."""

import os
import sqlite3
import stat
from contextlib import closing
from functools import partial

import pytest

from planner_cli.memory import database
from tests.support.forks import Fork, limit_files_to, obey_permissions, on_connecting

PLAN = ("travel", "one day in Helsinki on 7 June for two", "-t", "fi")
CHANGE = ("travel", "make it three people", "-t", "fi")
READERS_OF_A_THREAD = (CHANGE, ("export", "-t", "fi"), ("threads", "show", "fi"))
EVERY_USER = (
    *READERS_OF_A_THREAD,
    ("threads", "list"),
    ("threads", "delete", "fi"),
    ("memory", "list"),
)
PAGE = 4096


@pytest.fixture(scope="module")
def saved_once():
    return {}


@pytest.fixture
def file(planner, home, saved_once):
    """The database, with one plan in it."""
    path = home / database.FILE_NAME
    if not saved_once:
        assert planner(*PLAN).code == 0
        saved_once["bytes"] = path.read_bytes()
    home.mkdir(exist_ok=True)
    path.write_bytes(saved_once["bytes"])
    return path


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def assert_refused(outcome, cause, remedy):
    assert (outcome.code, outcome.out) == (1, ""), outcome.err
    assert cause in outcome.err
    assert remedy in outcome.err


def assert_cannot_write(outcome):
    assert_refused(outcome, "Cannot write to the data folder", "PLANNER_HOME")


def versions(planner):
    return planner("threads", "show", "fi", "--json").json["plan"]["version"]


DAMAGE = {
    "another kind of file": lambda whole: b"Dear diary,\n" * 500,
    "emptied": lambda whole: b"",
    "cut in half": lambda whole: whole[: len(whole) // 2],
    "header lost": lambda whole: bytes(100) + whole[100:],
    "schema garbled": lambda whole: whole.replace(b"CREATE TABLE", b"CRE\xffTE T\xffBLE"),
    "tables overwritten": lambda whole: whole[:PAGE] + b"\xff" * (len(whole) - PAGE),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_named_and_left_alone(planner, file, damage):
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    for command in EVERY_USER:
        assert_refused(planner(*command), f"{file} is damaged", "move it aside")
    assert file.read_bytes() == damaged

    file.rename(file.with_suffix(".aside"))
    assert planner("chat", "what can you do?").code == 0


@pytest.mark.parametrize(
    ("statement", "commands"),
    [
        ("UPDATE checkpoints SET checkpoint = substr(checkpoint, 1, 99)", READERS_OF_A_THREAD),
        ("UPDATE checkpoints SET type = 'unheard of'", READERS_OF_A_THREAD),
        ("UPDATE store SET value = substr(value, 1, 99)", READERS_OF_A_THREAD[1:]),
        ("UPDATE store SET value = '{}'", READERS_OF_A_THREAD[1:]),
        ("DELETE FROM store", READERS_OF_A_THREAD[1:]),
    ],
)
def test_a_damaged_thread_is_an_error_and_not_an_empty_thread(planner, file, statement, commands):
    execute(file, statement)
    damaged = file.read_bytes()
    for command in commands:
        assert_refused(planner(*command), f"{file} is damaged", "backup")
    assert file.read_bytes() == damaged


def test_a_database_from_a_newer_version_is_left_alone(planner, file):
    execute(file, f"PRAGMA user_version = {len(database.MIGRATIONS) + 1}")
    newer = file.read_bytes()
    for command in EVERY_USER:
        assert_refused(planner(*command), "newer version of planner", "Upgrade")
    assert file.read_bytes() == newer


def test_an_older_database_is_migrated_once(planner, file, monkeypatch):
    def add_table(connection):
        connection.execute("CREATE TABLE later (id)")

    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, add_table))
    assert (versions(planner), versions(planner)) == (1, 1)
    assert execute(file, "SELECT * FROM later") == []


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_read_only_data_is_left_alone(planner, home, file, locked):
    whole, path = file.read_bytes(), {"folder": home, "file": file}[locked]
    path.chmod(0o500)
    outcome = Fork(*CHANGE, prepare=obey_permissions).outcome()
    path.chmod(0o700)
    assert_cannot_write(outcome)
    assert file.read_bytes() == whole
    assert Fork(*CHANGE, prepare=obey_permissions).outcome().code == 0


@pytest.mark.parametrize("mode", [0o500, 0o000])
def test_a_new_folder_that_is_closed_to_writing_is_named(home, mode):
    home.mkdir(mode)
    outcome = Fork(*PLAN, prepare=obey_permissions).outcome()
    home.chmod(0o700)
    assert_cannot_write(outcome)
    assert list(home.iterdir()) == []


def test_a_file_in_place_of_the_folder_is_left_alone(planner, home):
    home.write_text("mine")
    assert_cannot_write(planner(*PLAN))
    assert home.read_text() == "mine"


@pytest.mark.parametrize("room", [0, 40_000, 100_000])
def test_a_disk_that_fills_during_a_turn_loses_no_earlier_one(planner, file, room):
    assert_cannot_write(Fork(*CHANGE, prepare=partial(limit_files_to, room)).outcome())
    assert versions(planner) == 1
    assert planner(*CHANGE, "--json").json["plan"]["version"] == 2


@pytest.mark.parametrize("table", ["checkpoints", "writes", "store"])
def test_a_full_disk_is_not_taken_for_damage(planner, file, monkeypatch, table):
    def fill_on_insert(connection):
        [(pages,)] = connection.execute("PRAGMA page_count")
        connection.executescript(
            f"""CREATE TEMP TRIGGER fill AFTER INSERT ON main.{table} BEGIN
                  UPDATE threads SET title = zeroblob({2000 * PAGE});
                END;
                PRAGMA max_page_count = {pages + 1000};"""
        )

    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", on_connecting(fill_on_insert))
        outcome = planner(*CHANGE)
    assert_cannot_write(outcome)
    assert "disk is full" in outcome.err
    assert versions(planner) == 1


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_on_first_use_leaves_no_broken_database(planner, room):
    assert_cannot_write(Fork(*PLAN, prepare=partial(limit_files_to, room)).outcome())
    assert planner("chat", "what can you do?").code == 0


def test_everything_stored_is_for_its_owner_alone(home, services):
    open_umask = partial(os.umask, 0)
    assert (
        Fork("weather", "I live in Helsinki. Will it rain?", prepare=open_umask).outcome().code == 0
    )
    # A connection that stays open keeps SQLite's two side files in being.
    with closing(sqlite3.connect(home / database.FILE_NAME)) as connection:
        connection.execute("SELECT * FROM threads")
        modes = {path: stat.S_IMODE(path.stat().st_mode) for path in (home, *home.rglob("*"))}
    assert {"cache", "logs", "locks", "threads.sqlite-wal"} <= {path.name for path in modes}
    assert {path: oct(mode) for path, mode in modes.items() if mode & 0o077} == {}
