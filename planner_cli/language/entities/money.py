"""Sums of money: `$2k`, `1,500 dollars`, `€1 500`, `Rs 2 million`, `100 euros each per day`."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale
from babel.numbers import get_currency_name

from planner_cli.data.prices import local_currency
from planner_cli.errors import InputError
from planner_cli.language.entities.numbers import MINUS, NUMBER, number_of
from planner_cli.language.entities.text import Hit, Message, Span
from planner_cli.language.entities.vocabulary import content_words, phrases, table

_SIGN = r"[a-z]{0,3}[$€£¥₹₩₺₪₫฿₱₽₴₦₭₮₸₾₡₲₵৳]"
# Any short word may be a currency; the table decides. That keeps the pattern small.
_AMOUNT = rf"(?P<minus>{MINUS})?(?P<sign>{_SIGN} ?|[a-z]{{1,3}}\.?(?=\d))?(?P<minus2>(?<=[$€£¥])-)?"
_AMOUNT += rf"(?P<number>{NUMBER})(?P<glued>[a-zł]{{1,7}})?"
_SUFFIXES = ("pp", "pppd", "ish", "l")
_IN_LAKHS = r"[\d.]+ ?(?:la(?:kh|c)s?|crores?)|[\d.]+l"
LAKH = 100_000
_PER_PERSON = (
    r"(?:for )?(?:each|every) (?:person|guest)|each(?! day)"
    r"|(?:per|pro|por|a|from(?= person)|/) ?(?:person|head|adult|guest|pax|plate|attendee"
    r"|delegate|ticket"
    r"|child|kid|student|pupil|member|participant|employee|travell?er|skull|nose|pop|man(?=[,.]|$))"
    r"|/?p\.?p\.?|apiece|(?:for )?each of us|per pers?|for (?:each|person|each person)(?! day)"
)
_SEVERAL = r"(?:[2-9]|\d\d+) (?:people|persons|guests|adults|women|men|members|friends)"
_FOR_ALL = r"(?:per couple|for (?:both|all|the \w+)(?: of us)?|between us|total|max)"
_DAILY_ALLOWANCE = r"(?:(?:daily|per day) \w+|per diem)(?: is| of|:)?"
_PER_DAY = (
    r"(?:per|pro|a|each|every|/|(?<=person )and) ?(?:day|night|d)"
    r"|for day(?! ?\d| one| two| trip)|daily|per diem"
)


@dataclass(frozen=True)
class Sum:
    """An amount, with whatever stands beside it of its currency and its terms."""

    span: Span
    amount: Decimal
    currency: str | None
    per_person: bool
    per_day: bool
    note: str | None = None
    """States the currency, when its word could mean several."""

    @property
    def is_money(self) -> bool:
        """Whether it is more than a bare number."""
        is_scaled = self.span.find(r"[\d.]+k|grand|la(?:kh|c)s?|crores?")
        return bool(self.currency or self.per_person or self.per_day or is_scaled)


def find_sums(span: Span, country: str | None) -> Iterator[Sum]:
    """Every number that could be a sum of money."""
    reached = 0
    for hit in span.find_all(_AMOUNT):
        if hit.start < reached or (hit["glued"] and hit["glued"] not in (*_units(), *_SUFFIXES)):
            continue
        top = _top_of_range(hit)
        words, unit = _with_unit(hit, top)
        if top["glued"] == "l" and (not top.text.endswith("L") or top.after("of|bottles?|engine")):
            continue
        if unit is None and top.find(_IN_LAKHS):
            unit = "rupees"
        words, unit = _with_its_country(words, unit)
        # In `tennis` and `often`, a number in words is only part of a word.
        is_glued = hit["glued"] or hit["sign"].isalpha()
        if (unit or not hit["sign"]) and (hit["number"][0].isdigit() or not is_glued):
            found = _sum(hit, top, words, unit, country)
            reached = found.span.end
            yield found


def read_sum(text: str, country: str | None) -> Sum:
    """The sum that some words give. Raises InputError if they are anything else."""
    message = Message(text)
    found = next(find_sums(message, country), None)
    if found is None or content_words(message.hiding([found.span])):
        raise InputError(
            f'"{message.text}" is not an amount of money.',
            "Write it like 500, '300 EUR' or '80 euros each per day'.",
        )
    return found


def _currencies_of(unit: str) -> tuple[str, ...]:
    """The currencies that a word, a sign or a name can mean, the likeliest first."""
    # The official names are slow to load, and none is one word but the euro's.
    return _units().get(unit) or (_official_names().get(unit, ()) if " " in unit else ())


@cache
def _official_names() -> dict[str, tuple[str, ...]]:
    english = Locale("en")
    codes = table("money")["codes"].split()
    return {get_currency_name(code, n, english).lower(): (code,) for code in codes for n in (1, 2)}


@cache
def _units() -> dict[str, tuple[str, ...]]:
    money = table("money")
    listed = money["codes"].split()
    codes = {word.lower(): (code,) for code in listed for word in (code, f"{code}$")}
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
        if after and is_a_currency(after):
            return words.through(after), after.lower.strip()
    for unit in (top["glued"], top["sign"].strip(" ."), hit["sign"].strip(" .")):
        if unit in _units():
            return words, unit
    before = hit.before(r"[a-z]{1,4}\.?")
    if before and is_a_currency(before):
        return before.through(top), before.lower.strip(" .")
    return words, None


def _with_its_country(words: Span, unit: str | None) -> tuple[Span, str | None]:
    """`50 bucks AUD` and `$3500 Aussie` say which of the dollars they mean."""
    word = words.after(r"\(?[a-z]+\)?")
    if not (unit and word and len(_currencies_of(unit)) > 1):
        return words, unit
    name = word.lower.strip(" ()")
    if name == "us" and not word.text.isupper():
        return words, unit
    code = table("money")["countries"].get(name) or _units().get(name, ("",))[0]
    if code in _currencies_of(unit):
        return words.through(word), code.lower()
    return words, unit


def is_a_currency(word: Span) -> bool:
    """Codes that are also words, such as TRY and ALL, count only in capitals."""
    unit = word.lower.strip(" .")
    if unit in table("money")["capitals_only"].split():
        return word.text.isupper() and word.message.case_matters
    return bool(_currencies_of(unit))


def _sum(hit: Hit, top: Hit, words: Span, unit: str | None, country: str | None) -> Sum:
    per_person = top["glued"].startswith("pp") or bool(
        words.before(
            r"(?:per person|every(?:body|one)|each (?:of us|one|person|member)|we each)"
            r"(?: \w+){1,3}"
            r"(?::|, \w+)?"
        )
    )
    per_person = per_person or bool(
        words.before(r"(?:each|everyone'?s?) (?:contributing|paying|giving|chipping in)(?: an?)?")
    )
    per_day = top["glued"] == "pppd" or bool(words.before(_DAILY_ALLOWANCE))
    for _ in range(2):
        each = words.after(rf",? ?(?:{_PER_PERSON})")
        for_one = words.after("for (?:one|1) person")
        if not each and for_one and words.message.find(_SEVERAL):
            each = for_one
        if each:
            words, per_person = words.through(each), True
        if daily := words.after(rf"(?:{_FOR_ALL} )?(?:{_PER_DAY})(?! trip)"):
            words, per_day = words.through(daily), True
    currency, is_assumed = _currency(unit, country) if unit else (None, False)
    amount = number_of(top["number"]) * (-1 if hit["minus"] or hit["minus2"] else 1)
    if top["glued"] == "l":
        amount *= LAKH
    if top.find(r"\d* ?mil") and currency in table("money")["mil_is_a_thousand"].split():
        amount /= 1000
    note = f'Read "{words.text}" as {currency}.' if is_assumed else None
    return Sum(words, amount, currency, per_person, per_day, note)


def _currency(unit: str, country: str | None) -> tuple[str, bool]:
    """The currency, and whether it is an assumption worth stating."""
    local = local_currency(country) if country else None
    usual, *others = _currencies_of(unit)
    if local and local in others:
        return local, True
    return usual, bool(others) and usual not in (local, "USD", "GBP")
