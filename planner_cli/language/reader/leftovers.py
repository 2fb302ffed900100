"""The words that no rule claimed."""

from planner_cli.language.reader.message import CLAIMED, Span
from planner_cli.language.reader.vocabulary import content_words

MAX_RUNS = 8
MAX_RUN_CHARACTERS = 80


def unread_runs(message: Span) -> tuple[str, ...]:
    """Runs of open words as they were typed, without the filler at either end."""
    runs = (
        _shortened(words[0].through(words[-1]).text)
        for clause in message.clauses()
        for stretch in clause.split(f"{CLAIMED}+")
        if (words := content_words(stretch))
    )
    return tuple(dict.fromkeys(runs))[:MAX_RUNS]


def _shortened(run: str) -> str:
    return run if len(run) <= MAX_RUN_CHARACTERS else f"{run[:MAX_RUN_CHARACTERS].rstrip()}…"
