"""Which lasting fact a message asks for, or asks to have forgotten."""

import re
from typing import get_args

from planner_cli.domain.facts import FactKey
from planner_cli.domain.text import fold

# Every pattern reads folded text: lower case, with no punctuation.
WHAT = r"(?:whats?|remember|recall|know|tell me|remind me|say)(?: of| what| is| was| are)*"
_SUBJECTS: dict[FactKey, str] = {
    "name": r"(?:first )?name",
    "home": r"home(?: ?town| city)?|city|location",
    "diet": r"diet(?:ary \w+)?|allerg\w+",
    "mobility": r"mobility(?: needs)?",
    "units": r"(?:preferred )?units",
    "currency": r"(?:preferred )?currency",
}
_OTHER_WORDINGS: dict[FactKey, str] = {
    "name": r"who am i|who i am|what am i called|what i(?:m| am) called",
    "home": r"where (?:do )?i live|where (?:am i|i am|im) (?:from|based)",
    "diet": r"am i (?:a )?(?:veg\w+|pesc\w+|allergic)|what (?:can|do|cant|dont) i (?:not )?eat$",
    "mobility": r"do i (?:use|need) a wheelchair",
    "units": r"(?:what|which) units do i",
    "currency": r"(?:what|which) currency do i (?:use|prefer)$",
}
_STATEMENTS: dict[FactKey, str] = {
    "name": r"im called",
    "home": r"i live|i(?:m| am) (?:from|based)",
    "diet": r"i(?:m| am) (?:an? )?(?:veg\w+|pesc\w+|allergic|\w+ free)|i (?:dont|cant) eat",
    "mobility": r"(?:my|i use a|im in a) wheelchair",
    "units": r"i prefer (?:celsius|fahrenheit|metric|imperial)",
    "currency": r"i pay in",
}
_FORGET = re.compile(
    r"(?:please |ok |now |(?:can|could) you )*(?:forget|stop remembering) (?:about |that )?"
    r"(?P<subject>.+?)(?: please)?"
)


def facts_asked_for(message: str) -> tuple[FactKey, ...]:
    words = fold(message)
    return tuple(
        key
        for key, subject in _SUBJECTS.items()
        if re.search(
            rf"\b(?:{WHAT}(?: my \w+ and)? my (?:{subject})\b(?! is \w)|{_OTHER_WORDINGS[key]})",
            words,
        )
    )


def facts_to_forget(message: str) -> tuple[FactKey, ...]:
    """The keys in `forget my name` or `forget that I'm vegan`."""
    request = _FORGET.fullmatch(fold(message))
    if request is None:
        return ()
    subject = request["subject"]
    if re.fullmatch(r"me|(?:everything|all|what)(?: you know)? about me", subject):
        return get_args(FactKey)
    return tuple(
        key
        for key, words in _SUBJECTS.items()
        if re.search(
            rf"\b(?:my (?:\w+ and )?(?:{words})(?: and|$)"
            rf"|{_OTHER_WORDINGS[key]}|{_STATEMENTS[key]})",
            subject,
        )
    )
