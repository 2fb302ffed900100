"""A GGUF file, run in this process by llama.cpp. It needs the extra `local`."""

import warnings
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from langchain_core.messages import AIMessage

from planner_cli.language.llm.backend import Request, run
from planner_cli.language.llm.choice import Choice
from planner_cli.language.llm.faults import CallError, Fault

CONTEXT_TOKENS = 8192
MAX_OUTPUT_TOKENS = 1024

_ONE_AT_A_TIME = Lock()


class GgufBackend:
    """It offers the model no tools, since llama-cpp-python cannot read most models' calls."""

    def __init__(self, choice: Choice) -> None:
        path = Path(choice.id).expanduser()
        if not path.is_file():
            hint = "Give the path of a .gguf file after gguf:."
            raise CallError(Fault.NOT_SET_UP, "there is no such file", hint=hint)
        self._chat = _load(path.resolve())

    def reply(self, request: Request) -> AIMessage:
        """Make one call. Every failure is a `CallError`."""
        chat = self._chat
        if request.schema:
            shape = {"type": "json_object", "schema": request.schema}
            chat = chat.bind(response_format=shape, temperature=0)
        try:
            with _ONE_AT_A_TIME:
                return run(chat, request)
        except (ValueError, RuntimeError) as error:
            fault = Fault.TOO_LONG if "context window" in str(error) else Fault.REJECTED
            raise CallError(fault, str(error)) from None


@lru_cache(maxsize=1)
def _load(path: Path) -> Any:
    """The weights stay in memory from one turn of a chat to the next."""
    try:
        with warnings.catch_warnings(action="ignore"):  # langchain-community announces its sunset.
            from langchain_community.chat_models.llamacpp import ChatLlamaCpp

        return ChatLlamaCpp(
            model_path=str(path),
            n_ctx=CONTEXT_TOKENS,
            n_batch=512,
            max_tokens=MAX_OUTPUT_TOKENS,
            # LangChain's defaults would override those that the file was trained with.
            rope_freq_base=0,
            rope_freq_scale=0,
            streaming=False,
            verbose=False,
        )
    except ImportError:
        hint = "Install planner with that extra: pip install '.[local]' in its folder."
        raise CallError(Fault.NOT_SET_UP, "it needs the extra `local`", hint=hint) from None
    except ValueError:
        hint = "Check that it is a whole GGUF file and that it fits in memory."
        raise CallError(Fault.NOT_SET_UP, "llama.cpp cannot load the file", hint=hint) from None
