"""How a running turn tells its user what it is doing."""

from typing import Protocol


class Progress(Protocol):
    """Safe to call from any thread."""

    def step(self, text: str) -> None:
        """Work has begun: `Finding places in Rome`."""

    def done(self, text: str) -> None:
        """Work has finished and is worth a line that stays: `Venue planner: 5 venues`."""

    def detail(self, text: str) -> None:
        """A call, a token count or a working note, for `--verbose` and the log."""

    def stream(self, text: str) -> None:
        """The next piece of a reply that a model is writing."""


class SilentProgress:
    """Shows no progress."""

    def step(self, text: str) -> None:
        """Ignore a step's start."""

    def done(self, text: str) -> None:
        """Ignore a step's end."""

    def detail(self, text: str) -> None:
        """Ignore a detail."""

    def stream(self, text: str) -> None:
        """Ignore streamed text."""
