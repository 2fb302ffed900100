"""`planner weather`."""

from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.session import Session


def weather(
    question: options.Words = None,
    units: Annotated[
        str | None,
        typer.Option(
            "--units", "-u", metavar="UNITS", help="metric, imperial, or a mix: 'celsius,mph'."
        ),
    ] = None,
    thread: options.Thread = None,
    continue_latest: options.Continue = False,
    as_json: options.AsJson = False,
    model: options.ModelName = None,
    offline: options.Offline = False,
    no_memory: options.NoMemory = False,
    dry_run: options.DryRun = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Answer a question about the weather, anywhere and for any date.

    \b
      planner weather "will it rain in Rome tomorrow?"
      planner weather "Oslo and Bergen this weekend" --units imperial
      planner weather "will it rain?" -t fi
    """
    session = Session(
        kind="weather",
        chosen_thread=thread,
        continue_latest=continue_latest,
        as_json=as_json,
        model=model,
        offline=offline,
        no_memory=no_memory,
        quiet=quiet,
        verbose=verbose,
        dry_run=dry_run,
    )
    session.run(question, {"units": units})
