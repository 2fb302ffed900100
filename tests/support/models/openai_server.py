"""OpenAI's chat and responses endpoints on loopback, as strict as the real ones."""

import json
import re
from uuid import uuid4

from tests.support.models.script import Asked, pieces
from tests.support.models.server import BrokenRuleError, ModelServer, as_json

KEY = "sk-test-5f2c9a71d3e84b60"
RETIRED = {"gpt-5-mini", "meta-llama/Meta-Llama-3.1-8B-Instruct-Turbo"}
REASONING = re.compile(r"gpt-(5\.6|6)")
NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
TOKENS_IN, TOKENS_OUT = 120, 30


class OpenAIServer(ModelServer):
    """With `key=None` it takes any key, as Ollama and llama.cpp do."""

    def __init__(self, *replies, key=KEY, delay=0):
        super().__init__(*replies, delay=delay)
        self.key = key
        self.url = f"{self.address}/v1"

    def variables(self, model="openai"):
        provider = model.partition(":")[0].upper()
        if provider == "OLLAMA":
            return {"PLANNER_MODEL": model, "OLLAMA_HOST": self.address}
        key = {f"{provider}_API_KEY": self.key} if self.key else {}
        return {"PLANNER_MODEL": model, f"{provider}_BASE_URL": self.url, **key}

    def read(self, path, headers, body):
        if path not in {"/v1/chat/completions", "/v1/responses"}:
            raise BrokenRuleError(404, f"Invalid URL (POST {path})")
        key = headers.get("authorization", "").removeprefix("Bearer ")
        if self.key and key != self.key:
            raise BrokenRuleError(401, f"Incorrect API key provided: {key}.", "invalid_api_key")
        model = body["model"]
        if model in RETIRED:
            raise BrokenRuleError(404, f"The model `{model}` does not exist.", "model_not_found")
        if REASONING.match(model) and {"temperature", "max_tokens"} & body.keys():
            raise BrokenRuleError(400, "Unsupported parameter.", "unsupported_parameter")
        asked = _read_responses(body) if path.endswith("responses") else _read_chat(body)
        if not all(map(NAME.fullmatch, [*asked.tools, asked.schema or "none"])):
            raise BrokenRuleError(400, "Invalid name: it must match ^[a-zA-Z0-9_-]{1,64}$.")
        asked.model, asked.stream = model, bool(body.get("stream"))
        return asked

    def refuse(self, refusal):
        error = {"message": refusal.message, "type": refusal.code, "code": refusal.code}
        wait = {} if refusal.retry_after is None else {"Retry-After": refusal.retry_after}
        return as_json({"error": error}, refusal.status, **wait)

    def write(self, asked, reply):
        text, calls = ("", reply) if isinstance(reply, list) else (reply, [])
        calls = [(f"call_{uuid4().hex[:12]}", call.name, json.dumps(call.args)) for call in calls]
        if asked.path.endswith("responses"):
            response = _response(asked, text, calls)
            return _events(_response_events(response)) if asked.stream else as_json(response)
        if asked.stream:
            return _events(_chat_chunks(asked, text, calls), end="data: [DONE]\n\n")
        return as_json(_completion(asked, text, calls))


def _text(content):
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content or ""


def _role(message):
    return "system" if message["role"] == "developer" else message["role"]


def _read_chat(body):
    tools = [tool["function"]["name"] for tool in body.get("tools", ())]
    if tools and REASONING.match(body["model"]) and body.get("reasoning_effort") != "none":
        raise BrokenRuleError(400, "Function tools with reasoning_effort need /v1/responses.")
    unanswered = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in unanswered:
                raise BrokenRuleError(400, "A 'tool' message must answer a preceding tool call.")
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        else:
            unanswered = {call["id"] for call in message.get("tool_calls") or ()}
    if unanswered:
        raise BrokenRuleError(400, "Each tool call must be followed by its 'tool' message.")
    return Asked(
        turns=[(_role(message), _text(message.get("content"))) for message in body["messages"]],
        tools=tools,
        schema=body.get("response_format", {}).get("json_schema", {}).get("name"),
    )


def _read_responses(body):
    items = body["input"]
    called, answered = (
        {item["call_id"] for item in items if item.get("type") == kind}
        for kind in ("function_call", "function_call_output")
    )
    if called != answered:
        raise BrokenRuleError(400, "No tool output found for function call.")
    return Asked(
        turns=[
            (_role(item), _text(item["content"])) if "role" in item else ("tool", item["output"])
            for item in items
            if "role" in item or "output" in item
        ],
        tools=[tool["name"] for tool in body.get("tools", ())],
        schema=body.get("text", {}).get("format", {}).get("name"),
    )


def _chat_envelope(asked, kind, choices, **more):
    head = {"id": "chatcmpl-1", "object": kind, "created": 1, "model": asked.model}
    return {**head, "choices": [{"index": 0, **choice} for choice in choices], **more}


def _chat_usage():
    total = TOKENS_IN + TOKENS_OUT
    return {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT, "total_tokens": total}


def _chat_calls(calls):
    return [
        {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
        for call_id, name, arguments in calls
    ]


def _completion(asked, text, calls):
    message = {"role": "assistant", "content": text or None}
    message |= {"tool_calls": _chat_calls(calls)} if calls else {}
    choice = {"message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return _chat_envelope(asked, "chat.completion", [choice], usage=_chat_usage())


def _chat_chunks(asked, text, calls):
    deltas = [{"role": "assistant", "content": ""}]
    deltas += [{"content": piece} for piece in pieces(text)]
    deltas += [{"tool_calls": [{"index": n, **call}]} for n, call in enumerate(_chat_calls(calls))]
    choices = [{"delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"delta": {}, "finish_reason": "tool_calls" if calls else "stop"})
    yield from (_chat_envelope(asked, "chat.completion.chunk", [choice]) for choice in choices)
    if asked.body.get("stream_options", {}).get("include_usage"):
        yield _chat_envelope(asked, "chat.completion.chunk", [], usage=_chat_usage())


def _response(asked, text, calls):
    output = [
        {"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments}
        for call_id, name, arguments in calls
    ]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output.append({"type": "message", "role": "assistant", "content": content})
    return {
        "id": f"resp_{uuid4().hex}",
        "object": "response",
        "created_at": 1,
        "model": asked.model,
        "status": "completed",
        "output": [{"id": f"item_{uuid4().hex}", "status": "completed", **item} for item in output],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": TOKENS_IN,
            "output_tokens": TOKENS_OUT,
            "total_tokens": TOKENS_IN + TOKENS_OUT,
        },
    }


def _response_events(response):
    begun = {**response, "status": "in_progress", "output": [], "usage": None}
    yield {"type": "response.created", "response": begun}
    for index, item in enumerate(response["output"]):
        at = {"output_index": index, "item_id": item["id"], "content_index": 0}
        if item["type"] == "message":
            empty, kind, whole = {"content": []}, "output_text", item["content"][0]["text"]
        else:
            empty, kind, whole = {"arguments": ""}, "function_call_arguments", item["arguments"]
        yield {"type": "response.output_item.added", "item": item | empty, **at}
        for piece in pieces(whole):
            yield {"type": f"response.{kind}.delta", "delta": piece, **at}
        yield {"type": "response.output_item.done", "item": item, **at}
    yield {"type": "response.completed", "response": response}


def _events(events, end=""):
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in events) + end
    return 200, {"Content-Type": "text/event-stream"}, body.encode()
