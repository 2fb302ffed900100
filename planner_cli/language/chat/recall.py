"""Questions about the user or the conversation, answered from memory with no model."""

import re
from collections.abc import Sequence

from planner_cli.domain.facts import Fact, FactKey
from planner_cli.domain.text import fold, join_words, one_line
from planner_cli.language.fact_subjects import WHAT, facts_asked_for
from planner_cli.language.facts import describe_fact

MAX_MESSAGES_QUOTED = 5

# Every pattern reads folded text.
_EXAMPLES: dict[FactKey, str] = {
    "name": "My name is …",
    "home": "I live in …",
    "diet": "I'm vegetarian",
    "mobility": "I use a wheelchair",
    "units": "I prefer Fahrenheit",
    "currency": "My currency is EUR",
}
_EVERYTHING = re.compile(r"\b(?:know|remember|told you|stored) about (?:me|myself)\b|you remember$")
_EARLIER_WORDS = re.compile(
    r"what (?:did|have) i (?:just |first |last )?(?:say|said|ask|asked|tell you|told you)"
    r"(?: you| first| last| before| earlier| so far)*$"
    r"|what was my (?:first|last|previous) (?:message|question)"
    r"|what (?:did|were|have|are) we (?:been |just )?(?:talk|discuss)"
)
_SOMETHING_OF_MINE = re.compile(rf"\b{WHAT} my (?P<subject>\w+(?: \w+){{0,2}}?)(?: again| is)?$")
_WHAT_I_AM_DOING = re.compile(r"\bwhat (?:\w+ )?(?:am i|i am|im) (?P<verb>\w+ing)\b")


def recall(message: str, facts: Sequence[Fact], earlier: Sequence[str]) -> str | None:
    """The answer, or None for any other message. `earlier` are the user's own messages."""
    words = fold(message)
    if keys := facts_asked_for(message):
        return " ".join(_tell(key, facts) for key in keys)
    if _EVERYTHING.search(words):
        return sentence_of(facts) if facts else "I don't know anything about you yet."
    if _EARLIER_WORDS.search(words):
        return _quote(words, earlier)
    if asked := _SOMETHING_OF_MINE.search(words):
        return _find_statement(rf"my {asked['subject']} (?:is|are|was)", earlier)
    if asked := _WHAT_I_AM_DOING.search(words):
        return _find_statement(rf"i(?:m| am) {asked['verb']}", earlier)
    return None


def sentence_of(facts: Sequence[Fact]) -> str:
    clauses = join_words(map(describe_fact, facts))
    return f"{clauses[0].upper()}{clauses[1:]}."


def _tell(key: FactKey, facts: Sequence[Fact]) -> str:
    if known := [fact for fact in facts if fact.key == key]:
        return sentence_of(known)
    return f'I don\'t know your {key} yet. You can tell me, as in "{_EXAMPLES[key]}".'


def _quote(words: str, earlier: Sequence[str]) -> str:
    if not earlier:
        return "This is your first message on this thread."
    if "first" in words:
        return f'You began with: "{one_line(earlier[0])}"'
    if re.search(r"\b(?:we|have)\b", words):
        recent = (f"- {one_line(said)}" for said in earlier[-MAX_MESSAGES_QUOTED:])
        return "\n".join(("Most recently you said:", *recent))
    return f'You said: "{one_line(earlier[-1])}"'


def _find_statement(opening: str, earlier: Sequence[str]) -> str | None:
    statement = re.compile(rf"\b{opening} \w")
    said = next((said for said in reversed(earlier) if statement.search(fold(said))), None)
    return f'You told me: "{one_line(said)}"' if said else None
