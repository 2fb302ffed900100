"""Every failure that a user should read about, and the exit codes."""

from enum import IntEnum


class ExitCode(IntEnum):
    """How a command ends. Scripts depend on these numbers."""

    OK = 0
    FAILURE = 1
    BAD_INPUT = 2
    NEEDS_ANSWER = 3
    PROBLEMS_FOUND = 4
    INTERRUPTED = 130


class PlannerError(Exception):
    """A failure with its cause in `message` and its remedy in `hint`.

    LangGraph saves the text of an exception, so neither may hold a key.
    """

    exit_code = ExitCode.FAILURE

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class InputError(PlannerError):
    """The request, a flag, a setting or a file cannot be used as given."""

    exit_code = ExitCode.BAD_INPUT


class StorageError(PlannerError):
    """The data folder or its database cannot be read or written."""


class ModelError(PlannerError):
    """A language model could not be reached, or gave nothing usable."""


class SourceError(PlannerError):
    """An outside service gave no usable answer, and the cache holds none."""

    def __init__(self, service: str, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.service = service


class OfflineError(SourceError):
    """A service was not called, because the run is offline or the machine has no network."""
