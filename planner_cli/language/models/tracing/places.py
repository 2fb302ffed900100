"""Whether a message names a town, which it may do in another language or grammatical case."""

import re
from collections.abc import Iterator

from planner_cli.domain.geo import Gazetteer
from planner_cli.language.models.tracing.evidence import Evidence
from planner_cli.language.models.tracing.lexicon import LETTER, UNSPACED, levelled, spelt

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
    for words in _runs(quote[:MAX_QUOTE_CHARACTERS]):
        found = gazetteer.find(words)
        if found and found.cities[0] == meant.cities[0]:
            return town
    return None


def _is_written(name: str, evidence: Evidence) -> bool:
    """`Москва` is written in `в Москву`, and `Helsinki` in `Helsinkiin`."""
    if evidence.find(name):
        return True
    stem = levelled(name)[:-1]
    if evidence.lexicon.language == "en" or len(stem) < SHORTEST_STEM:
        return False
    return bool(re.search(rf"\b{spelt(stem)}{LETTER}{{1,{LONGEST_ENDING}}}\b", evidence.text))


def _runs(quote: str) -> Iterator[str]:
    """Every run of words or syllables that could be a name."""
    words = re.findall(rf"{LETTER}+", quote)
    for start in range(len(words)):
        yield from (" ".join(words[start : start + n + 1]) for n in range(MAX_NAME_WORDS))
    for unspaced in re.findall(rf"[{UNSPACED}\uac00-\ud7af]+", quote):
        for start in range(len(unspaced)):
            yield from (unspaced[start : start + n] for n in range(2, MAX_NAME_SYLLABLES + 1))
