"""Dated exchange rates from Frankfurter."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from urllib.parse import quote as escaped

from planner_cli.domain.money import Rate
from planner_cli.domain.notes import Source, Sourced
from planner_cli.errors import SourceError
from planner_cli.sources.net.fetcher import Fetcher, empty_reply
from planner_cli.sources.net.service import RateLimit, Service

RATES = Service(
    key="RATES",
    name="Frankfurter",
    public_url="https://api.frankfurter.dev",
    path="/v2/rate",
    source=Source(
        name="Frankfurter",
        url="https://frankfurter.dev/",
        credit="Central banks' exchange rates, through Frankfurter",
    ),
    lifetime=timedelta(days=1),
    allowance=RateLimit("frankfurter.dev", at_once=2),
)


class Rates:
    """Fetches exchange rates."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher

    def between(self, base: str, quote: str) -> Sourced[Rate]:
        """The rate from one currency to another."""
        if base == quote:
            today = self._fetcher.settings.now().date()
            return Sourced(Rate(base=base, quote=quote, rate=Decimal(1), date=today))
        answer = self._fetcher.get(RATES, f"{base}/{quote}", Rate, lambda: self._load(base, quote))
        return replace(answer, sources=RATES.credit(answer.value.date))

    def _load(self, base: str, quote: str) -> Rate:
        path = f"/{escaped(base, safe='')}/{escaped(quote, safe='')}"
        reply = self._fetcher.http.json(RATES, path=path, explained=(404, 422))
        if "message" in reply:
            raise SourceError(RATES.name, f"{RATES.name} has no rate from {base} to {quote}.")
        rate = Rate(base=base, quote=quote, rate=Decimal(str(reply["rate"])), date=reply["date"])
        if rate.rate <= 0:
            raise empty_reply(RATES)
        return rate
