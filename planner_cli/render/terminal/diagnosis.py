"""The report of `planner doctor`."""

from collections.abc import Sequence

from planner_cli.domain.diagnosis import Diagnosis
from planner_cli.render.terminal.page import FAINT, PROBLEM, TITLE, Page

_MARKS = {"ok": ("✓ ", "green"), "absent": ("– ", FAINT), "problem": ("✗ ", PROBLEM)}


def diagnosis_page(heading: str, diagnoses: Sequence[Diagnosis]) -> Page:
    """Lay out each check with its mark, and its remedy beneath."""
    page = Page()
    page.line((heading, TITLE))
    page.gap()
    width = max(len(each.subject) for each in diagnoses) + 2
    for each in diagnoses:
        page.line(each.detail, lead=[_MARKS[each.state], each.subject.ljust(width)])
        if each.remedy:
            page.line((each.remedy, FAINT), lead=" " * (width + 2))
    page.gap()
    page.line(("No service or model was called, so no key has been tried.", FAINT))
    return page
