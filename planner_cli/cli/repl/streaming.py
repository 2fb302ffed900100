"""A reply shown as Markdown while the model writes it."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.markdown import Markdown
from rich.segment import Segment

from planner_cli.cli.output import console
from planner_cli.cli.progress import TerminalProgress
from planner_cli.domain.text import printable
from planner_cli.render.terminal.page import MAX_WIDTH


class StreamingProgress(TerminalProgress):
    """Progress that also shows a model's reply as it is written.

    The draft is wiped when the turn ends, and the checked reply is printed in its place.
    """

    def __init__(self, *, quiet: bool, verbose: bool) -> None:
        super().__init__(quiet=quiet, verbose=verbose)
        self._can_stream = self._console.is_terminal and console().is_terminal
        self._draft = _Draft()
        self._live: Live | None = None

    def stream(self, text: str) -> None:
        """Add a piece to the draft on the screen, in place of the spinner."""
        if not self._can_stream:
            return
        self._draft.text += text
        if self._live is None:
            super().stop()
            self._live = Live(self._draft, console=self._console, transient=True)
            self._live.start(refresh=True)

    def step(self, text: str) -> None:
        """Wipe the draft and report the step: words before a look-up are not the reply."""
        if self._live:
            self.stop()
            self.start()
        super().step(text)

    def stop(self) -> None:
        """Wipe the draft and the spinner."""
        if self._live:
            self._live.stop()
            self._live, self._draft = None, _Draft()
        super().stop()


class _Draft:
    """Only as much of its end as fits the screen, since lines that scroll off cannot be wiped."""

    text = ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        markdown = Markdown(printable(self.text), hyperlinks=False)
        narrowed = options.update(width=min(options.max_width, MAX_WIDTH), height=None)
        for line in console.render_lines(markdown, narrowed, pad=False)[2 - console.height :]:
            yield from line
            yield Segment.line()
