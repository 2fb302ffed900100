"""Tables that any layer may load."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def load_table(name: str) -> dict[str, Any]:
    """Read one of the packaged TOML files."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
