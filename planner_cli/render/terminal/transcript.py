"""A thread's conversation, turn by turn."""

from planner_cli.domain.history import Entry
from planner_cli.render.terminal.page import FAINT, HEADING, TITLE, Page


def transcript_page(entries: tuple[Entry, ...]) -> Page:
    """Lay out each message above its reply."""
    page = Page()
    for entry in entries:
        page.gap()
        page.line((entry.message, TITLE), lead=("you      ", HEADING))
        for index, line in enumerate(entry.reply.splitlines()):
            page.line(line, lead=("planner  " if index == 0 else " " * 9, FAINT))
    return page
