"""Locks between processes. The system releases them when a process dies."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from planner_cli.errors import StorageError
from planner_cli.memory.database import unwritable_error

WAIT_SECONDS = 180


def thread_key(thread: str) -> str:
    """Hash a thread id, which may be any text, for use in file names and namespaces."""
    return hashlib.sha256(thread.encode()).hexdigest()[:32]


@contextmanager
def hold_lock(
    folder: Path, name: str, subject: str, say: Callable[[str], None] | None = None
) -> Iterator[None]:
    """Hold a named lock, waiting up to WAIT_SECONDS. `say` is told when there is a wait."""
    lock = FileLock(folder / "locks" / f"{name}.lock", mode=0o600)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "locks").mkdir(mode=0o700, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if say:
                say(f"Waiting for another command that is using {subject}")
            lock.acquire(timeout=WAIT_SECONDS)
    except Timeout:
        raise StorageError(
            f"Another planner command has been using {subject} for {WAIT_SECONDS} seconds.",
            "Wait for it to finish, or stop it, and try again.",
        ) from None
    except OSError as error:
        raise unwritable_error(folder, error.strerror) from error
    try:
        yield
    finally:
        lock.release()
