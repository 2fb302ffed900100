"""`planner graph`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import saved_message


class Name(StrEnum):
    """The graphs that can be drawn."""

    TRAVEL = "travel"
    EVENT = "event"
    WEATHER = "weather"
    CHAT = "chat"


def graph(
    name: Annotated[Name, typer.Argument(metavar="NAME", help="travel, event, weather or chat.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save it as .mmd, .md or .dot, or through Graphviz as .png or .svg.",
        ),
    ] = None,
    force: options.Force = False,
) -> None:
    """Draw one of the LangGraph graphs, as Mermaid text or a picture.

    Example: planner graph travel -o travel.png
    """
    from planner_cli.graphs.turn import build_graph
    from planner_cli.render.diagram import diagram_file
    from planner_cli.render.export.files import ensure_writable, write_atomically

    if output:
        ensure_writable(output, force)
    drawn = build_graph(name.value).compile().get_graph()
    if output is None:
        print(drawn.draw_mermaid(), end="")
    else:
        write_atomically(output, diagram_file(drawn, output.suffix), force)
        print(saved_message(output), file=sys.stderr)
