"""As much of a conversation as a small model has room for, however long it has run."""

from collections.abc import Sequence

HISTORY_CHARACTERS = 6_000
MESSAGE_CHARACTERS = 1_500
NOTE_CHARACTERS = 120

Said = tuple[str, str]
"""A role and its words."""


def fit_history(summary: str, said: Sequence[Said]) -> tuple[str, list[Said]]:
    """The newest exchanges that fit, and the summary with a note of each of the others."""
    clipped = [(role, _clipped(text, MESSAGE_CHARACTERS) or "…") for role, text in said]
    start = 0
    while sum(len(text) for _, text in clipped[start:]) > HISTORY_CHARACTERS:
        start += 2  # Some providers insist that the user speaks first.
    notes = (
        f"The user said: {_clipped(text, NOTE_CHARACTERS)}"
        for role, text in said[:start]
        if role == "user"
    )
    return "\n".join((summary, *notes)).strip(), clipped[start:]


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
