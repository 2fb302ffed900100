"""Questions about the user or the conversation, answered from memory with no model."""

import re
from collections.abc import Sequence

from planner_cli.domain.facts import Fact, FactKey
from planner_cli.domain.text import fold, join_words, one_line
from planner_cli.language.facts import describe_fact
from planner_cli.language.grammar.chat import details_of, intents_of

MAX_MESSAGES_QUOTED = 5

_EXAMPLES: dict[FactKey, str] = {
    "name": "My name is …",
    "home": "I live in …",
    "diet": "I'm vegetarian",
    "mobility": "I use a wheelchair",
    "units": "I prefer Fahrenheit",
    "currency": "My currency is EUR",
}


def recall(message: str, facts: Sequence[Fact], earlier: Sequence[str]) -> str | None:
    """The answer, or None for any other message. `earlier` are the user's own messages."""
    intents = intents_of(message)
    if keys := facts_asked_for(message):
        return " ".join(_tell(key, facts) for key in keys)
    if "ask_all_facts" in intents:
        return sentence_of(facts) if facts else "I don't know anything about you yet."
    if which := details_of(message, "ask_earlier_words", "which"):
        return _quote(which[0], earlier)
    openings = details_of(message, "ask_statement", "opening")
    return next(filter(None, (_find_statement(each, earlier) for each in openings)), None)


def facts_asked_for(message: str) -> tuple[FactKey, ...]:
    """The keys in `what is my name?` or `where do I live?`."""
    return tuple(details_of(message, "ask_fact", "key"))


def sentence_of(facts: Sequence[Fact]) -> str:
    """The facts as one sentence addressed to the user."""
    clauses = join_words(map(describe_fact, facts))
    return f"{clauses[0].upper()}{clauses[1:]}."


def _tell(key: FactKey, facts: Sequence[Fact]) -> str:
    if known := [fact for fact in facts if fact.key == key]:
        return sentence_of(known)
    return f'I don\'t know your {key} yet. You can tell me, as in "{_EXAMPLES[key]}".'


def _quote(which: str, earlier: Sequence[str]) -> str:
    if not earlier:
        return "This is your first message on this thread."
    if which == "first":
        return f'You began with: "{one_line(earlier[0])}"'
    if which == "recent":
        recent = (f"- {one_line(said)}" for said in earlier[-MAX_MESSAGES_QUOTED:])
        return "\n".join(("Most recently you said:", *recent))
    return f'You said: "{one_line(earlier[-1])}"'


def _find_statement(opening: str, earlier: Sequence[str]) -> str | None:
    words = re.escape(fold(opening)).replace(r"i\ am", "i(?:m| am)")
    statement = re.compile(rf"\b{words} \w")
    said = next((said for said in reversed(earlier) if statement.search(fold(said))), None)
    return f'You told me: "{one_line(said)}"' if said else None
