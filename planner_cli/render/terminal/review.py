"""What `planner check` found, stop by stop."""

import shlex

from planner_cli.domain.days import day_label
from planner_cli.domain.review import ItineraryReview, ReadStop, Review
from planner_cli.domain.text import count_of, fold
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
        remedy = problem.follow_up
        if review.thread is not None:
            remedy = shlex.join(("planner", review.kind, "-t", review.thread, remedy))
        page.heading(f"{day_label(problem.start.date())} {problem.start:%H:%M} · {problem.stop}")
        page.line(problem.message, lead="  ")
        page.line(remedy, lead=("  Mend it: ", FAINT))
    page.bullets("Not checked", review.unchecked, CAUTION)
    if isinstance(review, ItineraryReview):
        page.bullets("Read as", map(_stop_text, review.stops), FAINT)
    page.bullets("Notes", review.notes, FAINT)
    add_credits(page, review.sources)
    return page


def _stop_text(stop: ReadStop) -> str:
    times = "–".join(f"{moment:%H:%M}" for moment in (stop.start, stop.end) if moment)
    text = " ".join(filter(None, (day_label(stop.date), times, stop.name)))
    if stop.mapped_name and fold(stop.mapped_name) != fold(stop.name):
        return f"{text} (on the map: {stop.mapped_name})"
    return text
