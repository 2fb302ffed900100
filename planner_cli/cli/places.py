"""`planner places`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import console, print_json, print_page
from planner_cli.settings import load_settings

if TYPE_CHECKING:
    from planner_cli.sources.maps.library import MapLibrary

app = typer.Typer(help="Import OpenStreetMap files, to plan with no network.", no_args_is_help=True)


@app.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .osm.pbf, .osm, .osm.gz or .osm.bz2 file.")
    ],
    city: Annotated[str, typer.Option(metavar="NAME", help="A town that the file covers.")],
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
) -> None:
    """Import a map file. A country's file serves every town in it."""
    from planner_cli.render.maps import import_page, map_document
    from planner_cli.sources.gazetteer import PackagedGazetteer
    from planner_cli.sources.maps.names import town_for_import

    town = town_for_import(city, PackagedGazetteer())
    with _progress_bar(f"Importing places for {town.name}", quiet=quiet) as on_progress:
        info = _library().import_file(file.expanduser(), town, on_progress)
    if as_json:
        print_json({"schema": 1, "imported": map_document(info)})
    else:
        print_page(import_page(info))


@app.command("list")
def list_(as_json: options.AsJson = False) -> None:
    """List the maps on this machine."""
    from planner_cli.render.maps import map_document, maps_page

    library = _library()
    maps, warnings = library.inventory()
    if as_json:
        documents = [map_document(info) for info in maps]
        print_json({"schema": 1, "maps": documents, "warnings": [each.dump() for each in warnings]})
    else:
        print_page(maps_page(maps, warnings))


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The map's name, or its town.")],
    as_json: options.AsJson = False,
) -> None:
    """Remove an imported map. The file that it came from is not touched."""
    from planner_cli.sources.gazetteer import PackagedGazetteer
    from planner_cli.sources.maps.names import import_called

    library = _library()
    chosen = import_called(name, library.names(), PackagedGazetteer())
    library.remove(chosen)
    if as_json:
        print_json({"schema": 1, "removed": chosen})
    else:
        print(f"Removed the map {chosen}.")


def _library() -> "MapLibrary":
    from planner_cli.sources.maps.library import MapLibrary

    return MapLibrary(load_settings().data_dir / "maps")


@contextmanager
def _progress_bar(title: str, *, quiet: bool) -> Iterator[Callable[[float, int], None]]:
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    stderr = console(stderr=True)
    if not quiet and not stderr.is_terminal:
        stderr.print(f"{title}…")
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[found]:,} found"),
        TimeElapsedColumn(),
        console=stderr,
        transient=True,
        disable=quiet or not stderr.is_terminal,
    ) as bar:
        task = bar.add_task(title, total=1, found=0)
        yield lambda share, found: bar.update(task, completed=share, found=found)
