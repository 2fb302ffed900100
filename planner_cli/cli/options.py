"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT]", help="In plain words; - reads it from standard input."),
]
Thread = Annotated[
    str | None, typer.Option("--thread", "-t", metavar="ID", help="The conversation to add to.")
]
Continue = Annotated[bool, typer.Option("--continue", "-c", help="Add to the latest conversation.")]
PlannedThread = Annotated[
    str | None, typer.Option("--thread", "-t", metavar="ID", help="The thread with the plan.")
]
LatestThread = Annotated[bool, typer.Option("--continue", "-c", help="Use the latest thread.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, also on failure.")]
ModelName = Annotated[
    str | None,
    typer.Option("--model", "-m", metavar="PROVIDER:ID", help="A language model, or none."),
]
Offline = Annotated[bool, typer.Option("--offline", help="Call no service; use saved data.")]
NoMemory = Annotated[
    bool, typer.Option("--no-memory", help="Neither use nor store lasting facts about you.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show steps, calls and tokens.")]
Full = Annotated[bool, typer.Option("--full", help="Print the whole plan, not only what changed.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show what was understood; plan and save nothing.")
]
Actions = Annotated[
    str | None,
    typer.Option("--actions", metavar="FILE", help="Typed actions as JSON; - is standard input."),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Also save the plan as .html, .ics, .md, .csv, .json, .gpx or .kml.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the output file if it exists.")]
ForGuests = Annotated[
    bool, typer.Option("--for-guests", help="Leave budget, risks and checklist out of the file.")
]
