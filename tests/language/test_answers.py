import pytest

from planner_cli.language.answers import choose

OPTIONS = ("Springfield, Missouri, US", "Springfield, Illinois, US", "Springfield, Oregon, US")


@pytest.mark.parametrize(
    ("answer", "index"),
    [
        ("2", 1),
        ("2.", 1),
        ("the first one, please", 0),
        ("last", 2),
        ("I mean the one in illinois", 1),
        ("Springfield, Oregon, US", 2),
        ("4", None),
        ("Springfield", None),
        ("yes", None),
    ],
)
def test_an_answer_picks_an_option_only_when_it_singles_one_out(answer, index):
    assert choose(answer, OPTIONS) == index
