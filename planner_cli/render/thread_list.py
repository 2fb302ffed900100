"""The list of threads as plain columns, without the cost of importing Rich."""

from planner_cli.domain.text import one_line
from planner_cli.domain.thread import ThreadSummary

HEADER = ("THREAD", "KIND", "TURNS", "UPDATED (UTC)", "TITLE")


def thread_table(threads: list[ThreadSummary]) -> str:
    """Lay out the threads under a header, or say how to start the first."""
    if not threads:
        return 'No threads yet. Start one: planner travel "Two days in Helsinki"'
    rows = [HEADER, *map(_row, threads)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _row(thread: ThreadSummary) -> tuple[str, ...]:
    title = one_line(thread.title) + (" (unfinished)" if thread.unfinished else "")
    updated = thread.updated[: len("2027-06-07T09:00")].replace("T", " ")
    return (one_line(thread.id), thread.kind, str(thread.turns), updated, title)
