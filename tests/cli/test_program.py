import pytest

from planner_cli import __version__
from tests.support.cli import in_new_process

HEAVY = {"langgraph", "langchain_core", "pyvrp", "rich", "httpx", "boto3", "openai"}


def imported_by(monkeypatch, *arguments):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    outcome = in_new_process(*arguments)
    assert outcome.code == 0
    return {line.split("|")[-1].strip() for line in outcome.err.splitlines()}


@pytest.mark.parametrize("arguments", [["--help"], ["travel", "--help"], ["threads", "list"]])
def test_quick_commands_import_nothing_heavy(monkeypatch, arguments):
    imported = imported_by(monkeypatch, *arguments)
    assert "typer" in imported
    assert not imported & {*HEAVY, "planner_cli.domain.record"}


def test_a_plan_with_no_model_imports_no_provider(monkeypatch):
    imported = imported_by(monkeypatch, "travel", "A day in Helsinki")
    assert "pyvrp" in imported
    assert not imported & {"boto3", "openai", "langchain_openai", "langchain_aws", "tavily"}


def test_version(planner):
    assert planner("--version").out == f"planner {__version__}\n"


def test_the_shell_completes_a_command(monkeypatch):
    monkeypatch.setenv("_PLANNER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "planner tr")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert in_new_process().out.split() == ["travel"]


def test_an_unknown_flag_is_bad_input_in_json_too(planner):
    outcome = planner("weather", "--frob", "--json")
    assert (outcome.code, outcome.json["kind"]) == (2, "weather")
    assert "--frob" in outcome.json["error"]["message"]


def test_an_unexpected_failure_is_short_and_its_log_holds_no_key(planner, monkeypatch, home):
    def fail(_):
        raise RuntimeError("leaked sk-very-secret")

    monkeypatch.delenv("PLANNER_DEBUG")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    monkeypatch.setattr("planner_cli.cli.threads.list_threads", fail)
    outcome = planner("threads", "list")
    log = (home / "logs" / "planner.log").read_text()
    assert (outcome.code, "Traceback" in outcome.err) == (1, False)
    assert "leaked [OPENAI_API_KEY]" in log
    assert "sk-very-secret" not in log + outcome.err


def test_results_go_to_stdout_and_progress_to_stderr(planner):
    outcome = planner("travel", "A day in Rome", "-t", "t")
    assert "Scheduling" in outcome.err
    assert "Scheduling" not in outcome.out
    assert planner("travel", "add a day", "-t", "t", "--quiet").err == ""
