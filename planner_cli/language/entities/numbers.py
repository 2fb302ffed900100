"""Numbers in digits and in words. The patterns have no groups, so they fit into any other."""

import re
from decimal import Decimal

_UNITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_TEENS = re.findall(
    r"\w+", "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = re.findall(
    r"\w+",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
)
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS + _TEENS)},
    **{word: 20 + 10 * index for index, word in enumerate(_TENS)},
    **{word: value for value, word in enumerate(_ORDINALS, start=1)},
    "thirtieth": 30,
    "couple": 2,
    "few": 3,
    "several": 3,
}
_SCALES = {
    **dict.fromkeys(("k", "thousand", "grand"), 1_000),
    **dict.fromkeys(("lakh", "lakhs", "lac", "lacs"), 100_000),
    **dict.fromkeys(("m", "mn", "mil", "million", "millones", "mio", "juta", "jt"), 1_000_000),
    **dict.fromkeys(("crore", "crores"), 10_000_000),
}
_SMALL_SCALES = {"dozen": 12, "hundred": 100}

_DIGIT_WORD = "|".join(_UNITS[1:])
_SPELT = rf"(?:(?:{'|'.join(_TENS)})(?: (?:{_DIGIT_WORD}))?|{'|'.join(_TEENS + _UNITS)})"
_MONTH_ENDINGS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ary|rch|ril|une|uly|ust|ept|ber"
# A space groups no digits in `9-4 200 people` or `June 12 200 euros`.
_ENDS_A_FIGURE = rf"(?:(?<=\d[-:./])|(?<=(?:{_MONTH_ENDINGS}) )(?<!\d ... ))\d\d? "
_GROUPED = rf"(?!{_ENDS_A_FIGURE})" + r"\d{1,3}(?:(?:,\d\d)+,\d{3}|(?:[,.' ]\d{3}){1,4})(?!\d)"

SMALL = rf"(?:\d{{1,9}}|{_SPELT})"
"""`3`, `twenty one`."""
COUNT = rf"(?:{SMALL}|(?:a )?couple(?: of)?|(?:a )?few|several|a single|an?)"
"""What can stand before a noun: also `a`, `a couple of`."""
NUMBER = (
    rf"(?:(?:{_GROUPED}|\d{{1,12}})(?:[.,]\d{{1,2}}(?!\d))?(?: ?(?:{'|'.join(_SCALES)})\b)?"
    rf"|{_SPELT} and a half (?:grand|thousand)|hundred and {_SPELT}"
    rf"|(?:{_SPELT}|(?:half )?a(?: couple(?: of)?)?"
    r"(?= (?:hundred|thousand|grand|million|dozen)))"
    rf"(?: (?:hundred|thousand|grand|million|lakhs?|dozen)(?: (?:and )?{_SPELT})?){{0,3}})"
)
"""Any amount: `1,500`, `1 500`, `12,50`, `2k`, `two hundred and fifty`."""
ORDINAL = rf"(?:\d{{1,2}}(?:st|nd|rd|th)|(?:twenty |thirty )?(?:{'|'.join(_ORDINALS)})|thirtieth)"
MORE_OR_FEWER = r"more|extra|additional|further|fewer|less"
MINUS = r"(?:(?<![^\s(:=])-|minus |negative )"
"""A minus sign, and not the dash in `2-3` or `Rome - 3 days`."""


def number_of(text: str) -> Decimal:
    """The value of text that matched one of this module's patterns."""
    total = current = Decimal(0)
    tokens = re.findall(r"\d(?:[\d.,' ]*\d)?|[a-z]+", text)
    for token in tokens:
        if token[0].isdigit():
            current += _digits(token)
        elif token in _SMALL_SCALES:
            current = (current or Decimal(1)) * _SMALL_SCALES[token]
        elif token in _SCALES:
            total, current = total + (current or 1) * _SCALES[token], Decimal(0)
        elif token == "half" and current:
            current += Decimal("0.5")
        else:
            current += _VALUES.get(token, 0)
    value = total + current
    if not value and tokens[0] in ("a", "an", "another"):
        return Decimal(1)
    value = value / 2 if tokens[0] == "half" else value
    return Decimal(int(value)) if value == int(value) else value


def count_in(text: str) -> int:
    """The whole number that the text gives."""
    return int(number_of(text))


def _digits(text: str) -> Decimal:
    """A last group of one or two digits is the fraction, whichever mark precedes it."""
    fraction = re.search(r"[.,](\d{1,2})$", text)
    whole = re.sub(r"\D", "", text[: fraction.start()] if fraction else text)
    return Decimal(f"{whole}.{fraction[1]}" if fraction else whole)
