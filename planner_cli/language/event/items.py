"""The programme and its suppliers: `add a keynote at 10`, `lunch at 1`, `no photographer`."""

import datetime as dt
from functools import cache
from itertools import takewhile

from planner_cli.data.events.tables import costs
from planner_cli.data.events.types import event_types, usual_minutes
from planner_cli.domain.event import ProgrammeItem
from planner_cli.domain.event_edits import Clock, ItemNote
from planner_cli.domain.text import fold
from planner_cli.language.event.reading import Reading
from planner_cli.language.event.timing import clock_of
from planner_cli.language.reader import times
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.vocabulary import Lexicon, word_set

MAX_NAME_WORDS = 5
DAY = 24 * 60
USUAL_HOUR = 14
_ARTICLE = r"(?: (?:an?|the|another|some|our|any|all the|a second))?"
_ADD = r"add|include|schedule|hire|put in|fit in|squeeze in|bring back"
_REMOVE = (
    r"drop|remove|cancel|skip|cut|scrap|delete|ditch|lose|get rid of|take out|leave out"
    r"|(?:don'?t|do not|no longer) (?:need|want)|replace|swap"
)
_MOVE = r"move|shift|push|put|make|shorten|extend"
_ORDER = rf"(?:(?P<add>{_ADD})|(?P<remove>{_REMOVE})|{_MOVE}){_ARTICLE}"
_NOT_IN_A_NAME = frozenset(
    {"please", "later", "earlier", "instead", "lasting", "starting", "last", "longer", "shorter"}
    | {"event", "everything", "start", "date", "time", "budget", "venue", "half", "back", "sure"}
    | {"plan", "programme", "program", "schedule", "noon", "midnight", "midday", "thanks"}
)
_PARTS_OF_DAY = {"morning": 10, "afternoon": 15, "evening": 20}


@cache
def _known_nouns() -> Lexicon:
    parts = [part for kind in event_types().values() for part in kind.programme]
    nouns = {
        *usual_minutes(),
        *(word for part in parts for word in part.words),
        *(word for key, words in costs().words.items() if key != "venue" for word in words),
        *("ceremony", "first dance", "dancing", "doors", "registration", "networking"),
        *("coffee break", "reception", "dessert", "q a"),
    } - {"hotel", "party", "cover"}
    return Lexicon({"item": ", ".join(nouns)}, plurals=True)


def read_items(reading: Reading) -> None:
    for order in reading.message.find_all(_ORDER):
        if order["add"] or reading.plan:
            _read_order(order, bool(order["add"]), bool(order["remove"]), reading)
    for noun, _ in list(_known_nouns().find_all(reading.message)):
        if noun.is_open:
            _read_mention(noun, reading)


def _read_order(order: Span, adds: bool, removes: bool, reading: Reading) -> None:
    lead: Span | None = order
    while lead:
        length = lead.after(times.DURATION) if adds else None
        name = _name_after(length or lead)
        if name is None or not (adds or removes or _is_an_item(name, reading)):
            return
        note = _note(name, length, reading).replace(new=adds)
        lead.through(name).claim()
        reading.add("removals" if removes else "items", note)
        rest = name.with_after("\0+(?: \0+)*")
        if order.says("replace|swap") and removes:
            lead, adds, removes = rest.after(rf"(?:with|for|by){_ARTICLE}"), True, False
        else:
            lead = rest.after(rf",? ?(?:and|&|or|,)(?! (?:{_ORDER}|no\b)){_ARTICLE}")


def _read_mention(noun: Span, reading: Reading) -> None:
    """A known item with no verb: `with a DJ`, `no speeches`, `ceremony at 4`."""
    name = noun.with_before("live|closing|opening|welcome|gala|group|wedding|buffet")
    if denial := name.before(rf"(?:no|without){_ARTICLE}(?: \0+,? (?:or|and))?"):
        reading.add("removals", _note(name, None, reading))
        denial.through(name).claim()
        return
    is_wanted = name.before(rf"(?:with|including|plus|want|need|like|have|get|book){_ARTICLE}")
    is_listed = name.before(rf"(?:and|,){_ARTICLE}")
    is_timed = reading.timeline.near(name).clock
    if is_wanted or is_timed or (is_listed and (reading.edit.get("items") or not reading.plan)):
        is_new = not reading.plan or not _planned(name.text, reading)
        reading.add("items", _note(name, None, reading).replace(new=is_new))
        name.claim()


def _name_after(lead: Span) -> Span | None:
    words = lead.clause.beyond(lead).all_words()[:MAX_NAME_WORDS]
    if questions := lead.after(r"q ?(?:&|and) ?a(?: session)?"):
        return words[0].through(questions)
    name = list(takewhile(_is_in_a_name, words))
    if not name:
        return None
    span = name[0].through(name[-1])
    # `A talk by Ada Lovelace`, `a panel on open data`.
    if joint := span.after(r"(?:by|from|on|about|of)(?: the| our| my)?"):
        rest = joint.clause.beyond(joint).all_words()[:MAX_NAME_WORDS]
        rest = list(takewhile(lambda word: _is_in_a_name(word) and not _is_a_time(word), rest))
        return span.through(rest[-1]) if rest else span
    return span


def _is_a_time(word: Span) -> bool:
    return word.key in word_set("times")


def _is_in_a_name(word: Span) -> bool:
    is_small = word.key in word_set("grammar") or word.key in word_set("calendar")
    return word.is_open and not (is_small or word.key in _NOT_IN_A_NAME or word.key[0].isdigit())


def _is_an_item(name: Span, reading: Reading) -> bool:
    return bool(_planned(name.text, reading) or _known_nouns().meaning_of(name))


def _planned(name: str, reading: Reading) -> ProgrammeItem | None:
    said = {word.removesuffix("s") for word in fold(name).split()}
    for item in reading.plan.programme if reading.plan else ():
        words = fold(f"{item.name} {item.key}").split()
        if item.for_guests and said <= {word.removesuffix("s") for word in words}:
            return item
    return None


def _note(name: Span, length: Span | None, reading: Reading) -> ItemNote:
    """The item with the day, time and length that stand beside it, which are claimed."""
    minutes = times.read_minutes(length) if length else None
    note = _with_length(ItemNote(name=name.text, minutes=minutes), name)
    if beside := _beside_another(name, reading):
        return note.replace(start=beside)
    when = reading.timeline.near(name)
    # Before there is a plan, a date or a span of hours beside an item is likelier the event's own.
    is_the_events = (when.day and not when.day.number) or (when.clock and when.clock.last)
    if is_the_events and not reading.plan:
        return note
    when.claim()
    note = _with_length(note.replace(day=when.day), name)
    if when.clock:
        start, end = when.start(USUAL_HOUR), when.end(USUAL_HOUR)
        clock = Clock(time=start) if when.part else clock_of(when.clock)
        lasts = end and start and ((end.hour - start.hour) * 60 + end.minute - start.minute) % DAY
        return note.replace(start=clock, minutes=lasts or note.minutes)
    if when.part:
        return note.replace(start=Clock(time=dt.time(_PARTS_OF_DAY[when.part])))
    return note


def _with_length(note: ItemNote, name: Span) -> ItemNote:
    lead = r"(?:\0+ )*(?:(?:for|lasting|last|to|by|of|back|back by) )?"
    hit = name.after(rf"{lead}(?P<length>{times.DURATION})(?: (?P<way>later|earlier|long))?")
    if hit is None:
        return note
    is_shift = hit["way"] in ("later", "earlier") or hit.says("back")
    minutes = times.read_minutes(hit.part("length")) or 0
    hit.claim()
    if is_shift:
        return note.replace(later_minutes=-minutes if hit["way"] == "earlier" else minutes)
    return note.replace(minutes=minutes)


def _beside_another(name: Span, reading: Reading) -> Clock | None:
    """`After the speeches` is when they end; `before dinner` is when it would have begun."""
    hit = name.after(r"(?:\0+ )*(?:to )?(?:right |just )?(?P<side>after|before)(?: the)?")
    other_name = hit and _name_after(hit)
    other = other_name and _planned(other_name.text, reading)
    if not (hit and other_name and other):
        return None
    hit.through(other_name).claim()
    return Clock(time=(other.end if hit["side"] == "after" else other.start).time())
