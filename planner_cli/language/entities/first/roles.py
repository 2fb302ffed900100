"""Weighing a town, a date or an action by the words round it, with the cues in `roles.toml`."""

from collections.abc import Callable

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import table, unwrapped

_BOTH = ("travel", "event")
_PLACES: dict[str, Callable[[Span, str], Span | None]] = {
    "before": Span.before,
    "after": Span.after,
    "is": Span.matches,
    "earlier": lambda span, pattern: span.clause.until(span).find(pattern),
    "anywhere": lambda span, pattern: span.message.find(pattern),
}


def points_of(span: Span, role: str, found: Entities) -> int:
    """How strongly the wording says that these words play the role. Below zero, it denies it."""
    cues = (
        cue for cue in table("roles").get(role, ()) if found.situation.kind in cue.get("for", _BOTH)
    )
    return sum(cue["points"] for cue in cues if _holds(cue, span))


def _holds(cue: dict[str, str], span: Span) -> bool:
    return all(test(span, unwrapped(cue[place])) for place, test in _PLACES.items() if place in cue)
