"""Lines with hanging indents: wrapped and styled on a terminal, plain and whole in a pipe."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rich.console import Console, RenderableType
from rich.text import Text

from planner_cli.domain.text import printable

MAX_WIDTH = 100
MIN_TEXT_WIDTH = 20

TITLE = "bold"
HEADING = "bold cyan"
FAINT = "dim"
MONEY = "green"
CAUTION = "yellow"
PROBLEM = "red"

Span = str | tuple[str, str]
"""Text, or text with its style. It is never read as markup."""


@dataclass(frozen=True)
class _Line:
    lead: Text
    body: Text
    hang: Text


@dataclass(frozen=True)
class _Prose:
    markdown: str


@dataclass(frozen=True)
class _Figure:
    renderable: RenderableType


_Block = _Line | _Prose | _Figure | None


@dataclass
class Page:
    """Text that is built up block by block, and laid out when it is printed."""

    _blocks: list[_Block] = field(default_factory=list)

    def line(self, *spans: Span, lead: Span | list[Span] = "", hang: Span = "") -> None:
        """Add a line that wraps under its own start.

        `lead` stands before the first row; `hang`, padded to its width, before later ones.
        """
        first = _text(lead if isinstance(lead, list) else [lead])
        later = _text([hang])
        later.pad_right(max(0, first.cell_len - later.cell_len))
        self._blocks.append(_Line(first, _text(spans), later))

    def markdown(self, text: str) -> None:
        """Add prose, which a terminal renders and a pipe gets as written."""
        self._blocks.append(_Prose(printable(text)))

    def figure(self, renderable: RenderableType) -> None:
        """Add a table or chart. Its text must already be printable."""
        self._blocks.append(_Figure(renderable))

    def gap(self) -> None:
        """Add a blank line, never doubled and never first."""
        if self._blocks and self._blocks[-1] is not None:
            self._blocks.append(None)

    def heading(self, *spans: Span) -> None:
        """Add a heading after a blank line. A span with a style keeps it."""
        self.gap()
        self.line(*((span, HEADING) if isinstance(span, str) else span for span in spans))

    def bullets(self, title: str, items: Iterable[str], style: str = "") -> None:
        """Add a titled list, or nothing when there are no items."""
        for index, item in enumerate(items):
            if index == 0:
                self.heading(title)
            self.line(item, lead=("  • ", style))

    def print_to(self, console: Console) -> None:
        """Lay the page out for a console and print it."""
        blocks = self._blocks[:-1] if self._blocks[-1:] == [None] else self._blocks
        for block in blocks:
            for row in _rows(block, console):
                console.print(row, soft_wrap=True)


def _rows(block: _Block, console: Console) -> list[Text]:
    width = min(console.width, MAX_WIDTH)
    if block is None:
        return [Text()]
    if isinstance(block, _Figure):
        return _laid_out(block.renderable, console, width if console.is_terminal else MAX_WIDTH)
    if isinstance(block, _Prose):
        return _prose_rows(block.markdown, console, width)
    if not console.is_terminal:
        return [_trimmed(block.lead + block.body)]
    rows = block.body.wrap(console, max(width - block.lead.cell_len, MIN_TEXT_WIDTH))
    return [_trimmed((block.hang if index else block.lead) + row) for index, row in enumerate(rows)]


def _prose_rows(markdown: str, console: Console, width: int) -> list[Text]:
    if not console.is_terminal:
        return [Text(markdown)]
    from rich.markdown import Markdown  # Slow to import, and plans do not need it.

    # Two spaces keep a line break, which Markdown would run into the next line.
    lines = markdown.replace("\n", "  \n")
    return _laid_out(Markdown(lines, hyperlinks=False), console, width)


def _laid_out(renderable: RenderableType, console: Console, width: int) -> list[Text]:
    lines = console.render_lines(renderable, console.options.update(width=width), pad=False)
    return [
        _trimmed(Text.assemble(*((segment.text, segment.style or "") for segment in line)))
        for line in lines
    ]


def _text(spans: Iterable[Span]) -> Text:
    styled = ((span, "") if isinstance(span, str) else span for span in spans)
    return Text.assemble(*((_on_one_line(text), style) for text, style in styled))


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).replace("\t", " ").splitlines())


def _trimmed(text: Text) -> Text:
    text.rstrip()
    return text
