"""Telling the user which of their words changed nothing."""

from planner_cli.domain.notes import Notice
from planner_cli.domain.text import join_words

MAX_QUOTED_LENGTH = 80
MAX_QUOTED_RUNS = 8


def unread_notice(runs: tuple[str, ...]) -> Notice:
    message = f"Could not place these words, so they changed nothing: {_quoted(runs)}."
    return Notice(code="unread_words", message=message)


def ask_to_rephrase(runs: tuple[str, ...], examples: str) -> str:
    return (
        f"I could not place {_quoted(runs)}, so nothing changed. "
        f"Could you put it another way, such as {examples}?"
    )


def nothing_matches(runs: tuple[str, ...]) -> str:
    return f"Nothing in the plan matches {_quoted(runs)}."


def _quoted(runs: tuple[str, ...]) -> str:
    shown = [
        run if len(run) <= MAX_QUOTED_LENGTH else f"{run[:MAX_QUOTED_LENGTH]}…" for run in runs
    ]
    more = ["more"] if len(runs) > MAX_QUOTED_RUNS else []
    return join_words([*(f'"{run}"' for run in shown[:MAX_QUOTED_RUNS]), *more])
