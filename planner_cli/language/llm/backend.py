"""What `Model` asks of each provider's SDK."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage, BaseMessage
    from langchain_core.runnables import Runnable
    from langchain_core.tools import BaseTool

MALFORMED_REPLY_ERRORS = (ValueError, TypeError, LookupError, AttributeError)
"""What the SDKs raise when a server answers 200 with something other than their protocol."""


@dataclass(frozen=True)
class Request:
    """One call to a model."""

    messages: Sequence[BaseMessage]
    tools: Sequence[BaseTool] = ()
    schema: dict[str, Any] | None = None
    """A JSON Schema with a `title`. The reply's text is then JSON."""
    on_text: Callable[[str], None] | None = None
    """Given each piece of the reply as it is written."""


class Backend(Protocol):
    """A provider's SDK behind one method."""

    def reply(self, request: Request) -> AIMessage:
        """Make one call, with no retry. Every failure is a `CallError`."""


def run(chat: Runnable[Any, AIMessage], request: Request) -> AIMessage:
    """The whole reply of a LangChain chat model, streamed if the request asks for that."""
    if request.on_text is None:
        return chat.invoke(request.messages)
    pieces = []
    for piece in chat.stream(request.messages):
        request.on_text(piece.text)
        pieces.append(piece)
    whole: Any = pieces[0]
    return whole + pieces[1:] if pieces[1:] else whole  # type: ignore[no-any-return]
