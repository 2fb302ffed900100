"""The countdown: what to do by when, and what is already late."""

import datetime as dt
from collections.abc import Sequence

from planner_cli.data.events.tables import TaskRow, advice
from planner_cli.domain.event import CostLine, Task, Venue
from planner_cli.planning.event.frame import Frame


def build_checklist(
    frame: Frame, venue: Venue | None, costs: Sequence[CostLine]
) -> tuple[Task, ...]:
    paid_for = {line.key for line in costs if line.amount or not line.estimated}
    tasks = [
        Task(id=row.key, task=filled_in(row.task, frame, venue), due=due, late=due < frame.today)
        for row in frame.rows(advice().tasks, *([] if venue else ["no_venue"]))
        if (row.needs is None or row.needs in paid_for) and not frame.drops(row.key)
        for due in [_due(row, frame)]
    ]
    return tuple(sorted(tasks, key=lambda task: task.due))


def filled_in(text: str, frame: Frame, venue: Venue | None) -> str:
    name = venue.name if venue else "a venue"
    if "own_venue" in frame.traits:
        name = name[0].lower() + name[1:]
    return text.format(venue=name, guests=frame.head_count, city=frame.city.name)


def _due(row: TaskRow, frame: Frame) -> dt.date:
    if row.share is not None:
        return frame.date - dt.timedelta(round(row.share * frame.kind.lead_for(frame.guests)))
    return (frame.dates[-1] if row.days < 0 else frame.date) - dt.timedelta(row.days)
