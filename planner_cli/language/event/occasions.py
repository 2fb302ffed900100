"""What kind of event it is: `a jazz festival`, `my daughter's birthday`, `a product launch`."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.text import fold
from planner_cli.language.event.reading import MAKE_IT, Reading
from planner_cli.language.event.venues import SETTING_WORDS, kind_words
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.numbers import NUMBER
from planner_cli.language.reader.vocabulary import Lexicon, is_filler, word_set

MAX_QUALIFIERS = 3
CROWD_FROM_GUESTS = 500
_ARTICLE = r"(?:an?|my|our|the|his|her|their)"
_PLAN = r"(?:plan(?:ning)?|organi[sz](?:e|ing)|host(?:ing)?|throw(?:ing)?|hold(?:ing)?|arrange)"
_WANT = rf"(?:{_PLAN}|want|need|like|having|run(?:ning)?|set up|put on|help with)"
_A_FEW_WORDS = r"(?: (?!(?:in|to|with|at|and|on|around)\b)[\w'-]+){0,5}"
_WHOSE = (
    r"(?:(?:my|our) )?(?:\w+ )?(?:son|daughter|wife|husband|mum|mom|mother|dad|father|sister|brother"
    r"|friend|boss|parent|partner|niece|nephew|grand\w+|colleague)s?'?s?"
)
_ONLY_BY_THE_WAY = frozenset({"lunch", "dinner", "brunch", "meal", "supper", "market", "picnic"})
_TELLING_FILLER = frozenset({"birthday", "anniversary", "holiday"})
_NO_QUALIFIER = frozenset({"long", "half", "host", "hosting", "throw", "throwing", "hold", "cheap"})


class _Mention(NamedTuple):
    span: Span
    type: str


@cache
def _type_words() -> Lexicon:
    kinds = event_types().values()
    return Lexicon({kind.key: ", ".join((*kind.words, *kind.near)) for kind in kinds})


def is_listed_occasion(occasion: str) -> bool:
    return _type_words().find(Message(occasion)) is not None


def asks_for_event(message: Span) -> bool:
    if message.says(rf"{_PLAN}(?: for)? {_ARTICLE}{_A_FEW_WORDS} event"):
        return True
    if message.says(r"trip|itinerary|vacation|sightseeing|(?:days?|nights?|weekend) in|^add"):
        return message.says(rf"{_PLAN} {_ARTICLE} (?:\w+ )?(?:wedding|conference|party)(?! trip)")
    has_guests = message.says(rf"{NUMBER} (?:guests|attendees|delegates|participants)")
    for span, _ in _mentions(message):
        is_planned = span.before(rf"{_PLAN}{_A_FEW_WORDS}")
        is_wanted = span.before(rf"(?:{_WANT}|^{_ARTICLE}){_A_FEW_WORDS}") or span.start == 0
        has_crowd = span.sentence.says(
            r"for (?:about )?(?:\d\d+|\d[,.]\d+|\d+k|[5-9])(?![:/]| ?[ap]m)"
        )
        is_ours = span.key not in _ONLY_BY_THE_WAY and span.key not in event_types()["concert"].near
        is_placed = span.sentence.says("in") and span.key in ("wedding", "conference", "party")
        if has_guests or (is_wanted and (has_crowd or is_placed)) or (is_planned and is_ours):
            return True
    return False


def read_occasion(reading: Reading) -> None:
    message = reading.message
    mentions = [each for each in _mentions(message) if _names_the_event(each.span, reading)]
    if mentions:
        span, kind = mentions[0]
        named = _with_qualifiers(span, reading)
        reading.set(type=kind, occasion=named.text if message.case_matters else named.lower)
        named.with_before(_WHOSE).claim()
        if not reading.plan:  # `a party for her birthday` names one event twice.
            for other in mentions[1:]:
                if other.span.before(
                    rf"(?:for|celebrate|celebrating|it'?s) {_ARTICLE}{_A_FEW_WORDS}"
                ):
                    _with_qualifiers(other.span, reading).with_before(_WHOSE).claim()
    if reading.plan:
        for span, kind in _mentions(message):
            if (
                kind == reading.brief.type
                and span.before("the|our|my")
                and not _is_an_item(span, reading)
            ):
                span.claim()
    message.take_all(rf"for {_WHOSE}")


def read_unlisted_occasion(reading: Reading) -> None:
    """Words left where the name of the event should stand: `plan a pottery jamboree`."""
    if "type" in reading.edit or reading.plan:
        return
    lead = rf"(?:{_WANT}(?: for)? |^){_ARTICLE}(?:\0+| )*|^(?!{_WANT}|{_ARTICLE}\b)"
    for hit in reading.message.find_all(lead):
        following = reading.message.beyond(hit).words()
        words = list(takewhile(lambda word: _is_in_a_name(word, hit), following[:MAX_QUALIFIERS]))
        if any(not is_filler(word) and word.key != "event" for word in words):
            span = words[0].through(words[-1])
            kind = nearest_type(span.text, reading.edit.get("guests"))
            reading.set(type=kind, occasion=span.text)
            span.claim()
            return


def nearest_type(occasion: str, guests: int | None) -> str:
    words = fold(occasion).split()
    hinted = (
        kind.key for word in words[::-1] for kind in event_types().values() if word in kind.hints
    )
    return next(hinted, "fair" if (guests or 0) >= CROWD_FROM_GUESTS else DEFAULT_TYPE)


def settle_childrens_party(reading: Reading) -> None:
    edit = reading.edit
    occasion = edit.get("occasion") or ""
    is_for_children = edit.pop("for_children", False) or any(
        word in ("kid", "kids", "child", "childs", "childrens", "toddler", "toddlers")
        for word in fold(occasion).split()
    )
    if is_for_children and edit.get("type", reading.brief.type) in (None, DEFAULT_TYPE):
        is_new = "type" in edit or not reading.plan
        reading.set(**({"type": "childrens_party"} if is_new else {}))


def _mentions(message: Span) -> Iterator[_Mention]:
    """In `birthday dinner` the last noun says what it is."""
    found = [
        _Mention(*each)
        for each in _type_words().find_all(message)
        if not each[0].after(r"me|us|of course|centre|center|hall|room|square|cake|bags?")
        and not each[0].before("of|to")
    ]
    first = None
    for mention, following in zip(found, [*found[1:], None], strict=False):
        first = first or mention
        if not (following and mention.span.gap_to(following.span).lower == " "):
            # `Party` adds nothing to `graduation` or `product launch`.
            kind = first.type if mention.span.key in ("party", "celebration") else mention.type
            is_vague = kind in ("wedding", "conference") and first is not mention
            yield _Mention(first.span.through(mention.span), mention.type if is_vague else kind)
            first = None


def _names_the_event(span: Span, reading: Reading) -> bool:
    if reading.plan is None:
        return not span.before(r"(?:with|no|without|including|plus)(?: an?| the)?")
    opens = span.before(rf"(?:{MAKE_IT}|{_PLAN}|it'?s|it is|it will be) an?{_A_FEW_WORDS}")
    is_whole_request = span.sentence.says(r"in \w+") and span.before(rf"^(?:an?{_A_FEW_WORDS})?")
    is_instead = span.after("instead") and not span.sentence.says("of")
    return bool(
        opens
        or is_instead
        or (is_whole_request and span.after("for|in") and not span.says("lunch|dinner"))
    )


def _is_an_item(span: Span, reading: Reading) -> bool:
    """At a wedding, `the wedding dinner` is a part of it."""
    return bool(span.after("dinner|lunch|breakfast|food|cake|games"))


def _with_qualifiers(span: Span, reading: Reading) -> Span:
    earlier = span.clause.until(span).all_words()[-MAX_QUALIFIERS:]
    for word in reversed(earlier):
        grown = word.through(span)
        if not grown.is_open or not _qualifies(word, reading):
            break
        span = grown
    return span


def _qualifies(word: Span, reading: Reading) -> bool:
    if word.key in _TELLING_FILLER or word.matches(r"\d\d?(?:st|nd|rd|th)"):
        return True
    is_time = word.key in word_set("calendar") - {"christmas", "halloween", "summer"}
    is_other = is_filler(word) or word.key in word_set("times") or word.key in _NO_QUALIFIER
    is_setting = (
        word.says(SETTING_WORDS) or word.says("air|ground|hours?") or kind_words().meaning_of(word)
    )
    is_town = reading.city and word.key in fold(reading.city.name).split()
    is_figure = any(letter.isdigit() for letter in word.key)
    return not (is_time or is_other or is_setting or is_town or is_figure or word.matches(_WHOSE))


def _is_in_a_name(word: Span, lead: Span) -> bool:
    is_next = "\0" not in word.message.unclaimed[lead.end : word.start]
    return is_next and word.key not in word_set("grammar") and word.key.isalpha()
