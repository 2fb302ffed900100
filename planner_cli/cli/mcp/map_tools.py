"""The tools that hold a question or a plan against the map."""

from collections.abc import Iterator

from planner_cli.cli.mcp.thread_tools import OnThread, require_thread
from planner_cli.cli.mcp.tool import Call, Reply, Tool, tool_of
from planner_cli.domain.place_search import PlaceQuery
from planner_cli.graphs import find_places as place_search
from planner_cli.graphs.recheck import recheck_thread
from planner_cli.render.compact import places_text, review_text
from planner_cli.render.json import SCHEMA, review_document


def map_tools() -> Iterator[Tool]:
    """List the tools."""
    yield tool_of(find_places, PlaceQuery, is_read_only=True)
    yield tool_of(check_plan, OnThread, is_read_only=True, uses_network=True)


def find_places(query: PlaceQuery, call: Call) -> Reply:
    """Find real places on the stored map: what is near a stop, or a name or kind in a town.

    To put one in a trip, give its name to add_wish or swap_stop with `named` true.
    """
    if query.thread is not None:
        require_thread(call.settings, query.thread)
    search = place_search.find_places(call.settings, query)
    return Reply(places_text(search), {"schema": SCHEMA, **search.dump()})


def check_plan(arguments: OnThread, call: Call) -> Reply:
    """Hold a thread's plan against fresh weather and opening hours."""
    require_thread(call.settings, arguments.thread)
    review = recheck_thread(call.settings, arguments.thread, call.progress)
    return Reply(review_text(review), review_document(review))
