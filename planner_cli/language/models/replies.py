"""Getting the answer out of what a model writes."""

import json
import re
from collections.abc import Callable
from typing import Any

_OPENING_TAGS = ("<think>", "<thinking>")
_THINKING = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)


def without_thinking(text: str) -> str:
    """Several model families write their reasoning into the reply, between tags."""
    return _THINKING.sub("", text).lstrip()


class AnswerStream:
    """Passes a reply on piece by piece, leaving out its reasoning."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._written = ""
        self._shown = 0

    def add(self, piece: str) -> None:
        self._written += piece
        answer = without_thinking(self._written)
        before, bracket, after = answer.rpartition("<")
        may_open_a_tag = bracket and any(tag.startswith(f"<{after}") for tag in _OPENING_TAGS)
        self._show_up_to(before if may_open_a_tag else answer)

    def restart(self) -> bool:
        """Make ready for another try. False when the user has already seen some of this one."""
        if not self._shown:
            self._written = ""
        return not self._shown

    def finish(self) -> None:
        self._show_up_to(without_thinking(self._written))

    def _show_up_to(self, answer: str) -> None:
        if fresh := answer[self._shown :]:
            self._show(fresh)
            self._shown = len(answer)


def json_object_in(text: str) -> Any:
    """The first JSON object, whatever fence or chatter surrounds it. Raises ValueError."""
    if "{" not in text:
        raise ValueError("the reply holds no JSON object")
    return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]


def compact_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """A pydantic schema without references, titles, defaults or null alternatives.

    It is shorter, and some servers cannot follow a reference.
    """

    def compact(node: dict[str, Any]) -> dict[str, Any]:
        node = {key: node[key] for key in node if key not in {"title", "default", "$defs"}}
        if reference := node.pop("$ref", None):
            node = compact(schema["$defs"][reference.rpartition("/")[2]]) | node
        elif options := node.pop("anyOf", None):
            kept = [compact(option) for option in options if option != {"type": "null"}]
            node = (kept[0] if len(kept) == 1 else {"anyOf": kept}) | node
        elif "properties" in node:
            node["properties"] = {key: compact(part) for key, part in node["properties"].items()}
            node["additionalProperties"] = False
        elif "items" in node:
            node["items"] = compact(node["items"])
        return node

    return {"title": schema["title"], **compact(schema)}
