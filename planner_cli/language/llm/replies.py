"""Getting the answer out of what a model writes."""

import json
import re
from collections.abc import Callable
from string import ascii_letters, digits, punctuation
from typing import Any

_THINKING = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_LINK = re.compile(r"://|\]\(|\w\.(?:[a-z]{2,}|[A-Z]{2,})\b", re.ASCII)
_WORD_CHARACTERS = ascii_letters + digits + punctuation


def without_thinking(text: str) -> str:
    """Remove the reasoning that several model families write between tags."""
    return _THINKING.sub("", text).lstrip()


class AnswerStream:
    """Passes a reply on word by word, leaving out its reasoning and any key."""

    def __init__(self, show: Callable[[str], None], redact: Callable[[str], str]) -> None:
        self._show = show
        self._redact = redact
        self._written = ""
        self._shown = 0

    def add(self, piece: str) -> None:
        """Take the next piece, and show any words that it completes."""
        self._written += piece
        # An unfinished word may turn out to be a tag or a key.
        self._show_up_to(without_thinking(self._written).rstrip(_WORD_CHARACTERS))

    def restart(self) -> bool:
        """Make ready for another try. False when the user has already seen some of this one."""
        if not self._shown:
            self._written = ""
        return not self._shown

    def finish(self) -> None:
        """Show what is still held back."""
        self._show_up_to(without_thinking(self._written))

    def _show_up_to(self, answer: str) -> None:
        if fresh := self._redact(answer)[self._shown :]:
            self._show(fresh)
            self._shown += len(fresh)


def json_object_in(text: str) -> Any:
    """The first JSON object, whatever fence or chatter surrounds it. Raises ValueError."""
    if "{" not in text:
        raise ValueError("the reply holds no JSON object")
    return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]


def has_link(text: str) -> bool:
    """Whether a reader could follow anything in the text, a bare domain included."""
    return bool(_LINK.search(text))
