"""What to see, do and eat, and what to leave out."""

from collections.abc import Sequence

from planner_cli.domain.brief import PartOfDay, Wish
from planner_cli.domain.days import DayRef
from planner_cli.domain.edits import StopRef
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import SMALL, count_in
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.rules.bookings import BOOKED
from planner_cli.language.reader.rules.polarity import AGAINST, EXCEPT, FOR, REMOVAL, denial_of
from planner_cli.language.reader.slots import When
from planner_cli.language.reader.things import Thing
from planner_cli.language.reader.vocabulary import table

MOST_OF_A_KIND = 20
_ARTICLES = r"(?: (?:the|a|an|some|in|at|to|on|also|more|bit of|maybe))*"
_TO_VISIT = (
    r"(?:add|include|including|see|seeing|visit|visiting|miss|go|tickets? (?:for|to)|must sees?:?"
    rf"|do|like|love|want|keep|except|but|with|plus|and|or|about|move|put){_ARTICLES}|,"
)
_TO_DO = rf"(?:add|include|interested in|into|try|go|love|enjoy){_ARTICLES}"
_EATING = r"food|cuisines?|restaurants?|eat\w*|dinner|lunch|meals?|din(?:e|ing)|culinary|dishes"


def read_wishes(reading: Reading) -> None:
    message = reading.message
    cues = list(message.find_all(f"{FOR}|{EXCEPT}|{AGAINST}|{BOOKED}|{_EATING}"))
    things = _things_between(cues, reading)
    judged = [(thing, denial_of(thing.span)) for thing in things]
    read = [(thing, denial) for thing, denial in judged if _read(thing, denial, reading)]
    sentences = {thing.span.sentence.start for thing, _ in read}
    for words in (*cues, *(denial for _, denial in read if denial)):
        if words.sentence.start in sentences:
            words.claim()


def read_anything_more(reading: Reading) -> None:
    """`add something else on day 2`, `more to do`."""
    more = (
        r"(?:add|find|suggest) (?:something|anything|another (?:stop|sight|thing|activity))(?: else"
        r"| more)?(?: to do)?"
        r"|more (?:to (?:do|see)|things to do|sights|stops|activities)"
    )
    for hit in reading.message.take_all(more) if reading.revises else ():
        when = reading.timeline.near(hit)
        when.claim()
        indoors = hit.after("indoors?|inside")
        (indoors or hit).claim()
        text, activity = (
            ("something indoors", "culture") if indoors else ("more to see", "sightseeing")
        )
        reading.add("wishes", Wish(text=text, activity=activity, day=when.day, part=when.part))


def _things_between(cues: Sequence[Span], reading: Reading) -> list[Thing]:
    """Cue words are hidden meanwhile, so that `hate crowds` is not taken for one name."""
    hidden = [cue for cue in cues if not cue.says(_EATING) and not cue.text[1:2].isupper()]
    for cue in hidden:
        cue.claim()
    things = reading.things(reading.message)
    for cue in hidden:
        cue.release()
    return things


def _read(thing: Thing, denial: Span | None, reading: Reading) -> bool:
    if not thing.span.is_open:
        return False
    if thing.sort == "cuisine":
        return _read_cuisine(thing, denial, reading)
    if denial:
        return _read_unwanted(thing, denial, reading)
    if not _is_a_wish(thing, reading):
        return False
    when = reading.timeline.near(thing.span)
    count = thing.span.before(rf"(?P<n>{SMALL}|a couple of)(?: more)?") if thing.activity else None
    wish = thing.as_wish(when).replace(part=when.part or _part_of(when, thing, reading))
    when.claim()
    (count or thing.span).through(thing.span).claim()
    if count and count.lower[0] != "0":
        wish = wish.replace(at_least=min(count_in(count["n"]), MOST_OF_A_KIND) or 1)
    if thing.activity == "sightseeing" and not reading.revises:
        return True
    if not (reading.revises and thing.is_definite and thing.span.before("keep(?: the)?")):
        reading.add("wishes", *_on_each_day(wish, thing, reading) or [wish])
    return True


def _on_each_day(wish: Wish, thing: Thing, reading: Reading) -> list[Wish]:
    """`the beach every day`."""
    daily = thing.span.after(r"(?:every|each) ?day|daily") if thing.activity else None
    days = reading.edit.get("days") or (len(reading.plan.days) if reading.plan else 0)
    if daily is None:
        return []
    daily.claim()
    return [wish.replace(day=DayRef(number=number)) for number in range(1, days + 1)]


def _is_a_wish(thing: Thing, reading: Reading) -> bool:
    if thing.sort in ("activity", "sight"):
        return True
    if thing.sort == "name":
        is_alone = reading.plan is not None and reading.timeline.near(thing.span)
        return bool(thing.span.before(_TO_VISIT) or is_alone) and _looks_like_a_name(thing)
    return thing.sort == "other" and bool(thing.span.before(_TO_DO))


def _looks_like_a_name(thing: Thing) -> bool:
    """Without a capital, an unknown word needs a verb that leaves no doubt."""
    return thing.span.text[0].isupper() or bool(
        thing.span.before(rf"(?:add|include|see|visit|miss|move|\0+ and|{_TO_DO}){_ARTICLES}")
    )


def _part_of(when: When, thing: Thing, reading: Reading) -> PartOfDay | None:
    """A wish has no exact time until it has a place."""
    if (start := when.start(14)) is None:
        return None
    part: PartOfDay = (
        "morning" if start.hour < 12 else "afternoon" if start.hour < 17 else "evening"
    )
    reading.notes.append(
        f"Planned {thing.span.text} for the {part}. Move it to set its exact time."
    )
    return part


def _read_cuisine(thing: Thing, denial: Span | None, reading: Reading) -> bool:
    words = thing.span
    is_a_dish = words.key.split()[0] in table("food")["dishes"].split()
    if not (is_a_dish or words.sentence.says(_EATING)) or words.after(r"art|history|architecture"):
        return False
    words.with_after(_EATING).claim()
    if denial:
        reading.add("avoid", Wish(text=words.text))
    else:
        reading.add("cuisines", thing.key)
    return True


def _read_unwanted(thing: Thing, denial: Span, reading: Reading) -> bool:
    is_order = denial.says(REMOVAL)
    is_planned = bool(reading.stops_like(thing))
    if thing.sort == "other" and not (reading.revises and (is_order or is_planned)):
        return False
    if thing.meal and not denial.gap_to(thing.span).matches(r" (?:the |need for |and \w+ )?"):
        return False
    when = reading.timeline.near(thing.span)
    when.claim()
    is_one_stop = thing.is_definite and (is_planned or is_order)
    if reading.revises and is_planned and denial.says("fewer|less|too many"):
        thing.span.claim()
        reading.add("removals", StopRef(text=thing.span.text, activity=thing.activity, ordinal=-1))
    elif thing.meal or (reading.revises and (is_one_stop or is_order or when.day)):
        reading.add("removals", thing.take_stop(when))
    else:
        thing.span.claim()
        reading.add("avoid", thing.as_wish())
    return True
