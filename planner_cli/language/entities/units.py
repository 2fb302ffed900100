"""Units of measure and currencies as people name them: `imperial`, `in °F`, `euros`."""

import re
from collections.abc import Iterator

from babel.numbers import list_currencies

from planner_cli.domain.forecast import Units
from planner_cli.domain.text import one_line
from planner_cli.domain.units import IMPERIAL, METRIC
from planner_cli.errors import InputError
from planner_cli.language.entities.entity import Entities, Entity, finds

_CURRENCIES = {"euros": "EUR", "dollars": "USD", "us dollars": "USD", "pounds": "GBP", "yen": "JPY"}
# A temperature scale brings its system along, unless the other units are named too.
_SYSTEMS = {
    r"metric(?: units| system)?": METRIC,
    r"imperial(?: units| system)?|(?:us|american) units": IMPERIAL,
    r"(?:uk|british|mixed) units|^(?:uk|mixed)$": METRIC.replace(wind="mph"),
}
_SCALES = {
    r"cel[sc]ius|centigrade|(?:°|degrees |(?<=\bin ))c": METRIC,
    r"fah?renheit|farenheight|(?:°|degrees |(?<=\bin ))f": IMPERIAL,
}
_WINDS = {
    r"km/?h|kph|kilomet(?:er|re)s (?:per|an) hour": "km/h",
    r"mph|miles (?:per|an) hour": "mph",
    r"m/s|met(?:er|re)s (?:per|a) second": "m/s",
    r"knots|kts": "knots",
}
_RAINS = {r"mm|millimet(?:er|re)s": "mm", r"inch(?:es)?": "inch"}


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d])(?:{pattern})(?![\w-])", re.IGNORECASE)


UNIT_WORDS = _word("|".join((*_SYSTEMS, *_SCALES, *_WINDS, *_RAINS)))


@finds("units")
def _units(found: Entities) -> Iterator[Entity]:
    one = f"(?:{UNIT_WORDS.pattern})"
    for hit in found.message.find_all(rf"{one}(?:(?:,| and|, and| with) {one})*"):
        yield Entity(hit, name_units(read_units(f"in {hit.lower}")))


@finds("currency")
def _currencies(found: Entities) -> Iterator[Entity]:
    for hit in found.message.find_all(rf"{'|'.join(_CURRENCIES)}|[a-z]{{3}}"):
        code = _CURRENCIES.get(hit.lower, hit.text)
        if code.isupper() and code in list_currencies():
            yield Entity(hit, code)


def read_units(text: str, usual: Units = METRIC) -> Units:
    """The usual units, changed by whichever the text names."""
    systems = [units for words, units in _SYSTEMS.items() if _word(words).search(text)]
    scales = [units for words, units in _SCALES.items() if _word(words).search(text)]
    chosen = next(iter(systems + scales), usual)
    if scales:
        chosen = chosen.replace(temperature=scales[0].temperature)
    for field, names in (("wind", _WINDS), ("rain", _RAINS)):
        for words, unit in names.items():
            if _word(words).search(text):
                chosen = chosen.replace(**{field: unit})
    return chosen


def read_units_flag(text: str, usual: Units) -> Units:
    """Here `c` and `f` need no other words, and every word must be a unit."""
    spelt = re.sub(r"(?<![\w°])([cf])(?![\w/])", r"°\1", text, flags=re.IGNORECASE)
    if not text.strip() or re.search(r"\w", re.sub(r"\band\b", "", UNIT_WORDS.sub("", spelt))):
        raise InputError(
            f'"{one_line(text)}" does not name units of weather.',
            "Give metric, imperial or uk, or a mix such as 'celsius,mph,inches'.",
        )
    return read_units(spelt, usual)


def name_units(units: Units) -> str:
    """Words that `read_units` reads back."""
    if units in (METRIC, IMPERIAL):
        return "metric" if units == METRIC else "imperial"
    return f"{units.temperature.capitalize()}, {units.wind}, {units.rain}"
