"""The ways a call to a model fails, and what the user can do about each."""

from collections.abc import Callable
from enum import Enum, auto

from planner_cli.domain.text import one_line
from planner_cli.errors import ModelError
from planner_cli.language.llm.choice import PROVIDERS, Choice

MAX_QUOTED_CHARACTERS = 240


class Fault(Enum):
    """Why a call failed, whichever the provider."""

    NO_KEY = auto()
    BAD_KEY = auto()
    NO_ACCESS = auto()
    NO_CREDIT = auto()
    UNKNOWN_MODEL = auto()
    RATE_LIMIT = auto()
    SERVER = auto()
    UNREACHABLE = auto()
    TIMEOUT = auto()
    NOT_SET_UP = auto()
    TOO_LONG = auto()
    REJECTED = auto()
    GARBLED = auto()

    @property
    def may_pass(self) -> bool:
        """Whether the same call is worth making again in a moment."""
        return self in {Fault.RATE_LIMIT, Fault.SERVER, Fault.UNREACHABLE}

    @property
    def spares_other_calls(self) -> bool:
        """Whether the fault lies with one request, so that a different one may succeed."""
        return self in {Fault.TOO_LONG, Fault.REJECTED, Fault.GARBLED}


class CallError(Exception):
    """A failed call. `said` is the provider's own text, which may hold a key."""

    def __init__(
        self, fault: Fault, said: str = "", *, hint: str | None = None, wait: float | None = None
    ) -> None:
        super().__init__(fault.name)
        self.fault = fault
        self.said = said
        self.hint = hint
        self.wait = wait


_BY_STATUS = {
    401: Fault.BAD_KEY,
    402: Fault.NO_CREDIT,
    403: Fault.NO_ACCESS,
    404: Fault.UNKNOWN_MODEL,
    408: Fault.TIMEOUT,
    424: Fault.SERVER,
    429: Fault.RATE_LIMIT,
}

_CAUSES_AND_REMEDIES = {
    Fault.NO_KEY: ("has no key", "Set {key}, or choose another model with --model."),
    Fault.BAD_KEY: ("refused the key", "Check {key}: it may be mistyped, expired or revoked."),
    Fault.NO_ACCESS: (
        "denied access",
        "Give your account access to this model, or choose another with --model.",
    ),
    Fault.NO_CREDIT: (
        "has no credit left",
        "Add credit to your account, or choose another model with --model.",
    ),
    Fault.UNKNOWN_MODEL: (
        "is an unknown or retired model",
        "Name a current one with --model {provider}:ID. The default is {default}.",
    ),
    Fault.RATE_LIMIT: ("has reached its rate limit", "Wait a minute and try again."),
    Fault.SERVER: ("had a server error", "Try again later, or choose another model with --model."),
    Fault.UNREACHABLE: ("could not be reached{at}", "Check the network{or_address}."),
    Fault.TIMEOUT: (
        "timed out",
        "Allow it more than {timeout:g} seconds with PLANNER_MODEL_TIMEOUT, or use a faster model.",
    ),
    Fault.NOT_SET_UP: ("could not be set up", "Check its settings; `planner doctor` lists them."),
    Fault.TOO_LONG: (
        "was sent more text than it can hold",
        "Shorten the message, start a new thread, or use a model with a larger context.",
    ),
    Fault.REJECTED: ("rejected the request", "Choose another model with --model."),
    Fault.GARBLED: ("gave no usable answer", "Try again, or choose another model with --model."),
}

_OLLAMA_REMEDIES = {
    Fault.UNKNOWN_MODEL: "Fetch it with `ollama pull {id}`.",
    Fault.UNREACHABLE: "Start it with `ollama serve`, or set OLLAMA_HOST to where it runs.",
    Fault.BAD_KEY: "No key is sent to Ollama. Reach a server that needs one as openai:ID.",
}


def fault_of_status(status: int) -> Fault:
    """Classify an HTTP status."""
    return _BY_STATUS.get(status, Fault.SERVER if status >= 500 else Fault.REJECTED)


def explain(error: CallError, choice: Choice, redact: Callable[[str], str]) -> ModelError:
    """Turn a failed call into an error with a cause and a remedy, and no key."""
    cause, remedy = _CAUSES_AND_REMEDIES[error.fault]
    if choice.provider == "ollama":
        remedy = _OLLAMA_REMEDIES.get(error.fault, remedy)
    elif error.fault is Fault.UNREACHABLE and choice.is_local:
        remedy = "Start the server, or correct {address}."
    blanks = _blanks(choice)
    message = f"{choice.name} {cause.format_map(blanks)}"
    # A refusal of a key often quotes a part of it, which redaction would not recognise.
    if error.said and error.fault is not Fault.BAD_KEY:
        message += f": {one_line(redact(error.said))[:MAX_QUOTED_CHARACTERS].rstrip('. ')}"
    return ModelError(f"{message}.", error.hint or remedy.format_map(blanks))


def _blanks(choice: Choice) -> dict[str, object]:
    provider = PROVIDERS[choice.provider]
    address = " or ".join(provider.url_variables)
    return {
        "provider": choice.provider,
        "id": choice.id,
        "default": provider.default_id,
        "key": provider.key_variable or "your AWS credentials",
        "timeout": choice.timeout,
        "at": f" at {choice.host}" if choice.host else "",
        "address": address,
        "or_address": f" and {address}" if choice.url != provider.default_url else "",
    }
