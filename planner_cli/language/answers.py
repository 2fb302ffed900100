"""Reading the answer to a question that offered options."""

from collections.abc import Sequence

from planner_cli.domain.text import fold

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_YES = {"yes", "y", "yeah", "yep", "yup", "sure", "ok", "okay", "correct", "exactly"}
_NO = {"no", "n", "nope", "nah", "not", "never", "nevermind"}
_FILLER = {
    *("the", "one", "in", "of", "on", "i", "we", "mean", "meant", "it", "its", "is", "lets"),
    *("number", "option", "please", "thanks", "go", "with", "do", "pick", "take", "ok", "yes"),
}


def is_yes(answer: str) -> bool:
    """Whether an answer accepts what was offered, and says nothing more."""
    words = set(fold(answer).split())
    return bool(words & _YES) and words <= _YES | _FILLER | {"that", "do", "right", "thats"}


def is_no(answer: str) -> bool:
    """Whether an answer turns down what was offered, and says nothing more."""
    words = set(fold(answer).split())
    return bool(words & _NO) and words <= _NO | {"thanks", "thank", "you", "mind", "that"}


def choose(answer: str, options: Sequence[str]) -> int | None:
    """The option picked by its position, or by words that only it contains."""
    words = [word for word in fold(answer).split() if word not in _FILLER]
    if not words:
        return None
    positions = {"last": len(options) - 1, "former": 0, "latter": len(options) - 1}
    for index, ordinal in enumerate(_ORDINALS):
        positions |= {ordinal: index, str(index + 1): index}
    if len(words) == 1 and 0 <= positions.get(words[0], -1) < len(options):
        return positions[words[0]]
    matching = [
        index for index, option in enumerate(options) if set(words) <= set(fold(option).split())
    ]
    return matching[0] if len(matching) == 1 else None
