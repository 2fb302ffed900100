"""The edit that a model's entries add up to, and which words of the message they have used."""

from collections.abc import Iterable
from typing import Any

from planner_cli.domain.edits import Enquiry, TripEdit
from planner_cli.domain.text import fold
from planner_cli.language.llm.tracing.tracer import Tracer

MAX_WORDS_OF_A_FIGURE = 4
"""A longer quote for a town or a number holds other things too, so it does not use them up."""
MAX_WORDS_OF_A_TASTE = 12
"""A model that quotes a whole paragraph has not said where it found its value."""


class Ledger:
    """A taste cannot be checked as a number can. It must at least quote words of its own."""

    def __init__(self, tracer: Tracer, explained: Iterable[str]) -> None:
        """`explained` are folded words whose meaning is already known."""
        self.tracer = tracer
        self.enquiry: Enquiry | None = None
        self.notes: list[str] = []
        self._edit: dict[str, Any] = {}
        self._explained = set(explained)
        self._figure_words: set[str] = set()
        self._quoted: set[str] = set()

    @property
    def edit(self) -> TripEdit:
        return TripEdit(**self._edit)

    def set(self, quote: str, **values: Any) -> None:
        """Values that are None were not traced, and are left out."""
        if traced := {name: value for name, value in values.items() if value is not None}:
            self._edit.update(traced)
            self._quoted.update(fold(quote).split())

    def add(self, quote: str, name: str, item: object) -> None:
        if item is not None and item not in (listed := self._edit.get(name, [])):
            self.set(quote, **{name: [*listed, item]})

    def ask(self, quote: str, enquiry: Enquiry) -> None:
        self.enquiry = enquiry
        self._quoted.update(fold(quote).split())

    def use_up(self, quote: str) -> None:
        """These words gave a town or a number, and so cannot also give a taste."""
        words = fold(quote).split()
        if len(words) <= MAX_WORDS_OF_A_FIGURE and self.accounts_for(quote):
            self._figure_words.update(words)

    def backs_a_taste(self, quote: str) -> bool:
        words = fold(quote).split()
        spare = set(words) - self._explained - self._figure_words
        return bool(spare) and len(words) <= MAX_WORDS_OF_A_TASTE and self.tracer.has(quote)

    def backs_a_thing(self, words: str) -> bool:
        return self.tracer.has(words) and not self._figure_words.issuperset(fold(words).split())

    def accounts_for(self, words: str) -> bool:
        return self._quoted.issuperset(fold(words).split())
