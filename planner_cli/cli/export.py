"""`planner export`: a thread's plan as a file to take along or pass on."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import print_error
from planner_cli.cli.session import chosen_thread
from planner_cli.errors import PlannerError
from planner_cli.render.export.files import Format, ensure_writable, format_of, write_whole
from planner_cli.settings import Settings, load_settings

STANDARD_OUTPUT = Path("-")


def export(
    thread: options.PlannedThread = None,
    latest: options.LatestThread = False,
    format_: Annotated[
        Format | None,
        typer.Option(
            "--format", "-f", case_sensitive=False, help="Default: by the file's ending, else md."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: standard output."),
    ] = None,
    for_guests: options.ForGuests = False,
    force: options.Force = False,
) -> None:
    """Save a plan as a web page, calendar, spreadsheet, Markdown or JSON.

    Example: planner export -t helsinki -o helsinki.html
    """
    try:
        settings = load_settings()
        text = export_thread(
            settings,
            chosen_thread(settings, thread, latest),
            format=format_,
            output=None if output == STANDARD_OUTPUT else output,
            for_guests=for_guests,
            force=force,
        )
    except PlannerError as error:
        raise typer.Exit(print_error(error, as_json=False)) from None
    if text is None:
        print(f"Saved {output}", file=sys.stderr)
    else:
        # As bytes, so that the platform changes neither the encoding nor the line endings.
        typer.echo(text.encode(), nl=False)


def export_thread(
    settings: Settings,
    thread: str,
    *,
    format: Format | None = None,  # noqa: A002 - named as the flag is
    output: Path | None = None,
    for_guests: bool = False,
    force: bool = False,
) -> str | None:
    """Write the plan to `output`, or return its text when there is none."""
    chosen = format or (format_of(output) if output else Format.MARKDOWN)
    if output:
        ensure_writable(output, force)

    from planner_cli.graphs.saved import load_saved
    from planner_cli.render.export.formats import Export, render_export

    saved = load_saved(settings, thread)
    plan = Export(
        thread=saved.thread,
        subject=saved.subject,
        earlier=saved.earlier,
        uid=saved.uid,
        sequence=saved.sequence,
        units=saved.units,
        for_guests=for_guests,
    )
    text = render_export(plan, chosen, settings)
    if output is None:
        return text
    write_whole(output, text, force)
    return None
