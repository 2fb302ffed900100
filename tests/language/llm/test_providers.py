"""The real SDKs against loopback servers."""

import traceback

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import tool
from pydantic import BaseModel

from planner_cli.domain.progress import SilentProgress
from planner_cli.errors import ModelError
from planner_cli.language.llm.providers import open_model
from planner_cli.settings import Settings
from tests.support.models.actions import act, reading
from tests.support.models.bedrock_server import ACCESS_KEY, BedrockServer
from tests.support.models.openai_server import KEY, OpenAIServer
from tests.support.models.script import Call, Raw, Refuse
from tests.support.reading import hear

MODELS = [
    "openai",
    "openai:gpt-5.6-luna",
    "openai:gpt-5.4-mini",
    "openai:any-compatible-model",
    "together",
    "ollama",
    "bedrock",
    "bedrock:us.anthropic.claude-sonnet-5-5",
    "bedrock:us.amazon.nova-2-lite-v1:0",
    "bedrock:us.meta.llama4-scout-17b-instruct-v1:0",
]


class Town(BaseModel):
    name: str
    people: int | None = None


@tool
def get_weather(place: str) -> str:
    """The weather in a place."""
    return "sunny"


class Recorder(SilentProgress):
    def __init__(self):
        self.details, self.streamed = [], []
        self.detail, self.stream = self.details.append, self.streamed.append


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("planner_cli.language.llm.model.RETRY_WAITS_SECONDS", (0, 0))


def serve(name, *replies, **options):
    if name.startswith("bedrock"):
        return BedrockServer(*replies, **options)
    return OpenAIServer(*replies, key=None if name == "ollama" else KEY, **options)


def connect(server, name, progress=None, **variables):
    return open_model(Settings(server.variables(name) | variables), progress or SilentProgress())


def failure_of(model):
    with pytest.raises(ModelError) as caught:
        model.text("Be brief.", "Hello")
    return caught.value


@pytest.mark.parametrize("name", MODELS)
def test_a_schema_is_filled_and_the_tokens_are_reported(name):
    progress = Recorder()
    with serve(name, {"name": "Zürich"}) as server:
        town = connect(server, name, progress).structured(Town, "Name a town.", "Go")
    assert town == Town(name="Zürich")
    assert [asked.schema for asked in server.requests] == ["Town"]
    assert "120 tokens in, 30 out" in progress.details[0]


@pytest.mark.filterwarnings("ignore:Tool messages were passed without toolConfig")
@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_tools_are_called_and_their_results_are_taken_back(name, stream):
    progress = Recorder()
    calls = [Call("get_weather", {"place": "Oslo"}), Call("get_weather", {"place": "Rome"})]
    with serve(name, calls, "Sunny in both.") as server:
        model = connect(server, name, progress)
        messages = [SystemMessage("Be brief."), HumanMessage("Oslo or Rome?")]
        first = model.converse(messages, [get_weather], stream=stream)
        messages += [first, *(ToolMessage("sunny", tool_call_id=c["id"]) for c in first.tool_calls)]
        second = model.converse(messages, [get_weather], stream=stream)
        assert "".join(progress.streamed) == ("Sunny in both." if stream else "")
        last_word = model.converse(messages)
    assert [call["args"]["place"] for call in first.tool_calls] == ["Oslo", "Rome"]
    assert server.requests[1].said_by("tool") == ["sunny", "sunny"]
    assert second.content == last_word.content == "Sunny in both."
    assert server.violations == []


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("openai:gpt-6-luna", "/v1/responses"),
        ("openai:gpt-5.6-luna", "/v1/responses"),
        ("openai:gpt-5.4-mini", "/v1/chat/completions"),
        ("openai:my-codex-finetune", "/v1/chat/completions"),
    ],
)
def test_tools_go_to_the_endpoint_that_takes_them(name, path):
    with serve(name) as server:
        connect(server, name).converse([HumanMessage("Hi")], [get_weather])
    assert server.requests[0].path == path


def test_bedrock_takes_a_history_that_was_trimmed_to_start_with_the_model():
    name = "bedrock:us.amazon.nova-2-lite-v1:0"
    with serve(name, "Ada.") as server:
        reply = connect(server, name).converse([AIMessage("Hello Ada."), HumanMessage("My name?")])
    assert reply.text == "Ada."


@pytest.mark.parametrize(
    ("name", "refusal", "cause", "remedy", "tries"),
    [
        ("openai", Refuse(429, "Quota.", "insufficient_quota"), "no credit", "Add credit", 1),
        ("together", Refuse(402), "no credit", "Add credit", 1),
        ("openai", Refuse(429, retry_after=0), "rate limit", "Wait", 3),
        ("openai", Refuse(429, retry_after=600), "rate limit", "Wait", 1),
        ("openai", Refuse(403), "denied access", "access", 1),
        ("openai", Refuse(503), "server error", "later", 3),
        ("openai", Refuse(400, "Bad.", "context_length_exceeded"), "more text", "Shorten", 1),
        ("openai", Raw("<html>Sign in</html>"), "no usable answer", "--model", 1),
        ("openai", Raw("{}", "application/json"), "no usable answer", "--model", 1),
        ("ollama", Refuse(404, "model not found"), "unknown", "ollama pull", 1),
        ("bedrock", Refuse(403, "No access to the model."), "denied access", "access", 1),
        ("bedrock", Refuse(400, "The provided model identifier is invalid."), "unknown", "id", 1),
        ("bedrock", Refuse(408), "timed out", "PLANNER_MODEL_TIMEOUT", 1),
        ("bedrock", Refuse(424), "server error", "later", 3),
        ("bedrock", Refuse(429), "rate limit", "Wait", 3),
        ("bedrock", Refuse(500), "server error", "later", 3),
        ("bedrock", Raw("<html>Sign in</html>"), "no usable answer", "--model", 1),
    ],
)
def test_a_refusal_names_its_cause_and_remedy(name, refusal, cause, remedy, tries):
    with serve(name, refusal) as server:
        error = failure_of(connect(server, name))
    assert cause in error.message
    assert remedy in error.hint
    assert len(server.requests) == tries


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("openai:gpt-5-mini", "gpt-6-luna"),
        ("together:meta-llama/Meta-Llama-3.1-8B-Instruct-Turbo", "Qwen/Qwen3.5-9B"),
        ("bedrock:anthropic.claude-3-haiku-20240307-v1:0", "us.anthropic.claude-haiku-5-5"),
        ("bedrock:anthropic.claude-haiku-5-5", "prefix"),
    ],
)
def test_an_id_from_an_old_tutorial_gets_the_way_to_a_working_one(name, remedy):
    with serve(name) as server:
        assert remedy in failure_of(connect(server, name)).hint


@pytest.mark.parametrize(
    ("name", "variable", "key"),
    [
        ("openai", "OPENAI_API_KEY", "sk-wrong-0123456789"),
        ("openai", "OPENAI_API_KEY", "“sk-wrong-0123456789”"),
        ("together", "TOGETHER_API_KEY", "wrong-0123456789"),
        ("bedrock", "AWS_ACCESS_KEY_ID", "AKIAWRONG0123456789"),
    ],
)
def test_a_bad_key_is_named_but_never_shown(name, variable, key):
    with serve(name) as server:
        error = failure_of(connect(server, name, **{variable: key}))
    assert "refused the key" in error.message
    assert "0123456789" not in "".join(traceback.format_exception(error)) + error.hint
    assert error.__context__ is None


@pytest.mark.parametrize(("name", "key"), [("openai", KEY), ("bedrock", ACCESS_KEY)])
def test_a_key_that_a_server_echoes_is_redacted(name, key):
    progress = Recorder()
    with serve(name, Refuse(500, f"\x1b[2J{'x' * 230} {key}")) as server:
        error = failure_of(connect(server, name, progress))
    shown = error.message + "".join(progress.details)
    assert key[:6] not in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("name", ["openai", "bedrock"])
def test_a_passing_fault_is_retried(name):
    with serve(name, Refuse(503), Refuse(429), "Hello.") as server:
        assert connect(server, name).text("Be brief.", "Hi") == "Hello."


@pytest.mark.parametrize("name", ["openai", "bedrock"])
def test_a_slow_model_is_waited_for_once_in_a_turn(name):
    with serve(name, delay=30) as server:
        model = connect(server, name, PLANNER_MODEL_TIMEOUT="0.5")
        errors = [failure_of(model), failure_of(model)]
    assert all("timed out" in error.message for error in errors)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("openai", "OPENAI_BASE_URL"), ("ollama", "ollama serve"), ("bedrock", "AWS_ENDPOINT_URL")],
)
def test_a_server_that_has_stopped_is_named(name, remedy):
    with serve(name) as server:
        model = connect(server, name)
    error = failure_of(model)
    assert f"could not be reached at {server.address.removeprefix('http://')}" in error.message
    assert remedy in error.hint


def test_ollama_is_sent_no_key_and_the_older_name_of_the_token_limit(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with serve("ollama") as server:
        connect(server, "ollama", OPENAI_API_KEY=KEY).text("Be brief.", "Hi")
    assert KEY not in str(server.requests[0].headers)
    assert "max_tokens" in server.requests[0].body


def test_an_address_without_its_path_is_explained():
    with serve("openai") as server:
        assert "/v1" in failure_of(connect(server, "openai", OPENAI_BASE_URL=server.address)).hint


def test_a_server_without_schemas_or_tools_still_answers():
    def plain_only(asked):
        if asked.schema:
            return Refuse(400, "This response_format type is unavailable now")
        return Refuse(400, "gemma does not support tools") if asked.tools else {"name": "Oslo"}

    with serve("ollama", plain_only) as server:
        model = connect(server, "ollama")
        assert model.structured(Town, "Name a town.", "Go").name == "Oslo"
        assert "Oslo" in model.converse([HumanMessage("Hi")], [get_weather]).text


def test_bedrock_takes_the_region_from_the_settings():
    with serve("bedrock") as server:
        connect(server, "bedrock", AWS_REGION="eu-north-1").text("Be brief.", "Hi")
    assert "/eu-north-1/" in server.requests[0].headers["authorization"]


def test_bedrock_signs_with_a_profile_only_when_no_key_is_set(tmp_path, monkeypatch):
    file = tmp_path / "credentials"
    file.write_text(f"[trips]\naws_access_key_id={ACCESS_KEY}\naws_secret_access_key=secret\n")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(file))
    no_keys = {"AWS_ACCESS_KEY_ID": None, "AWS_SECRET_ACCESS_KEY": None}
    with serve("bedrock", "Hello.") as server:
        by_profile = connect(server, "bedrock", AWS_PROFILE="trips", **no_keys)
        by_key = connect(server, "bedrock", AWS_PROFILE="trips", AWS_ACCESS_KEY_ID="AKIAOTHER")
        misnamed = connect(server, "bedrock", AWS_PROFILE="tirps", **no_keys)
        assert by_profile.text("Be brief.", "Hi") == "Hello."
        assert "refused the key" in failure_of(by_key).message
        assert "tirps" in failure_of(misnamed).message


def test_a_missing_key_is_named_before_any_call():
    model = open_model(Settings({"PLANNER_MODEL": "together"}), SilentProgress())
    error = failure_of(model)
    assert "has no key" in error.message
    assert "TOGETHER_API_KEY" in error.hint


def test_a_gguf_file_that_is_missing_or_broken_is_explained(tmp_path):
    file = tmp_path / "model.gguf"
    settings = Settings({"PLANNER_MODEL": f"gguf:{file}"})
    assert "no such file" in failure_of(open_model(settings, SilentProgress())).message
    file.write_text("not a model")
    assert "could not be set up" in failure_of(open_model(settings, SilentProgress())).message


@pytest.mark.parametrize("name", MODELS)
def test_every_provider_takes_the_schema_of_the_actions(name):
    reply = reading(act("change_length", "zwei Tage", set=2, add=None), language="de")
    with serve(name, reply) as server:
        heard = hear("nur zwei Tage", "lisbon", model=connect(server, name))
    assert (heard.brief.days, server.violations) == (2, [])


@pytest.mark.parametrize(
    ("name", "switch"),
    [
        ("ollama", {"reasoning_effort": "none"}),
        ("together", {"reasoning": {"enabled": False}}),
        ("ollama:another-model", {}),
        ("openai:any-compatible-model", {}),
    ],
)
def test_thinking_is_off_for_the_defaults_that_would_think(name, switch):
    with OpenAIServer({"name": "Zürich"}, key=None if "ollama" in name else KEY) as server:
        connect(server, name).structured(Town, "Name a town.", "Go")
    [asked] = server.requests
    assert {key: value for key, value in asked.body.items() if "reasoning" in key} == switch
