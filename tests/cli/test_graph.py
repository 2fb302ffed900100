import shutil

import pytest


@pytest.mark.parametrize(
    ("name", "edge"),
    [
        ("travel", "check -.-> schedule"),
        ("event", "--> editor"),
        ("weather", "tools --> agent"),
        ("chat", "route -.-> travel"),
    ],
)
def test_each_graph_is_printed_as_mermaid(planner, name, edge):
    assert edge in planner("graph", name).out


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_a_picture_is_drawn_by_graphviz(planner, tmp_path):
    assert planner("graph", "weather", "-o", "w.png").code == 0
    assert (tmp_path / "w.png").read_bytes().startswith(b"\x89PNG")
    assert "--force" in planner("graph", "weather", "-o", "w.png").err


def test_without_graphviz_it_offers_mermaid(planner, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    outcome = planner("graph", "weather", "-o", "w.png")

    assert (outcome.code, (tmp_path / "w.png").exists()) == (1, False)
    assert "Install Graphviz" in outcome.err
    assert planner("graph", "weather", "-o", "w.mmd").code == 0


@pytest.mark.parametrize("arguments", [("nonsense",), ("weather", "-o", "w.bmp")])
def test_an_unknown_name_or_ending_is_bad_input(planner, arguments):
    assert planner("graph", *arguments).code == 2
