"""Whether a message names a town, which it may do in another language or grammatical case."""

import re
from collections.abc import Iterator
from itertools import chain

from planner_cli.domain.geo import Gazetteer
from planner_cli.language.llm.evidence.figures import Evidence
from planner_cli.language.llm.evidence.lexicon import LETTER, UNSPACED, levelled, spelt

MAX_NAME_WORDS = 3
MAX_NAME_SYLLABLES = 8
MAX_QUOTE_CHARACTERS = 80
SHORTEST_STEM = 4
LONGEST_ENDING = 4


def place_named(name: str, quote: str, evidence: Evidence, gazetteer: Gazetteer) -> str | None:
    """The name, with only those regions and countries that the message gives too."""
    town, *areas = (part.strip() for part in name.split(","))
    if _is_written(town, evidence):
        return ", ".join([town, *(area for area in areas if _is_written(area, evidence))])
    meant = gazetteer.find(town)
    if meant is None or not evidence.find(quote):
        return None
    quote = quote[:MAX_QUOTE_CHARACTERS]
    as_written = (gazetteer.find(words) for words in _runs(quote))
    inflected = (gazetteer.find(stem, forgiving=True) for stem in _stems(quote, evidence))
    is_meant = (
        found and found.cities[0] == meant.cities[0] for found in chain(as_written, inflected)
    )
    return town if any(is_meant) else None


def _is_written(name: str, evidence: Evidence) -> bool:
    """`Москва` is written in `в Москву`, and `Helsinki` in `Helsinkiin`."""
    if evidence.find(name):
        return True
    if evidence.lexicon.language == "en" or len(name) < SHORTEST_STEM - 1:
        return False
    stem = levelled(name)[:-1] if len(name) > SHORTEST_STEM else levelled(name)
    return bool(re.search(rf"\b{spelt(stem)}{LETTER}{{1,{LONGEST_ENDING}}}\b", evidence.text))


def _stems(quote: str, evidence: Evidence) -> Iterator[str]:
    """`Helsingissä` less its ending is one letter from `Helsinki`."""
    for word in re.findall(rf"{LETTER}+", quote) if evidence.lexicon.language != "en" else ():
        shortest = max(len(word) - LONGEST_ENDING, SHORTEST_STEM + 1)
        yield from (word[:length] for length in range(len(word), shortest - 1, -1))


def _runs(quote: str) -> Iterator[str]:
    """Every run of words or syllables that could be a name."""
    words = re.findall(rf"{LETTER}+", quote)
    for start in range(len(words)):
        yield from (" ".join(words[start : start + n + 1]) for n in range(MAX_NAME_WORDS))
    for unspaced in re.findall(rf"[{UNSPACED}\uac00-\ud7af]+", quote):
        for start in range(len(unspaced)):
            yield from (unspaced[start : start + n] for n in range(2, MAX_NAME_SYLLABLES + 1))
