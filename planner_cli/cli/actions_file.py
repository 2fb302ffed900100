"""Reading the file behind `--actions`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planner_cli.errors import InputError

if TYPE_CHECKING:
    from planner_cli.domain.actions import PlanKind

STANDARD_INPUT = "-"
MAX_BYTES = 1_000_000
_HINT = 'Write a JSON list such as [{"type": "change_length", "set": 3}].'


def load_actions(name: str, kind: "PlanKind") -> list[dict[str, Any]]:
    """Read and validate a file of actions, and return them in the form that a turn carries."""
    from planner_cli.language.typed_actions import read_actions

    source = "Standard input" if name == STANDARD_INPUT else name
    try:
        # From bytes, `json` tells UTF-8 from the UTF-16 that PowerShell writes.
        written = json.loads(_read(name))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{source} is not JSON: {error.msg} ({where}).", _HINT) from None
    except (ValueError, RecursionError):
        raise InputError(f"{source} is not JSON text.", f"{_HINT} Save it as UTF-8.") from None
    return [action.dump() for action in read_actions(written, kind)]


def _read(name: str) -> bytes:
    try:
        if name == STANDARD_INPUT:
            content = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"The actions in {name} cannot be read: {error.strerror}.",
            "Give --actions a JSON file, or - for standard input.",
        ) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"The actions are over {MAX_BYTES:,} bytes long.", _HINT)
    return content
