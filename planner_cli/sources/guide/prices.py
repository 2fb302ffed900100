"""One adult's entry, from a guide's price line, when the line leaves no doubt."""

import re
from decimal import Decimal
from functools import cache

from babel.numbers import get_currency_name, get_currency_symbol

from planner_cli.domain.money import Money

_FREE = re.compile(r"(?:(?:entry|admission):? )?free(?: (?:entry|admission))?\.?")
_AMOUNT = r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d\d?)?"
_BEFORE = r"(?:(?:adults?|admission|entry|foreigners?|about|around|c\.)[,:]? )*"
_AFTER = r"(?:(?: for | per | ?/ ?| )(?:adults?|person))?"
_CLAUSE_END = r"(?:\.?$|[,;.] | \()"


def read_price(text: str, currency: str) -> Money | None:
    """Read a single sum in the local `currency`. A range or a rate by the hour gives None."""
    plain = text.casefold()
    if _FREE.fullmatch(plain):
        return Money(amount=Decimal(0), currency=currency)
    price = _price_pattern(currency).match(plain)
    if price is None:
        return None
    return Money(amount=Decimal((price[1] or price[2]).replace(",", "")), currency=currency)


@cache
def _price_pattern(currency: str) -> re.Pattern[str]:
    symbol = get_currency_symbol(currency, locale="en")
    word = get_currency_name(currency, locale="en").split()[-1]
    # At home, `CA$` is written `$`.
    spellings = {currency, symbol, re.sub("^[A-Z]+", "", symbol), word, f"{word}s"} - {""}
    unit = "|".join(re.escape(spelling.casefold()) for spelling in sorted(spellings))
    amount = rf"(?:(?:{unit}) ?({_AMOUNT})|({_AMOUNT}) ?(?:{unit}))"
    return re.compile(_BEFORE + amount + _AFTER + _CLAUSE_END)
