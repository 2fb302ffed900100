"""Holding each of a model's actions against the words that it quotes.

An action whose quote is not in the message is dropped, which keeps map names and web text in the
model's context from acting. One whose names or figures the quote does not back is only offered.
"""

from collections.abc import Sequence
from enum import Enum, auto

from planner_cli.domain.actions import Action
from planner_cli.domain.actions.questions import Unsupported
from planner_cli.domain.actions.shared import ChangeDates
from planner_cli.domain.actions.trip import AddBooking, AddWish
from planner_cli.domain.text import fold
from planner_cli.language.entities.entity import Situation
from planner_cli.language.entities.text import Message
from planner_cli.language.entities.vocabulary import is_ordinary, word_set
from planner_cli.language.llm.evidence.backing import Quote
from planner_cli.language.llm.evidence.figures import Evidence
from planner_cli.language.llm.evidence.lexicon import known_language
from planner_cli.language.llm.evidence.places import place_named

MOSTLY_ENGLISH = 0.75
SHORT_QUOTE_WORDS = 2

_USERS_OWN_WORDS = ("what", "lodging")
_BOOKING_WORDS = frozenset({"at", "with", "breakfast", "lunch", "dinner", "meeting"})


class Verdict(Enum):
    """What becomes of an action."""

    KEEP = auto()
    ASK = auto()
    DROP = auto()


class Guard:
    """Judges a model's reading of one message."""

    def __init__(self, message: str, language: str, situation: Situation) -> None:
        # A small model names languages at random, so its word is taken only when this fails.
        self.language = "en" if _is_english(message) else known_language(language) or "en"
        self._evidence = Evidence(message, self.language)
        self._situation = situation

    def is_in_message(self, words: str) -> bool:
        """Whether the message has these whole words."""
        return bool(self._evidence.find(words))

    def judge(
        self, quoted: Sequence[tuple[str, Action | None]]
    ) -> list[tuple[str, Action, Verdict]]:
        """Each action with its quote and its verdict. None is an action that did not parse."""
        judged: list[tuple[str, Action, Verdict]] = []
        for quote, action in quoted:
            if action is None or not self.is_in_message(quote):
                judged.append((quote, Unsupported(feature="that"), Verdict.DROP))
            else:
                judged.append((quote, *self._verdict(action, quote)))
        return self._without_reused_words(judged)

    def _verdict(self, action: Action, words: str) -> tuple[Action, Verdict]:
        if isinstance(action, Unsupported):
            return Unsupported(feature=f'"{words[:80]}"'), Verdict.KEEP
        if not action.is_edit:
            return action, Verdict.KEEP
        quote = Quote(words, self._evidence, self._situation)
        backed = self._with_own_words(action, words)
        if backed is None:
            return action, Verdict.DROP
        action = quote.without_unsaid_terms(backed)
        if isinstance(action, ChangeDates) and action.set:
            action = action.replace(set=quote.as_typed(action.set))
        if len(action.dump()) == 1 and type(action).model_fields:
            return action, Verdict.DROP
        if quote.backs(action):
            return action, Verdict.KEEP
        return action, Verdict.ASK if self._situation.subject else Verdict.DROP

    def _with_own_words(self, action: Action, quote: str) -> Action | None:
        """The action with only those names and wishes that are in the message, if it has any."""
        fields = dict(action)
        if place := fields.get("place"):
            named = place_named(place, quote, self._evidence, self._situation.gazetteer)
            if named is None and "lodging" not in fields:
                return None
            action = action.replace(place=named)
        for name in (each for each in _USERS_OWN_WORDS if fields.get(each)):
            allowed = _BOOKING_WORDS if isinstance(action, AddBooking) else ()
            words = fields[name].split()
            own = [word for word in words if self.is_in_message(word) or fold(word) in allowed]
            if all(fold(word) in word_set("grammar") for word in own):
                return self._in_the_quotes_words(action, quote)
            action = action.replace(**{name: " ".join(own)})
        return action

    def _in_the_quotes_words(self, action: Action, quote: str) -> Action | None:
        """`Something for the kids` may be a zoo, once there is a plan and so no town to confuse."""
        is_a_kind = isinstance(action, AddWish) and action.kind and not action.named
        return action.replace(what=quote[:80]) if is_a_kind and self._situation.subject else None

    def _without_reused_words(
        self, judged: list[tuple[str, Action, Verdict]]
    ) -> list[tuple[str, Action, Verdict]]:
        """A town's name is not also a wish or an origin, nor `3 days` a diet."""
        core = (fold(quote).split() for quote, action, _ in judged if action.is_core)
        explained = {word for words in core if len(words) <= SHORT_QUOTE_WORDS for word in words}
        checked = []
        for quote, action, verdict in judged:
            is_reused = set(fold(dict(action).get("what") or quote).split()) <= explained
            is_dropped = is_reused and action.is_edit and not action.is_core
            checked.append((quote, action, Verdict.DROP if is_dropped else verdict))
        return checked


def _is_english(message: str) -> bool:
    words = [word for word in Message(message).words() if not word.key.isdigit()]
    plain = [word for word in words if not word.text[0].isupper() or word.start == 0] or words
    ordinary = sum(word.key.isascii() and is_ordinary(word) for word in plain)
    has_english_frame = Message(message).find("the|and|for|with|days?|nights?|please|our|from")
    return ordinary >= len(plain) * (0.5 if has_english_frame else MOSTLY_ENGLISH)
