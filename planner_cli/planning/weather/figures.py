"""Checking that the figures in a model's answer are ones that it was given."""

import re
from collections.abc import Iterator

_UNITS = {
    "°C": r"(?:°|º|degrees?) ?c(?:elsius|entigrade)?\b|℃|celsius|c\b",
    "°F": r"(?:°|º|degrees?) ?f(?:ahrenheit)?\b|℉|fahrenheit|f\b",
    "°": r"°|º|degrees?",
    "%": r"%|per ?cent",
    "km/h": r"km/?h|kph",
    "mph": r"mph|miles per hour",
    "m/s": r"m/s",
    "knots": r"knots",
    "mm": r"mm\b|millimet",
    "in": r"inch|in(?=[).,]| of\b)",
}
_NUMBER = re.compile(r"(?:(?<![\w°])[-−])?\d+(?:[.,]\d+)?")
# The first figure of `12 to 17°C` takes the unit of the second.
_REST_OF_RANGE = rf"(?:\s*(?:to|and|[-–])\s*{_NUMBER.pattern})?\s*"
_CLOCK = re.compile(r"\b\d\d?(?::\d\d)? ?[ap]\.?m\b", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty)"
    r" (?:degrees|per ?cent)",
    re.IGNORECASE,
)

_Figure = tuple[float, str | None]


def has_measurement(text: str) -> bool:
    """Whether the text gives a temperature, a percentage, a speed or a depth of rain."""
    return any(unit for _, unit in _figures(text))


def is_backed(answer: str, evidence: str) -> bool:
    """Whether the evidence has every figure of the answer, in the same unit."""
    given = set(_figures(evidence))
    given |= {(round(value), unit) for value, unit in given}
    given |= {(value, "°") for value, unit in given if unit in ("°C", "°F")}
    given |= {(value, None) for value, _ in given}
    return not _IN_WORDS.search(answer) and given.issuperset(_figures(_CLOCK.sub("", answer)))


def without_unbacked(answer: str, evidence: str) -> str:
    """The answer, less each sentence with a temperature, wind or rain that the evidence lacks."""
    sentences = re.split(r"(?<=[.!?] )|(?<=\n)", answer)
    kept = (each for each in sentences if not _is_weather(each) or is_backed(each, evidence))
    return "".join(kept).strip()


def _is_weather(sentence: str) -> bool:
    units = {unit for _, unit in _figures(sentence) if unit}
    of_the_sky = re.search(r"rain|humid|wind|snow|gust|precip", sentence, re.IGNORECASE)
    is_temperature = any("°" in unit for unit in units) or _IN_WORDS.search(sentence)
    return bool(is_temperature or (units and of_the_sky))


def _figures(text: str) -> Iterator[_Figure]:
    for number in _NUMBER.finditer(text):
        after = text[number.end() :]
        units = (
            unit
            for unit, spelling in _UNITS.items()
            if re.match(rf"{_REST_OF_RANGE}(?:{spelling})", after, re.IGNORECASE)
        )
        yield float(number[0].replace(",", ".").replace("−", "-")), next(units, None)
