"""What `planner check` found, stop by stop."""

import shlex

from planner_cli.domain.days import day_label
from planner_cli.domain.review import Review
from planner_cli.domain.text import count_of
from planner_cli.render.terminal.page import CAUTION, FAINT, MONEY, PROBLEM, TITLE, Page
from planner_cli.render.terminal.result import add_credits


def review_page(review: Review) -> Page:
    """Lay out the verdict, then each problem with the command that mends it."""
    verdicts = {
        "clear": ("all clear", MONEY),
        "problems": (count_of(len(review.problems), "problem"), PROBLEM),
        "unchecked": ("could not be fully checked", CAUTION),
    }
    page = Page()
    page.line((f"{review.title}: ", TITLE), verdicts[review.status])
    for problem in review.problems:
        command = shlex.join(("planner", review.kind, "-t", review.thread, problem.follow_up))
        page.heading(f"{day_label(problem.start.date())} {problem.start:%H:%M} · {problem.stop}")
        page.line(problem.message, lead="  ")
        page.line(command, lead=("  Mend it: ", FAINT))
    page.bullets("Not checked", review.unchecked, CAUTION)
    page.bullets("Notes", review.notes, FAINT)
    add_credits(page, review.sources)
    return page
