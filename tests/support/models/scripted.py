"""The real Model over a script, with no server and no SDK."""

from uuid import uuid4

from langchain_core.messages import AIMessage

from planner_cli.domain.progress import SilentProgress
from planner_cli.language.llm.choice import Choice
from planner_cli.language.llm.faults import CallError, fault_of_status
from planner_cli.language.llm.model import Model
from tests.support.models.script import Asked, Refuse, Script, pieces

ROLES = {"human": "user", "ai": "assistant"}


class ScriptedModel(Model):
    """`ScriptedModel("Hello", {"a": 1}, Call("get_weather", {...}))`; see `Script`."""

    def __init__(self, *replies, progress=None):
        self.script = Script(*replies)
        self.requests = self.script.requests
        super().__init__(Choice("openai", "scripted"), lambda: self, progress or SilentProgress())

    def reply(self, request):
        asked = Asked(
            turns=[(ROLES.get(turn.type, turn.type), turn.text) for turn in request.messages],
            tools=[tool.name for tool in request.tools],
            schema=request.schema and request.schema["title"],
            stream=request.on_text is not None,
        )
        reply = self.script.answer(asked)
        if isinstance(reply, Refuse):
            raise CallError(fault_of_status(reply.status), reply.message, wait=0)
        if isinstance(reply, list):
            calls = [{"name": call.name, "args": call.args, "id": uuid4().hex} for call in reply]
            return AIMessage("", tool_calls=calls)
        for piece in pieces(reply) if asked.stream else ():
            request.on_text(piece)
        return AIMessage(reply)
