"""The rotating log file."""

import logging
import os
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from planner_cli.settings import Settings

FILE_NAME = "planner.log"
FILE_BYTES = 1_000_000
OLD_FILES = 3


class _PrivateLog(RotatingFileHandler):
    """Readable by its owner alone, free of keys, and never a reason for a command to fail."""

    def __init__(self, settings: Settings) -> None:
        path = settings.log_dir / FILE_NAME
        super().__init__(path, maxBytes=FILE_BYTES, backupCount=OLD_FILES, delay=True)
        self.setFormatter(logging.Formatter(f"%(asctime)s {os.getpid()} %(levelname)s %(message)s"))
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return self._settings.redact(super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def _open(self) -> TextIOWrapper:
        path = Path(self.baseFilename)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        return path.open("a", encoding="utf-8")


def start_logging(settings: Settings) -> None:
    """Send the package's log to a private file, and nowhere else."""
    logger = logging.getLogger("planner_cli")
    for handler in logger.handlers:
        handler.close()
    logger.handlers = [_PrivateLog(settings)]
    logger.setLevel(logging.DEBUG)
    logger.propagate = False
