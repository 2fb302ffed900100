"""`planner travel`."""

from typing import Annotated, Literal

import typer

from planner_cli.cli import options
from planner_cli.cli.plan_file import PlanFile
from planner_cli.cli.session import Session


def travel(
    request: options.Words = None,
    city: Annotated[str | None, typer.Option(metavar="NAME", help="Where to go.")] = None,
    start: Annotated[str | None, typer.Option(metavar="DATE", help="The first day.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="How many days.")] = None,
    people: Annotated[int | None, typer.Option(metavar="N", help="The size of the party.")] = None,
    budget: Annotated[
        str | None, typer.Option(metavar="SUM", help="For the whole party, such as '300 EUR'.")
    ] = None,
    interest: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Something to include; repeatable.")
    ] = None,
    pace: Annotated[
        Literal["relaxed", "moderate", "packed"] | None,
        typer.Option(case_sensitive=False, help="How full the days are."),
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
    """Plan a trip, or change the one on a thread.

    \b
      planner travel "Two days in Helsinki for two, museums, 300 euros" -t fi
      planner travel "drop the first museum and add a park" -t fi
    """
    session = Session(
        kind="travel",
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
        "start": start,
        "days": days,
        "people": people,
        "budget": budget,
        "interests": interest,
        "pace": pace,
    }
    save_to = PlanFile(path=output, force=force, for_guests=for_guests) if output else None
    session.run(request, flags, save_to, actions)
