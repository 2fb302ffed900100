"""Making a checked itinerary the plan of a thread."""

from planner_cli.domain.notes import Notice
from planner_cli.domain.progress import Progress
from planner_cli.domain.result import Result
from planner_cli.domain.review import ItineraryReview
from planner_cli.errors import InputError
from planner_cli.graphs.itinerary.check import examine
from planner_cli.graphs.state import Turn
from planner_cli.graphs.turn import run_turn
from planner_cli.itinerary.mend import list_changes, plan_actions
from planner_cli.memory.storage import open_storage
from planner_cli.settings import Settings


def adopt_itinerary(
    text: str,
    city: str | None,
    start: str | None,
    thread: str,
    settings: Settings,
    progress: Progress,
) -> tuple[Result, ItineraryReview]:
    """Plan the itinerary in one turn. The result's changes are those made to the itinerary."""
    _refuse_taken(thread, settings)
    checked = examine(text, city, start, settings, progress)
    review, days = checked.review, checked.days
    if not any(stop.place for stop in review.stops):
        raise InputError(
            f"No stop of the itinerary is on the map of {checked.city.name}, so nothing was saved.",
            "Run it without --adopt to see what was read.",
        )
    actions = plan_actions(days, checked.findings, checked.travel)
    unread = [
        Notice(code="unread_words", message=f"Line {each.line} was not read: {each.text}")
        for each in review.unread
    ]
    doubts = [Notice(code="unsure_dates", message=each) for each in checked.doubts]
    turn = Turn(
        graph="travel",
        options={"actions": [action.dump() for action in actions]},
        offline=settings.offline,
        warnings=(*doubts, *unread),
    )
    result = run_turn(turn, thread, settings, progress)
    if result.trip_plan:
        result = result.replace(changes=list_changes(days, checked.findings, result.trip_plan))
    return result, review


def _refuse_taken(thread: str, settings: Settings) -> None:
    if not thread.strip():
        raise InputError("The thread id is empty.", "Give --thread a name.")
    with open_storage(settings.data_dir, create=False) as storage:
        has_trip = bool(storage.checkpoints.newest(thread).values.get("trip"))
    if has_trip:
        raise InputError(
            f'Thread "{thread}" already has a trip, which was left as it is.',
            "Adopt the itinerary on a new thread: give -t another name.",
        )
