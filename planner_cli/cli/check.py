"""`planner check`: the saved plan against fresh weather and hours."""

import typer

from planner_cli.cli import options
from planner_cli.cli.output import print_error, print_json, print_page
from planner_cli.cli.session import chosen_thread
from planner_cli.errors import ExitCode, PlannerError
from planner_cli.settings import load_settings

EXIT_CODES = {
    "clear": ExitCode.OK,
    "problems": ExitCode.PROBLEMS_FOUND,
    "unchecked": ExitCode.FAILURE,
}


def check(
    thread: options.PlannedThread = None,
    latest: options.LatestThread = False,
    as_json: options.AsJson = False,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Check a plan against fresh weather and opening hours. It changes nothing.

    Exit code 0 is clear, 4 is problems found, and 1 is that it could not check.
    """
    from planner_cli.cli.progress import TerminalProgress
    from planner_cli.graphs.recheck import recheck_thread
    from planner_cli.render.json import review_document
    from planner_cli.render.terminal.review import review_page

    try:
        settings = load_settings().overriding(PLANNER_OFFLINE="1" if offline else None)
        thread = chosen_thread(settings, thread, latest)
        with TerminalProgress(quiet=quiet, verbose=verbose) as progress:
            review = recheck_thread(settings, thread, progress)
    except PlannerError as error:
        code = print_error(error, as_json=as_json, command="travel", thread=thread)
        raise typer.Exit(code) from None
    if as_json:
        print_json(review_document(review))
    else:
        print_page(review_page(review))
    raise typer.Exit(EXIT_CODES[review.status])
