"""The tools that hold a question or a plan against the map."""

import re
from collections.abc import Iterator

from planner_cli.cli.mcp.thread_tools import OnThread, require_thread
from planner_cli.cli.mcp.tool import Arguments, Call, Reply, Tool, tool_of
from planner_cli.domain.actions.values import Words
from planner_cli.domain.place_search import PlaceQuery
from planner_cli.errors import InputError
from planner_cli.graphs import find_places as place_search
from planner_cli.graphs.itinerary import check as itinerary_check
from planner_cli.graphs.recheck import recheck_thread
from planner_cli.render.compact import places_text, review_text
from planner_cli.render.json import SCHEMA, review_document


class ItineraryText(Arguments):
    """Someone else's itinerary."""

    text: str
    """The itinerary itself, as Markdown, plain text or iCalendar. Never a file's name."""
    city: Words | None = None
    """Its town, if the text does not say."""
    start: Words | None = None
    """Its first day, YYYY-MM-DD, if the text has no dates."""


def map_tools() -> Iterator[Tool]:
    """List the tools."""
    yield tool_of(find_places, PlaceQuery, is_read_only=True)
    yield tool_of(check_plan, OnThread, is_read_only=True, uses_network=True)
    yield tool_of(check_itinerary, ItineraryText, is_read_only=True, uses_network=True)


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


def check_itinerary(arguments: ItineraryText, call: Call) -> Reply:
    """Check any itinerary, your own draft too, against the map and the weather.

    It finds places that are closed, unknown or too far apart, and times that overlap. Lines such
    as "10:00-12:00 City Museum" under a heading for each day read best.
    """
    try:
        review = itinerary_check.check_itinerary(
            arguments.text,
            arguments.city,
            arguments.start,
            settings=call.settings,
            progress=call.progress,
        )
    except InputError as error:
        # The remedies name the command's flags, which are this tool's arguments.
        hint = error.hint and re.sub(r"--(city|start)\b", r"`\1`", error.hint)
        raise InputError(error.message, hint) from None
    return Reply(review_text(review), review_document(review))
