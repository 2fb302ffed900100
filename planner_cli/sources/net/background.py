"""Waiting for several slow things at once.

The threads are daemons, unlike an executor's, so that Ctrl-C or a missed deadline never leaves
the process waiting for a server.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from threading import Thread
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")


def in_background(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
    """Start the work on a daemon thread, and return its future."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work(*args, **kwargs))
        except BaseException as error:  # noqa: BLE001 - raised again by `result()`
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def side_by_side(work: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
    """Do the work on every item at once, and return the results in order."""
    futures = [in_background(work, item) for item in items]
    return [future.result() for future in futures]
