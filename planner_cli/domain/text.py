"""Comparing and cleaning text that comes from users, maps, pages and models."""

import re
import unicodedata
from collections.abc import Iterable

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WORD = re.compile(r"[^\W_]+")
_LETTERS_WITHOUT_A_DECOMPOSITION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def fold(text: str) -> str:
    """Text without case, accents or punctuation, for comparing names."""
    bare = text.casefold()
    if not bare.isascii():
        letters = unicodedata.normalize("NFKD", bare).translate(_LETTERS_WITHOUT_A_DECOMPOSITION)
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(bare.replace("'", "").replace("’", "")))


def printable(text: str) -> str:
    """Text that cannot steer a terminal. Line breaks and tabs stay."""
    return _CONTROL.sub("", _ESCAPE_CODE.sub("", text))


def one_line(text: str) -> str:
    """Printable text with single spaces and no line breaks."""
    return " ".join(printable(text.replace("\r", " ")).split())


def join_words(words: Iterable[str], conjunction: str = "and") -> str:
    """A list as `a, b and c`."""
    *leading, last = [*words] or [""]
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def plural_of(phrase: str) -> str:
    """The regular plural."""
    if phrase.endswith(("s", "sh", "ch", "x")):
        return f"{phrase}es"
    if phrase.endswith("y") and phrase[-2:-1] not in "aeou":
        return f"{phrase[:-1]}ies"
    return f"{phrase}s"


def count_of(number: int, singular: str, plural: str | None = None) -> str:
    """A count with its noun: `1 day`, `3 days`."""
    return f"{number:,} {singular if number == 1 else plural or plural_of(singular)}"


def duration_text(minutes: int) -> str:
    """Minutes as `1 h 30 min`."""
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def capitalised(text: str) -> str:
    """Text with a capital first letter, and the others as they were."""
    return text[:1].upper() + text[1:]
