import errno
import os
from pathlib import Path

import pytest

from planner_cli.errors import InputError, PlannerError
from planner_cli.render.export.files import Format, format_of, write_atomically


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("name", "format_"),
    [("a.ics", Format.CALENDAR), ("A.HTM", Format.PAGE), ("a.csv.markdown", Format.MARKDOWN)],
)
def test_the_ending_names_the_format(name, format_):
    assert format_of(Path(name)) is format_


@pytest.mark.parametrize("name", ["plan.pdf", "plan"])
def test_another_ending_is_refused_with_the_choices(name):
    with pytest.raises(InputError) as refusal:
        format_of(Path(name))
    assert ".ics" in refusal.value.hint


def test_a_file_is_replaced_only_by_force_and_keeps_its_permissions(folder):
    path = folder / "plan.md"
    path.write_text("mine")
    path.chmod(0o600)
    with pytest.raises(InputError, match="already exists"):
        write_atomically(path, "new", force=False)
    assert path.read_text() == "mine"

    write_atomically(path, "né\r\n", force=True)
    assert path.read_bytes() == "né\r\n".encode()
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), PlannerError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
@pytest.mark.parametrize("before", [{}, {"plan.md": "mine"}])
def test_a_write_that_fails_leaves_the_folder_as_it_was(
    folder, monkeypatch, failure, raised, before
):
    def fail(descriptor):
        raise failure

    for name, text in before.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(folder / "plan.md", "new", force=True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == before


def test_a_link_is_written_through(folder):
    (folder / "real.md").write_text("old")
    (folder / "link.md").symlink_to("real.md")
    write_atomically(folder / "link.md", "new", force=True)
    assert (folder / "real.md").read_text() == "new"


def test_a_tilde_is_the_home_folder(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    write_atomically(Path("~/plan.md"), "new", force=False)
    assert (folder / "plan.md").read_text() == "new"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing/plan.md", "does not exist"), (".", "is a folder"), ("a" * 300, "too long")],
)
def test_an_impossible_destination_is_named(folder, name, cause):
    with pytest.raises(InputError, match=cause):
        write_atomically(folder / name, "new", force=True)
