"""Telling what kind of place a guide's listing is, since the guide only says `see` or `do`."""

import re
from collections.abc import Iterable
from functools import cache

from planner_cli.data import load_table
from planner_cli.domain.text import fold

_SHOPS = ("market", "shopping")
_UNNAMED_SIGHT = "landmark"


def kind_of(listing_type: str, name: str, heading: str) -> str | None:
    """A place category, or None for a listing that should never be a stop of its own."""
    if listing_type == "eat":
        return "restaurant"
    never, kinds = _patterns()
    texts = (fold(name), fold(heading))
    by_name, by_heading = (
        next((kind for kind, words in kinds.items() if words.search(text)), None) for text in texts
    )
    if listing_type == "buy":
        return by_name if by_name in _SHOPS else None
    if listing_type == "do":
        # Firms take any name: a `Palace` under `Massage` is a spa.
        return None if any(map(never.search, texts)) else by_heading or by_name
    if by_name is None and never.search(texts[0]):
        return None
    return by_name or by_heading or _UNNAMED_SIGHT


@cache
def _patterns() -> tuple[re.Pattern[str], dict[str, re.Pattern[str]]]:
    table = load_table("guide_kinds")
    return _any_of(table["never"]), {kind: _any_of(words) for kind, words in table["kinds"].items()}


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words)})(?:e?s)?\b")
