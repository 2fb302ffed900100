"""Where it is: the town, indoors or out, a kind of venue, or one venue by number or by name."""

from functools import cache
from itertools import takewhile

from planner_cli.data.events.tables import venue_kinds
from planner_cli.domain.event import ChosenVenue
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import fold
from planner_cli.language.event.reading import MOVE_IT, Reading
from planner_cli.language.reader.message import Hit, Span
from planner_cli.language.reader.numbers import NUMBER, ORDINAL, SMALL, count_in
from planner_cli.language.reader.places import PlaceName, find_places
from planner_cli.language.reader.vocabulary import (
    Lexicon,
    is_capitalised,
    is_filler,
    is_ordinary,
    word_set,
)

MAX_NAME_WORDS = 7
_OUTDOORS = r"out ?doors?|outside|open (?:air|ground|field)s?|in the open|al ?fresco"
_INDOORS = r"in ?doors?|inside|under (?:cover|a roof)"
SETTING_WORDS = rf"{_OUTDOORS}|{_INDOORS}"
_PICK = r"(?:use|take|pick|choose|book|prefer|select|try|like|go (?:with|for)|(?:switch|change) to)"
_THING = r"(?:venue|option|one|place|choice|hotel|hall)"
_OWN = (
    r"(?:at|in) (?:home|(?:my|our)(?: own| parents'?)? (?:house|home|place|flat|apartment|offices?"
    r"|school|premises|(?P<outdoors>(?:back )?(?:garden|yard)|backyard|farm|roof\w*))|the office)"
    r"|(?P<yard>backyard)"
)
_SURE_CUE = (
    r"(?:venue|location)(?: is| will be|:)|(?:change|switch|move|set) the (?:venue|location) to"
    r"|(?:hold|have|do|host) it at|held at|use|(?:we(?:'ve| have)? )booked"
)
_CUE = rf"(?P<sure>{_SURE_CUE})|{MOVE_IT} to|{_PICK}|at|in"
_BUILDINGS = (
    r"hotel|hall|cent(?:re|er)|club|house|room|restaurant|inn|arena|stadium|park|gardens?"
    r"|theat(?:re|er)"
)


@cache
def kind_words() -> Lexicon:
    words = {word for kind in venue_kinds().values() for word in kind.words}
    return Lexicon({word: f"{word}, {word.replace('tre', 'ter')}" for word in words})


def read_shortlist_pick(reading: Reading) -> None:
    if not reading.plan:
        return
    message = reading.message
    by_position = (
        rf"(?:{_PICK} )?(?:the )?(?P<number>{ORDINAL}|last) {_THING}",
        rf"(?:{_PICK} )?(?:venue|option) (?:number |no\.? |#)?(?P<number>{SMALL})(?![,.]\d)",
        rf"{_PICK} (?:number |#)(?P<number>{SMALL})|{_PICK} the (?P<nth>{ORDINAL}|last)$",
    )
    if hit := next(filter(None, map(message.take, by_position)), None):
        position = hit["number"] or hit["nth"]
        reading.set(venue_number=-1 if position == "last" else count_in(position))
    elif message.take(
        rf"(?:{_PICK} |find )?(?:another|a different|some other|the next) (?:venue|place|location)"
        r"|somewhere else|(?:change|replace) the venue(?! to| with)|not (?:that|this) venue"
        r"|the venue is (?:not available|unavailable|taken|(?:fully )?booked up|full|too small)"
    ):
        reading.set(other_venue=True)
    elif message.take(r"(?:keep|we(?:'ve| have)? booked|book|confirm) (?:the|this|that) venue"):
        reading.set(venue_number=1)


def read_own_place(reading: Reading) -> None:
    if hit := reading.message.take(_OWN):
        noun = "home" if hit.says("home") else hit.lower.split()[-1]
        outdoors = True if hit["outdoors"] or hit["yard"] else None
        reading.set(venue=ChosenVenue(name=f"Your {noun}", outdoors=outdoors, free=True))


def read_capacity(reading: Reading) -> None:
    """`the venue only holds 80`."""
    holds = r"(?:the venue|it|which|that) (?:only )?(?:holds|fits|seats|takes)(?: only| up to)?"
    if hit := reading.message.take(rf"{holds} (?P<count>{NUMBER})(?: people| guests)?"):
        reading.set(venue_capacity=count_in(hit["count"]))


def read_named_venue(reading: Reading) -> None:
    if "venue" in reading.edit or "venue_number" in reading.edit:
        return
    for cue in reading.message.find_all(_CUE):
        name = _name_after(cue, any_case=cue.lower != "in")
        if name and _is_a_venue(name, cue, reading):
            # `Sydney Opera House` may be all that the message says of the town.
            town = next(
                (each for each in find_places(name, reading.gazetteer) if each.inside_name), None
            )
            if town and reading.brief.city is None:
                reading.set(place=town.text)
            cue.through(name).claim()
            reading.set(venue=ChosenVenue(name=name.text))
            return


def read_venue_kind(reading: Reading) -> None:
    for span, word in kind_words().find_all(reading.message):
        lead = span.before(rf"(?:in|at|on|to|{_PICK}|want) (?:an?|the)(?: (?!{SETTING_WORDS})\w+)?")
        is_adjective = span.after("\0+") and not reading.plan and not is_capitalised(span)
        if (lead or is_adjective) and "venue" not in reading.edit:
            span.with_before(rf"{_PICK} an?").claim()
            keys = [kind.key for kind in venue_kinds().values() if word in kind.words]
            reading.set(venue_kinds=keys)
            return


def read_setting(reading: Reading) -> None:
    for hit in reading.message.take_all(
        rf"(?P<denied>not |instead of )?(?:(?P<out>{_OUTDOORS})|{_INDOORS})"
    ):
        if not (hit["denied"] and "setting" in reading.edit):
            reading.set(setting="outdoor" if bool(hit["out"]) != bool(hit["denied"]) else "indoor")


def likeliest_town(message: Span, gazetteer: Gazetteer, *, is_follow_up: bool) -> PlaceName | None:
    names = find_places(message, gazetteer)
    if is_follow_up:  # A stray word must not move the whole event.
        names = [
            name
            for name in names
            if (name.lookup or name.span.before("in")) and not name.inside_name
            if name.span.before("in|to|it") or (name.firm and name.is_well_known)
        ]
    return min(
        names,
        key=lambda name: (name.origin, not name.lookup, not name.span.before("in"), not name.firm),
        default=None,
    )


def read_town(reading: Reading) -> None:
    is_follow_up = reading.brief.city is not None
    town = likeliest_town(reading.message, reading.gazetteer, is_follow_up=is_follow_up)
    if town and (town.firm or "place" not in reading.edit):
        town.claim()
        reading.set(place=town.text)
        return
    # A town that is also a word, such as Nice or Bath.
    word = reading.message.find(r"(?<=to )[^\W\d]+$|[^\W\d]+(?= instead)")
    if word and is_capitalised(word) and reading.gazetteer.find(word.text):
        word.claim()
        reading.set(place=word.text)


def _name_after(cue: Span, *, any_case: bool) -> Span | None:
    """Capitalised words with the small ones between them; failing that, any words."""
    start = cue.with_after("the")
    following = start.clause.beyond(start).all_words()[:MAX_NAME_WORDS]
    small = word_set("particles") | {"of", "the", "and", "d", "l"}
    words = list(takewhile(lambda word: word.is_open and not _is_a_time(word), following))
    name = list(takewhile(lambda word: is_capitalised(word) or word.key in small, words))
    if not name and any_case:
        name = list(
            takewhile(lambda word: not is_filler(word) or word.key in small - {"and"}, words)
        )
    while name and name[-1].key in small:
        name.pop()
    return name[0].through(name[-1]) if name else None


def _is_a_time(word: Span) -> bool:
    is_count = word.key[:1].isdigit()
    return is_count or word.key in word_set("calendar") or word.key in ("noon", "midnight")


def _is_a_venue(name: Span, cue: Hit, reading: Reading) -> bool:
    if kind_words().meaning_of(name) or name.matches(SETTING_WORDS):
        return False
    words = name.words()
    is_town = reading.gazetteer.find(name.text) is not None and not name.before("the|use")
    if is_town:
        return cue.says("venue")
    listed = (
        (set(fold(venue.name).split()) for venue in reading.plan.venues) if reading.plan else ()
    )
    if any(set(name.key.split()) <= each for each in listed) or (
        words[1:] and name.says(_BUILDINGS)
    ):
        return True
    if not (cue["sure"] or cue.lower == "at" or cue.says(_PICK) or name.before("to the")):
        return False
    may_be_the_town = cue.lower == "at" and reading.city is None and len(words) == 1
    looks_named = is_capitalised(words[0]) or not all(map(is_ordinary, words))
    return cue.says("venue|location") or (looks_named and not may_be_the_town)
