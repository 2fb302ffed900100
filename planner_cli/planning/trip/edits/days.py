"""Edits to the shape of a trip's days: their hours, meals, pace and journeys."""

import datetime as dt

from planner_cli.domain.actions.shared import SetHours, ShiftHours
from planner_cli.domain.actions.trip import (
    AddWish,
    ClearDay,
    MoveStop,
    RemoveStop,
    SetJourney,
    SetMealTime,
    SetPace,
    SwapDays,
)
from planner_cli.domain.actions.values import MINUTES_A_DAY, StopRef, shifted
from planner_cli.domain.brief import DayHours, Journey, MealTime
from planner_cli.planning.editor import RefusedError
from planner_cli.planning.trip.edits.editor import TripEditor, apply_action, with_item
from planner_cli.planning.trip.edits.references import MEAL_HOURS, PART_HOURS, matching_stops

USUAL_START, USUAL_END = dt.time(9, 30), dt.time(21)
USUAL_END_HOUR = 19
NOON = 12
JOURNEY_HOURS = {"arrival": 13, "departure": 14}


@apply_action.register
def _set_hours(action: SetHours, editor: TripEditor) -> None:
    start = action.start and action.start.nearest(NOON)
    end = None
    if action.end:
        end = action.end.next_after(start) if start else action.end.nearest(USUAL_END_HOUR)
    if start or end:
        hours = DayHours(start=start, end=end, day=action.day)
        editor.set(hours=with_item(editor.brief.hours, hours))


@apply_action.register
def _shift_hours(action: ShiftHours, editor: TripEditor) -> None:
    """Later and earlier are measured from the plan as the user sees it."""
    planned = editor.plan.days if editor.plan else ()
    days = [day for day in planned if day.stops and editor.falls_on(day.stops[0], action.day)]
    start = min((day.stops[0].start.time() for day in days), default=USUAL_START)
    end = max((day.stops[-1].end.time() for day in days), default=USUAL_END)
    hours = DayHours(
        start=_same_day(start, action.start_minutes) if action.start_minutes else None,
        end=_same_day(end, action.end_minutes) if action.end_minutes else None,
        day=action.day,
    )
    if hours.start or hours.end:
        editor.set(hours=with_item(editor.brief.hours, hours))


@apply_action.register
def _set_meal_time(action: SetMealTime, editor: TripEditor) -> None:
    ref = StopRef(text=action.meal, meal=action.meal, day=action.day)
    meals = matching_stops(ref, editor.plan) if editor.plan else []
    booked = [stop for stop in meals if stop.booked and (action.day or len(meals) == 1)]
    if booked and action.skip:
        apply_action(RemoveStop(stop=ref), editor)
        return
    usual = meals[0].start.time() if meals else dt.time(MEAL_HOURS[action.meal])
    start = action.time.nearest(MEAL_HOURS[action.meal]) if action.time else usual
    start = shifted(start, action.later_minutes)
    if booked:
        apply_action(MoveStop(stop=booked[0].id, time={"time": start}), editor)
        return
    meal_time = MealTime(meal=action.meal, start=None if action.skip else start, day=action.day)
    editor.set(meal_times=with_item(editor.brief.meal_times, meal_time))


@apply_action.register
def _set_pace(action: SetPace, editor: TripEditor) -> None:
    """For one day of a plan it is a stop less or more, which leaves the other days alone."""
    if action.day is None or editor.plan is None:
        editor.set(pace=action.pace)
    elif action.pace == "packed":
        apply_action(AddWish(what="more to see", kind="sightseeing", day=action.day), editor)
    else:
        apply_action(RemoveStop(stop=StopRef(text="", ordinal=-1, day=action.day)), editor)


@apply_action.register
def _clear_day(action: ClearDay, editor: TripEditor) -> None:
    if action.part is None:
        editor.set(free_days=with_item(editor.brief.free_days, action.day))
        return
    sights = StopRef(text="", day=action.day, part=action.part, every=True)
    if not editor.stops(sights):
        raise RefusedError(f"The {action.part} of {action.day} has no sights to drop.")
    for stop in editor.stops(sights):
        pins = (pin for pin in editor.brief.pins if pin.stop_id == stop.id)
        is_moved = any(not editor.falls_on(stop, pin.day) for pin in pins)
        if not is_moved:
            apply_action(RemoveStop(stop=stop.id), editor)


@apply_action.register
def _swap_days(action: SwapDays, editor: TripEditor) -> None:
    for source, target in ((action.day, action.other), (action.other, action.day)):
        sights = StopRef(text="", day=source, every=True)
        if editor.stops(sights):
            apply_action(MoveStop(stop=sights, day=target), editor)


@apply_action.register
def _set_journey(action: SetJourney, editor: TripEditor) -> None:
    usual_hour = PART_HOURS[action.part] if action.part else JOURNEY_HOURS[action.end]
    if action.time:
        time = action.time.nearest(usual_hour)
    elif action.part:
        time = dt.time(usual_hour)
        editor.notes.append(f"Took the {action.end} in the {action.part} to be at {time:%H:%M}.")
    else:
        raise RefusedError(f"The {action.end} needs a time.")
    editor.set(**{action.end: Journey(time=time, by=action.by, day=action.day)})


def _same_day(time: dt.time, later_minutes: int) -> dt.time:
    minute = time.hour * 60 + time.minute + later_minutes
    return dt.time(*divmod(min(max(minute, 0), MINUTES_A_DAY - 1), 60))
