"""Which model the settings ask for, and where it runs."""

import ipaddress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from planner_cli.domain.text import join_words
from planner_cli.errors import InputError
from planner_cli.settings import Settings

OLLAMA_PORT = 11434
REMOTE_TIMEOUT_SECONDS = 60
LOCAL_TIMEOUT_SECONDS = 300
"""A laptop without a graphics card writes a few tokens a second."""


@dataclass(frozen=True)
class Provider:
    """A provider's default model, and the variables that give its key and address."""

    default_id: str | None = None
    key_variable: str | None = None
    url_variables: tuple[str, ...] = ()
    default_url: str | None = None


PROVIDERS = {
    "openai": Provider(
        "gpt-6-luna", "OPENAI_API_KEY", ("OPENAI_BASE_URL",), "https://api.openai.com/v1"
    ),
    "together": Provider(
        "Qwen/Qwen3.5-9B", "TOGETHER_API_KEY", ("TOGETHER_BASE_URL",), "https://api.together.ai/v1"
    ),
    "bedrock": Provider(
        "us.anthropic.claude-haiku-5-5",
        url_variables=("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL"),
    ),
    "ollama": Provider("qwen3.5:9b", None, ("OLLAMA_HOST",), "127.0.0.1"),
    "gguf": Provider(),
}


@dataclass(frozen=True)
class Choice:
    """The model to use, and where it runs."""

    provider: str
    id: str
    """The provider's name for the model; for `gguf`, the file."""
    url: str | None = field(default=None, repr=False)
    """None leaves the address to the provider's SDK."""
    timeout: float = REMOTE_TIMEOUT_SECONDS

    @property
    def name(self) -> str:
        """`PROVIDER:ID`, as the user writes it."""
        return f"{self.provider}:{self.id}"

    @property
    def host(self) -> str | None:
        """The server, without any password in its address."""
        return urlsplit(self.url).netloc.rpartition("@")[2] if self.url else None

    @property
    def is_local(self) -> bool:
        """Whether its calls stay on this machine."""
        # Ollama passes the calls for its cloud models on to its own servers.
        relayed = self.provider == "ollama" and self.id.endswith((":cloud", "-cloud"))
        return self.provider == "gguf" or (_is_loopback(self.url) and not relayed)


def choose_model(settings: Settings) -> Choice | None:
    """The model named by PLANNER_MODEL, else that of the first provider whose key is set."""
    asked = settings.get("PLANNER_MODEL") or _provider_with_a_key(settings)
    provider, _, model_id = (part.strip() for part in asked.partition(":"))
    provider = provider.lower()
    if provider == "none":
        return None
    if provider not in PROVIDERS:
        raise InputError(
            f"The model {settings.redact(asked)!r} does not start with a known provider.",
            f"Write PROVIDER or PROVIDER:ID, with {join_words(PROVIDERS, 'or')}; or write none.",
        )
    chosen_id = model_id or PROVIDERS[provider].default_id
    if chosen_id is None:
        raise InputError("A gguf model needs its file.", "Write it as gguf:path/to/model.gguf.")
    url = _address(provider, settings)
    return Choice(provider, chosen_id, url, _timeout(settings, url))


def _provider_with_a_key(settings: Settings) -> str:
    for name, provider in PROVIDERS.items():
        if provider.key_variable and settings.get(provider.key_variable):
            return name
    return "none"


def _address(name: str, settings: Settings) -> str | None:
    provider = PROVIDERS[name]
    variable = next(filter(settings.get, provider.url_variables), "")
    url = settings.get(variable) or provider.default_url
    if url is None:
        return None
    try:
        return _web_address(_ollama_url(url) if name == "ollama" else url)
    except ValueError:
        raise InputError(
            f"{variable} is not a web address.",
            "Write it with its scheme, as in http://127.0.0.1:8080/v1, or unset it.",
        ) from None


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in {"http", "https"} or not parts.hostname or parts.port == 0:
        raise ValueError
    return url.rstrip("/")


def _ollama_url(host: str) -> str:
    """Ollama lets OLLAMA_HOST leave out the scheme, the host or the port."""
    if "://" not in host:
        parts = urlsplit(f"//{host}")
        name = parts.hostname if parts.hostname not in {None, "0.0.0.0", "::"} else "127.0.0.1"
        name = f"[{name}]" if ":" in str(name) else name
        host = f"http://{name}:{parts.port or OLLAMA_PORT}{parts.path}"
    return host.rstrip("/").removesuffix("/v1").replace("//0.0.0.0", "//127.0.0.1") + "/v1"


def _is_loopback(url: str | None) -> bool:
    host = urlsplit(url or "").hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _timeout(settings: Settings, url: str | None) -> float:
    given = settings.get("PLANNER_MODEL_TIMEOUT")
    if given is None:
        return LOCAL_TIMEOUT_SECONDS if _is_loopback(url) else REMOTE_TIMEOUT_SECONDS
    if not given.replace(".", "", 1).isdecimal() or float(given) == 0:
        raise InputError(
            f"PLANNER_MODEL_TIMEOUT is {given!r}, which is not a number of seconds above zero.",
            "Write it as 120, or unset it.",
        )
    return float(given)
