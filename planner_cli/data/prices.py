"""Rough local prices, for estimates."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import Any

from planner_cli.data import load_table

UNLISTED_COUNTRY = ("USD", 0.7)
QUOTED_DIGITS = 2


@cache
def _table() -> dict[str, Any]:
    return load_table("prices")


def local_currency(country: str) -> str:
    """A country's currency, or dollars for one that is not listed."""
    return str(_table()["countries"].get(country, UNLISTED_COUNTRY)[0])


def local_price(euros: Decimal | float, country: str, currency: str | None = None) -> Decimal:
    """What costs `euros` in a mid-priced euro country costs this much in `country`.

    The sum is in the country's own currency, or in `currency`, which must be another country's.
    """
    own_currency, level = _table()["countries"].get(country, UNLISTED_COUNTRY)
    per_euro = _table()["per_euro"][currency or own_currency]
    return as_quoted(Decimal(str(euros)) * Decimal(str(level)) * Decimal(str(per_euro)))


def rough_rate(base: str, quote: str) -> Decimal | None:
    """What one `base` buys of `quote` by the table, which is undated: fit for estimates only."""
    per_euro = _table()["per_euro"]
    if base not in per_euro or quote not in per_euro:
        return None
    return Decimal(str(per_euro[quote])) / Decimal(str(per_euro[base]))


def as_quoted(amount: Decimal) -> Decimal:
    """Two significant digits: 2.6, 14 or 2,300."""
    step = Decimal(10) ** max(amount.adjusted() + 1 - QUOTED_DIGITS, -2)
    return (amount / step).quantize(Decimal(1), ROUND_HALF_UP) * step if amount else Decimal(0)
