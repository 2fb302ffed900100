"""The words of a place's name: those that count, and those that tell it from others."""

from functools import cache, lru_cache

from planner_cli.data import load_table
from planner_cli.domain.text import fold


@cache
def listed_words(group: str) -> frozenset[str]:
    """One list of `data/place_words.toml`."""
    return frozenset(load_table("place_words")[group].split())


@lru_cache(maxsize=65536)
def name_words(name: str) -> frozenset[str]:
    """The name's words, without case, accents, articles or prepositions."""
    apart = name.replace("l'", "l ").replace("d'", "d ")
    return frozenset(fold(apart).split()) - listed_words("fillers")


def telling_words(name: str) -> frozenset[str]:
    """The words that say which place it is: `canteras` of `Playa de Las Canteras`."""
    return name_words(name) - listed_words("kinds")
