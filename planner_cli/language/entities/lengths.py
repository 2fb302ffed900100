"""How many days: `3 days`, `3d`, `two nights`, `a fortnight`, `a long weekend`, `a day trip`."""

from collections.abc import Iterator
from dataclasses import dataclass

from planner_cli.language.entities.numbers import COUNT, MINUS, SMALL, count_in
from planner_cli.language.entities.text import Hit, Span

_UNIT_DAYS = {"d": 1, "n": 1, "w": 7, "f": 14, "m": 30, "y": 365}
_ADJECTIVE = (
    r"(?:full|whole|nice|fun|great|lovely|good|short|quick|perfect|free|clear|spare|glorious"
    r"|wonderful|romantic|sunny|personal|leisure|sightseeing|touring)"
)
_COUNTED = (
    rf"(?P<minus>{MINUS})?(?:\d\d? ?(?:-|to|or) ?(?=\d)|(?:two|three|four|five|six) (?:or|to) "
    rf"(?=[ftse]))?(?P<count>\d+[.,]5|\d,\d{{3}}|{COUNT})"
    rf"(?P<half> and a half)?[- ]?(?:{_ADJECTIVE} )?"
    r"(?P<unit>days?|dayer|nights?|nites?|nts|weeks?|wks?"
    r"|fortnight|months?|(?<=\d)[dnw](?![a-z])|(?<=a )year(?= in))(?P<half2> and a half)?"
    r"(?:(?!(?<=days)(?:,| and)? \w+ days?|(?<=nights)(?:,| and)? \w+ nights?)"
    rf"(?:(?<!weeks)(?<!months)(?<!a day),| and| ?/)? ?(?P<count2>{SMALL})[- ]?"
    r"(?P<unit2>days?|nights?|(?<=\d)[dn]))?(?: long)?"
)
_NAMED = {
    r"(?:an? )?(?:long|bank holiday) weekend": 3,
    r"(?:an? |the )?(?:weekend|wknd|overnight)": 2,
    r"(?:an? )?(?:week ?long|week(?= (?:in|trip|at)\b))|the week(?! of| after)": 7,
    r"fortnight": 14,
    r"(?:an? )?(?:day ?(?:trip|tour|out)|half(?: a)? day)|(?<=for )the day(?! after)"
    rf"|(?:an?|one) (?:morning|afternoon|evening|(?!{SMALL} )[a-z]+ day)(?= in\b)"
    r"|(?:^|(?<=friendly ))day(?= in\b)": 1,
}
_NOT_A_LENGTH_AFTER = (
    r"guests?|old|ago|pregnant|along|sober|from (?:now|today)|'?s?'? time|earlier|later|sooner"
    r"|pass|ticket"
)
_NOT_A_LENGTH_BEFORE = r"this|next|coming|last|first|second|third|fourth|per|every|each|day"


@dataclass(frozen=True)
class Length:
    """A number of days or nights."""

    span: Span
    count: int
    nights: bool = False

    @property
    def days(self) -> int:
        """Three nights touch four days."""
        return self.count + self.nights


def find_lengths(span: Span) -> list[Length]:
    """Every length, in order and unchecked."""
    kept: list[Length] = []
    for length in sorted(_candidates(span), key=lambda each: (each.span.start, -each.span.end)):
        if not kept or length.span.start >= kept[-1].span.end:
            kept.append(length)
    # `in 3 days` is the length of `Rome in 3 days`, but the date of `a weekend away in 3 days`.
    firm = [length for length in kept if not length.span.before("in")]
    return firm or [length for length in kept if length.span.find(r"\d*d|days?")]


def _candidates(span: Span) -> Iterator[Length]:
    for hit in span.find_all(_COUNTED):
        if hit["unit"].startswith("month") and count_in(hit["count"]) > 2 and not hit.after("in"):
            continue  # A baby's age, or how far off the day is.
        is_time_off = hit.after("off") and not hit.before(r"(?:have|got|with|,)(?: like| about)?")
        if not (
            hit.after(_NOT_A_LENGTH_AFTER) or hit.before(r"\bday") or is_time_off or _is_a_rate(hit)
        ):
            yield _counted(hit)
    for hit in span.find_all(
        r"(?P<hours>24(?= \w+ in\b)|36|48|72|forty eight)[- ]?(?:hours?|hrs?|h)"
    ):
        yield Length(hit, -(-count_in(hit["hours"]) // 24))
    for pattern, days in _NAMED.items():
        for hit in span.find_all(pattern):
            dated = hit.before(_NOT_A_LENGTH_BEFORE) or hit.after(
                "of (?:the )?(?:\\d|[a-z]+ \\d)\\w*"
            )
            if not (dated or hit.before("at|on|over") or hit.after("after (?:the )?next")):
                yield Length(hit, days)


def _is_a_rate(hit: Hit) -> bool:
    """`€50 a day`, `two museums a day`; also `a night out`."""
    if hit.lower not in ("a day", "a night", "a week"):
        return False
    rate = (
        r"\d+k? ?[€$£]|[€$£] ?\d+k?|\d+ ?km?|each|pp|person|head|once|twice|times"
        r"|(?:\d+|one|two|three|four) \w+"
    )
    return bool(hit.after("out|at the|market|club") and "night" in hit.lower) or bool(
        hit.before(rate) and not hit.after("in|trip")
    )


def _counted(hit: Hit) -> Length:
    unit = hit["unit"][0]
    half = bool(hit["half"] or hit["half2"] or hit["count"].endswith((".5", ",5")))
    count = count_in(hit["count"]) * _UNIT_DAYS[unit] + half * -(-_UNIT_DAYS[unit] // 2)
    if hit["unit2"].startswith("d"):
        return Length(hit, count_in(hit["count2"]) + (count if unit == "w" else 0))
    return Length(hit, -count if hit["minus"] else count, nights=unit == "n")
