"""understand → venue planner ‖ logistics manager ‖ researcher → planner → editor → present.

Until the editor approves or the drafts run out: editor → critique researcher → planner.
"""

from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from planner_cli.graphs.context import Context
from planner_cli.graphs.event.editor import editor
from planner_cli.graphs.event.intake import understand_turn
from planner_cli.graphs.event.logistics_manager import logistics_manager
from planner_cli.graphs.event.planner import planner
from planner_cli.graphs.event.researcher import critique_researcher, researcher
from planner_cli.graphs.event.result import present
from planner_cli.graphs.event.state import CLEARED, EventRequest, EventState
from planner_cli.graphs.event.venue_planner import venue_planner
from planner_cli.graphs.state import ThreadState

FirstRole = Literal["venue_planner", "logistics_manager", "researcher"]
FIRST_ROLES: list[FirstRole] = ["venue_planner", "logistics_manager", "researcher"]


def understand(
    state: EventState, runtime: Runtime[Context]
) -> Command[Literal["venue_planner", "logistics_manager", "researcher", "__end__"]]:
    """Read the message into a request, or end the turn with a question or an answer."""
    runtime.context.progress.step("Reading the request")
    outcome = understand_turn(state, runtime.context)
    if isinstance(outcome, EventRequest):
        return Command(update={**CLEARED, "event_request": outcome.dump()}, goto=FIRST_ROLES)
    return Command(update={**outcome, **CLEARED}, goto="__end__")


def build() -> StateGraph[EventState, Context, ThreadState, ThreadState]:
    """Lay out the event graph."""
    graph = StateGraph(
        EventState, context_schema=Context, input_schema=ThreadState, output_schema=ThreadState
    )
    graph.add_node(understand)
    graph.add_node(venue_planner)
    graph.add_node(logistics_manager)
    graph.add_node(researcher)
    graph.add_node(planner)
    graph.add_node(editor)
    graph.add_node(critique_researcher)
    graph.add_node(present)
    graph.add_edge(START, "understand")
    # They finish in one step, so the planner runs once. A joined edge would keep a count, which
    # a killed turn would leave half full for the next.
    for role in FIRST_ROLES:
        graph.add_edge(role, "planner")
    graph.add_edge("planner", "editor")
    graph.add_edge("critique_researcher", "planner")
    graph.set_finish_point("present")
    return graph
