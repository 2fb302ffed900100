"""Times of day, spans between two times, and durations."""

import datetime as dt
import re
from dataclasses import dataclass

from planner_cli.errors import InputError
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import COUNT, SMALL, count_in, number_of

_HOUR = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_HALF_DAY = r"(?: ?[ap]\.?m\b\.?| in the (?:morning|afternoon|evening)| at night)"
_PLAIN_TIME = (
    rf"(?:(?:half(?: past)?|quarter (?:past|to)) {_HOUR}{_HALF_DAY}?"
    rf"|{_HOUR}(?:[:.]\d\d| thirty| o'? ?clock)?{_HALF_DAY}|{_HOUR}(?: o'? ?clock| ?ish| thirty)"
    r"|\d{1,2}[:h]\d\d(?::00)?(?: ?h(?:rs)?\b)?|(?:12 )?(?:noon|midday|midnight))"
)
# A number alone is a time only after a word such as `at`, and before no unit.
_LOOSE_TIME = (
    rf"(?:\d{{1,2}}\.\d\d|[01]\d[0-5][05]|[12]\dh|{_HOUR})(?![/.,]\d| ?[%€$£]"
    r"|[- ]?(?:day|night|week"
    r"|hour|hr|min|people|person|ppl|adult|kid|child|guest|year|euro|dollar|pound|of\b|or so"
    r"|star|place|stop|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_ANY_TIME = rf"{_PLAIN_TIME}|{_LOOSE_TIME}"
_TIME_CUE = r"(?:at|@|by|until|till?|before|after|around|from|between|(?:earlier|later) than)"
_LEAD_IN = r"(?:at|@|from|between)(?: about| around)?|around|about"
_RANGE_MARK = r"(?:-|to|until|till?)"
DURATION = (
    rf"(?:half an? hour|(?:\d{{1,2}}[.,]\d|{COUNT}(?: and a half)?)[- ]?(?:more |extra )?"
    rf"(?:hours?|hrs?|h)(?: and a half| ?{SMALL} ?min(?:ute)?s?)?|{SMALL}[- ]?min(?:ute)?s?)"
)


@dataclass(frozen=True)
class Clock:
    """A time, or a span of time, before it is known whether `7` is morning or evening."""

    span: Span
    first: str
    last: str | None = None

    def start(self, usual_hour: int = 14) -> dt.time:
        """With no `am` or `pm`, the reading nearer to `usual_hour`."""
        if self.last and _is_definite(self.last):
            end = _minutes(_readings(self.last)[0])
            return min(_readings(self.first), key=lambda time: (end - _minutes(time) - 1) % 1440)
        return min(_readings(self.first), key=lambda time: abs(_minutes(time) - usual_hour * 60))

    def end(self, usual_hour: int = 14) -> dt.time | None:
        if not self.last:
            return None
        start = _minutes(self.start(usual_hour))
        return min(_readings(self.last), key=lambda time: (_minutes(time) - start - 1) % 1440)

    def claim(self) -> None:
        self.span.with_before(_LEAD_IN).claim()


def find_clock(span: Span, *, also_after: str | None = None) -> Clock | None:
    """The first time in the span, unclaimed. `also_after` are words that make `7` a time."""
    cue = f"(?:{_TIME_CUE}|{also_after})" if also_after else _TIME_CUE
    for hit in span.find_all(_ANY_TIME):
        if hit.before(r"day|\d[/.,]|[€$£]"):
            continue
        mark = "and" if hit.before("between") else _RANGE_MARK
        joint = hit.after(mark)
        last = joint and joint.after(_ANY_TIME)
        plain = hit.matches(_PLAIN_TIME) or (last and re.search(_PLAIN_TIME, last.lower))
        if plain or hit.before(rf"{cue}(?: about| around)?"):
            return Clock(hit.through(last or hit), hit.lower, last.lower.strip() if last else None)
    return None


def read_minutes(span: Span) -> int | None:
    """Claim a duration: `90 minutes`, `an hour and a half`."""
    if not (hit := span.take(DURATION)):
        return None
    if hit.lower.startswith("half"):
        return 30
    hours = re.match(rf"(\d+[.,]\d|{COUNT})(?: and a half)?[- ]?(?:more |extra )?h", hit.lower)
    minutes = re.search(rf"({SMALL})[- ]?min", hit.lower)
    total = 60 * number_of(hours[1]) if hours else 0
    return int(total) + (count_in(minutes[1]) if minutes else 0) + 30 * ("half" in hit.lower)


def _minutes(time: dt.time) -> int:
    return time.hour * 60 + time.minute


def _is_definite(text: str) -> bool:
    return len(_readings(text)) == 1


def _readings(text: str) -> tuple[dt.time, ...]:
    if re.search(r"\b(?:noon|midday|midnight)", text):
        return (dt.time(0 if "midnight" in text else 12),)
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
    return hour, 15 if "quarter" in text else 30 if re.search("half|thirty", text) else 0
