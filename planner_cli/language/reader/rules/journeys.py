"""Reaching the town and leaving it: `we land at 14:00 and fly home at 11:00 on day 3`."""

import datetime as dt
from typing import Literal

from planner_cli.domain.brief import Journey
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.slots import USUAL_HOURS

Means = Literal["air", "rail", "sea", "road"]

_VEHICLE = r"(?:flight|plane|train|ferry|boat|ship|cruise|bus|coach)"
_ARRIVING = (
    r"arriv(?:e|es|ing|al)|land(?:s|ing)?|(?:get|gets|getting|fly|flying|come|coming) in"
    r"|dock(?:s|ing)?|touch(?:es)? down|get there"
)
_LEAVING = (
    rf"(?:fly|flying|head|heading|go|going|drive|driving|{_VEHICLE}) (?:home|out|back)(?! to the)"
    rf"|(?:return|onward) {_VEHICLE}|(?:leav(?:e|es|ing)|depart(?:s|ing"
    r"|ure)?)(?! (?:from|the hotel))"
    r"|takes? off|sails|be at the (?:airport|station|port)"
)
_MEANS: dict[Means, str] = {
    "air": r"flight|plane|fly\w*|land\w*|airport|takes? off|touch\w* down",
    "rail": r"train|rail|station",
    "sea": r"ferry|boat|ship|cruise|dock\w*|sails",
    "road": r"bus|coach|car|driv\w+",
}
_DAILY = r"(?:each|every) (?:day|morning)|daily|the hotel"
USUAL_ARRIVAL_HOUR, USUAL_DEPARTURE_HOUR = 13, 14


def read_journeys(reading: Reading) -> None:
    cues = list(reading.message.find_all(f"(?P<arrival>{_ARRIVING})|{_LEAVING}"))
    for index, cue in enumerate(cues):
        rest = cue.statement.beyond(cue)
        if index + 1 < len(cues) and cues[index + 1].start < rest.end:
            rest = rest.until(cues[index + 1])
        field = "arrival" if cue["arrival"] else "departure"
        if not rest.says(_DAILY) and (journey := _journey(cue, rest, field, reading)):
            reading.set(**{field: journey})


def _journey(cue: Span, rest: Span, field: str, reading: Reading) -> Journey | None:
    after, near = reading.timeline.within(rest), reading.timeline.near(cue)
    when = near if len(near.spans) >= len(after.spans) else after
    time = when.start(USUAL_ARRIVAL_HOUR if field == "arrival" else USUAL_DEPARTURE_HOUR)
    if time is None and when.part:
        time = dt.time(USUAL_HOURS[when.part])
        reading.notes.append(f"Took the {field} in the {when.part} to be at {time:%H:%M}.")
    if time is None:
        return None
    words = cue.with_before(rf"{_VEHICLE}(?: \w+)?").through(rest)
    by = next((means for means, pattern in _MEANS.items() if words.says(pattern)), None)
    if by is None and "arrival" in reading.edit:
        by = reading.edit["arrival"].by
    if cue.says("be at"):
        by = None  # That time allows for checking in already.
    when.claim()
    words.take_all(f"{_VEHICLE}|airport|station|car|rail")
    cue.claim()
    return Journey(time=time, by=by, day=when.day)
