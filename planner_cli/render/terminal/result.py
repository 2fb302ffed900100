"""A whole result: its plan or answer, then what the reader should know about it."""

import shlex

from planner_cli.domain.notes import Question, Source
from planner_cli.domain.result import Result
from planner_cli.render.terminal.event import add_event, add_event_brief
from planner_cli.render.terminal.page import CAUTION, FAINT, TITLE, Page
from planner_cli.render.terminal.trip import add_trip, add_trip_brief
from planner_cli.render.terminal.weather import weather_chart


def result_page(result: Result, *, in_chat: bool = False, with_reply: bool = True) -> Page:
    """`in_chat` leaves out the command to continue; `with_reply=False`, a reply already shown."""
    page = Page()
    if result.answer_only:
        page.markdown(result.reply)
    else:
        _add_body(page, result, with_reply)
        _add_notes(page, result)
    for answer in result.answers:
        page.gap()
        page.markdown(answer)
    page.gap()
    for warning in result.warnings:
        page.line((warning.message, CAUTION), lead=("! ", CAUTION))
    if result.answer_only:
        return page
    if result.question:
        _add_question(page, result.question)
    if result.thread and not in_chat and not result.dry_run:
        _add_next_command(page, result, result.thread)
    return page


def _add_body(page: Page, result: Result, with_reply: bool) -> None:
    if result.trip_plan:
        add_trip(page, result, result.trip_plan)
    elif result.event_plan:
        add_event(page, result, result.event_plan)
    elif with_reply and not result.question:
        page.markdown(result.reply)
    if result.dry_run and result.trip_brief:
        add_trip_brief(page, result.trip_brief)
    if result.dry_run and result.event_brief:
        add_event_brief(page, result.event_brief)
    if result.forecast and not (result.trip_plan or result.event_plan):
        page.gap()
        page.figure(weather_chart(result.forecast))


def _add_notes(page: Page, result: Result) -> None:
    page.bullets("Tips", result.tips)
    page.bullets("Assumptions", result.assumptions, FAINT)
    page.bullets("Did not fit", (f"{miss.wish}: {miss.reason}" for miss in result.unmet), CAUTION)
    page.bullets("On the web", (f"{link.title} – {link.url}" for link in result.links), FAINT)
    add_credits(page, result.sources)
    page.bullets("What changed", result.changes)


def add_credits(page: Page, sources: tuple[Source, ...]) -> None:
    if sources:
        page.gap()
        page.line(("; ".join(map(_credit, sources)), FAINT), lead=("Data: ", FAINT))


def _credit(source: Source) -> str:
    as_of = f", as of {source.as_of}" if source.as_of else ""
    return f"{source.credit or source.name} ({source.url}{as_of})"


def _add_question(page: Page, question: Question) -> None:
    page.gap()
    page.line((question.text, TITLE))
    for number, option in enumerate(question.options, start=1):
        page.line(option, lead=(f"  {number}. ", FAINT))


def _add_next_command(page: Page, result: Result, thread: str) -> None:
    command = f"planner {result.kind} -t {shlex.quote(thread)}"
    if result.question:
        page.gap()
        page.line(f'{command} "your answer"', lead=("Answer with: ", FAINT))
    elif result.title:
        page.gap()
        page.line(f'{command} "your change"', lead=("Continue: ", FAINT))
