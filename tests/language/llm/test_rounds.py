"""A capable model's recorded replies, played through OpenAI's SDK and a server on loopback."""

import pytest

from planner_cli.domain.progress import SilentProgress
from planner_cli.language.llm.providers import open_model
from planner_cli.settings import Settings
from tests.support.model_rounds import ROUNDS
from tests.support.models.openai_server import OpenAIServer
from tests.support.models.script import Refuse
from tests.support.reading import summary_of


@pytest.mark.parametrize("name", ROUNDS)
def test_each_follow_up_comes_out_as_it_was_judged(name):
    outcomes = {}
    with OpenAIServer() as server:
        settings = Settings(server.variables("openai:capable"))
        for row in ROUNDS[name]:
            server.say(row["reply"] or Refuse(400))
            model = open_model(settings, SilentProgress())
            outcomes[row["text"]] = summary_of(row["text"], row["plan"], model=model)

    assert outcomes == {row["text"]: row["gives"] for row in ROUNDS[name]}
