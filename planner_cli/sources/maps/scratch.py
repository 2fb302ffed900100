"""The folder in which an import is made, so that what is stored changes only once it is whole."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from planner_cli.errors import StorageError

PREFIX = "importing-"
LEAST_FREE_BYTES = 1_000_000
"""libosmium checks for room before it maps a file, but takes none at all to mean unknown."""


@contextmanager
def scratch_in(folder: Path, what: str) -> Iterator[Path]:
    """Lend a folder inside `folder`. A fault of the disk becomes an error about `what`."""
    from filelock import FileLock

    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        sweep(folder)
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        scratch = Path(mkdtemp(dir=folder, prefix=PREFIX))
        try:
            with FileLock(scratch / "lock"):
                yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(
            f"{what} could not be stored in {folder}: {getattr(error, 'strerror', None) or error}.",
            "Free some space or make the folder writable. Earlier imports are unchanged.",
        ) from None


def sweep(folder: Path, prefix: str = PREFIX) -> None:
    """Delete what killed imports have left. One that is still running holds its lock."""
    for scratch in folder.glob(f"{prefix}*"):
        from filelock import FileLock

        with suppress(OSError):  # Which a lock's time-out is, too.
            with FileLock(scratch / "lock", timeout=0):
                pass
            shutil.rmtree(scratch)
