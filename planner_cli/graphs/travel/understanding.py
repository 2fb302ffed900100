"""From a turn to a draft brief, or to a reply when there is nothing to plan."""

from planner_cli.domain.brief import Brief
from planner_cli.domain.notes import Notice, Question
from planner_cli.domain.plan import Trip
from planner_cli.domain.result import Result
from planner_cli.domain.text import join_words
from planner_cli.graphs.commit import commit_question, commit_turn
from planner_cli.graphs.context import Context
from planner_cli.graphs.state import Pending, ThreadState, event_of, pending_of, trip_of, turn_of
from planner_cli.graphs.travel.draft import Heard, TripDraft
from planner_cli.graphs.travel.facts import facts_for
from planner_cli.graphs.travel.hearing import hear
from planner_cli.graphs.travel.settling import hear_answer, settle
from planner_cli.graphs.unread import ask_to_rephrase, nothing_matches, unread_notice
from planner_cli.planning.trip.answers import answer_enquiry
from planner_cli.planning.trip.changes import brief_changes
from planner_cli.planning.trip.edits.apply import Applied, apply_edit
from planner_cli.planning.trip.edits.basics import refuse_impossible
from planner_cli.planning.trip.resolve import resolve_trip

EXAMPLES = '"add a park", "drop the first museum", "lunch at 1" or "make it cheaper"'


def understand_turn(state: ThreadState, context: Context) -> TripDraft | ThreadState:
    """A draft to plan from, or the update that ends the turn."""
    turn, trip = turn_of(state), trip_of(state)
    pending = pending_of(state, "travel")
    heard = hear_answer(pending, turn, trip, context) if pending else hear(turn, trip, context)
    refuse_impossible(heard.edit)
    settled = settle(heard, trip, event_of(state), context)
    if isinstance(settled, Pending):
        asking = _about(trip, "").replace(warnings=heard.warnings)
        return commit_question(state, context, settled, asking)
    applied = apply_edit(trip.brief if trip else Brief(), settled.edit, trip.plan if trip else None)
    draft = _draft(settled, applied, trip, context)
    if trip and not _needs_planning(draft, settled, applied, trip):
        return commit_turn(state, context, _without_planning(settled, applied, trip))
    if turn.dry_run:
        return commit_turn(state, context, _as_understood(draft, trip, context))
    return draft


def _draft(heard: Heard, applied: Applied, trip: Trip | None, context: Context) -> TripDraft:
    warnings = list(heard.warnings)
    if heard.unread:
        warnings.append(unread_notice(heard.unread))
    if applied.misses:
        warnings.append(Notice(code="no_such_stop", message=nothing_matches(applied.misses)))
    return TripDraft(
        brief=applied.brief,
        facts=facts_for(applied.brief, context.facts),
        language=heard.language or (trip.language if trip else None),
        notes=(*heard.notes, *applied.notes),
        changes=(*brief_changes(trip.brief, applied.brief), *applied.cleared) if trip else (),
        warnings=tuple(warnings),
    )


def _needs_planning(draft: TripDraft, heard: Heard, applied: Applied, trip: Trip) -> bool:
    if draft.brief != trip.brief:
        return True
    if heard.enquiry or applied.misses:
        return False
    return not heard.edit.is_empty or draft.facts != trip.facts


def _without_planning(heard: Heard, applied: Applied, trip: Trip) -> Result:
    if heard.enquiry and (heard.enquiry.about != "plan" or heard.enquiry.day or heard.enquiry.stop):
        answer = answer_enquiry(heard.enquiry, trip.plan)
        return Result.showing(trip, answer).replace(answer_only=True)
    if heard.enquiry or not (heard.unread or applied.misses):
        return Result.showing(trip, f"{trip.plan.title}, unchanged.")
    if applied.misses:
        sights = dict.fromkeys(stop.name for stop in trip.plan.stops if stop.kind == "activity")
        text = f"{nothing_matches(applied.misses)} It has {join_words(sights)}."
        text += " What should change?"
    else:
        text = ask_to_rephrase(heard.unread, EXAMPLES)
    return _about(trip, text).replace(question=Question(text=text), warnings=heard.warnings)


def _as_understood(draft: TripDraft, trip: Trip | None, context: Context) -> Result:
    resolved = resolve_trip(draft.planning_brief, trip.plan if trip else None, context.now)
    return Result(
        kind="travel",
        reply="Nothing was planned or saved.",
        trip_brief=draft.brief,
        assumptions=(*draft.notes, *resolved.assumptions),
        changes=draft.changes,
        warnings=draft.warnings,
    )


def _about(trip: Trip | None, reply: str) -> Result:
    return Result(kind="travel", reply=reply, trip_brief=trip.brief if trip else None)
