"""The rules of `data/map_tags.toml`, and testing a map object against them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from planner_cli.data import load_table
from planner_cli.domain.text import fold

Tags = Mapping[str, str]

LANGUAGES_OF_FAME = 5
LINK_KEYS = ("wikidata", "wikipedia")
_LANGUAGE_KEY = re.compile(r"name:[a-z]{2,3}")


def count_languages(tags: Tags) -> int:
    """Count the languages in which an object is named."""
    return sum(1 for key in tags if _LANGUAGE_KEY.fullmatch(key))


@dataclass(frozen=True)
class _Tag:
    key: str
    values: tuple[str, ...]
    """Empty for any value."""
    wanted: bool

    def holds(self, tags: Tags) -> bool:
        value = tags.get(self.key)
        if value is None:
            return not self.wanted
        if not self.values:
            return (value != "no") == self.wanted
        return any(part.strip() in self.values for part in value.split(";")) == self.wanted


@dataclass(frozen=True)
class _Renown:
    languages: int

    def holds(self, tags: Tags) -> bool:
        linked = any(key in tags for key in LINK_KEYS)
        return linked and (not self.languages or count_languages(tags) >= self.languages)


@dataclass(frozen=True)
class _Words:
    pattern: str
    wanted: bool

    def holds(self, tags: Tags) -> bool:
        names = (fold(tags[key]) for key in ("name", "name:en") if key in tags)
        return any(re.search(self.pattern, name) for name in names) == self.wanted


_Condition = _Tag | _Renown | _Words


@dataclass(frozen=True)
class Rule:
    """Conditions on an object's tags, and what it is when they all hold."""

    outcome: str
    conditions: tuple[_Condition, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys of which a matching object must have one."""
        first = self.conditions[0]
        return (first.key,) if isinstance(first, _Tag) else LINK_KEYS

    @property
    def required_tags(self) -> dict[str, tuple[str, ...]]:
        """The part of the rule that a map server can test."""
        required: dict[str, tuple[str, ...]] = {}
        for condition in self.conditions:
            if isinstance(condition, _Tag) and condition.wanted:
                required[condition.key] = condition.values
            elif isinstance(condition, _Renown):
                required["wikidata"] = ()
        return required

    @property
    def reads_names(self) -> bool:
        """Whether the rule needs a word in the name."""
        return any(isinstance(each, _Words) and each.wanted for each in self.conditions)


class RuleSet:
    """Rules, indexed by the key that each tests first."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.by_key: dict[str, list[tuple[int, Rule]]] = {}
        for position, rule in enumerate(self.rules):
            for key in rule.keys:
                self.by_key.setdefault(key, []).append((position, rule))

    def outcomes(self, tags: Tags) -> list[str]:
        """What the matching rules say, in the table's order."""
        matches = sorted(
            (position, rule.outcome)
            for key in self.by_key.keys() & tags.keys()
            for position, rule in self.by_key[key]
            if all(condition.holds(tags) for condition in rule.conditions)
        )
        return list(dict.fromkeys(outcome for _, outcome in matches))


@dataclass(frozen=True)
class MapRules:
    """The parts of the table."""

    never: RuleSet
    closed: RuleSet
    no_entry: RuleSet
    seen_from_outside: RuleSet
    stops: RuleSet
    signs: RuleSet
    venues: RuleSet
    categories: RuleSet
    themes: RuleSet
    kept: re.Pattern[str]


@cache
def map_rules() -> MapRules:
    """Read the table."""
    table = load_table("map_tags")

    def rule_set(rules: Mapping[str, list[str]]) -> RuleSet:
        return RuleSet(
            Rule(outcome, tuple(_condition(part, table["words"]) for part in text.split()))
            for outcome, texts in rules.items()
            for text in texts
        )

    return MapRules(
        never=rule_set({"never": table["never"]}),
        closed=rule_set({"closed": table["closed"]}),
        no_entry=rule_set({"no_entry": table["no_entry"]}),
        seen_from_outside=rule_set({"seen": table["seen_from_outside"]}),
        stops=rule_set({"stop": table["stops"]}),
        signs=rule_set({"sign": table["signs"]}),
        venues=rule_set({"venue": table["venues"]}),
        categories=rule_set(table["categories"]),
        themes=rule_set(table["themes"]),
        kept=re.compile("|".join(key.replace("*", ".+") for key in table["kept"])),
    )


def _condition(text: str, words: Mapping[str, str]) -> _Condition:
    if text in {"@known", "@famous"}:
        return _Renown(LANGUAGES_OF_FAME if text == "@famous" else 0)
    if text.startswith(("@", "!@")):
        return _Words(words[text.lstrip("!@")], wanted=text[0] == "@")
    key, values = text.split("=")
    accepted = () if values == "*" else tuple(values.split("|"))
    return _Tag(key.removesuffix("!"), accepted, wanted=not key.endswith("!"))
