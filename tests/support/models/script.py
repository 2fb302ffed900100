"""What a stand-in model is told to say, and what it was asked."""

import json
import threading
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Call:
    """A tool call. A list of them is one reply that calls several tools together."""

    name: str
    args: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Refuse:
    """An error reply. `code` is OpenAI's error code or Bedrock's exception name."""

    status: int
    message: str = "Refused."
    code: str | None = None
    retry_after: float | None = None


@dataclass(frozen=True)
class Raw:
    """A 200 reply with this body, in place of the protocol."""

    body: str
    content_type: str = "text/html"


@dataclass
class Asked:
    """One request, the same whichever protocol carried it."""

    turns: list
    """(role, text) pairs; the roles are system, user, assistant and tool."""
    tools: list = field(default_factory=list)
    schema: str | None = None
    """The name of the pydantic class that is to be filled."""
    stream: bool = False
    model: str = ""
    path: str = ""
    headers: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)

    def said_by(self, role):
        return [text for speaker, text in self.turns if speaker == role]

    @property
    def system(self):
        return "\n".join(self.said_by("system"))

    @property
    def user(self):
        return self.said_by("user")[-1]

    @property
    def text(self):
        return "\n".join(text for _, text in self.turns)


class Script:
    """Replies in order; the last one repeats.

    A reply is text, a dict (sent as JSON), a Call, a list of Calls, a Refuse, a Raw, or a
    function from Asked to any of these.
    """

    def __init__(self, *replies):
        self.requests = []
        self._lock = threading.Lock()
        self.say(*replies)

    def say(self, *replies):
        self._replies = list(replies) or ["OK."]
        return self

    def answer(self, asked):
        with self._lock:
            self.requests.append(asked)
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(asked) if callable(reply) else reply
        if isinstance(reply, dict):
            return json.dumps(reply, ensure_ascii=False)
        return [reply] if isinstance(reply, Call) else reply


def by_schema(otherwise="OK.", **replies):
    """A reply chosen by the name of the schema asked for: `by_schema(Prose={...})`."""

    def reply(asked):
        chosen = replies.get(asked.schema, otherwise)
        return chosen(asked) if callable(chosen) else chosen

    return reply


def pieces(text, size=5):
    return [text[start : start + size] for start in range(0, len(text), size)]
