"""Take the README's two pictures: `python -m scripts.screenshots`. It needs Chromium."""

import io
import os
import subprocess
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from benchmarks.commands import PLANNER
from benchmarks.setting import fresh_home
from tests.support.browser import offline_browser

REQUEST = "Two days in Helsinki for two, museums and architecture, 300 euros"
IMAGES = Path(__file__).parents[1] / "docs" / "images"
COLUMNS = 80
TERMINAL = (
    '<pre style="display:inline-block;margin:0;padding:20px;background:{background};'
    "color:{foreground};font:14px/1.25 'DejaVu Sans Mono',monospace\">{code}</pre>"
)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with fresh_home() as home, offline_browser(viewport={"width": 1280, "height": 1250}) as browser:
        file = home / "plan.html"
        terminal = {**os.environ, "FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(COLUMNS)}
        command = [PLANNER, "travel", REQUEST, "-t", "fi", "--quiet", "--output", str(file)]
        printed = subprocess.check_output(command, env=terminal, text=True)
        page = browser.new_page()
        page.set_content(_as_html(printed.partition("Day 2")[0]))
        page.locator("pre").screenshot(path=IMAGES / "terminal.png")
        page.goto(file.as_uri())
        page.screenshot(path=IMAGES / "page.png")


def _as_html(printed: str) -> str:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(printed.rpartition("\n\n")[0]))
    return console.export_html(theme=MONOKAI, inline_styles=True, code_format=TERMINAL)


if __name__ == "__main__":
    main()
