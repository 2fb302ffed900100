"""Finding the stops that words such as `the first museum` or `Ateneum` point at."""

from rapidfuzz import fuzz

from planner_cli.domain.brief import PartOfDay
from planner_cli.domain.edits import StopRef
from planner_cli.domain.plan import Plan, Stop
from planner_cli.domain.text import fold

SIMILAR_SPELLING = 82
AFTERNOON_HOUR = 12
EVENING_HOUR = 17
_ARTICLES = {"the", "a", "an", "our", "my"}


def matching_stops(ref: StopRef, plan: Plan) -> list[Stop]:
    """Every stop that the words could mean, in the order of the plan."""
    date = ref.day.among(plan.dates) if ref.day else None
    stops = [
        stop
        for day in plan.days
        if ref.day is None or day.date == date
        for stop in day.stops
        if stop.kind != "rest" and ref.part in (None, part_of_day(stop))
    ]
    stops = _of_that_kind_or_name(ref, stops)
    if ref.ordinal is None:
        return stops
    index = ref.ordinal - 1 if ref.ordinal > 0 else ref.ordinal
    return [stops[index]] if -len(stops) <= index < len(stops) else []


def names_match(words: str, name: str) -> bool:
    """Whether each word is in the name, allowing for a slip of spelling."""
    wanted = [word for word in fold(words).split() if word not in _ARTICLES]
    present = fold(name).split()
    return bool(wanted) and all(
        any(fuzz.ratio(word, other) >= SIMILAR_SPELLING for other in present) for word in wanted
    )


def is_called(stop: Stop, words: str) -> bool:
    return any(names_match(words, name) for name in (stop.name, stop.local_name) if name)


def offers(stop: Stop, activity: str) -> bool:
    return stop.kind == "activity" and activity in (stop.category, *stop.offers)


def part_of_day(stop: Stop) -> PartOfDay:
    if stop.start.hour < AFTERNOON_HOUR:
        return "morning"
    return "afternoon" if stop.start.hour < EVENING_HOUR else "evening"


def _of_that_kind_or_name(ref: StopRef, stops: list[Stop]) -> list[Stop]:
    if ref.meal:
        return [stop for stop in stops if stop.kind == "meal" and stop.category == ref.meal]
    named = [stop for stop in stops if is_called(stop, ref.text)]
    if ref.activity is None:
        by_position = ref.ordinal is not None or ref.every or not ref.text
        return named or [stop for stop in stops if by_position and stop.kind == "activity"]
    of_kind = [stop for stop in stops if stop.category == ref.activity]
    offering = [stop for stop in stops if offers(stop, ref.activity)]
    if ref.every:
        return offering or named
    if not names_match(ref.activity, ref.text):
        # "The cathedral" is narrower than its kind, which is any church.
        return [stop for stop in named if stop in offering] or of_kind or offering or named
    return of_kind or offering or named
