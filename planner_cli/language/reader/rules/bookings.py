"""What is fixed in time: tickets, tables, trains, and meals with other people."""

import datetime as dt
from typing import Literal

from planner_cli.domain.brief import Booking, Meal
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.slots import When
from planner_cli.language.reader.things import Thing

MEAL_HOURS: dict[Meal, int] = {"breakfast": 9, "lunch": 13, "dinner": 19}
USUAL_HOUR = 14
LATEST_LUNCH_HOUR = 16
BOOKED = r"tickets?|booked|bookings?|book|reserv(?:ation|ed|e)s?|pre ?booked|(?P<table>table)|slot"
_VEHICLE = r"train|flight|ferry|bus|coach"
_APPOINTMENT = r"meeting|appointment|conference|wedding|call|interview|match|game|tour|class|drinks"
_TABLE_FOR = r"for (?:\d|two|three|four|five|six)(?! ?[:.ap]\w)(?= at| on|,)"


def read_bookings(reading: Reading) -> None:
    for statement in reading.message.statements():
        for part in statement.split(r"and(?= (?:a |the |our )?(?:\w+ ){1,4}(?:on|at|for) )"):
            readers = (_vehicle, _meal, _ticket, _appointment)
            booking = next(filter(None, (read(part, reading) for read in readers)), None)
            if booking:
                part.take_all(BOOKED)
                reading.add("bookings", booking)


def _vehicle(part: Span, reading: Reading) -> Booking | None:
    vehicle = part.find(rf"(?:{_VEHICLE})(?! ride| tour)")
    if vehicle is None or part.says("move|shift|push"):
        return None
    route = vehicle.with_after(r"(?:from [^\W\d]+ )?to [^\W\d]+")
    when = _when(route, part.beyond(vehicle), reading)
    # The towns stay open, since they may be the trip's own.
    return _booked(route.text, "transfer", when, USUAL_HOUR - 2, vehicle)


def _meal(part: Span, reading: Reading) -> Booking | None:
    """`dinner with friends at 7`, `lunch at Savotta`, `a table at Olo at 8`."""
    things = reading.things(part)
    meal = next((thing for thing in things if thing.meal), None)
    table = part.find(r"table|reservations?(?= at)")
    anchor = meal.span if meal else table
    if anchor is None:
        return None
    part.take(_TABLE_FOR)
    company = _company(part.beyond(anchor), things)
    if company is None and not part.find(BOOKED):
        return None
    when = _when(anchor.through(company or anchor), part.beyond(anchor), reading)
    usual = MEAL_HOURS[meal.meal] if meal and meal.meal else MEAL_HOURS["dinner"] - 2
    start = when.start(usual) or dt.time(usual if meal else MEAL_HOURS["dinner"])
    if when.clock is None and not (company and company.says("at")):
        return None
    title = meal.span.text if meal else "Lunch" if start.hour < LATEST_LUNCH_HOUR else "Dinner"
    name = f"{title} {company.text}" if company else title
    if when.clock is None:
        reading.notes.append(f"No time given for {name}: assumed {start:%H:%M}.")
    when.claim()
    for words in filter(None, (anchor, company)):
        words.claim()
    return Booking(name=name, kind="meal", day=when.day, start=start, end=when.end(usual))


def _company(rest: Span, things: list[Thing]) -> Span | None:
    """The `with friends` or `at Olo` that follows a meal."""
    named = (thing.span for thing in things if thing.is_named and thing.span.start >= rest.start)
    venue = next((n.with_before("at(?: the)?") for n in named if n.before("at(?: the)?")), None)
    people = rest.find(r"with (?:(?:my|our|the|an?|some|old) )*(?!views?\b)[^\W\d]+")
    return venue or people


def _ticket(part: Span, reading: Reading) -> Booking | None:
    """`tickets for Kiasma at 14:00`, `a boat tour booked at 3`."""
    cue = part.find(BOOKED)
    if cue is None:
        return None
    cue.claim()
    after, before = reading.things(part.beyond(cue)), reading.things(part.until(cue))
    cue.release()
    name = _whole_name(after[0], after) if after else before[-1].span if before else None
    if name is None:
        return None
    both = cue.through(name) if after else name.through(cue)
    return _booked(name.text, "activity", _when(both, part.beyond(cue), reading), USUAL_HOUR, name)


def _appointment(part: Span, reading: Reading) -> Booking | None:
    """A meeting, or a named place that is not in the plan yet, with a time."""
    if part.says(r"move|shift|push|swap|replace|drop|remove|cancel"):
        return None
    things = [thing for thing in reading.things(part) if not reading.stops_like(thing)]
    events = ("theatre", "live_music", "stadium")
    names = [thing.span for thing in things if thing.sort == "sight" or thing.activity in events]
    names += [thing.span for thing in things if thing.sort == "name" and reading.plan]
    if occasion := part.find(rf"(?:work |business |walking |guided )?(?:{_APPOINTMENT})"):
        names.append(occasion.with_after(r"with (?:my |our |an? )?[^\W\d]+"))
    for name in names:
        if booking := _booked(name.text, "activity", reading.timeline.near(name), USUAL_HOUR, name):
            return booking
    return None


def _whole_name(first: Thing, things: list[Thing]) -> Span:
    """`Coldplay concert` is two things and one name."""
    name = first.span
    for thing in things[1:]:
        if not name.gap_to(thing.span).matches(" "):
            break
        name = name.through(thing.span)
    return name


def _when(words: Span, rest: Span, reading: Reading) -> When:
    near, after = reading.timeline.near(words), reading.timeline.within(rest)
    return near if len(near.spans) >= len(after.spans) else after


def _booked(
    name: str, kind: Literal["activity", "transfer"], when: When, usual_hour: int, words: Span
) -> Booking | None:
    if words.says(r"concert|gig|opera|theat\w+|show|ballet|musical|drinks"):
        usual_hour = MEAL_HOURS["dinner"]
    start = when.start(usual_hour)
    if start is None:
        return None
    when.claim()
    words.claim()
    return Booking(name=name, kind=kind, day=when.day, start=start, end=when.end(usual_hour))
