"""A graph as Mermaid, as Graphviz source, or as a picture drawn on this machine."""

import shutil
import subprocess

from langchain_core.runnables.graph import Graph

from planner_cli.domain.text import one_line
from planner_cli.errors import InputError, PlannerError

_STYLE = (
    'graph [dpi=144, pad=0.2]; edge [color="#555555"];',
    'node [shape=box, style="rounded,filled", fillcolor="#eef2ff", fontname=Helvetica];',
)


def diagram_file(graph: Graph, ending: str) -> str | bytes:
    """Draw a graph in the format that a file's ending names."""
    match ending.lower():
        case ".mmd" | ".mermaid" | ".txt":
            return graph.draw_mermaid()
        case ".md":
            return f"```mermaid\n{graph.draw_mermaid()}```\n"
        case ".dot" | ".gv":
            return _dot_source(graph)
        case ".png" | ".svg":
            return _picture(_dot_source(graph), ending.lower().removeprefix("."))
    raise InputError(
        f'A graph cannot be saved with the ending "{ending}".',
        "End the name in .mmd, .md, .dot, .png or .svg.",
    )


def _dot_source(graph: Graph) -> str:
    ends = (
        f'"__{name}__" [label={name}, shape=oval, fillcolor=white];' for name in ("start", "end")
    )
    edges = (
        f'"{edge.source}" -> "{edge.target}"{" [style=dashed]" if edge.conditional else ""};'
        for edge in graph.edges
    )
    return "digraph {\n" + "".join(f"  {line}\n" for line in (*_STYLE, *ends, *edges)) + "}\n"


def _picture(source: str, kind: str) -> bytes:
    program = shutil.which("dot")
    if program is None:
        raise PlannerError(
            f"A .{kind} is drawn by Graphviz, and its program `dot` is not on the PATH.",
            "Install Graphviz, or save the graph as Mermaid text with a name that ends in .mmd.",
        )
    done = subprocess.run([program, f"-T{kind}"], input=source.encode(), capture_output=True)
    if done.returncode:
        said = one_line(done.stderr.decode(errors="replace"))
        raise PlannerError(f"Graphviz failed: {said}", "Save the graph as .mmd instead.")
    return done.stdout
