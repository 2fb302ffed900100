"""Telling a person's name from the other words that follow `I'm` or `call me`."""

import re

from babel import Locale

MAX_NAME_WORDS = 4

_WORD = re.compile(r"\s*((?:Dr|Mr|Mrs|Ms|Prof)\.|[^\W\d_]+(?:['-][^\W\d_]+)*)")
_PARTICLES = {"de", "da", "del", "van", "von", "der", "bin", "al", "la"}
_NEVER_A_NAME = re.compile(
    r"i|i'.*|a|an|the|and|but|so|or|not|no|in|on|at|to|of|off|from|with|for|if|when|what|who|how"
    r"|back|later|now|tomorrow|please|by|btw|also|very|just|still|really|too|spelled|spelt|hard"
    r"|unknown|secret|none|wrong|my|your|it|that|this|is|plan|can",
    re.IGNORECASE,
)
_DESCRIBES_A_PERSON = re.compile(
    r".{2,}ing|.{3,}(?:ied|red|ted|sed|ked|ned|ded|ful|ous|ible|less|-free)|veg\w+|pesc\w+|halal"
    r"|kosher|co?eliac|allergic|gluten|lactose|ok|okay|fine|good|great|well|here|there|home|new"
    r"|ready|done|sure|sorry|happy|sad|glad|hungry|thirsty|cold|hot|free|busy|late|early|lost|sick"
    r"|ill|stuck|broke|alone|single|solo|pregnant|deaf|blind|disabled|muslim|jewish|hindu|buddhist"
    r"|catholic|british|scottish|swiss|american|canadian|mexican|brazilian|australian|indian|asian"
    r"|african|european|austrian|belgian|nigerian|kenyan|egyptian|pakistani|israeli|kiwi",
    re.IGNORECASE,
)


def given_name(text: str) -> tuple[str, int] | None:
    """The name that opens text known to hold one, and where it ends."""
    words: list[str] = []
    name, end, position = "", 0, 0
    while len(words) < MAX_NAME_WORDS and (match := _WORD.match(text, position)):
        word, position = match[1], match.end()
        continues = not words or word[0].isupper() or word in _PARTICLES or words[0].islower()
        if _NEVER_A_NAME.fullmatch(word) or not continues:
            break
        words.append(word)
        if word not in _PARTICLES:
            name, end = " ".join(words), position
    return (name.title() if name.islower() else name, end) if name else None


def likely_name(text: str, *, any_case: bool) -> tuple[str, int] | None:
    """The same for the words after `I'm`, which are more often a mood or a nationality."""
    found = given_name(text)
    if found is None or text.isupper():
        return None
    name, end = found
    first = name.split()[0]
    if _DESCRIBES_A_PERSON.fullmatch(first) or first in Locale("en").languages.values():
        return None
    ends_clause = re.match(r"\s*(?:$|[,.]|and\b)", text[end:])
    return found if text[0].isupper() or (any_case and name == first and ends_clause) else None
