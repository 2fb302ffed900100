"""A message whose words are claimed by one rule after another.

A rule searches what is still open and claims what it has read, so no word is read twice and
whatever stays open was not understood. Patterns are written in lower case and match whole words.
They see one space between words, plain quotes and dashes, and `gluten-free` as `gluten free`.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from planner_cli.domain.text import fold, printable

CLAIMED = "\0"
LOOK_BACK = 80

_PLAIN_MARKS = str.maketrans("’‘`´“”–—−", "''''\"\"---")
# Emoji, invisible joiners, Markdown's stars and the marks that open the items of a list.
_DECORATION = re.compile(
    r"[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\u2600-\u27bf\u2b50\U0001f000-\U0001faff*]"
    r"|^[ \t]*(?:[-–—•·>#]+|\d[.)])(?= )",
    re.MULTILINE,
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_ABBREVIATION = (
    r"\b(?:st|ste|mt|ft|dr|mrs?|rs|approx|incl|e\.g|i\.e|vs|[ap]\.m|d\.c"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.|\d\.(?= ?-)"
)
_SENTENCE_END = re.compile(rf"{_ABBREVIATION}|(?P<cut>[.!?]+(?=\s|$)|[;\n])")
_CLAUSE_END = re.compile(
    rf"{_ABBREVIATION}|(?:any|no|every)thing but"
    r"|(?P<cut>[.!?]+(?=\s|$)|[;\n|•]|,(?!\d{3})|(?<!\d) - (?!\d)| (?=but ))"
)
_ORDER = r"(?:add|drop|remove|swap|replace|move)\b"
_NEW_STATEMENT = re.compile(
    r"(?:n'?t|\b(?:not|never|to|think|you|u|we|i|please|can|could|do"
    rf"|that))(?: (?:{_ORDER}|we|i))+\b"
    r"|(?<! and)(?P<subject> )(?=(?:we|i)\b(?!\.)|(?:im|ive|weve)\b)"
    rf"|(?P<order> )(?={_ORDER}|(?:and|then|also) (?:then |also |please )*"
    r"(?:we|make|put|start|finish|skip|keep|change|fly|leave|have|go|see|visit|do|no)\b)"
)

_key = lru_cache(maxsize=8192)(fold)


@cache
def _compile(pattern: str, prefix: str = "", suffix: str = "") -> re.Pattern[str]:
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(f"{prefix}{edge}(?:{pattern}){edge}{suffix}")


class Span:
    """A stretch of a message. Claiming part of it claims that part of the message."""

    def __init__(self, message: "Message", start: int, end: int) -> None:
        self.message = message
        self.start = start
        self.end = end

    @property
    def text(self) -> str:
        """As the user typed it."""
        return self.message.typed[self.start : self.end]

    @property
    def lower(self) -> str:
        """As patterns see it, claimed or not."""
        return self.message.plain[self.start : self.end]

    @property
    def key(self) -> str:
        """As the word tables spell it: no case, accents or punctuation."""
        return _key(self.lower)

    @property
    def is_open(self) -> bool:
        return self.message.unclaimed.find(CLAIMED, self.start, self.end) < 0

    @property
    def sentence(self) -> "Span":
        return self._within(self.message.sentence_cuts)

    @property
    def clause(self) -> "Span":
        return self._within(self.message.clause_cuts)

    @property
    def statement(self) -> "Span":
        return self._within(self.message.statement_cuts)

    def claim(self) -> None:
        self._show(CLAIMED * (self.end - self.start))

    def release(self) -> None:
        self._show(self.lower)

    def find_all(self, pattern: str) -> Iterator["Hit"]:
        """Matches among the open words, less any that are claimed while iterating."""
        for match in _compile(pattern).finditer(self.message.unclaimed, self.start, self.end):
            if self.message.unclaimed.startswith(match[0], match.start()):
                yield Hit(self.message, match)

    def find(self, pattern: str) -> "Hit | None":
        return self._hit(_compile(pattern).search(self.message.unclaimed, self.start, self.end))

    def take(self, pattern: str) -> "Hit | None":
        """Find and claim."""
        if hit := self.find(pattern):
            hit.claim()
        return hit

    def take_all(self, pattern: str) -> list["Hit"]:
        hits = list(self.find_all(pattern))
        for hit in hits:
            hit.claim()
        return hits

    def says(self, pattern: str) -> bool:
        """Whether the pattern occurs, even in claimed words."""
        return bool(_compile(pattern).search(self.message.plain, self.start, self.end))

    def matches(self, pattern: str) -> "Hit | None":
        """A match of the whole span."""
        return self._hit(_compile(pattern).fullmatch(self.message.unclaimed, self.start, self.end))

    def before(self, pattern: str) -> "Hit | None":
        """Open words that end where this span starts."""
        start = max(0, self.start - LOOK_BACK)
        compiled = _compile(pattern, suffix=r" ?\Z")
        return self._hit(compiled.search(self.message.unclaimed, start, self.start))

    def after(self, pattern: str) -> "Hit | None":
        """Open words that start where this span ends."""
        return self._hit(_compile(pattern, prefix=" ?").match(self.message.unclaimed, self.end))

    def with_before(self, pattern: str) -> "Span":
        """This span, grown by the words before it if they match."""
        return (self.before(pattern) or self).through(self)

    def with_after(self, pattern: str) -> "Span":
        return self.through(self.after(pattern) or self)

    def through(self, last: "Span") -> "Span":
        return Span(self.message, self.start, last.end)

    def gap_to(self, later: "Span") -> "Span":
        return Span(self.message, self.end, max(self.end, later.start))

    def until(self, inner: "Span") -> "Span":
        return Span(self.message, self.start, max(self.start, inner.start))

    def beyond(self, inner: "Span") -> "Span":
        return Span(self.message, min(inner.end, self.end), self.end)

    def words(self) -> list["Span"]:
        """The open words."""
        unclaimed = self.message.unclaimed
        return [word for word in self.all_words() if unclaimed[word.start] != CLAIMED]

    def all_words(self) -> list["Word"]:
        """The words that start here, claimed or not."""
        starts = self.message.word_starts
        return self.message.every_word[
            bisect_left(starts, self.start) : bisect_left(starts, self.end)
        ]

    def split(self, pattern: str) -> list["Span"]:
        return self._cut([(hit.start, hit.end) for hit in self.find_all(pattern)])

    def sentences(self) -> list["Span"]:
        return self._cut(self.message.sentence_cuts)

    def clauses(self) -> list["Span"]:
        return self._cut(self.message.clause_cuts)

    def statements(self) -> list["Span"]:
        """Clauses, cut again where a new subject or order starts with no comma before it."""
        return self._cut(self.message.statement_cuts)

    def _show(self, text: str) -> None:
        whole = self.message.unclaimed
        self.message.unclaimed = whole[: self.start] + text + whole[self.end :]

    def _cut(self, cuts: list[tuple[int, int]]) -> list["Span"]:
        first, last = bisect_right(cuts, (self.start, 0)), bisect_right(cuts, (self.end, 0))
        edges = [self.start, *(edge for cut in cuts[first:last] for edge in cut), self.end]
        pairs = zip(edges[::2], edges[1::2], strict=True)
        return [Span(self.message, start, end) for start, end in pairs if start < end]

    def _within(self, cuts: list[tuple[int, int]]) -> "Span":
        first, last = bisect_right(cuts, (self.start, 0)), bisect_right(cuts, (self.end, 0))
        end = cuts[last][0] if last < len(cuts) else self.message.end
        return Span(self.message, cuts[first - 1][1] if first else 0, end)

    def _hit(self, match: re.Match[str] | None) -> "Hit | None":
        return Hit(self.message, match) if match else None


class Hit(Span):
    """A span that matched a pattern, with the pattern's named groups."""

    def __init__(self, message: "Message", match: re.Match[str]) -> None:
        super().__init__(message, *match.span())
        self._match = match

    def __getitem__(self, group: str) -> str:
        """The group in lower case; empty when it took no part."""
        return self._match.groupdict().get(group) or ""

    def part(self, group: str) -> Span:
        return Span(self.message, *self._match.span(group))


class Word(Span):
    key = ""

    def __init__(self, message: "Message", match: re.Match[str]) -> None:
        super().__init__(message, *match.span())
        self.key = _key(match[0])


class Message(Span):
    def __init__(self, text: str) -> None:
        text = printable(unicodedata.normalize("NFKC", text.replace("\r", "\n").replace("´", "'")))
        lines = _DECORATION.sub(" ", text).split("\n")
        self.typed = "\n".join(" ".join(line.split()) for line in lines if line.strip())
        # Letter by letter, as a lower case of another length would shift every position.
        lower = "".join(letter.lower()[0] for letter in self.typed).translate(_PLAIN_MARKS)
        self.plain = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", lower)
        self.unclaimed = self.plain
        self.every_word = [Word(self, match) for match in _WORD.finditer(self.plain)]
        self.word_starts = [word.start for word in self.every_word]
        super().__init__(self, 0, len(self.typed))

    @cached_property
    def sentence_cuts(self) -> list[tuple[int, int]]:
        return [match.span() for match in _SENTENCE_END.finditer(self.plain) if match["cut"]]

    @cached_property
    def clause_cuts(self) -> list[tuple[int, int]]:
        return [match.span() for match in _CLAUSE_END.finditer(self.plain) if match["cut"]]

    @cached_property
    def statement_cuts(self) -> list[tuple[int, int]]:
        found = (match for match in _NEW_STATEMENT.finditer(self.plain) if match.lastgroup)
        return sorted({*self.clause_cuts, *(match.span() for match in found)})

    @cached_property
    def case_matters(self) -> bool:
        """False when capitals mark no names, as in SHOUTED or Title Case Text."""
        small_words = re.findall(r"(?i)(?<=\w )(?:in|for|to|and|with|days?|the)\b", self.typed)
        return not small_words or any(word.islower() for word in small_words)
