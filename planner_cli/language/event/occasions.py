"""What kind of event it is: `a jazz festival`, `my daughter's birthday`, `a product launch`."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from planner_cli.data.events.types import DEFAULT_TYPE, event_types
from planner_cli.domain.text import fold
from planner_cli.language.event.reading import MAKE_IT, Reading
from planner_cli.language.event.venues import SETTING_WORDS, kind_words
from planner_cli.language.reader.day_names import MONTH
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.numbers import NUMBER
from planner_cli.language.reader.vocabulary import Lexicon, is_filler, word_set

MAX_QUALIFIERS = 3
CROWD_FROM_GUESTS = 500
_ARTICLE = r"(?:an?|my|our|the|his|her|their)"
_PLAN = r"(?:plan(?:ning)?|organi[sz](?:e|ing)|host(?:ing)?|throw(?:ing)?|hold(?:ing)?|arrange)"
_WANT = rf"(?:{_PLAN}|want|need|like|having|run(?:ning)?|set up|put on|put together|help with)"
_A_FEW_WORDS = r"(?: (?!(?:in|to|with|at|and|on|around)\b)[\w'-]+){0,5}"
_WHOSE = (
    r"(?:(?:my|our) )?(?:(?:best|little|eldest|youngest) )?(?:son|daughter|wife|husband|mum|mom"
    r"|mother|dad|father|sister|brother|friend|boss|parent|partner|niece|nephew|grand(?:[mp]a|son"
    r"|daughter|mother|father|parent)|colleague)s?'?s?"
)
_PART_OF_A_TRIP = frozenset({"lunch", "dinner", "brunch", "meal", "supper", "market", "show"})
_A_TRIP = rf"trip|itinerary|vacation|sightseeing|(?:days?|nights?|weekend) in(?! {MONTH}\b)|^add"
_A_CROWD = (
    r"(?:for (?:about |around |a party of )?|(?=[\d,.]+ (?:people|kids|children|\w+ers|\w+ees)))"
    r"(?:\d{1,3}(?:[,.]\d{3})+|\d+k|\d\d+|[6-9])"
    rf"(?![:/]| ?[ap]m| (?:days?|nights?|euros?|{MONTH})\b)"
)
_ASKS = r"what|why|how|who|when|where|which|is|are|was|any|i (?:went|was|saw)"
_CHILDRENS = frozenset({"kid", "kids", "child", "childs", "childrens", "toddler", "toddlers"})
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
    if message.says(rf"(?:{_PLAN}(?: for)? |^){_ARTICLE}{_A_FEW_WORDS} event"):
        return True
    has_guests = message.says(rf"{NUMBER} (?:guests|attendees|delegates|participants)")
    for span, _ in _mentions(message):
        is_planned = span.before(rf"{_PLAN}(?: for)?(?: {_ARTICLE})?(?: [\w'-]+){{0,3}}")
        if has_guests or (
            is_planned and span.key not in _PART_OF_A_TRIP and not span.after("trip")
        ):
            return True
        opens = span.before(rf"(?:{_WANT}|^(?!{_ASKS}\b)[\w'-]+){_A_FEW_WORDS}") or not span.start
        is_placed = span.after("in") and span.says("wedding|married|conference|party")
        if opens and (message.says(_A_CROWD) or is_placed) and not message.says(_A_TRIP):
            return True
    return False


def read_occasion(reading: Reading) -> None:
    message = reading.message
    mentions = [each for each in _mentions(message) if _names_the_event(each.span, reading)]
    if mentions:
        span, kind = mentions[0]
        named = _with_qualifiers(span, reading)
        occasion = named.text if message.case_matters else named.lower
        reading.set(type=kind, occasion=None if span.says("married") else occasion)
        named.with_before(_WHOSE).claim()
        reading.occasion = named
    for span, kind in list(_mentions(message)):
        if _names_it_again(span, kind, reading):
            _with_qualifiers(span, reading).with_before(_WHOSE).claim()
    message.take_all(rf"for {_WHOSE}")


def read_unlisted_occasion(reading: Reading) -> None:
    """Words left where the name of the event should stand: `plan a pottery jamboree`."""
    if "type" in reading.edit or reading.plan:
        return
    message = reading.message
    opening = message.find(rf"(?:{_WANT}(?: for)? |^){_ARTICLE}|^{_PLAN}")
    following = (message.beyond(opening) if opening else message).clauses()[:1]
    words = [word for clause in following for word in clause.words()][:MAX_QUALIFIERS]
    words = list(takewhile(lambda word: word.key not in word_set("grammar"), words))
    if not any(
        word.key.isalpha() and word.key != "event" and not is_filler(word) for word in words
    ):
        return
    span = words[0].through(words[-1])
    if span.is_open:
        reading.set(type=nearest_type(span.text, reading.edit.get("guests")), occasion=span.text)
        span.claim()


def read_topic(reading: Reading) -> None:
    """`A workshop on machine learning`, once dates and places have taken their words."""
    named = reading.occasion
    if named and reading.edit.get("occasion") and (joint := named.after("on|about")):
        words = joint.clause.beyond(joint).all_words()[:MAX_QUALIFIERS]
        topic = list(takewhile(lambda w: w.is_open and w.key not in word_set("grammar"), words))
        if topic:
            joint.through(topic[-1]).claim()
            reading.set(occasion=named.through(topic[-1]).text)


def nearest_type(occasion: str, guests: int | None) -> str:
    words = fold(occasion).split()
    hinted = (
        kind.key for word in words[::-1] for kind in event_types().values() if word in kind.hints
    )
    return next(hinted, "fair" if (guests or 0) >= CROWD_FROM_GUESTS else DEFAULT_TYPE)


def settle_childrens_party(reading: Reading) -> None:
    words = fold(reading.edit.get("occasion") or "").split()
    is_for_children = reading.for_children or not _CHILDRENS.isdisjoint(words)
    kind = reading.edit.get("type", None if reading.plan else reading.brief.type or DEFAULT_TYPE)
    if is_for_children and kind == DEFAULT_TYPE:
        reading.set(type="childrens_party")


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


def _names_it_again(span: Span, kind: str, reading: Reading) -> bool:
    """`A party for her birthday`; in a follow-up, `move the wedding to June`."""
    if reading.plan is None:
        return bool(span.before(rf"(?:for|celebrate|celebrating|it'?s) {_ARTICLE}{_A_FEW_WORDS}"))
    is_a_part = span.after("dinner|lunch|breakfast|food|cake|games")
    return kind == reading.brief.type and bool(span.before("the|our|my")) and not is_a_part


def _with_qualifiers(span: Span, reading: Reading) -> Span:
    earlier = span.clause.until(span).all_words()[-MAX_QUALIFIERS:]
    for word in reversed(earlier):
        grown = word.through(span)
        if not grown.is_open or not _qualifies(word, reading):
            break
        span = grown
    return span


def _qualifies(word: Span, reading: Reading) -> bool:
    if word.key in _TELLING_FILLER or word.matches(r"\d\d?(?:st|nd|rd|th|k)"):
        return True
    is_time = word.key in word_set("calendar") - {"christmas", "halloween", "summer"}
    is_other = is_filler(word) or word.key in word_set("times") or word.key in _NO_QUALIFIER
    is_setting = (
        word.says(SETTING_WORDS) or word.says("air|ground|hours?") or kind_words().meaning_of(word)
    )
    is_town = reading.city and word.key in fold(reading.city.name).split()
    is_figure = any(letter.isdigit() for letter in word.key)
    return not (is_time or is_other or is_setting or is_town or is_figure or word.matches(_WHOSE))
