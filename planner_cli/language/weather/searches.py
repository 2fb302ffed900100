"""What a message wants looked up besides the weather."""

import re

from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.vocabulary import content_words, lexicon
from planner_cli.language.weather.words import listed

_SEARCH_CUE = r"search(?: the web| online)?(?: for)?|look up|google|find(?: out| me)?|tell me about"
_QUESTION = (
    r"(?:who|what|which|where|when|why|how)(?:'?s)?\b(?! about| (?:time|day|long|much|bad)\b)"
    r"|(?:the |any )?(?:latest|news|best|top|price|population|capital|history)\b(?! day)"
)
_JOINT = rf"(?:,|and|also|plus)(?= (?:{_QUESTION}))"


def take_searches(message: Message) -> tuple[str, ...]:
    """Claim them, so that their names and dates are not taken for the weather's."""
    return tuple(filter(None, (*_take_orders(message), *_take_other_questions(message))))


def _take_orders(message: Message) -> list[str]:
    """Claim each `search for …` that is not itself about the weather."""
    cues = list(message.find_all(_SEARCH_CUE))
    searches = []
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        rest = cue.sentence.beyond(cue)
        rest = rest.until(following) if following and following.start < rest.end else rest
        if weather := rest.find(listed("names", "plain")):
            joints = list(rest.until(weather).find_all(r",|and|then"))
            if not joints:
                continue
            rest = rest.until(joints[-1])
        for subject in re.split(r",? and (?:also )?for |; ", rest.text):
            searches.append(re.sub(r"(?:\W+(?:and|also|then|please))*\W*$", "", subject).strip())
        cue.through(rest).claim()
    return searches


def _take_other_questions(message: Message) -> list[str]:
    """`Will it rain in Rome, and who built the Pantheon?`"""
    if not message.find(listed("names", "plain")):
        return []
    parts = [part for sentence in message.sentences() for part in sentence.split(_JOINT)]
    others = [part for part in parts if _is_another_question(part)]
    for part in others:
        part.claim()
    return [part.text.strip(" ,") for part in others]


def _is_another_question(part: Span) -> bool:
    is_weather = part.find(listed("names", "plain", "filler"))
    if is_weather or lexicon("weather", "topics").find(part) or not part.is_open:
        return False
    return bool(re.match(rf" ?(?:{_QUESTION})", part.lower) and content_words(part))
