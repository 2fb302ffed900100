"""A guide's prose hours in OpenStreetMap's syntax, when every word of them is understood."""

import re

_DAYS = {
    "Mo": "m|mo|mon|mondays?",
    "Tu": "tu|tues?|tuesdays?",
    "We": "w|we|wed|wednesdays?",
    "Th": "th|thu|thurs?|thursdays?",
    "Fr": "f|fr|fri|fridays?",
    "Sa": "sa|sat|saturdays?",
    "Su": "su|sun|sundays?",
}
_DAY = rf"\b(?:{'|'.join(_DAYS.values())})\b"
_DAY_SPAN = rf"{_DAY}(?:-{_DAY})?"
_DAY_LIST = rf"(?:daily|{_DAY_SPAN}(?:[, ]+{_DAY_SPAN})*)"
_CLOCK = r"(?:\d\d?(?:[:.][0-5]\d)? ?[ap]m|\d\d?[:.][0-5]\d|noon|midnight)"
_SPAN = rf"(?:{_CLOCK}|\d\d?)-{_CLOCK}"
_SPANS = rf"{_SPAN}(?:[, ]+{_SPAN})*"
_END = r"(?:[,;. ]+|$)"
_RULES = (
    re.compile(rf"(?P<days>{_DAY_LIST})[,: ]+(?P<spans>{_SPANS}){_END}"),
    re.compile(rf"(?P<spans>{_SPANS})[, ]+(?P<days>{_DAY_LIST})(?:[,;.] *|$)"),
    re.compile(rf"closed (?:on )?(?P<days>{_DAY_LIST}){_END}"),
    re.compile(rf"(?P<days>{_DAY_LIST})[: ]+closed{_END}"),
    re.compile(rf"^(?P<spans>{_SPANS})(?:[,;. ]+(?=closed)|\.?$)"),
)
_REWRITES = (
    (r"[(,;] ?last (?:entry|entrance|admission)\b[^,;)]*\)?", ""),
    (r"\b([ap])\.m\.", r"\1m"),
    (r" ?(?:[-–—]|\bto\b) ?", "-"),
    (r" ?(?:&|\band\b) ?", ", "),
    (r"\bevery ?day\b", "daily"),
    (r"^open | next day", ""),
    (r"\b24 ?(?:hours|hrs?)\b|24/7", "00:00-24:00"),
    (r"\((closed [^)]*)\)", r"\1"),
    (r" +([,;])", r"\1"),
)
DAY_MINUTES = 24 * 60
NOON = 12 * 60


def read_hours(text: str) -> str | None:
    """Turn `W–M 10AM–6PM` into `We-Mo 10:00-18:00`. A season or a doubt gives None."""
    plain = text.casefold()
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain).strip()
    rules = []
    position = 0
    while position < len(plain):
        rule = next(filter(None, (form.match(plain, position) for form in _RULES)), None)
        if rule is None or (written := _rule(rule.groupdict())) is None:
            return None
        rules.append(written)
        position = rule.end()
    return None if all(rule.endswith("off") for rule in rules) else "; ".join(rules)


def _rule(parts: dict[str, str]) -> str | None:
    day_spans = re.findall(_DAY_SPAN, parts.get("days", ""))
    days = ",".join("-".join(map(_day, span.split("-"))) for span in day_spans)
    spans = [_span(*span.split("-")) for span in re.findall(_SPAN, parts.get("spans", ""))]
    if None in spans:
        return None
    return f"{days or 'Mo-Su'} {','.join(filter(None, spans)) or 'off'}"


def _day(word: str) -> str:
    return next(day for day, spellings in _DAYS.items() if re.fullmatch(spellings, word))


def _span(opening: str, closing: str) -> str | None:
    start, end = _minutes(opening), _minutes(closing) or DAY_MINUTES
    if opening[-1].isdigit() and closing.endswith("pm") and start + NOON < end:
        start += NOON  # The `PM` of `1-5PM` belongs to both.
    # `9:00-5:00` is more likely a 12-hour clock than a night's opening.
    is_doubtful = end < start <= NOON and re.fullmatch(r"\d[:.]\d\d", closing)
    if is_doubtful or start >= DAY_MINUTES or end > DAY_MINUTES:
        return None
    return f"{start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"


def _minutes(clock: str) -> int:
    if clock in ("noon", "midnight"):
        return NOON if clock == "noon" else 0
    hour, minute, *_ = (*map(int, re.findall(r"\d+", clock)), 0)
    if clock.endswith("m"):
        hour = hour % 12 + (12 if clock.endswith("pm") else 0)
    return hour * 60 + minute
