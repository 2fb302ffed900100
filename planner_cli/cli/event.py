"""`planner event`."""

from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.plan_file import PlanFile
from planner_cli.cli.session import Session

MAX_REVISIONS = 10


def event(
    request: options.Words = None,
    city: Annotated[str | None, typer.Option(metavar="NAME", help="Where it is held.")] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The first day.")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="How many days.")] = None,
    guests: Annotated[int | None, typer.Option(metavar="N", help="How many are coming.")] = None,
    budget: Annotated[
        str | None, typer.Option(metavar="SUM", help="For the whole event, such as '20k EUR'.")
    ] = None,
    max_revisions: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_REVISIONS,
            help="The most drafts to write; 2 unless given.",
        ),
    ] = None,
    actions: options.Actions = None,
    thread: options.Thread = None,
    continue_latest: options.Continue = False,
    output: options.Output = None,
    force: options.Force = False,
    for_guests: options.ForGuests = False,
    full: options.Full = False,
    as_json: options.AsJson = False,
    model: options.ModelName = None,
    offline: options.Offline = False,
    no_memory: options.NoMemory = False,
    dry_run: options.DryRun = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Plan an event, or change the one on a thread.

    \b
      planner event "a wedding for 120 in Monaco on 12 June" -t wedding
      planner event "use the second venue; the caterer quoted 95 a head" -t wedding
    """
    session = Session(
        kind="event",
        chosen_thread=thread,
        continue_latest=continue_latest,
        as_json=as_json,
        model=model,
        offline=offline,
        no_memory=no_memory,
        quiet=quiet,
        verbose=verbose,
        dry_run=dry_run,
        full=full,
    )
    flags = {
        "city": city,
        "date": date,
        "days": days,
        "guests": guests,
        "budget": budget,
        "max_revisions": max_revisions,
    }
    save_to = PlanFile(path=output, force=force, for_guests=for_guests) if output else None
    session.run(request, flags, save_to, actions)
