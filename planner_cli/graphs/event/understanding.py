"""From a turn to a request for the roles, or to a reply when there is nothing to plan."""

from planner_cli.domain.event import Event, EventBrief
from planner_cli.domain.notes import Notice, Question
from planner_cli.domain.result import Result
from planner_cli.graphs.commit import commit_question, commit_turn
from planner_cli.graphs.context import Context
from planner_cli.graphs.event.hearing import hear
from planner_cli.graphs.event.settling import hear_answer, settle
from planner_cli.graphs.event.state import EventRequest, Heard
from planner_cli.graphs.state import Pending, ThreadState, event_of, pending_of, trip_of, turn_of
from planner_cli.graphs.unread import ask_to_rephrase, nothing_matches, unread_notice
from planner_cli.planning.event.answers import answer_event_enquiry
from planner_cli.planning.event.changes import event_brief_changes
from planner_cli.planning.event.edits.apply import Applied, apply_event_edit, refuse_impossible
from planner_cli.planning.event.resolve import assumptions_of, resolve_event

DEFAULT_REVISIONS = 2
EXAMPLES = '"make it 300 guests", "use the second venue" or "add a keynote at 10"'


def understand_turn(state: ThreadState, context: Context) -> EventRequest | ThreadState:
    """A request to plan from, or the update that ends the turn."""
    turn, event = turn_of(state), event_of(state)
    pending = pending_of(state, "event")
    heard = hear_answer(pending, turn, event, context) if pending else hear(turn, event, context)
    refuse_impossible(heard.edit)
    settled = settle(heard, event, trip_of(state), context)
    if isinstance(settled, Pending):
        return commit_question(state, context, settled, _about(event, "", heard))
    brief, plan = (event.brief, event.plan) if event else (EventBrief(), None)
    city = settled.edit.city or brief.city
    assert city is not None
    applied = apply_event_edit(brief, settled.edit, plan, city.today(context.now))
    if event and applied.brief == event.brief and not settled.edit.replan:
        return commit_turn(state, context, _without_planning(settled, applied, event))
    request = _request(settled, applied, event, context)
    if turn.dry_run:
        return commit_turn(state, context, _as_understood(request, event, context))
    return request


def _request(heard: Heard, applied: Applied, event: Event | None, context: Context) -> EventRequest:
    brief, warnings = applied.brief, list(heard.warnings)
    if heard.unread:
        warnings.append(unread_notice(heard.unread))
    if applied.misses and event:
        warnings.append(Notice(code="no_such_item", message=nothing_matches(applied.misses)))
    outdoors = resolve_event(brief, event.plan if event else None, context.now).outdoors
    before = event and (event.brief.city, event.brief.type, event.plan.outdoors)
    return EventRequest(
        brief=brief,
        max_revisions=heard.max_revisions or DEFAULT_REVISIONS,
        is_fresh=heard.edit.replan or before != (brief.city, brief.type, outdoors),
        language=heard.language or (event.language if event else None),
        notes=heard.notes,
        warnings=tuple(warnings),
    )


def _without_planning(heard: Heard, applied: Applied, event: Event) -> Result:
    if heard.enquiry:
        answer = answer_event_enquiry(heard.enquiry, event)
        return Result.showing(event, answer).replace(answer_only=True)
    if applied.misses:
        names = dict.fromkeys(item.name for item in event.plan.programme if item.for_guests)
        text = f"{nothing_matches(applied.misses)} "
        text += f"The programme has: {'; '.join(names)}. What should change?"
    elif heard.unread:
        text = ask_to_rephrase(heard.unread, EXAMPLES)
    else:
        return Result.showing(event, f"{event.plan.title}, unchanged.")
    return _about(event, text, heard).replace(question=Question(text=text))


def _as_understood(request: EventRequest, event: Event | None, context: Context) -> Result:
    resolved = resolve_event(request.brief, event.plan if event else None, context.now)
    changes = event_brief_changes(event.brief, request.brief, planned=False) if event else ()
    return Result(
        kind="event",
        reply="Nothing was planned or saved.",
        event_brief=request.brief,
        assumptions=(*request.notes, *assumptions_of(resolved)),
        changes=tuple(changes),
        warnings=request.warnings,
    )


def _about(event: Event | None, reply: str, heard: Heard) -> Result:
    brief = event.brief if event else None
    return Result(kind="event", reply=reply, event_brief=brief, warnings=heard.warnings)
