"""The `model` fixture: the product set to OpenAI's real SDK, with its server on loopback."""

import pytest

from tests.support.models.openai_server import OpenAIServer


@pytest.fixture
def model(home, monkeypatch):
    with OpenAIServer() as server:
        yield server.use(monkeypatch)
    assert server.violations == []
