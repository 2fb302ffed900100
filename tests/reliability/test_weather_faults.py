"""Each weather service in turn at fault. Those of a trip are in `cli/test_travel_online.py`."""

import pytest

from tests.support.services.server import FAULTS

QUESTIONS = {
    "forecast": "will it rain in Rome tomorrow?",
    "archive": "what is the weather like in Rome on 3 September?",
    "geocoding": "will it rain in Zorblington tomorrow?",
    "weatherapi": "will it rain in Rome tomorrow?",
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("service", QUESTIONS)
def test_a_fault_gives_an_answer_or_a_clear_error_and_is_not_cached(
    planner, services, monkeypatch, service, fault
):
    if service == "weatherapi":
        monkeypatch.setenv("WEATHER_API_KEY", services.weatherapi.api_key)
    if fault in ("slow", "dripping"):
        monkeypatch.setenv("PLANNER_SOURCE_TIMEOUT", "1")
    stand_in = getattr(services, service)
    stand_in.fault = fault
    result = planner("weather", QUESTIONS[service], "--json").json

    if service == "weatherapi":
        assert result["forecast"]["days"]
        assert "Open-Meteo answered instead" in result["warnings"][0]["message"]
    else:
        assert result["forecast"] is None
        assert result["question"] or result["error"]["hint"]

    stand_in.fault = None
    stand_in.requests.clear()
    planner("weather", QUESTIONS[service])
    # A name that the geocoder does not know is an answer, and is remembered for a short while.
    assert stand_in.requests or (service, fault) == ("geocoding", "empty")
