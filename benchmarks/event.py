"""How much of an event's waiting is done side by side."""

import contextlib
import io
import json
import os
import time
from unittest import mock

from benchmarks.figure import Figure
from benchmarks.setting import fresh_home
from planner_cli.cli.app import run
from tests.support.models.openai_server import OpenAIServer
from tests.support.models.script import by_schema
from tests.support.services.fixture import Services

DELAY_SECONDS = 1.0
CALLS_IN_A_ROW = 7 + 6
"""Seven model calls and six searches: two drafts, with one role working at a time."""
# The last words are beyond the built-in reader, so that the model is asked to read it too.
REQUEST = "a wedding for 120 in Helsinki on 10 June 2028, somewhere with an old-world atmosphere"
REPLIES = by_schema(
    Actions={"actions": []},
    VenuePicks={"numbers": [2, 1]},
    Writeup={"introduction": "A summer wedding in the centre of town."},
    Critique={"approved": False, "queries": ["officiant", "noise after ten", "late transport"]},
)


def measure() -> list[Figure]:
    _two_drafts(delay=0)  # Pays for the imports.
    seconds, model_calls, searches = _two_drafts(DELAY_SECONDS)
    in_a_row = CALLS_IN_A_ROW * DELAY_SECONDS
    detail = (
        f"{seconds:.2f} s against {in_a_row:g} s; {model_calls} model calls and {searches} "
        f"searches, each delayed {DELAY_SECONDS:g} s"
    )
    name = "Two drafts against seven model calls and six searches in a row"
    return [Figure(name, seconds / in_a_row, "×", at_most=0.6, detail=detail)]


def _two_drafts(delay: float) -> tuple[float, int, int]:
    services = Services()
    services.tavily.delay = delay
    for number in range(3):
        tags = {"amenity": "events_venue"}
        services.world.add(f"Hall {'ABC'[number]}", 60.17 + number / 100, 24.94, tags)
    with contextlib.ExitStack() as stack:
        stack.callback(services.stop)
        stack.enter_context(fresh_home())
        model = stack.enter_context(OpenAIServer(REPLIES, delay=delay))
        variables = {**services.variables, **model.variables(), "TAVILY_API_KEY": ""}
        stack.enter_context(mock.patch.dict(os.environ, {**variables, "PLANNER_OFFLINE": "0"}))
        output = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        began = time.perf_counter()
        run(["event", REQUEST, "--json", "--quiet"])
        seconds = time.perf_counter() - began
    result = json.loads(output.getvalue())
    if not result["plan"] or result["plan"]["revisions"] != 2:
        raise RuntimeError(f"Two drafts were not written: {result['error'] or result['warnings']}")
    return seconds, len(model.requests), len(services.tavily.requests)
