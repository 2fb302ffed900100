"""Times of day, spans between two times, and durations."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass

from planner_cli.domain.actions.values import MINUTES_A_DAY, ClockTime, minutes_from
from planner_cli.errors import InputError
from planner_cli.language.entities.day_names import WEEKDAY
from planner_cli.language.entities.numbers import COUNT, SMALL, count_in, number_of
from planner_cli.language.entities.text import Span

WORKING_DAY_STARTS = range(8, 12)
EARLIEST_START = 7

_HOUR = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_MINUTES = {"fifteen": 15, "twenty": 20, "thirty": 30, "forty five": 45, "forty": 40, "fifty": 50}
_SPELT = "|".join(_MINUTES)
_HALF_DAY = (
    r"(?: ?[ap]\.?m\b(?:(?<=\.m)\.)?| (?:in|of) the (?:morning|afternoon|evening)| at night)"
)
_PLAIN_TIME = (
    rf"(?:(?:half(?: past)?|quarter (?:past|to)) {_HOUR}{_HALF_DAY}?"
    rf"|{_HOUR}(?:[:.]\d\d| (?:{_SPELT})| o'? ?clock)?{_HALF_DAY}|(?![2-9]\d)"
    rf"{_HOUR}(?: o'? ?clock| ?ish| (?:{_SPELT}))"
    r"|\d\d\.\d\d ?h(?:r?s)?\b|\d{1,2}[:h]\d\d(?::00)?(?: ?h(?:r?s)?\b)?"
    r"|(?:(?<=at )|(?<=\d to )|(?<=day ))(?:1\d|2[0-3])(?: hours| ?h\b)|"
    r"(?:12 |half past )?(?:noon|midday|midnight))"
)
# A number alone is a time only after a word such as `at`, and before no unit.
_LOOSE_TIME = (
    rf"(?:\d{{1,2}}\.\d\d|(?:0|(?<=at )1|(?<=by )1|(?<=0\d\d\d-)1)\d[0-5][05]|[12]\dh|{_HOUR})"
    r"(?![/.,:]\d| ?[%€$£]"
    r"|[- ]?(?:day|night|week"
    r"|hour|hr|min|people|person|ppl|adult|kid|child|guest|year|euro|dollar|pound|of\b|or so"
    r"|stars?\b|km|k\b|miles?|place|stop|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov"
    r"|dec)\w*\b(?! \d)))"
)
_RUN_TOGETHER = r"(?:\d(?:15|30|45)|(?:1\d|2[0-3])[0-5][05])(?! ?(?:[€$£]|eur|each|pp|per|max|a\b))"
_LEADS_TO_A_TIME = rf"{WEEKDAY}|dinner|lunch|lands?|arrives?|leaves?"
_ANY_TIME = rf"{_PLAIN_TIME}|{_LOOSE_TIME}"
_A_COUNT = r"\d+(?: (?:in|at) .*| ?ish)"
"""`40 in the evening` and `50ish` are guests."""
_A_DATE = r"\d\d?\.(?:0[1-46-9]|1[12]) (?:in|at) .*"
"""`12.06 in the evening`: nobody means six minutes past."""
_RANGE_MARK = r"(?:-|to|until|till?)"
_HALF_AN_HOUR = r"(?<!and a )half(?: an?)? hour"
DURATION = (
    rf"(?:(?:an? (?:extra |further |additional )?|another |extra )?{_HALF_AN_HOUR}"
    r"|(?:an? )?quarter of an hour|an? (?:full|whole) hour"
    rf"|(?:\d{{1,2}}[.,]\d|another|{COUNT}(?: and a half)?)[- ]?(?:more |extra )?"
    rf"(?:hours?|hrs?|h)(?: and (?:a )?(?:half|quarter)| ?{SMALL} ?min(?:ute)?s?)?"
    rf"|{SMALL}[- ]?min(?:ute)?s?)"
)


@dataclass(frozen=True)
class Times:
    """A time, or a span between two."""

    span: Span
    start: ClockTime
    end: ClockTime | None = None
    is_plain: bool = True
    """False for a bare `7`, which is a time only where the wording makes it one."""


def find_times(span: Span) -> Iterator[Times | tuple[Span, InputError]]:
    """Every time alone, and every span of time. An impossible one comes with its error."""
    for hit in span.find_all(_RUN_TOGETHER):  # `Dinner 830`.
        if hit.before(_LEADS_TO_A_TIME) and not hit.after(_RANGE_MARK):
            yield Times(hit, _clock(hit.lower))
    for hit in span.find_all(_ANY_TIME):
        is_plain = bool(hit.matches(_PLAIN_TIME))
        is_in_a_number = hit.before(r"\d[/.,](?! )|[€$£]")
        if is_in_a_number or hit.matches(_A_DATE) or (hit.before("day") and not is_plain):
            continue
        joint = hit.after("and" if hit.before("between") else _RANGE_MARK)
        last = joint and joint.after(_ANY_TIME)
        try:
            yield Times(hit, _clock(hit.lower), is_plain=is_plain)
            if last:
                is_either_plain = is_plain or bool(re.search(_PLAIN_TIME, last.lower))
                yield _range(hit.through(last), hit.lower, last.lower.strip(), is_either_plain)
        except InputError as error:
            if is_plain and not hit.matches(_A_COUNT):
                yield hit, error


def minutes_in(duration: str) -> int:
    """The length of text that matched DURATION: `90 minutes`, `an hour and a half`."""
    if re.search(_HALF_AN_HOUR, duration):
        return 30
    if "quarter of" in duration:
        return 15
    duration = re.sub("full |whole ", "", duration)
    hours = re.match(
        rf"(\d+[.,]\d|another|{COUNT})(?: and a half)?[- ]?(?:more |extra )?h", duration
    )
    minutes = re.search(rf"({SMALL})[- ]?min", duration)
    total = 60 * number_of(hours[1]) if hours else 0
    fraction = 30 * ("half" in duration) + 15 * ("quarter" in duration)
    return int(total) + (count_in(minutes[1]) if minutes else 0) + fraction


def _range(words: Span, first: str, last: str, is_plain: bool) -> Times:
    """In `1 to 3pm` the end settles the start, and in `9 to 12` the working day does."""
    start, end = _clock(first), _clock(last)
    if ":" in first and last.startswith("0") and start.time.hour >= EARLIEST_START:
        start = ClockTime(time=start.time)  # `10:00-02:00` is on a 24-hour clock.
    elif not (end.either_half or _is_on_24_hours(start, last)):
        nearest = min(
            start.readings, key=lambda time: minutes_from(time, end.time) or MINUTES_A_DAY
        )
        start = ClockTime(time=nearest)
    elif start.either_half and start.time.hour in WORKING_DAY_STARTS:
        start = ClockTime(time=start.time)
    return Times(words, start, end, is_plain)


def _is_on_24_hours(start: ClockTime, last: str) -> bool:
    """Whoever writes `9 to 22` would write 21 for the evening."""
    is_late = bool(re.match(r"1[3-9]|2[0-3]", last)) and not re.search("[ap]m", last)
    return is_late and start.time.hour in WORKING_DAY_STARTS


def _clock(text: str) -> ClockTime:
    readings = _readings(text)
    return ClockTime(time=readings[0], either_half=len(readings) > 1)


def _readings(text: str) -> tuple[dt.time, ...]:
    if re.search(r"\b(?:noon|midday|midnight)", text):
        return (dt.time(0 if "midnight" in text else 12, 30 if "half" in text else 0),)
    hour, minute = _figures(text)
    if hour > 24 or minute > 59:
        raise InputError(f'"{text}" is not a time of day.', "Write it like 14:30 or 2:30 pm.")
    morning, afternoon = dt.time(hour % 12, minute), dt.time(hour % 12 + 12, minute)
    if hour > 12 or text.startswith("0"):
        return (dt.time(hour % 24, minute),)
    if re.search(r"p\.?m|afternoon|evening|night", text):
        return (afternoon,)
    return (morning,) if re.search(r"a\.?m|morning", text) else (morning, afternoon)


def _figures(text: str) -> tuple[int, int]:
    if digits := re.match(r"(\d{1,2})[:.h]?(\d\d)", text):
        return int(digits[1]), int(digits[2])
    hour = count_in(re.findall(_HOUR, text)[0])
    if "quarter to" in text:
        return hour - 1 or 12, 45
    if "quarter" in text:
        return hour, 15
    if spelt := re.search(_SPELT, text):
        return hour, _MINUTES[spelt[0]]
    return hour, 30 if "half" in text else 0
