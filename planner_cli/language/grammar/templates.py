"""Parsing the templates of `data/grammar/en/templates`. `docs/architecture.md` has the syntax."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

_PIECE = re.compile(r"\{[^}]+\}|<\w+>|[()\[\]|]|[^\s()\[\]|{<]+")
_SLOT = re.compile(r"\{(?P<types>[\w|]+)(?P<joints>\+or|\+|<)?(?::(?P<name>\w+))?\}")


@dataclass(frozen=True)
class Words:
    """Any one of some words."""

    keys: frozenset[str]


@dataclass(frozen=True)
class Slot:
    """An entity of one of some types, or a list of them."""

    name: str
    types: tuple[str, ...]
    joints: Literal["", "+", "+or", "<"]
    """With `+or`, commas continue a list only if an `or` closes it: `no zoos, bars or pubs`.

    With `<` it takes no words, and holds the last such entity that was mentioned before.
    """


@dataclass(frozen=True)
class Choice:
    """Alternative sequences. An empty one makes the whole optional."""

    options: tuple[tuple["Node", ...], ...]


@dataclass(frozen=True)
class Anchor:
    """The edge of a clause (`^`, `$`) or of the message (`^^`, `$$`), or any few words (`...`)."""

    mark: str


Node = Words | Slot | Choice | Anchor


class Parser:
    """Parses templates, and each macro once."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self._macros = macros
        self._parsed: dict[str, Node] = {}

    def parse(self, template: str) -> Node:
        """The tree of a template."""
        return self._choice(iter(_PIECE.findall(template)))

    def _choice(self, pieces: Iterator[str], *, is_optional: bool = False) -> Node:
        options: list[list[Node]] = [[]]
        for piece in pieces:
            if piece in ")]":
                break
            if piece == "|":
                options.append([])
            elif piece in "([":
                options[-1].append(self._choice(pieces, is_optional=piece == "["))
            else:
                options[-1].append(self._leaf(piece))
        # Single words are tried as one set, which is what keeps long lists of synonyms cheap.
        singles = [each[0] for each in options if len(each) == 1 and isinstance(each[0], Words)]
        others = [tuple(each) for each in options if len(each) != 1 or each[0] not in singles]
        if singles:
            others.append((Words(frozenset(key for each in singles for key in each.keys)),))
        if is_optional:
            others.append(())
        return others[0][0] if len(others) == 1 == len(others[0]) else Choice(tuple(others))

    def _leaf(self, piece: str) -> Node:
        if slot := _SLOT.fullmatch(piece):
            types = tuple(slot["types"].split("|"))
            return Slot(slot["name"] or types[0], types, slot["joints"] or "")  # type: ignore[arg-type]
        if piece.startswith("<"):
            if piece not in self._parsed:
                self._parsed[piece] = self.parse(self._macros[piece.strip("<>")])
            return self._parsed[piece]
        if piece in ("^", "^^", "$", "$$", "..."):
            return Anchor(piece)
        if piece.endswith("s?"):
            return Words(frozenset({piece[:-2], piece[:-1]}))
        return Words(frozenset({piece}))


def openers(node: Node) -> set[str]:
    """What a match can begin with: words, `{types}`, and "" if it can take nothing."""
    match node:
        case Words():
            return set(node.keys)
        case Slot(joints="<"):
            return {""}
        case Slot():
            return {f"{{{each}}}" for each in node.types}
        case Anchor():
            return {""}
    found: set[str] = set()
    for option in node.options:
        for part in option:
            first = openers(part)
            found |= first - {""}
            if "" not in first:
                break
        else:
            found.add("")
    return found
