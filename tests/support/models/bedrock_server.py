"""Bedrock's Converse and ConverseStream on loopback, as strict as the real ones."""

import json
import re
import struct
from itertools import pairwise
from urllib.parse import unquote
from uuid import uuid4
from zlib import crc32

from tests.support.models.script import Asked, Call, pieces
from tests.support.models.server import BrokenRuleError, ModelServer, as_json

ACCESS_KEY = "AKIATEST7Q2M4X9B1C3D"
SECRET_KEY = "test-secret-b81f0c6e2a7d4953"
RETIRED = {"anthropic.claude-3-haiku-20240307-v1:0"}
PATH = re.compile(r"/model/([^/]+)/converse(-stream)?")
TOOL_NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
NO_FORCED_TOOL = re.compile(r"sonnet-5-5|opus-5-5|fable-5|llama")
NO_TEMPERATURE = re.compile(r"(haiku|sonnet)-5-5")
SCHEMA_IN_PROMPT = re.compile(r'fits this schema:\n\{"title":"(\w+)"')
USAGE = {"inputTokens": 120, "outputTokens": 30, "totalTokens": 150}
EXCEPTIONS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    404: "ResourceNotFoundException",
    408: "ModelTimeoutException",
    424: "ModelErrorException",
    429: "ThrottlingException",
    500: "InternalServerException",
    503: "ServiceUnavailableException",
}


class BedrockServer(ModelServer):
    def variables(self, model="bedrock"):
        return {
            "PLANNER_MODEL": model,
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": self.address,
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def read(self, path, headers, body):
        signature = headers.get("authorization", "")
        if f"Credential={ACCESS_KEY}/" not in signature:
            message = f"The security token included in the request is invalid: {signature}"
            raise BrokenRuleError(403, message, "UnrecognizedClientException")
        route = PATH.fullmatch(path)
        model = unquote(route[1])
        if model in RETIRED:
            raise BrokenRuleError(404, "This model version has reached the end of its life.")
        for broken, message in (*_turn_rules(model, body), *_option_rules(model, body)):
            if broken:
                raise BrokenRuleError(400, message)
        asked = Asked(_turns(body), model=model, stream=bool(route[2]))
        named = SCHEMA_IN_PROMPT.search(asked.system)
        asked.schema = named and named[1]
        asked.tools = [] if named else _tool_names(body)
        return asked

    def refuse(self, refusal):
        kind = {"x-amzn-ErrorType": refusal.code or EXCEPTIONS.get(refusal.status, "Unknown")}
        return as_json({"message": refusal.message}, refusal.status, **kind)

    def write(self, asked, reply):
        forced = asked.body.get("toolConfig", {}).get("toolChoice", {}).get("tool")
        if forced and isinstance(reply, str) and reply.startswith("{") and reply.endswith("}"):
            reply = [Call(forced["name"], json.loads(reply))]
        if isinstance(reply, str):
            content, reason = [{"text": reply}], "end_turn"
        else:
            content, reason = [_tool_use(call) for call in reply], "tool_use"
        if asked.stream:
            frames = b"".join(_frame(*event) for event in _stream_events(content, reason))
            return 200, {"Content-Type": "application/vnd.amazon.eventstream"}, frames
        output = {"message": {"role": "assistant", "content": content}}
        return as_json(
            {"output": output, "stopReason": reason, "usage": USAGE, "metrics": {"latencyMs": 1}}
        )


def _blocks(message, kind):
    return [block[kind] for block in message["content"] if kind in block]


def _ids(message, kind):
    return {block["toolUseId"] for block in _blocks(message, kind)}


def _tool_names(body):
    return [tool["toolSpec"]["name"] for tool in body.get("toolConfig", {}).get("tools", ())]


def _turn_rules(model, body):
    messages = body["messages"]
    roles = [message["role"] for message in messages]
    yield roles[0] != "user" and "claude" not in model, "A conversation must start with a user."
    yield roles[-1] != "user", "A conversation must end with a user message."
    yield any(one == other for one, other in pairwise(roles)), "Roles must alternate."
    for before, message in pairwise([{"content": []}, *messages]):
        results = _ids(message, "toolResult")
        texts = _blocks(message, "text")
        yield _ids(before, "toolUse") != results, "Each toolUse needs its toolResult next."
        yield results and "toolConfig" not in body, "The toolConfig field must be defined."
        yield results and texts and "llama4" in model, "Text cannot accompany a toolResult."
        yield not message["content"] or not all(map(str.strip, texts)), "A text field is blank."


def _option_rules(model, body):
    choice = body.get("toolConfig", {}).get("toolChoice", {"auto": {}})
    warm = "temperature" in body.get("inferenceConfig", {})
    yield model.startswith("anthropic."), "Retry your request with an inference profile."
    yield not all(map(TOOL_NAME.fullmatch, _tool_names(body))), "A tool's name is invalid."
    yield not choice.keys() <= {"auto", "any", "tool"}, "Unknown toolChoice."
    yield "auto" not in choice and NO_FORCED_TOOL.search(model), "toolChoice is not supported."
    yield warm and NO_TEMPERATURE.search(model), "temperature is not supported."


def _turns(body):
    turns = [("system", block["text"]) for block in body.get("system", ())]
    for message in body["messages"]:
        for result in _blocks(message, "toolResult"):
            turns.append(("tool", "".join(_blocks(result, "text"))))
        turns += [(message["role"], text) for text in _blocks(message, "text")]
    return turns


def _tool_use(call):
    return {"toolUse": {"toolUseId": f"use_{uuid4().hex}", "name": call.name, "input": call.args}}


def _stream_events(content, reason):
    yield "messageStart", {"role": "assistant"}
    for index, block in enumerate(content):
        at = {"contentBlockIndex": index}
        if use := block.get("toolUse"):
            start = {"toolUse": {"toolUseId": use["toolUseId"], "name": use["name"]}}
            yield "contentBlockStart", {"start": start, **at}
            deltas = [{"toolUse": {"input": piece}} for piece in pieces(json.dumps(use["input"]))]
        else:
            deltas = [{"text": piece} for piece in pieces(block["text"])]
        yield from (("contentBlockDelta", {"delta": delta, **at}) for delta in deltas)
        yield "contentBlockStop", at
    yield "messageStop", {"stopReason": reason}
    yield "metadata", {"usage": USAGE, "metrics": {"latencyMs": 1}}


def _frame(kind, event):
    """One message of AWS's event stream: lengths, headers and payload, each part checksummed."""
    fields = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    string_type = 7
    headers = b"".join(
        struct.pack(">B", len(name))
        + name.encode()
        + struct.pack(">BH", string_type, len(value))
        + value.encode()
        for name, value in fields.items()
    )
    payload = json.dumps(event).encode()
    lengths = struct.pack(">II", len(headers) + len(payload) + 16, len(headers))
    frame = lengths + struct.pack(">I", crc32(lengths)) + headers + payload
    return frame + struct.pack(">I", crc32(frame))
