"""Sums of money: `$2k`, `1,500 dollars`, `€1 500`, `Rs 2 million`, `100 euros each per day`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from planner_cli.data.prices import local_currency
from planner_cli.domain.brief import Budget
from planner_cli.errors import InputError
from planner_cli.language.reader.day_names import MONTH, NO_UNIT
from planner_cli.language.reader.message import Hit, Span
from planner_cli.language.reader.numbers import MINUS, NUMBER, number_of
from planner_cli.language.reader.vocabulary import phrases, table

FALLBACK_CURRENCY = "USD"

_SIGN = r"[a-z]{0,3}[$€£¥₹₩₺₪₫฿₱₽₴₦]"
# Any short word may be a currency; the table decides. That keeps the pattern small.
_AMOUNT = rf"(?P<minus>{MINUS})?(?P<sign>{_SIGN} ?|[a-z]{{1,3}}\.?(?=\d))?(?P<minus2>(?<=[$€£¥])-)?"
_AMOUNT += rf"(?P<number>{NUMBER})(?P<glued>[a-zł]{{1,7}})?"
_BUDGET_CUE = (
    r"(?:budget(?:ed)?|spend(?:ing)?|afford|cap|limit|total)(?:[:=]| (?:is|of|to|at"
    r"|was|will|would|be"
    r"|now|set|about|around|roughly|approx|only|just|up|under|max|maximum|down|has|been|for|the"
    r"|trip|it|no|more|than|should)){0,6}"
)
_LOOSE_CUE = r"(?:under|max|maximum|below|up to|at most|(?:no more|less) than)"
_PER_PERSON = (
    r"each(?! day)|(?:per|a|/) ?(?:person|head|adult|guest|pax)|/?p\.?p\.?|apiece|for each of us"
)
_PER_DAY = r"(?:per|a|each|every|/) ?(?:day|night|d)|daily|per diem"


@dataclass(frozen=True)
class Sum:
    span: Span
    budget: Budget
    note: str | None = None
    """States the currency, when the words leave it open."""
    has_unit: bool = True

    def claim(self) -> None:
        self.span.claim()


def read_sum(span: Span, country: str | None, *, bare: bool = False) -> Sum | None:
    """Claim the first sum as a budget. Raises InputError unless it is above zero."""
    found = next(find_sums(span, country, bare=bare), None)
    if found:
        found.claim()
        check_budget(found)
    return found


def check_budget(found: Sum) -> Budget:
    if found.budget.amount <= 0:
        raise InputError(
            f'A budget of "{found.span.text}" leaves nothing to spend.',
            "Give an amount above zero, or leave the budget out.",
        )
    return found.budget


def find_sums(span: Span, country: str | None, *, bare: bool = False) -> Iterator[Sum]:
    """Open sums, unclaimed. A number alone counts beside a word like `budget`, or with `bare`."""
    reached = 0
    for hit in span.find_all(_AMOUNT):
        if hit.start < reached or (hit["glued"] and hit["glued"] not in (*_units(), "pp", "pppd")):
            continue
        top = _top_of_range(hit)
        words, unit = _with_unit(hit, top)
        if unit or bare or _is_money(hit, top):
            found = _sum(hit, top, words, unit, country)
            reached = found.span.end
            yield found


@cache
def _units() -> dict[str, tuple[str, ...]]:
    """The currencies that each word or sign can mean, the likeliest first."""
    money = table("money")
    codes = {code.lower(): (code,) for code in money["codes"].split()}
    named = {word: (code,) for code, words in money["names"].items() for word in phrases(words)}
    shared = {
        word: tuple(row["currencies"].split())
        for row in money["shared"]
        for word in phrases(row["words"])
    }
    return codes | named | shared


def _top_of_range(hit: Hit) -> Hit:
    """In `$500-600` the budget is the upper end."""
    joint = hit.after("and" if hit.before("between") else "-|to")
    top = joint and joint.after(_AMOUNT)
    return top if top and number_of(top["number"]) > number_of(hit["number"]) else hit


def _with_unit(hit: Hit, top: Hit) -> tuple[Span, str | None]:
    words = hit.through(top)
    trailing = (top.after(r"[a-z]+ [a-z]+ [a-z]+"), top.after(r"[a-z]+ [a-z]+"))
    for after in (*trailing, top.after(rf"{_SIGN}(?!\d)|[^\W\d]+")):
        if after and _is_unit(after):
            return words.through(after), after.lower.strip()
    for unit in (top["glued"], top["sign"].strip(" ."), hit["sign"].strip(" .")):
        if unit in _units():
            return words, unit
    before = hit.before(r"[a-z]{1,3}\.?")
    if before and _is_unit(before):
        return before.through(top), before.lower.strip(" .")
    return words, None


def _is_unit(word: Span) -> bool:
    """Codes that are also words, such as TRY and ALL, count only in capitals."""
    unit = word.lower.strip(" .")
    if unit in table("money")["capitals_only"].split():
        return word.text.isupper() and word.message.case_matters
    return unit in _units()


def _is_money(hit: Hit, top: Hit) -> bool:
    if hit["sign"] or not re.search(r"\d|hundred|thousand|grand|million|lakh|zero", hit["number"]):
        return False
    if top.after(r"budget|to spend|total|all in") or top["glued"] or "grand" in top["number"]:
        return number_of(top["number"]) >= 20
    if not top.after(rf"{NO_UNIT}(?! ?(?:{MONTH}|km|miles?|min\w*|met\w+|steps)\b)"):
        return False
    if hit.before(_BUDGET_CUE):
        return True
    cued = hit.before(_LOOSE_CUE) or top.after(rf"{_PER_PERSON}|{_PER_DAY}|max")
    return bool(cued or top.lower.endswith("k")) and number_of(top["number"]) >= 20


def _sum(hit: Hit, top: Hit, words: Span, unit: str | None, country: str | None) -> Sum:
    per_person = top["glued"].startswith("pp") or bool(
        words.before(r"per person \w+(?: is| of|:)?")
    )
    per_day = top["glued"] == "pppd" or bool(words.before(r"(?:daily|per day) \w+(?: is| of|:)?"))
    for _ in range(2):
        if each := words.after(rf",? ?(?:{_PER_PERSON})"):
            words, per_person = words.through(each), True
        if daily := words.after(rf"(?:{_PER_DAY})(?! trip)"):
            words, per_day = words.through(daily), True
    currency, assumed = _currency(unit, country)
    amount = number_of(top["number"]) * (-1 if hit["minus"] or hit["minus2"] else 1)
    budget = Budget(amount=amount, currency=currency, per_person=per_person, per_day=per_day)
    note = f'Read "{words.text}" as {currency}.' if assumed else None
    return Sum(words, budget, note, has_unit=unit is not None)


def _currency(unit: str | None, country: str | None) -> tuple[str, bool]:
    """The currency, and whether it is an assumption worth stating."""
    local = local_currency(country) if country else None
    if unit is None:
        return local or FALLBACK_CURRENCY, True
    usual, *others = _units()[unit]
    if local and local in others:
        return local, True
    return usual, bool(others) and usual not in (local, "USD", "GBP")
