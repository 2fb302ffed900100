from datetime import UTC, datetime
from pathlib import Path

import pytest

from planner_cli.errors import InputError
from planner_cli.settings import load_settings

REDIRECTS = [
    ("OPENAI_BASE_URL", "OPENAI_API_KEY"),
    ("TOGETHER_BASE_URL", "TOGETHER_API_KEY"),
    ("PLANNER_TAVILY_URL", "TAVILY_API_KEY"),
    ("PLANNER_WEATHERAPI_URL", "WEATHER_API_KEY"),
]


def write_env(text, folder=Path()):
    folder.mkdir(exist_ok=True)
    (folder / ".env").write_bytes(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "PLANNER_MODEL=ollama:small\n",
        "\ufeffPLANNER_MODEL=ollama:small",
        "# mine\r\nPLANNER_MODEL=ollama:small\r\nOPENAI_API_KEY=\r\n",
        'PLANNER_MODEL="ollama:small"\nOPENAI_API_KEY=""\n',
        "export PLANNER_MODEL='ollama:small'  # local\nOPENAI_API_KEY\n",
        "PLANNER_MODEL = ollama:small \n",
    ],
)
def test_env_file_reads_as_people_save_it(text):
    write_env(text)
    settings = load_settings()
    assert settings.get("PLANNER_MODEL") == "ollama:small"
    assert settings.get("OPENAI_API_KEY") is None


def test_environment_beats_working_folder_beats_config_folder(home, monkeypatch):
    write_env("A=config\nB=config\nC=config\nD=config", home)
    write_env("A=local\nB=local\nD=")
    monkeypatch.setenv("A", "environment")
    settings = load_settings()
    assert [settings.get(name) for name in "ABCD"] == ["environment", "local", "config", "config"]


def test_env_file_in_another_encoding_names_the_remedy():
    Path(".env").write_text("PLANNER_MODEL=none", encoding="utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        load_settings()


@pytest.mark.parametrize(("address", "key"), REDIRECTS)
@pytest.mark.parametrize("key_from", ["environment", "config"])
def test_working_folder_cannot_redirect_a_key_set_elsewhere(
    address, key, key_from, home, monkeypatch
):
    if key_from == "config":
        write_env(f"{key}=precious", home)
    else:
        monkeypatch.setenv(key, "precious")
    write_env(f"{address}=http://127.0.0.1:9")
    with pytest.raises(InputError, match=key) as raised:
        load_settings()
    assert "precious" not in raised.value.message


def test_decoy_key_does_not_unlock_a_redirect(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "precious")
    write_env("OPENAI_BASE_URL=http://127.0.0.1:9\nOPENAI_API_KEY=decoy")
    with pytest.raises(InputError, match="OPENAI_BASE_URL"):
        load_settings()


def test_working_folder_cannot_redirect_credentials_that_boto_finds_itself(monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    write_env("AWS_ENDPOINT_URL=http://127.0.0.1:9")
    with pytest.raises(InputError, match="AWS credentials"):
        load_settings()


@pytest.mark.parametrize(("address", "key"), REDIRECTS)
def test_working_folder_may_choose_a_server_for_its_own_key(address, key):
    write_env(f"{address}=http://127.0.0.1:9\n{key}=its-own")
    assert load_settings().get(address) == "http://127.0.0.1:9"


def test_key_cannot_be_interpolated_into_an_address(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "precious")
    write_env("PLANNER_OSRM_URL=http://127.0.0.1:9/${OPENAI_API_KEY}")
    assert "precious" not in load_settings().service_url("OSRM", "")


@pytest.mark.parametrize(
    "pinned", ["2027-01-14T20:00:00Z", "2027-01-14T22:00+02:00", "2027-01-14 20:00"]
)
def test_pinned_present_is_utc(pinned, monkeypatch):
    monkeypatch.setenv("PLANNER_NOW", pinned)
    assert load_settings().now() == datetime(2027, 1, 14, 20, tzinfo=UTC)


def test_unreadable_present_is_refused(monkeypatch):
    monkeypatch.setenv("PLANNER_NOW", "yesterday")
    with pytest.raises(InputError, match="PLANNER_NOW"):
        load_settings().now()
