"""`planner check`: a saved plan, or anyone's itinerary, against the map and the weather."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import print_error, print_json, print_page, print_result
from planner_cli.cli.session import chosen_thread, exit_on_interrupt
from planner_cli.errors import ExitCode, InputError, PlannerError
from planner_cli.settings import load_settings

if TYPE_CHECKING:
    from planner_cli.domain.result import Result
    from planner_cli.domain.review import Review

EXIT_CODES = {
    "clear": ExitCode.OK,
    "problems": ExitCode.PROBLEMS_FOUND,
    "unchecked": ExitCode.FAILURE,
}


def check(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="An itinerary as Markdown, text or .ics; - is standard input."
        ),
    ] = None,
    city: Annotated[str | None, typer.Option(metavar="NAME", help="The itinerary's town.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="DATE", help="Its first day, if it has no dates.")
    ] = None,
    adopt: Annotated[
        bool, typer.Option("--adopt", help="Make the itinerary the thread's plan, mended.")
    ] = False,
    thread: options.PlannedThread = None,
    latest: options.LatestThread = False,
    as_json: options.AsJson = False,
    model: options.ModelName = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Check a plan, or anyone's itinerary, against opening hours and the weather.

    \b
      planner check -t rome
      planner check itinerary.md --city Rome --start 2027-06-07
      planner check itinerary.md -t rome --adopt

    Exit code 0 is clear, 4 is problems found, and 1 is that it could not check.
    """
    from planner_cli.cli.progress import TerminalProgress

    try:
        settings = load_settings().overriding(
            PLANNER_MODEL=model, PLANNER_OFFLINE="1" if offline else None
        )
        _refuse_mismatch(file, (city, start), adopt=adopt, has_thread=thread is not None or latest)
        progress = TerminalProgress(quiet=quiet, verbose=verbose)
        if file is None:
            from planner_cli.graphs.recheck import recheck_thread

            thread = chosen_thread(settings, thread, latest)
            with progress:
                review = recheck_thread(settings, thread, progress)
            code = _print_review(review, as_json)
        elif adopt:
            from planner_cli.graphs.itinerary.adopt import adopt_itinerary

            thread, text = chosen_thread(settings, thread, latest), _read_file(file)
            with progress, exit_on_interrupt(thread, progress.stop):
                adopted = adopt_itinerary(text, city, start, thread, settings, progress)
            code = _print_adopted(*adopted, as_json)
        else:
            from planner_cli.graphs.itinerary.check import check_itinerary

            text = _read_file(file)
            with progress:
                review = check_itinerary(text, city, start, settings=settings, progress=progress)
            code = _print_review(review, as_json)
    except PlannerError as error:
        code = print_error(error, as_json=as_json, command="travel", thread=thread)
    raise typer.Exit(code)


def _refuse_mismatch(
    file: str | None, facts: tuple[str | None, ...], *, adopt: bool, has_thread: bool
) -> None:
    if file is None and (adopt or any(each is not None for each in facts)):
        raise InputError(
            "--city, --start and --adopt are for an itinerary, and none was given.",
            "Name its file, or give - for standard input.",
        )
    if file is not None and has_thread and not adopt:
        raise InputError(
            "Both a file and a thread were given.",
            "Check one of them, or add --adopt to make the itinerary that thread's plan.",
        )
    if adopt and not has_thread:
        raise InputError("--adopt needs a thread to put the plan on.", "Give -t and a new name.")


def _read_file(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).expanduser().read_bytes()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(
            f"Cannot read {name}: {error.strerror}.",
            "Name the itinerary's file, or give -t ID to check a thread's plan.",
        ) from None
    except UnicodeDecodeError:
        raise InputError(
            f"{'Standard input' if name == '-' else name} is not UTF-8 text.",
            "Save the itinerary as plain text in UTF-8.",
        ) from None


def _print_review(review: "Review", as_json: bool) -> ExitCode:
    from planner_cli.render.json import review_document
    from planner_cli.render.terminal.review import review_page

    if as_json:
        print_json(review_document(review))
    else:
        print_page(review_page(review))
    return EXIT_CODES[review.status]


def _print_adopted(result: "Result", review: "Review", as_json: bool) -> ExitCode:
    from planner_cli.render.json import result_document, review_document

    if not as_json:
        return print_result(result, as_json=False, full=True)
    print_json({**result_document(result), "check": review_document(review)})
    return ExitCode.NEEDS_ANSWER if result.question else ExitCode.OK
