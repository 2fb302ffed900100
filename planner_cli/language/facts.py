"""What users say about themselves: `I'm vegetarian` lasts, `we're vegetarian` does not."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from babel.numbers import list_currencies

from planner_cli.domain.facts import Fact, FactKey
from planner_cli.domain.forecast import Units
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import join_words, one_line
from planner_cli.language.fact_subjects import facts_to_forget
from planner_cli.language.names import given_name, likely_name
from planner_cli.language.units import UNIT_WORDS, name_units, read_units

MAX_PLACE_WORDS = 6

_DIETS = {
    "vegetarian": r"vegetarian|veggie|(?<=eat )meat",
    "vegan": r"vegan|plant[- ]based",
    "pescetarian": r"pesc[ae]tarian",
    "halal": r"halal",
    "kosher": r"kosher",
    "gluten_free": r"gluten(?:[- ](?:free|intolerant|intolerance|allergy))?|co?eliac(?: disease)?",
    "dairy_free": r"(?:dairy|lactose|milk)(?:[- ](?:free|intolerant|intolerance|allergy))?",
    "nut_free": r"(?:pea|tree )?nuts?(?:[- ](?:free|allergy))?",
}
_MOBILITY_WORDS = {
    "full": "no limits",
    "little_walking": "little walking",
    "stroller": "a stroller",
    "wheelchair": "a wheelchair",
}
_CURRENCIES = {"euros": "EUR", "dollars": "USD", "us dollars": "USD", "pounds": "GBP", "yen": "JPY"}

# A statement opens a clause, which leaves out `what if I'm vegan` and `she thinks I'm vegan`.
_OPENING = (
    r"(?:^|(?<=[.,;:!?(\n–—-])|\b(?:and|but|so|as|because|since|also|btw|fyi|hi|hello|hey|there"
    r"|actually|by the way|(?:please )?(?:remember|note)(?: that)?)\b)\s*"
)
_I_AM = r"(?:i'?m|i am)"
_DEGREE = r"(?:(?:an?|also|now|still|actually|strict|strictly|severely|fully|mostly) )*"
_DIET = rf"(?:allergic to )?(?:{'|'.join(_DIETS.values())})\b"
_DIET_LIST = rf"(?P<value>{_DIET}(?:(?:,| and| or|, and| &) {_DEGREE}{_DIET})*)"
_UNIT_LIST = rf"(?P<value>{UNIT_WORDS.pattern}(?:(?:,| and|, and| with) {UNIT_WORDS.pattern})*)"
_REST = r"(?P<value>[^;:!?()\n]+)"
_PREFER = (
    r"(?:i (?:always )?(?:prefer|use|like|think in|pay in)|always (?:use|show(?: me)?|give me)"
    r"|from now on,? (?:use|show(?: me)?))(?: (?:temperatures?|prices|costs|weather) in)?"
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_FOR_A_WHILE = re.compile(
    r"\s*(?:for |on |just )*(?:today|tonight|this (?:trip|week|weekend|month|time)|lent)\b", re.I
)


class _Statement(NamedTuple):
    key: FactKey
    value: str
    withdrawn: bool
    span: tuple[int, int]


# Given the words after a statement's verb: the value, and how many characters it took.
_Value = Callable[[str, Gazetteer], tuple[str, int] | None]


def _name(words: str, _: Gazetteer) -> tuple[str, int] | None:
    return given_name(words)


def _bare_name(words: str, _: Gazetteer) -> tuple[str, int] | None:
    return likely_name(words, any_case=False)


def _greeted_name(words: str, _: Gazetteer) -> tuple[str, int] | None:
    return likely_name(words, any_case=True)


def _home(words: str, gazetteer: Gazetteer) -> tuple[str, int] | None:
    ends = [word.end() for word in re.finditer(r"[^\s,.]+", words)][:MAX_PLACE_WORDS]
    for end in reversed(ends):
        ends_clause = re.match(r"\s*(?:$|[,.]|(?:and|but|so|now|with)\b)", words[end:])
        if (words[0].isupper() or ends_clause) and (found := gazetteer.find(words[:end])):
            return (found.cities[0].label if found.kind == "city" else found.name), end
    return None


def _diets(words: str, _: Gazetteer) -> tuple[str, int]:
    named = [diet for diet, pattern in _DIETS.items() if re.search(pattern, f"eat {words}", re.I)]
    return ", ".join(named), len(words)


def _units(words: str, _: Gazetteer) -> tuple[str, int]:
    return name_units(read_units(f"in {words}")), len(words)


def _currency(words: str, _: Gazetteer) -> tuple[str, int] | None:
    code = _CURRENCIES.get(words.lower(), words)
    return (code, len(words)) if code in list_currencies() else None


def _always(value: str) -> _Value:
    return lambda words, _: (value, len(words))


_WHEELCHAIR = r"(?P<value>(?:an? )?(?:wheelchair(?: user)?|mobility scooter))"
_STATED: tuple[tuple[FactKey, str, _Value], ...] = (
    ("name", rf"(?:my (?:first )?name(?: is|'s|:)|(?:you can |please )?call me) {_REST}", _name),
    ("name", rf"(?:hi|hello|hey)(?: there)?\W+{_I_AM} {_REST}", _greeted_name),
    ("name", rf"{_I_AM}(?: called)? {_REST}", _bare_name),
    ("home", rf"(?:i (?:now )?live|{_I_AM} (?:based|living)) in {_REST}", _home),
    ("home", rf"(?:my home(?: ?town| city)? is(?: in)?|{_I_AM} from) {_REST}", _home),
    ("home", rf"i(?:'ve| have)?(?: just)? moved to {_REST}", _home),
    ("diet", rf"{_I_AM} {_DEGREE}(?!meat|nuts\b){_DIET_LIST}", _diets),
    (
        "diet",
        rf"i (?:only )?(?:eat|keep)(?: only)? (?=halal|kosher|veg|\w+.free){_DIET_LIST}",
        _diets,
    ),
    (
        "diet",
        rf"i (?:don'?t|do not|can'?t|cannot|never) eat (?!veg|halal|kosher){_DIET_LIST}",
        _diets,
    ),
    ("diet", rf"i have {_DEGREE}(?=\w+ (?:allergy|intolerance)|co?eliac){_DIET_LIST}", _diets),
    ("mobility", rf"(?:i use|i need|{_I_AM}(?: in)?) {_WHEELCHAIR}", _always("wheelchair")),
    (
        "mobility",
        r"i (?P<value>(?:can'?t|cannot) walk (?:very |too )?(?:far|much|long)"
        r"|have (?:limited|reduced) mobility|(?:use|walk with) a (?:cane|walker|walking stick))",
        _always("little_walking"),
    ),
    ("units", rf"{_PREFER} {_UNIT_LIST}", _units),
    ("currency", rf"(?:{_PREFER}|my currency is) (?P<value>(?:us )?[a-z]+)", _currency),
)
_WITHDRAWN: tuple[tuple[FactKey, str, _Value], ...] = (
    ("diet", rf"{_I_AM} (?:not|no longer) {_DEGREE}{_DIET_LIST}(?: any ?more)?", _diets),
    ("diet", r"i eat (?P<value>meat) (?:now|again)", _always("vegetarian, vegan, pescetarian")),
    ("mobility", rf"i (?:no longer|don'?t) (?:use|need) {_WHEELCHAIR}", _always("wheelchair")),
    ("home", rf"i (?:no longer|don'?t) live in {_REST}", _home),
)
_OPENERS = {
    "name": "my name is",
    "home city": "I live in",
    "home": "I live in",
    "diet": "I'm",
    "mobility": "I use",
    "units": "I prefer",
    "currency": "my currency is",
}
_MEAT_RULES = {"vegetarian", "vegan", "pescetarian"}


def read_facts(message: str, gazetteer: Gazetteer) -> tuple[Fact, ...]:
    """The facts that the message states, one for each key."""
    return revise_facts((), message, gazetteer)


def revise_facts(known: Iterable[Fact], message: str, gazetteer: Gazetteer) -> tuple[Fact, ...]:
    """All that is known once the message is heard: it may add, replace or take back a fact."""
    values = {fact.key: fact.value for fact in known}
    for statement in _statements(message, gazetteer):
        values[statement.key] = _revised(values.get(statement.key, ""), statement)
    values |= dict.fromkeys(facts_to_forget(message), "")
    return tuple(Fact(key=key, value=value) for key, value in values.items() if value)


def states_a_fact(message: str, gazetteer: Gazetteer) -> bool:
    """Whether it states a fact or takes one back."""
    return bool(_statements(message, gazetteer))


def without_facts(message: str, gazetteer: Gazetteer, *keys: FactKey) -> str:
    """The message less its statements about the user: all of them, or those of some keys."""
    kept = list(message)
    for statement in _statements(message, gazetteer):
        if not keys or statement.key in keys:
            start, end = statement.span
            kept[start:end] = [""] * (end - start)
    return "".join(kept).lstrip(" ,.;:!").rstrip(" ,")


def as_statements(note: str) -> tuple[str, ...]:
    """Ways to read a note that is known to be about the user: `vegan`, `home: Denver`."""
    keyed = re.fullmatch(rf"(?:my )?({'|'.join(_OPENERS)})\s*(?::|=|is\b)?\s*(.+)", note, re.I)
    spelt_out = [f"{_OPENERS[keyed[1].lower()]} {keyed[2]}"] if keyed else []
    return (note, *spelt_out, f"I {note}", f"I'm {note.lower()}", f"I prefer {note}")


def describe_fact(fact: Fact) -> str:
    """A clause addressed to the user: `you live in Denver, Colorado, US`."""
    match fact.key:
        case "name":
            return f"your name is {fact.value}"
        case "home":
            return f"you live in {fact.value}"
        case "diet":
            return f"your diet is {join_words(fact.value.replace('_', '-').split(', '))}"
        case "mobility":
            return f"you need plans that suit {_MOBILITY_WORDS.get(fact.value, fact.value)}"
        case "units":
            return f"you prefer {join_words(fact.value.split(', '))} units"
        case "currency":
            return f"your currency is {fact.value}"


def units_from(facts: Iterable[Fact]) -> Units:
    return read_units(next((fact.value for fact in facts if fact.key == "units"), ""))


def _revised(old: str, statement: _Statement) -> str:
    if statement.key != "diet":
        if statement.withdrawn:
            return "" if old == statement.value else old
        return statement.value
    held, named = set(old.split(", ")), set(statement.value.split(", "))
    if statement.withdrawn:
        held -= named
    else:
        held = (held - _MEAT_RULES if named & _MEAT_RULES else held) | named
    return ", ".join(diet for diet in _DIETS if diet in held)


def _statements(message: str, gazetteer: Gazetteer) -> list[_Statement]:
    text = _QUOTED.sub(lambda quote: "_" * len(quote[0]), message.replace("’", "'"))
    found = [
        *_matching(_STATED, text, gazetteer, withdrawn=False),
        *_matching(_WITHDRAWN, text, gazetteer, withdrawn=True),
    ]
    return sorted(found, key=lambda statement: statement.span)


def _matching(
    rules: Iterable[tuple[FactKey, str, _Value]], text: str, gazetteer: Gazetteer, withdrawn: bool
) -> Iterator[_Statement]:
    for key, pattern, read_value in rules:
        # A lookahead, because one statement's words may run on over the next.
        for match in re.finditer(rf"(?={_OPENING}(?P<statement>{pattern}))", text, re.IGNORECASE):
            if found := read_value(match["value"], gazetteer):
                value, length = found
                span = match.start("statement"), match.start("value") + length
                if not _FOR_A_WHILE.match(text, span[1]):
                    yield _Statement(key, one_line(value), withdrawn, span)
