"""`planner places download`."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import is_interactive, print_json, print_page, print_result
from planner_cli.cli.progress_bar import progress_bar
from planner_cli.settings import load_settings


class _CannotAskError(Exception):
    """A script is never prompted. The text is the question."""


@dataclass(frozen=True)
class _Terminal:
    yes: bool
    quiet: bool
    can_ask: bool

    def agrees(self, question: str) -> bool:
        if self.yes:
            if not self.quiet:
                print(question, "Yes.", file=sys.stderr)
            return True
        if not self.can_ask:
            raise _CannotAskError(question)
        return typer.confirm(question, default=True, err=True)

    def watching(self, title: str) -> AbstractContextManager[Callable[[float, str], None]]:
        return progress_bar(title, quiet=self.quiet)


def download(
    city: Annotated[list[str], typer.Argument(metavar="CITY", help="The town to store.")],
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Agree to the map and every timetable offered.")
    ] = False,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
) -> int:
    """Download a city's map, guide and timetables, to plan it with no network."""
    from planner_cli.domain.notes import Question
    from planner_cli.domain.result import Result
    from planner_cli.graphs.download import download_city
    from planner_cli.render.maps import import_page, map_document, timetable_document
    from planner_cli.sources.gazetteer import PackagedGazetteer
    from planner_cli.sources.maps.names import town_for_import

    town = town_for_import(" ".join(city), PackagedGazetteer())
    user = _Terminal(yes, quiet, can_ask=is_interactive() and not as_json)
    try:
        stored = download_city(town, load_settings(), user)
    except _CannotAskError as question:
        text = f"{question} Run the command again with --yes to agree."
        result = Result(thread=None, kind="chat", reply=text, question=Question(text=text))
        return print_result(result, as_json=as_json)
    if stored is None:
        print("Nothing was downloaded.")
    elif as_json:
        print_json(
            {
                "schema": 1,
                "region": stored.region,
                "imported": map_document(stored.map),
                "timetables": [timetable_document(info) for info in stored.timetables],
                "warnings": [warning.dump() for warning in stored.warnings],
            }
        )
    else:
        print_page(import_page(stored.map, stored.timetables, stored.warnings))
    return 0
