"""Words that ask for nothing change nothing."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import reading
from planner_cli.data import FOLDER
from planner_cli.errors import InputError
from tests.support.reading import hear

CORE_FACTS = {
    "lisbon": ("stays", "start", "days", "people", "children", "budget"),
    "wedding": ("type", "city", "date", "days", "guests", "budget"),
}
FOLLOW_UPS = {
    "lisbon": ("add a park", "drop the cathedral", "lunch at 1", "start at 10", "we're vegan"),
    "wedding": ("add a quiz at 9", "move it indoors", "dinner at 8", "no photographer"),
}
ALSO_DATES_SUMS_OR_TOWNS = (
    "may march august fall spring second sun sat wed nice split reading bath mobile tennis ten "
    "won real rand pound grand couple single party week night today half double one"
)
PIECES = (
    "add drop swap move for to on at in and no not with day days 2 14:00 7 99 € Rome Ateneum the "
    "first museum lunch tickets start later kids aged , . ? instead of Tuesday 5 June staying then "
    "every free it that budget before after guests dinner hours keep"
)


def core_facts(text, scene):
    brief = hear(text, scene).brief
    return [getattr(brief, name) for name in CORE_FACTS[scene]]


@pytest.mark.parametrize("scene", CORE_FACTS)
def test_no_ordinary_word_added_to_a_follow_up_changes_a_core_fact(scene):
    chance = random.Random(2027)
    english = (FOLDER / "grammar/en/vocabulary/english.txt").read_text(encoding="utf-8").split()
    before = core_facts("thanks", scene)
    for word in (*chance.sample(english, 300), *ALSO_DATES_SUMS_OR_TOWNS.split() * 4):
        words = chance.choice(FOLLOW_UPS[scene]).split()
        words.insert(chance.randint(0, len(words)), word)
        with suppress(InputError):  # An error changes nothing.
            assert core_facts(" ".join(words), scene) == before, " ".join(words)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=10),
    st.sampled_from(("travel", "event", "helsinki", "wedding")),
)
def test_any_run_of_words_gets_a_reply_or_a_clear_error(words, scene):
    with suppress(InputError):
        assert hear(" ".join(words), scene).result.reply


@pytest.mark.parametrize("scene", CORE_FACTS)
def test_sentences_about_other_things_leave_the_plan_alone(shared_data, scene):
    assert reading.share(reading.off_topic(shared_data, scene)) >= 0.99
