"""As much of a conversation as a small model has room for, however long it has run.

The summary is made from the user's own words alone, so no page or map can write to it.
"""

from collections.abc import Sequence

from planner_cli.domain.text import one_line
from planner_cli.language.llm.model import Model

HISTORY_CHARACTERS = 6_000
MESSAGE_CHARACTERS = 1_500
NOTE_CHARACTERS = 160
SUMMARY_CHARACTERS = 2_000
CONDENSE_ABOVE_CHARACTERS = 1_500
CONDENSED_CHARACTERS = 800

Said = tuple[str, str]
"""A role and its words."""

_CONDENSE = """\
These are notes on what a user has said in a long conversation. Rewrite them in under 100 words. \
Keep names, numbers, preferences, decisions and the subjects discussed. Add nothing."""


def fit_history(summary: str, said: Sequence[Said]) -> tuple[str, list[Said]]:
    """The newest exchanges that fit, and the summary with a note of each of the others."""
    clipped = [(role, _clipped(text, MESSAGE_CHARACTERS) or "…") for role, text in said]
    start = 0
    while sum(len(text) for _, text in clipped[start:]) > HISTORY_CHARACTERS:
        start += 2  # Some providers insist that the user speaks first.
    return with_notes(summary, said[:start]), clipped[start:]


def with_notes(summary: str, said: Sequence[Said]) -> str:
    """Add to the summary a note of each thing that the user said."""
    notes = (
        f"The user said: {_clipped(one_line(text), NOTE_CHARACTERS)}"
        for role, text in said
        if role == "user"
    )
    summary = "\n".join((summary, *notes)).strip()
    if len(summary) <= SUMMARY_CHARACTERS:
        return summary
    # How a conversation began and how it lately went matter more than its middle.
    half = SUMMARY_CHARACTERS // 2
    return f"{summary[:half]}\n…{summary[2 - half :]}"


def is_nearly_full(summary: str) -> bool:
    """Tell whether the summary should be condensed."""
    return len(summary) > CONDENSE_ABOVE_CHARACTERS


def condensed(summary: str, model: Model) -> str:
    """Have the model shorten the summary. Raises ModelError."""
    return _clipped(one_line(model.text(_CONDENSE, summary)), CONDENSED_CHARACTERS)


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
