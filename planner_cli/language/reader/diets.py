"""What people do not eat."""

from dataclasses import dataclass
from typing import cast

from planner_cli.domain.brief import Diet
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.vocabulary import lexicon

_DENIED = (
    r"(?:not|non|no longer|(?:are|is|ai)n'?t|(?:don'?t|do not|doesn'?t|no) need(?: for| to be)?"
    r"|drop|remove|forget(?: about)?|cancel|(?:nobody|no one|none of us) (?:is|are))"
    r"(?: (?:the|a|actually|really|all))*"
)
_TRAILING = r"(?:friendly )?(?:food|options?|meals?|restaurants?|places?|diet|only|requirements?)"


@dataclass(frozen=True)
class Diets:
    kept: tuple[Diet, ...] = ()
    dropped: tuple[Diet, ...] = ()
    """`we're not vegetarian after all`."""


def read_diets(span: Span) -> Diets:
    """Claim every diet in the span."""
    denied: dict[Diet, bool] = {}
    for words, diet in lexicon("food", "diets", plurals=True).find_all(span):
        denial = words.before(_DENIED)
        denied[cast(Diet, diet)] = bool(denial)
        (denial or words).through(words.with_after(_TRAILING)).claim()
    return Diets(
        kept=tuple(diet for diet in denied if not denied[diet]),
        dropped=tuple(diet for diet in denied if denied[diet]),
    )
