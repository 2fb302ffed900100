"""A small real model, which invents freely. These test the guards around it, not its answers."""

import os
import re
import socket
import subprocess
import time

import httpx
import pytest

from planner_cli.domain.progress import SilentProgress
from planner_cli.language.llm.providers import open_model
from planner_cli.settings import Settings
from tests.support.cli import in_new_process, stops_of
from tests.support.model_rounds import ROUNDS, unasked_changes
from tests.support.reading import summary_of
from tests.support.services.weather import Sky

pytestmark = pytest.mark.real_model

STARTUP_SECONDS = 180
CORE_FACTS = ("Destination", "City", "Start", "Date", "Length", "Party", "Guests", "Budget")


@pytest.fixture(scope="module")
def weights():
    if "TEST_MODEL_FILE" not in os.environ:
        pytest.skip("`make test-model` prepares the model that these tests need")
    return os.environ["TEST_MODEL_FILE"]


@pytest.fixture(scope="module")
def server_url(weights, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    command = ["llama-server", "--model", weights, "--host", "127.0.0.1", "--port", str(port)]
    command += [
        "--jinja",
        "--ctx-size",
        "4096",
        "--parallel",
        "1",
        "--seed",
        "1",
        "--n-predict",
        "300",
    ]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not is_ready(f"http://127.0.0.1:{port}"):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_ready(address):
    try:
        return httpx.get(f"{address}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture
def served(server_url, monkeypatch):
    monkeypatch.setenv("PLANNER_MODEL", "openai:smollm2")
    monkeypatch.setenv("OPENAI_BASE_URL", server_url)
    monkeypatch.setenv("PLANNER_MODEL_TIMEOUT", "3600")


def ask(*arguments):
    """The result of a command in which the model answered at least once."""
    outcome = in_new_process(*arguments, "--json", "--verbose")
    print(outcome.err, outcome.json["reply"], sep="")
    assert outcome.code == 0
    assert re.search(r"(smollm2|gguf\S+): \w+ in |limit of tokens", outcome.err)
    return outcome.json


@pytest.mark.parametrize(
    "message",
    [
        "Fancy a mooch round Helsinki for 2 days, innit",
        "Helsinki, 2 days, museums, nothing too snazzy-looking tbh",
        "2 Tage Helsinki, wir mögen Museen",
    ],
)
def test_nothing_that_it_invents_reaches_the_brief(served, message):
    outcome = in_new_process("travel", message, "--dry-run", "--json", "--verbose")
    print(outcome.err, outcome.json["brief"], sep="")

    assert re.search("Actions in|limit of tokens", outcome.err)
    brief = outcome.json["brief"]
    assert [stay["city"] for stay in brief["stays"]] == ["Helsinki"]
    assert brief["days"] in (2, None)
    assert [brief[key] for key in ("budget", "people", "start", "origin")] == [None] * 4
    assert brief["children"] == brief["bookings"] == []
    assert all(interest.casefold() in message.casefold() for interest in brief["interests"])


def test_in_a_round_of_follow_ups_it_changes_no_core_fact_unasked(served):
    damage = []
    for row in ROUNDS["first"]:
        model = open_model(Settings(dict(os.environ)), SilentProgress())
        outcome = summary_of(row["text"], row["plan"], model=model)
        damage += unasked_changes(outcome, row)
        verdict = "DAMAGE" if unasked_changes(outcome, row) else outcome == row["gives"]
        print(f"{verdict}, {model.calls} calls: {row['text']} → {outcome}", flush=True)

    assert [line for line in damage if line.startswith(CORE_FACTS)] == []


def test_only_its_picks_that_the_map_has_become_stops(served):
    result = ask("travel", "Two days in Helsinki, museums")

    assert len(result["plan"]["days"]) == 2
    assert all(stop["place"].startswith("osm:") for stop in stops_of(result, "activity"))


def test_weather_figures_are_the_services(served, services):
    services.forecast.sky = Sky(min=27, max=27, wet_hours=range(24))

    result = ask("weather", "Will it rain in Trivandrum today?")

    assert result["brief"]["city"] == "Thiruvananthapuram"
    assert set(re.findall(r"(\d+) ?°", result["reply"])) == {"27"}


def test_a_name_is_recalled_in_a_new_process(served):
    ask("chat", "Hi, my name is Priya", "-t", "tutor", "--system", "You are a math tutor")

    assert "Priya" in ask("chat", "What is my name?", "-t", "tutor")["reply"]


def test_a_gguf_file_answers_in_process(weights):
    result = ask("chat", "Say hello in one short sentence.", "--model", f"gguf:{weights}")

    assert result["reply"].strip()
    assert result["warnings"] == []
