"""What kind of thing a chat message does. Every pattern reads folded text."""

import re
from typing import Literal

from planner_cli.domain.text import fold

_LEAD_IN = (
    r"(?:(?:hi|hello|hey|ok|okay|so|and|also|now|then|oh|well|great|thanks|actually|please|hmm|no"
    r"|yes|just|maybe|lets|help me|(?:can|could|would|will) (?:you|we|i|u)"
    r"|(?:i|we)(?:d| would)? (?:want|like|need|love|prefer)(?: you)? to) )*"
)
_TRIP = r"(?:trip|itinerary|holiday|vacation|getaway|city break|honeymoon|sightseeing|day out)"
_PLANS = rf"{_LEAD_IN}(?:plan|replan|organi[sz]e|schedule|arrange|put together|map out)\b"
_WANTS_TRIP = (
    rf"\b(?:plan\w*|organi[sz]\w+|make|create|build|suggest|design|arrange|want|need|like|give me"
    rf"|help)\b(?: \w+){{0,6}} {_TRIP}\b|^{_LEAD_IN}(?:an? )?(?:\w+ ){{0,2}}{_TRIP} (?:to|in|for)\b"
    rf"|^{_PLANS}(?: \w+){{0,4}} (?:days?|nights?|weekend|week|visit) (?:in|to|at)\b"
    r"|\b(?:i|we|im|were|i am|we are)(?:d| would)? (?:(?:want|like|love|plan\w*) to )?"
    r"(?:visit(?:ing)?|travel\w* to)\b"
)
_EDITS = (
    r"add|drop|remove|swap|replace|move|skip|change|make|cut|switch|start|finish|end|put|include"
    r"|use|book|cancel|delete|extend|shorten|push|raise|lower|increase|reduce|ditch|scrap|forget"
    r"|take out|get rid|fewer|less|more|no more|not too|go to|plan|replan|refresh"
)
_ASKS = r"what|whats|who|whos|why|how|when|where|wheres|which|is|are|was|were|do|does|did|should"
_KNOWLEDGE = (
    r"tell me (?:more )?about|explain|describe|define|translate|write|who|why|history of"
    r"|what (?:is|are|s) (?:an?|the (?:capital|population|currency|history|difference|meaning))"
    r"|how (?:do|does|did|to|old|tall|big|far)|(?:have|did) you|do you (?:know|like|think)"
    r"|what do you (?:know|think)|is (?:\w+ ){1,3}(?:safe|worth|expensive)"
    r"|what(?:s| is) \w+ (?:famous|known|like)"
)
_CHATTER = (
    r"\b(?:went|was|visited|used to|ago|last (?:year|summer|week|month|time)|lives?|lived|born"
    r"|grew up|works?|studied|studying|learning)\b"
    r"|\bis (?:so |really |very )?(?:beautiful|great|nice)"
)
GREETING = (
    r"hi|hello|hey|hiya|howdy|yo|good (?:morning|afternoon|evening|day)|how are you(?: doing)?"
)
THANKS = r"thanks?(?: you)?(?: a lot| so much| very much)?|thx|ty|cheers"
FAREWELL = r"bye|goodbye|good night|see you(?: later)?"
_APPROVAL = (
    r"ok|okay|k|great|cool|nice|perfect|awesome|lovely|brilliant|good|fine|wow|got it|i see|sure"
    r"|yes|no|(?:that |this |it )?(?:looks|sounds|is|thats) (?:good|great|perfect|fine)"
    r"|(?:i )?love it"
    r"|there|planner|please|and|by the way|btw|also|remember(?: that)?|nice to meet you|never ?mind"
)


def asks_to_undo(message: str) -> bool:
    undo = r"(?:undo|revert|take back)(?: that| it| this| the last (?:change|edit))?|change it back"
    return bool(re.fullmatch(rf"{_LEAD_IN}(?:{undo})(?: please)?", fold(message)))


def asks_to_plan(message: str) -> bool:
    """Whether it opens as an order to a planner, whatever it then says of the weather."""
    return bool(re.match(_PLANS, fold(message))) or changes_an_item(message)


def changes_an_item(message: str) -> bool:
    return bool(re.match(rf"{_LEAD_IN}(?:add|drop|remove|swap|replace|move)\b", fold(message)))


def asks_to_export(message: str) -> bool:
    verb = r"export|(?:save|download|print|share|send)(?: me)? (?:it|this|that|the|my|our)"
    return bool(re.match(rf"{_LEAD_IN}(?:{verb})\b", fold(message)))


def tells_of_oneself(message: str) -> bool:
    telling = r"remember|note|my (?:\w+ ){1,3}(?:is|are)|i(?:m| am) \w+ing"
    return bool(re.match(rf"{_LEAD_IN}(?:{telling}) \w", fold(message))) and "?" not in message


def asks_for_trip(message: str) -> bool:
    return bool(re.search(_WANTS_TRIP, fold(message)))


def asks_for_knowledge(message: str) -> bool:
    return bool(re.match(rf"{_LEAD_IN}(?:{_KNOWLEDGE})\b", fold(message)))


def is_edit(message: str) -> bool:
    return bool(re.search(rf"^{_LEAD_IN}(?:{_EDITS})\b|\binstead\b", fold(message)))


def is_question(message: str) -> bool:
    return "?" in message or bool(re.match(rf"{_LEAD_IN}(?:{_ASKS})\b", fold(message)))


def is_for_the_web(message: str) -> bool:
    """Whether a search could answer it: a question of fact, and not about either speaker."""
    words = fold(message)
    asks = is_question(message) or asks_for_knowledge(message)
    personal = r"write|translate|joke|poem|story|my|your|(?<!can )(?<!could )you|(?:am|was|did) i"
    is_arithmetic = re.search(r"\d\s*[-+*/x×÷^]\s*\d+\W*$", message)
    return (
        asks
        and len(words.split()) > 2
        and not (is_arithmetic or re.search(rf"\b(?:{personal})\b", words))
    )


def is_chatter(message: str) -> bool:
    """Whether it tells of the past or of other people, and so asks nothing of a plan."""
    return bool(re.search(_CHATTER, fold(message)))


def is_only_pleasantry(message: str) -> bool:
    """Also true of an empty message."""
    pleasantry = rf"(?:{GREETING}|{THANKS}|{FAREWELL}|{_APPROVAL})\b ?"
    return not re.sub(pleasantry, "", fold(message))


def may_accept_an_offer(message: str) -> bool:
    return bool(re.search(r"\b(?:yes|sure|ok|okay|please|sounds)\b", fold(message)))


def plan_named(message: str) -> Literal["travel", "event"] | None:
    words = fold(message)
    if re.search(rf"\b(?:{_TRIP}|hotel|sights?|museums?)\b", words):
        return "travel"
    event = r"event|wedding|party|conference|guests?|attendees|venues?|catering|programme|keynote"
    return "event" if re.search(rf"\b(?:{event})\b", words) else None
