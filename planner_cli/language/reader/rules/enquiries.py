"""Messages that ask about the plan: `when is lunch?`, `how much is day 2?`, `refresh it`."""

from typing import Literal

from planner_cli.domain.edits import Enquiry
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.vocabulary import content_words

_OPENING = r"(?:(?:and|so|ok|okay|hey|please|sorry|remind me|tell me|can you|could you),? )*"
_QUESTIONS: dict[Literal["when", "where", "cost", "plan"], str] = {
    "cost": r"how (?:much|expensive)(?! time)|what(?:'?s| is| will be) the (?:total|cost|price)"
    r"|what (?:does|will|would)(?= .*\bcost)",
    "when": r"when(?:'s)?|what time|(?:what|which) day|how long|is(?= .* open)",
    "where": r"where(?:'s)?|what(?:'?s| is) the address|how far|how do (?:we|i) get",
    "plan": r"what(?:'?s| is| are| do| does| am| have)(?! about)|what happens"
    r"|show|print|display|recap",
}
_ABOUT_THE_PLAN = r"costs?|doing|happening|again|open|visit|leave|due|all|cost in"
_REFRESH = r"refresh|re ?plan|re ?check|update(?= (?:it|the plan|the itinerary|my plan)\W*$)"


def read_enquiry(reading: Reading) -> None:
    if reading.plan is None:
        return
    for sentence in reading.message.sentences():
        for about, pattern in _QUESTIONS.items():
            asking = sentence.find(_OPENING + f"(?:{pattern})")
            if asking and not sentence.until(asking).words() and reading.enquiry is None:
                reading.enquiry = _enquiry(about, sentence, asking, reading)


def read_refresh(reading: Reading) -> None:
    if reading.plan and reading.message.take(_REFRESH):
        reading.set(replan=True)


def _enquiry(
    about: Literal["when", "where", "cost", "plan"], sentence: Span, asking: Span, reading: Reading
) -> Enquiry | None:
    rest = sentence.beyond(asking)
    if rest.find(r"add|drop|remove|swap|replace|move|if|instead"):
        return None
    when = reading.timeline.within(rest)
    for words in (asking, *rest.find_all(_ABOUT_THE_PLAN)):
        words.claim()
    when.claim()
    things = reading.things(rest)
    if about == "plan" and things and not reading.stops_like(things[0]):
        sentence.release()
        return None
    stop = things[0].take_stop(when) if things else None
    if stop and content_words(rest):
        reading.notes.append(f'Took the question to be about "{stop.text}".')
    sentence.claim()
    return Enquiry(about=about, stop=stop, day=when.day)
