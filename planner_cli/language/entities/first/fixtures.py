"""What a first request says is fixed in time: any named thing with a day and an hour.

Each phrase is looked at for days, a time and a name. The town, the party and the trip's own dates
may stand among them, so one fixture can be several entities with the same value.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from planner_cli.domain.actions.values import ClockTime, minutes_from
from planner_cli.domain.days import DayRef
from planner_cli.language.entities.day_names import MONTH
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.first.cues import cue, is_a_first_trip, pieces
from planner_cli.language.entities.first.day_lists import DayList, find_day_lists
from planner_cli.language.entities.names import is_an_aside, is_free_word
from planner_cli.language.entities.route_cues import phrases, value_in, within
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.times import Times
from planner_cli.language.entities.vocabulary import is_capitalised, is_filler, lexicon, word_set

LONGEST_BREAK_MINUTES = 9 * 60
MOST_NAME_WORDS = 5

_OF_THE_TRIP = ("length", "party", "money")


@dataclass(frozen=True)
class Fixture:
    """The fields of a booking, of a daily break, or of a day that is taken."""

    what: str
    day: DayRef | None
    sort: str = "activity"
    part: str | None = None
    time: ClockTime | None = None
    until: ClockTime | None = None
    minutes: int | None = None
    place: str | None = None
    weekdays: bool = False


@dataclass
class _Phrase:
    """What one phrase gives of a fixture."""

    span: Span
    name: Span | None
    days: DayList | None
    time: Entity | None

    @property
    def is_known(self) -> bool:
        """Whether its words say by themselves that something is arranged."""
        is_an_occasion = self.name and self.name.find(f"{cue('occasion')}|{cue('long_occasion')}")
        return bool(is_an_occasion or (self.name and self.span.find(cue("arranged"))))


@finds("fixture")
def _fixtures(found: Entities) -> Iterator[Entity]:
    """The value has one `Fixture` for each day."""
    if not is_a_first_trip(found):
        return
    lists = find_day_lists(found)
    whole = [*(Entity(each.span, None) for each in lists), *found["hours"], *found["known_name"]]
    said = [_phrase(span, lists, found) for span in phrases(found, whole)]
    fixed = [each for each in _joined(said, found) if _is_fixed(each, found)]
    for phrase in fixed:
        value = tuple(_fixtures_of(phrase, fixed, found))
        for span in _words_of(phrase, fixed, found) if value else ():
            yield Entity(span, value, Certainty.PLANNED)


@finds("fixed_hour")
def _bookings(found: Entities) -> Iterator[Entity]:
    return (each for each in found["fixture"] if each.value[0].day and each.value[0].time)


@finds("fixed_daily")
def _routines(found: Entities) -> Iterator[Entity]:
    return (each for each in found["fixture"] if not each.value[0].day)


@finds("fixed_day")
def _days_taken(found: Entities) -> Iterator[Entity]:
    return (each for each in found["fixture"] if each.value[0].day and not each.value[0].time)


@finds("time_away")
def _holidays(found: Entities) -> Iterator[Entity]:
    """`I need a break` is the reason for a trip, and no rest in its days."""
    hits = found.message.find_all(cue("time_away")) if is_a_first_trip(found) else ()
    return (Entity(hit, None, Certainty.PLANNED) for hit in hits if not hit.before(r"s?he|\w+s"))


def _phrase(span: Span, lists: list[DayList], found: Entities) -> _Phrase:
    days = [each for each in lists if span.holds(each.span)]
    hours = [each for each in found["hour"] if each.span.before(cue("starts_at"))]
    times = [
        each
        for each in (*within(span, found, "time"), *hours)
        if span.holds(each.span) and isinstance(each.value, Times)
        if not any(each.span.overlaps(other.span) for other in lists)
        if not any(other.span.holds(each.span) for other in found["end_time"])
    ]
    time = times[0] if times else None
    # The trip's own dates may come first: `Rome 3-6 June wedding on the 4th at 2`.
    nearest = min(days, key=lambda each: _distance(each.span, time or days[-1]), default=None)
    taken = [*(each.span for each in days), *(each.span for each in times)]
    when = min((each.span.start for each in (nearest, time) if each), default=span.end)
    return _Phrase(span, _name_in(span, taken, when, found), nearest, time)


def _distance(span: Span, other: Entity | DayList) -> int:
    return max(span.start - other.span.end, other.span.start - span.end)


def _name_in(span: Span, taken: list[Span], when: int, found: Entities) -> Span | None:
    """A run of plain words: one with a known noun, else the last before the day and the time."""
    others = ("date", "length", "money", "duration", "part", "every_day", "workdays", "all_day")
    taken = [*taken, *found.spans(*others, "end_time", "people"), *_towns(found)]
    taken += span.find_all(f"{cue('arranged')}|{cue('no_name')}")
    known: list[Span] = [*span.find_all(f"{cue('occasion')}|{cue('long_occasion')}")]
    known += (each.span for each in within(span, found, "meal", "sight"))

    def is_naming(word: Span) -> bool:
        if any(each.holds(word) for each in known):
            return not any(each.holds(word) and each.key != word.key for each in taken)
        if any(map(word.overlaps, taken)) or word.key in word_set("soft") or "'" in word.key:
            return False
        return is_free_word(word) and (is_capitalised(word) or not is_filler(word))

    runs = [list(run) for is_named, run in groupby(span.words(), key=is_naming) if is_named]
    names = [run[-MOST_NAME_WORDS:][0].through(run[-1]) for run in runs]

    def doubt(name: Span) -> tuple[bool, bool, bool, int]:
        is_a_place = bool(name.before("(?:at|in|near)(?: the)?"))
        return (
            not any(map(name.overlaps, known)),
            is_a_place,
            name.start > when,
            abs(when - name.end),
        )

    name = min(names, key=doubt, default=None)
    company = within(span, found, "company")
    if name and company and company[0].span.start == name.end + 1:
        return name.through(company[0].span)
    return name


def _towns(found: Entities) -> list[Span]:
    """The towns of the trip. Any other may be part of a name: `Hamilton tickets`."""
    return [
        each.span.with_before("in|to")
        for each in found["city"]
        if each.value.city == found.city or each.span.before("in|then|from")
    ]


def _joined(said: list[_Phrase], found: Entities) -> list[_Phrase]:
    """Phrases completed from the one before: `a wedding on Friday, at 3, and Sunday at 1`."""
    joined: list[_Phrase] = []
    for phrase in said:
        if not joined or joined[-1].span.sentence.start != phrase.span.sentence.start:
            joined.append(phrase)
            continue
        last = joined[-1]
        is_a_detail = not (phrase.name or _is_about_more(phrase, found))
        has_its_day = last.days and (last.time or last.span.key == last.days.span.key)
        if is_a_detail and last.is_known and _adds_to(last, phrase, found):
            days, time = last.days or phrase.days, last.time or phrase.time
            joined[-1] = replace(last, span=last.span.through(phrase.span), days=days, time=time)
        elif is_a_detail and last.name and last.days and last.time and phrase.time:
            joined.append(replace(phrase, name=last.name, days=phrase.days or last.days))
        elif phrase.is_known and phrase.time and not phrase.days and has_its_day:
            joined.append(replace(phrase, days=last.days))
        else:
            joined.append(phrase)
    return joined


def _adds_to(last: _Phrase, phrase: _Phrase, found: Entities) -> bool:
    if (last.days and phrase.days) or (last.time and phrase.time):
        return False
    if phrase.days and phrase.days.is_a_range and not phrase.time:
        return False
    details = within(phrase.span, found, "duration", "end_time", "all_day")
    return bool(phrase.days or phrase.time or details)


def _is_about_more(phrase: _Phrase, found: Entities) -> bool:
    """Whether it is a journey, a rest or the hours of the day, which have rules of their own."""
    span = phrase.span
    if not phrase.name and span.find(cue("starts_at")):
        return False
    if span.find(cue("no_fixture")) or within(span, found, "rest"):
        return True
    return not phrase.is_known and bool(within(span, found, "vehicle") or span.find(cue("own_day")))


def _is_fixed(phrase: _Phrase, found: Entities) -> bool:
    name = phrase.name
    if name is None or _is_about_more(phrase, found) or is_an_aside(name):
        return False
    if any(each.span.key == name.key for each in found["terminal"]) and name.before("be at"):
        return False
    meals = within(phrase.span, found, "meal")
    if meals and (meals[0].span.key == name.key or not name.holds(meals[0].span)):
        return False
    return phrase.is_known or not any(map(phrase.span.holds, _towns(found)))


def _fixtures_of(phrase: _Phrase, fixed: list[_Phrase], found: Entities) -> Iterator[Fixture]:
    span, days = phrase.span, phrase.days
    fixture = _described(phrase, found)
    is_the_trip = days is not None and _gives_the_dates(days, fixed, found)
    is_daily = within(span, found, "every_day", "workdays") or (
        is_the_trip and days and days.is_a_range
    )
    is_a_series = not days and phrase.name and phrase.name.find(cue("series"))
    if is_daily or is_a_series:
        is_a_pastime = phrase.name and phrase.name.find(cue("pastime"))
        if _fits_a_break(fixture) and (phrase.is_known or is_a_pastime):
            yield replace(fixture, weekdays=bool(within(span, found, "workdays")))
    elif days and fixture.time:
        if phrase.is_known or not (is_the_trip and fixture.until):
            yield from (replace(fixture, day=day) for day in days.days)
    elif days and not is_the_trip and _takes_the_day(phrase, found):
        yield from (replace(fixture, day=day) for day in days.days)


def _described(phrase: _Phrase, found: Entities) -> Fixture:
    """All but its day."""
    span, name = phrase.span, phrase.name
    assert name is not None
    verb = lexicon("first_trip", "nouns").find(name)
    places = [
        each
        for each in within(span, found, "meeting_place")
        if not each.span.after(cue("building"))
    ]
    times = phrase.time.value if phrase.time else None
    end = value_in(span, found, "end_time")
    return Fixture(
        what=verb[1] if verb else name.text,
        day=None,
        sort="meal" if within(name, found, "meal") else "activity",
        part=value_in(span, found, "part") or value_in(span, found, "all_parts"),
        time=times and times.start,
        until=(times and times.end) or (end and end.until),
        minutes=value_in(span, found, "duration"),
        place=next((each.value for each in places if not each.span.overlaps(name)), None),
    )


def _fits_a_break(fixture: Fixture) -> bool:
    if not (fixture.time and fixture.until):
        return False
    start = fixture.time.nearest(12)
    return 0 < minutes_from(start, fixture.until.next_after(start)) <= LONGEST_BREAK_MINUTES


def _takes_the_day(phrase: _Phrase, found: Entities) -> bool:
    """A wedding does, and a meeting only if it says so. A day at the zoo is a wish."""
    if not (phrase.name and phrase.is_known) or within(phrase.span, found, "end_time"):
        return False
    if phrase.name.find(cue("long_occasion")):
        return True
    is_a_wish = any(each.span.overlaps(phrase.name) for each in found["kind"])
    is_long = within(phrase.span, found, "all_day", "part") and phrase.name.find(cue("occasion"))
    return bool(is_long) and not is_a_wish


def _gives_the_dates(days: DayList, fixed: list[_Phrase], found: Entities) -> bool:
    """Whether nothing else dates the trip, so that these words must."""
    if days.days[0].number:
        return False
    for plan in (each.value for each in found["plan_dates"]):
        if plan.dates and plan.dates.days and not plan.period and not plan.span.overlaps(days.span):
            return False
    own = [each.days.span for each in fixed if each.days and (each.time or each.is_known)]
    others = [each for each in found["date"] if not any(map(each.span.overlaps, [days.span, *own]))]
    if days.span.find(MONTH):
        return not any(each.span.find(MONTH) and not each.value.period for each in others)
    return not (others or (days.are_weekdays and found["length"]))


def _words_of(phrase: _Phrase, fixed: list[_Phrase], found: Entities) -> Iterator[Span]:
    """From the first to the last word that it reads, less what is said of the whole trip."""
    span, days = phrase.span, phrase.days
    details = ("duration", "end_time", "all_day", "part", "every_day", "workdays", "meeting_place")
    read = [each.span for each in (days, phrase.time, *within(span, found, *details)) if each]
    read += (*span.find_all(cue("arranged")), *filter(None, [phrase.name]))
    read = [each for each in read if span.holds(each)]
    first, last = min(read, key=lambda each: each.start), max(read, key=lambda each: each.end)
    whole = first.with_before(cue("leads_in")).through(last).with_after("on|onwards?")
    others = [*_towns(found), *found.spans(*_OF_THE_TRIP)]
    others = [each for each in others if not any(one.holds(each) for one in read[:2])]
    others += (each.span for each in found["date"] if not (days and each.span.overlaps(days.span)))
    if days and _gives_the_dates(days, fixed, found):
        others.append(days.span)
    return pieces(whole, others)
