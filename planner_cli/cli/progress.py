"""Progress on standard error: a spinner on a terminal, plain lines elsewhere."""

import logging
from types import TracebackType
from typing import Self

from rich.status import Status
from rich.text import Text

from planner_cli.cli.output import console
from planner_cli.domain.text import one_line

log = logging.getLogger(__name__)


class TerminalProgress:
    """Reports a turn's progress while it is open as a context manager, and logs it."""

    def __init__(self, *, quiet: bool = False, verbose: bool = False) -> None:
        self._console = console(stderr=True)
        self._quiet = quiet
        self._verbose = verbose and not quiet
        self._spinner: Status | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.stop()
        self._quiet = True  # The look-ups of a cancelled turn may still be running.

    def start(self) -> None:
        """Show the spinner, unless the run is quiet or not on a terminal."""
        if self._console.is_terminal and not self._quiet:
            self._spinner = self._console.status(Text("Starting", "dim"))
            self._spinner.start()

    def stop(self) -> None:
        """Remove the spinner."""
        if self._spinner:
            self._spinner.stop()
            self._spinner = None

    def step(self, text: str) -> None:
        """Say what has begun: beside the spinner, or on a line of its own."""
        log.info(text)
        if self._spinner:
            self._spinner.update(Text(one_line(text), "dim"))
        if self._verbose or not self._console.is_terminal:
            self._say(f"{text}…")

    def done(self, text: str) -> None:
        """Say what has finished, on a line that stays."""
        log.info(text)
        self._say(text)

    def detail(self, text: str) -> None:
        """Say something that only `--verbose` shows."""
        log.debug(text)
        if self._verbose:
            self._say(text, indent="  ")

    def stream(self, text: str) -> None:
        """Ignore a piece of a model's reply: a one-shot command prints it whole."""

    def _say(self, text: str, indent: str = "") -> None:
        if not self._quiet:
            self._console.print(Text(indent + one_line(text), "dim"), soft_wrap=True)
