"""`planner doctor`."""

import platform

import typer

from planner_cli import __version__
from planner_cli.cli import options
from planner_cli.cli.output import print_json, print_page
from planner_cli.errors import ExitCode
from planner_cli.settings import load_settings


def doctor(as_json: options.AsJson = False) -> None:
    """Show what is set up, and what each missing key would add."""
    from planner_cli.graphs.diagnosis import diagnose
    from planner_cli.render.terminal.diagnosis import diagnosis_page

    diagnoses = diagnose(load_settings())
    if as_json:
        checks = [diagnosis.dump() for diagnosis in diagnoses]
        print_json({"schema": 1, "version": __version__, "checks": checks})
    else:
        heading = f"planner {__version__} on Python {platform.python_version()}"
        print_page(diagnosis_page(heading, diagnoses))
    if any(diagnosis.state == "problem" for diagnosis in diagnoses):
        raise typer.Exit(ExitCode.FAILURE)
