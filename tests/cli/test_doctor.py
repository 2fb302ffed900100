import pytest


def checks(outcome):
    return {check["subject"]: check for check in outcome.json["checks"]}


def test_it_says_what_each_missing_key_would_add_and_touches_nothing(planner, services, home):
    outcome = planner("doctor")

    assert outcome.code == 0
    assert all(words in outcome.out for words in ("WeatherAPI.com", "keyless cap", "logs"))
    assert services.requests == []
    assert not home.exists()


def test_it_names_the_model_and_shows_no_secret(planner, monkeypatch):
    monkeypatch.delenv("PLANNER_OFFLINE")
    monkeypatch.setenv("TOGETHER_API_KEY", "tg-0123456789")
    monkeypatch.setenv("PLANNER_OSRM_URL", "http://me:hunter2@127.0.0.1:5000")

    outcome = planner("doctor", "--json")

    assert checks(outcome)["Model"]["detail"].startswith("together:")
    assert checks(outcome)["PLANNER_OSRM_URL"]["detail"] == "127.0.0.1:5000"
    assert "tg-0123456789" not in outcome.out


@pytest.mark.parametrize(
    ("variable", "value", "subject"),
    [
        ("PLANNER_MODEL", "openai", "Model"),
        ("PLANNER_MODEL", "gpt-4o", "Model"),
        ("PLANNER_MODEL", "gguf:missing.gguf", "Model"),
        ("PLANNER_PHOTON_URL", "photon", "PLANNER_PHOTON_URL"),
        ("PLANNER_NOW", "soon", "Services"),
    ],
)
def test_a_setting_that_cannot_work_is_a_problem(planner, monkeypatch, variable, value, subject):
    monkeypatch.delenv("PLANNER_OFFLINE")
    monkeypatch.setenv(variable, value)

    outcome = planner("doctor", "--json")

    assert outcome.code == 1
    assert checks(outcome)[subject]["state"] == "problem"
    assert checks(outcome)[subject]["remedy"]


def test_a_damaged_database_is_a_problem(planner, home):
    home.mkdir()
    (home / "threads.sqlite").write_text("not a database, and long enough to be read as one" * 9)

    assert "damaged" in checks(planner("doctor", "--json"))["Data"]["detail"]
