"""Reading a message as a question about the weather, and telling whether it is one."""

import re
from dataclasses import dataclass
from datetime import datetime

from planner_cli.domain.geo import Gazetteer
from planner_cli.errors import InputError
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.message import CLAIMED, Message, Span
from planner_cli.language.reader.vocabulary import (
    content_words,
    is_ordinary,
    lexicon,
    word_set,
)
from planner_cli.language.units import UNIT_WORDS
from planner_cli.language.weather.query import Topic, WeatherQuery
from planner_cli.language.weather.searches import take_searches
from planner_cli.language.weather.when import read_periods
from planner_cli.language.weather.where import read_places
from planner_cli.language.weather.words import listed

_HERE = (
    r"(?:over |around |out )?here|outside|(?:at|back) home|near me|nearby|locally"
    r"|where i (?:am|live)"
    r"|(?:my|this|the|our) (?:current|present) (?:location|position|place|spot|area|city)"
    r"|(?:my|this) (?:location|position|place|spot|area|city|(?:home ?)?town|neighbou?rhood|house)"
    r"|current (?:location|position|place|spot)"
)
_EVENT = r"event|wedding|party|conference|ceremony|reception"
_THE_PLAN = (
    rf"(?:the|my|our) (?:trip|holiday|vacation|plan|stay|visit|{_EVENT})"
    r"|(?:while|when) (?:we're|we are|i'm|i am) there"
)
_YES_OR_NO = (
    r"(?:will|is|are|does|do|should|shall|would|won't|isn't|am|any|gonna|going to|need)"
    r"(?! you (?:know (?!if|whether)|tell|give|show))"
    r"|(?:tell me|know|wonder\w*|check|see) (?:if|whether)"
)
_COMPARES = (
    r"which|where (?:is|will)|(?:best|better|nicest|nicer|worst) (?:day|weather)"
    r"|compare\w*|vs|versus|"
    r"(?:warm|hott|cold|cool|dri|wett|sunni|windi|raini)est|\w+er(?= .*\b(?:than|or)\b)"
)
_FOLLOWS_ON = r"and|also|(?:what|how) about|same for|ok(?:ay)?|now|then"
_ASKS = (
    r"what|what's|whats|how|how's|hows|when|which|where|will|is|are|does|do|should|would|any|can"
    r"|could|tell|show|give|check|get|need|know|wonder\w*|going to|gonna|expect\w*|chances?"
)
_ASKS_FOR_KNOWLEDGE = (
    r"why|who|what (?:causes|makes|is an?)|how (?:do|does)(?! the (?:weather|forecast)| it look)"
    r"|explain|define|meaning of|mean|difference between|history"
    r"|(?:poem|song|story|joke|haiku)s?"
    r"|convert|translate|record|ever|climate change|global warming"
    r"|boil\w*|oven|cook\w*|bak(?:e|ing)"
    r"|what (?:to|(?:can|should|could) (?:i|we)) (?:do|see|visit)|things to do"
)


@dataclass(frozen=True)
class WeatherReading:
    query: WeatherQuery
    asks_weather: bool
    """Its words ask about the weather."""
    is_fragment: bool
    """It holds nothing but places, times and units: `Paris`, `and tomorrow?`"""
    is_outing: bool
    """It gives a place and a time, and asks for no knowledge: `can I run in Leeds at 7?`"""
    is_bare_name: bool
    """It is one or two words that are not English, as an unlisted village would be."""
    follows_on: bool
    """It leans on the question before: `what about Rome?`, `is it windy there?`"""
    about_plan: bool
    about_event: bool
    searches: tuple[str, ...]
    """What else it asks to have looked up."""


def read_weather(text: str, gazetteer: Gazetteer, now: datetime) -> WeatherReading:
    message = Message(text)
    searches = take_searches(message)
    message.take_all(listed("idioms"))
    is_knowledge = bool(message.find(_ASKS_FOR_KNOWLEDGE))
    compares = bool(message.find(_COMPARES))
    yes_or_no = any(_opens_with(clause, _YES_OR_NO) for clause in message.clauses())
    asks = "?" in text or bool(message.find(_ASKS))
    about_plan = bool(message.take_all(_THE_PLAN))
    has_units = bool(message.take_all(rf"(?:in )?(?:{UNIT_WORDS.pattern})"))
    here = bool(message.take_all(_HERE))
    is_foreign = bool(message.take_all(listed("foreign_names")))
    places = read_places(message, gazetteer)
    when = _take_time(message, now)
    topics = list(lexicon("weather", "topics").find_all(message))
    is_plain = bool(message.find(listed("plain")))
    for words, _ in topics:
        words.claim()
    is_named = is_foreign or bool(message.take_all(listed("names")))
    message.take_all(listed("filler"))
    others = len(content_words(message))
    is_set = bool(places or when or here or about_plan)
    if is_named or (is_set and message.says(listed("suitability"))):
        is_request = is_set or _opens_with(message, listed("names"))
        asks_weather = asks or not others or (is_request and not message.says("was|were"))
    elif is_plain:
        asks_weather = asks if others else asks or is_set
    else:
        is_of_the_air = message.says(r"it(?:'s|'ll)?|day|out|outside") or not others
        asks_weather = bool(topics) and asks and is_of_the_air and (is_set or not others)
    query = WeatherQuery(
        places=places,
        here=here and not places,
        when=when,
        topic=_topic([topic for _, topic in topics]),
        yes_or_no=yes_or_no,
        compares=compares,
    )
    return WeatherReading(
        query,
        asks_weather=asks_weather and not is_knowledge,
        is_fragment=(is_set or has_units) and not (others or is_knowledge or searches),
        is_outing=bool(places and when) and not (is_knowledge or searches),
        is_bare_name=_is_bare_name(Message(text)) and not (places or is_named),
        follows_on=_opens_with(message, _FOLLOWS_ON) or message.says(r"(?<!is )(?<!will )there"),
        about_plan=about_plan or message.says(r"day \d+|(?:first|second|third|last) day"),
        about_event=message.says(_EVENT),
        searches=searches,
    )


def _is_bare_name(message: Message) -> bool:
    words = message.words()
    return 0 < len(words) <= 2 and not any(map(is_ordinary, words))


def _opens_with(span: Span, pattern: str) -> bool:
    lead_in = r"\W*(?:(?:and|so|but|hey|hi|ok|please|(?:can|could|do) you|i) )*"
    return bool(re.match(rf"{lead_in}(?:{pattern})\b", span.lower))


def _topic(named: list[str]) -> Topic | None:
    """`chance of snow` is about snow, and `rain and wind` about the weather as a whole."""
    exact = [topic for topic in dict.fromkeys(named) if topic != "temperature"] or named
    return WeatherQuery.model_validate({"topic": exact[0]}).topic if exact else None


def _take_time(message: Message, now: datetime) -> str:
    """Claim the words for a time, and give them back to be read on the place's own calendar."""
    before = message.unclaimed
    try:
        # As if on a plan of many days, so that `day 3` is claimed too.
        read_periods(message, now, Calendar(now.date(), trip=(now.date(),) * 99))
    except InputError:
        # It may yet be a date on the place's calendar. If not, that reading gives the error.
        for word in message.words():
            if word.key[:1].isdigit() or word.key in word_set("calendar"):
                word.claim()
        pairs = zip(before, message.text, strict=True)
        return " ".join("".join(" " if seen == CLAIMED else typed for seen, typed in pairs).split())
    cues = r"after|before|until|till|through|thru|at"
    runs = (
        Span(message, *run.span())
        for run in re.finditer(
            "x+",
            "".join(" x"[old != new] for old, new in zip(before, message.unclaimed, strict=True)),
        )
    )
    return " ".join(run.with_before(cues).text.strip() for run in runs)
