"""A bar on standard error, for work that takes a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from planner_cli.cli.output import console


@contextmanager
def progress_bar(title: str, *, quiet: bool) -> Iterator[Callable[[float, str], None]]:
    """Lend a function that takes the share done and a few words. A pipe gets the title."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    stderr = console(stderr=True)
    if not quiet and not stderr.is_terminal:
        stderr.print(f"{title}…")
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[status]}", markup=False),
        TimeElapsedColumn(),
        console=stderr,
        transient=True,
        disable=quiet or not stderr.is_terminal,
    ) as bar:
        task = bar.add_task(title, total=None, status="")
        yield lambda share, status: bar.update(task, total=1, completed=share, status=status)
