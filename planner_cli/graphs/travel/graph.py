"""understand → ground → schedule ⇄ check → present."""

from dataclasses import replace
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from planner_cli.domain.grounds import Grounds
from planner_cli.domain.plan import Trip
from planner_cli.graphs.commit import commit_plan
from planner_cli.graphs.context import Context
from planner_cli.graphs.state import ThreadState, trip_of
from planner_cli.graphs.travel.draft import Draft, TravelState, draft_of
from planner_cli.graphs.travel.facts import with_facts
from planner_cli.graphs.travel.grounding import ground_trip
from planner_cli.graphs.travel.presenting import finished_trip, headline
from planner_cli.graphs.travel.proposals import with_proposals
from planner_cli.graphs.travel.routes import route_walks
from planner_cli.graphs.travel.understanding import understand_turn
from planner_cli.planning.checks.trip import check_trip
from planner_cli.planning.editing.changes import plan_changes
from planner_cli.planning.editing.failures import without_failed_stops
from planner_cli.planning.trip.frame import Frame, frame_trip
from planner_cli.planning.trip.schedule import schedule_trip

MAX_RESCHEDULES = 2


def understand(
    state: TravelState, runtime: Runtime[Context]
) -> Command[Literal["ground", "__end__"]]:
    runtime.context.progress.step("Reading the request")
    outcome = understand_turn(state, runtime.context)
    if isinstance(outcome, Draft):
        return Command(update={"trip_draft": outcome.dump()}, goto="ground")
    return Command(update={**outcome, "trip_draft": None}, goto="__end__")


def ground(state: TravelState, runtime: Runtime[Context]) -> TravelState:
    draft = with_proposals(draft_of(state), trip_of(state), runtime.context)
    _frame_and_grounds(draft, trip_of(state), runtime.context)
    return {"trip_draft": draft.dump()}


def schedule(state: TravelState, runtime: Runtime[Context]) -> TravelState:
    context, draft, trip = runtime.context, draft_of(state), trip_of(state)
    context.progress.step("Scheduling")
    frame, grounds = _frame_and_grounds(draft, trip, context)
    brief, banned = draft.planning_brief, draft.banned
    previous = trip and trip.replace(brief=with_facts(trip.brief, trip.facts))
    scheduled = schedule_trip(brief, frame, grounds, previous, banned=banned)
    if draft.attempts == 0:
        routes = route_walks(scheduled.plan, context.sources)
        draft = draft.replace(walks=routes.value, route_sources=routes.sources)
        draft = draft.warning(*routes.warnings)
        if routes.value:
            grounds = replace(grounds, walks=routes.value)
            scheduled = schedule_trip(brief, frame, grounds, Trip(brief=brief, plan=scheduled.plan))
    return {"trip_draft": draft.replace(schedule=scheduled, attempts=draft.attempts + 1).dump()}


def check(state: TravelState, runtime: Runtime[Context]) -> Command[Literal["schedule", "present"]]:
    context, draft = runtime.context, draft_of(state)
    context.progress.step("Checking the plan")
    frame, grounds = _frame_and_grounds(draft, trip_of(state), context)
    scheduled = draft.scheduled
    findings = check_trip(scheduled.plan, scheduled.unmet, draft.planning_brief, frame, grounds)
    for finding in findings:
        context.progress.detail(f"Check failed: {finding.message}")
    offenders = tuple(finding.stop_id for finding in findings if finding.stop_id)
    if offenders and draft.attempts <= MAX_RESCHEDULES:
        draft = draft.replace(banned=(*draft.banned, *offenders))
        return Command(update={"trip_draft": draft.dump()}, goto="schedule")
    draft = draft.replace(schedule=without_failed_stops(scheduled, findings))
    return Command(update={"trip_draft": draft.dump()}, goto="present")


def present(state: TravelState, runtime: Runtime[Context]) -> TravelState:
    context, draft, previous = runtime.context, draft_of(state), trip_of(state)
    frame, grounds = _frame_and_grounds(draft, previous, context)
    trip, warnings = finished_trip(draft, frame, grounds, previous, context)
    changes = (*draft.changes, *plan_changes(previous.plan, trip.plan)) if previous else ()
    reply = headline(trip, frame.people)
    return {**commit_plan(state, context, trip, reply, changes, warnings), "trip_draft": None}


def build() -> StateGraph[TravelState, Context, ThreadState, ThreadState]:
    graph = StateGraph(
        TravelState, context_schema=Context, input_schema=ThreadState, output_schema=ThreadState
    )
    graph.add_node(understand)
    graph.add_sequence([ground, schedule, check])
    graph.add_node(present)
    graph.add_edge(START, "understand")
    graph.set_finish_point("present")
    return graph


def _frame_and_grounds(draft: Draft, trip: Trip | None, context: Context) -> tuple[Frame, Grounds]:
    brief = draft.planning_brief
    frame = frame_trip(brief, trip.plan if trip else None, context.now)
    grounds = context.once(
        "trip grounds",
        lambda: ground_trip(brief, frame, context.sources, context.progress, draft.proposals),
    )
    return frame, replace(grounds, walks=draft.walks)
