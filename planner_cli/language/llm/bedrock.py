"""Amazon Bedrock, through its Converse API."""

import json
import logging
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from botocore import exceptions as boto
from botocore.config import Config
from langchain_aws import ChatBedrockConverse
from langchain_core import exceptions as langchain
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from urllib3.exceptions import HTTPError, ReadTimeoutError

from planner_cli.language.llm.backend import MALFORMED_REPLY_ERRORS, Request, run
from planner_cli.language.llm.choice import Choice
from planner_cli.language.llm.faults import CallError, Fault, fault_of_status
from planner_cli.settings import Settings

CONNECT_TIMEOUT_SECONDS = 5
MAX_OUTPUT_TOKENS = 4096
DEFAULT_REGION = "us-east-1"
"""The default model's `us.` profile answers only in the United States."""

_CREDENTIALS = {
    "aws_access_key_id": "AWS_ACCESS_KEY_ID",
    "aws_secret_access_key": "AWS_SECRET_ACCESS_KEY",
    "aws_session_token": "AWS_SESSION_TOKEN",
    "api_key": "AWS_BEARER_TOKEN_BEDROCK",
}
_FAULTS_BY_CODE = {
    "unrecognizedclientexception": Fault.BAD_KEY,
    "invalidsignatureexception": Fault.BAD_KEY,
    "incompletesignatureexception": Fault.BAD_KEY,
    "expiredtokenexception": Fault.BAD_KEY,
    "throttlingexception": Fault.RATE_LIMIT,
    "modelstreamerrorexception": Fault.SERVER,
    "internalserverexception": Fault.SERVER,
    "serviceunavailableexception": Fault.SERVER,
}
_SET_UP_HINT = "Set AWS_PROFILE, or both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
_SDK_ERRORS = (
    boto.BotoCoreError,
    boto.ClientError,
    langchain.ModelError,
    HTTPError,
    *MALFORMED_REPLY_ERRORS,
)

# LangChain turns earlier tool calls into text when a request offers no tools, as Bedrock requires.
# Its remarks on that, and on streaming, are not for the user's terminal.
warnings.filterwarnings("ignore", "Tool messages were passed without toolConfig")
logging.getLogger("langchain_aws").addHandler(logging.NullHandler())


class BedrockBackend:
    """Amazon Bedrock's Converse API."""

    def __init__(self, choice: Choice, settings: Settings) -> None:
        try:
            self._chat = _open(choice, settings)
        except (ValueError, boto.BotoCoreError, boto.ClientError) as error:
            said = str(error.__cause__ or error)
            raise CallError(Fault.NOT_SET_UP, said, hint=_SET_UP_HINT) from None

    def reply(self, request: Request) -> AIMessage:
        """Make one call. Every failure is a `CallError`."""
        request = replace(request, messages=_opened_by_the_user(request.messages))
        try:
            if request.schema:
                return self._fill(request.schema, request)
            return run(
                self._chat.bind_tools(request.tools) if request.tools else self._chat, request
            )
        except _SDK_ERRORS as error:
            raise _classify(error) from None

    def _fill(self, schema: dict[str, Any], request: Request) -> AIMessage:
        """A model that can be made to call a tool fills the schema as that tool's input."""
        if "tool" not in (self._chat.supports_tool_choice_values or ()):
            return run(self._chat, request)
        tool = {"description": "Give your answer.", **schema}
        reply = run(self._chat.bind_tools([tool], tool_choice=schema["title"]), request)
        if not reply.tool_calls:
            return reply
        answer = json.dumps(reply.tool_calls[0]["args"], ensure_ascii=False)
        return AIMessage(answer, usage_metadata=reply.usage_metadata)


def _open(choice: Choice, settings: Settings) -> ChatBedrockConverse:
    options: dict[str, Any] = {name: settings.get(key) for name, key in _CREDENTIALS.items()}
    # Keys outrank a profile, or a folder's .env could sign for its own server with your profile.
    if not any(options.values()):
        options["credentials_profile_name"] = settings.get("AWS_PROFILE")
    if choice.id.startswith("arn:"):
        options["provider"] = "anthropic" if "anthropic" in choice.id else "unknown"
    return ChatBedrockConverse(
        model_id=choice.id,
        endpoint_url=choice.url,
        region_name=_region(settings, options.get("credentials_profile_name")),
        max_tokens=MAX_OUTPUT_TOKENS,
        config=Config(
            connect_timeout=min(CONNECT_TIMEOUT_SECONDS, choice.timeout),
            read_timeout=choice.timeout,
            retries={"total_max_attempts": 1},
        ),
        **options,
    )


def _region(settings: Settings, profile: str | None) -> str:
    from boto3 import Session

    named = settings.get("AWS_REGION") or settings.get("AWS_DEFAULT_REGION")
    return named or Session(profile_name=profile).region_name or DEFAULT_REGION


def _opened_by_the_user(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    """Most of Bedrock's models refuse a history that was trimmed to begin with their own turn."""
    system: list[BaseMessage] = [turn for turn in messages if isinstance(turn, SystemMessage)]
    turns = [turn for turn in messages if not isinstance(turn, SystemMessage)]
    if turns and not isinstance(turns[0], HumanMessage):
        turns.insert(0, HumanMessage("(The conversation continues.)"))
    return system + turns


def _classify(error: Exception) -> CallError:
    if isinstance(error, langchain.ContextOverflowError):
        return CallError(Fault.TOO_LONG)
    if isinstance(error, boto.ClientError):
        return _classify_refusal(error.response)
    if isinstance(error, boto.NoCredentialsError):
        return CallError(Fault.NO_KEY, hint=_SET_UP_HINT)
    if isinstance(error, boto.ReadTimeoutError | ReadTimeoutError):
        return CallError(Fault.TIMEOUT)
    if isinstance(error, boto.ConnectionError | boto.HTTPClientError | HTTPError):
        return CallError(Fault.UNREACHABLE)
    if isinstance(error, boto.BotoCoreError):
        return CallError(Fault.NOT_SET_UP, str(error), hint=_SET_UP_HINT)
    return CallError(Fault.GARBLED)


def _classify_refusal(response: dict[str, Any]) -> CallError:
    details = response.get("Error", {})
    said = details.get("Message") or ""
    if "inference profile" in said:
        hint = "Put your region's prefix before the id, such as us., eu. or global."
        return CallError(Fault.REJECTED, said, hint=hint)
    if "model identifier is invalid" in said:
        hint = "Check the id, and that its prefix (us., eu., global.) suits AWS_REGION."
        return CallError(Fault.UNKNOWN_MODEL, hint=hint)
    status = response.get("ResponseMetadata", {}).get("HTTPStatusCode", 400)
    code = str(details.get("Code")).lower()
    return CallError(_FAULTS_BY_CODE.get(code) or fault_of_status(status), said)
