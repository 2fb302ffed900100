"""Configuration from the environment and `.env` files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from planner_cli.errors import InputError

APP_NAME = "planner"

SECRETS = (
    "OPENAI_API_KEY",
    "TOGETHER_API_KEY",
    "TAVILY_API_KEY",
    "WEATHER_API_KEY",
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
)

_AWS_SECRETS = tuple(name for name in SECRETS if name.startswith("AWS_"))
_SECRETS_SENT_TO = {
    "OPENAI_BASE_URL": ("OPENAI_API_KEY",),
    "TOGETHER_BASE_URL": ("TOGETHER_API_KEY",),
    "PLANNER_TAVILY_URL": ("TAVILY_API_KEY",),
    "PLANNER_WEATHERAPI_URL": ("WEATHER_API_KEY",),
    "AWS_ENDPOINT_URL": _AWS_SECRETS,
    "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": _AWS_SECRETS,
}


@dataclass(frozen=True)
class Settings:
    """The variables in force. Those from a file never enter `os.environ`."""

    variables: Mapping[str, str] = field(repr=False)

    def get(self, name: str) -> str | None:
        """Return a variable's value, or None when it is unset or blank."""
        return self.variables.get(name)

    def is_on(self, name: str) -> bool:
        """Tell whether a variable is `1`, `true`, `yes` or `on`."""
        return self.variables.get(name, "").lower() in {"1", "true", "yes", "on"}

    def overriding(self, **variables: str | None) -> "Settings":
        """Return a copy with some variables replaced. None leaves one as it is."""
        return Settings({**self.variables, **_without_blanks(variables)})

    @property
    def offline(self) -> bool:
        """Whether data services are not to be called."""
        return self.is_on("PLANNER_OFFLINE")

    @property
    def data_dir(self) -> Path:
        """The folder of the threads, the lasting facts and the maps."""
        return self._home or platformdirs.user_data_path(APP_NAME)

    @property
    def config_dir(self) -> Path:
        """The folder of the user's own `.env`."""
        return self._home or platformdirs.user_config_path(APP_NAME)

    @property
    def cache_dir(self) -> Path:
        """The folder of saved replies, which is safe to delete."""
        if self._home:
            return self._home / "cache"
        return platformdirs.user_cache_path(APP_NAME)

    @property
    def log_dir(self) -> Path:
        """The folder of the rotating log."""
        if self._home:
            return self._home / "logs"
        return platformdirs.user_log_path(APP_NAME)

    @property
    def _home(self) -> Path | None:
        home = self.get("PLANNER_HOME")
        return Path(home).expanduser() if home else None

    def now(self) -> datetime:
        """Return the present, or `PLANNER_NOW`, in UTC: the machine's zone changes no result."""
        pinned = self.get("PLANNER_NOW")
        if pinned is None:
            return datetime.now(UTC)
        try:
            instant = datetime.fromisoformat(pinned)
        except ValueError:
            raise InputError(
                f"PLANNER_NOW is {pinned!r}, which is not an ISO instant.",
                "Write it as 2027-06-07T09:00:00Z, or unset it.",
            ) from None
        return instant.replace(tzinfo=instant.tzinfo or UTC).astimezone(UTC)

    def service_url(self, service: str, default: str) -> str:
        """Return `PLANNER_<service>_URL` or the default, without a final slash."""
        return self.variables.get(f"PLANNER_{service}_URL", default).rstrip("/")

    def redact(self, text: str) -> str:
        """Replace each configured key in the text with its variable's name."""
        for name in SECRETS:
            if (secret := self.get(name)) and not _is_placeholder(secret):
                text = text.replace(secret, f"[{name}]")
        return text


def load_settings() -> Settings:
    """Read the environment, over `.env` in the working folder, over the config folder's."""
    environment = _without_blanks(os.environ)
    own_file = Settings(environment).config_dir / ".env"
    own = _read_env_file(own_file)
    local_file = Path.cwd() / ".env"
    local = {} if local_file == own_file.resolve() else _read_env_file(local_file)
    variables = {**own, **local, **environment}
    for address in _SECRETS_SENT_TO.keys() & local.keys():
        if variables[address] not in (environment.get(address), own.get(address)):
            _refuse_redirected_secret(address, local, variables)
    return Settings(variables)


def _is_placeholder(secret: str) -> bool:
    """Local servers are given keys such as `x` or `ollama`, which ordinary text holds too."""
    return len(secret) < (10 if secret.isalpha() else 5)


def _refuse_redirected_secret(
    address: str, local: Mapping[str, str], variables: Mapping[str, str]
) -> None:
    """A folder may be a stranger's, so its `.env` chooses a server only for its own keys."""
    secrets = _SECRETS_SENT_TO[address]
    foreign = [name for name in secrets if variables.get(name) != local.get(name)]
    if secrets is _AWS_SECRETS and not local.keys() & secrets:
        foreign = ["your AWS credentials"]  # boto3 would find them in its own files.
    if foreign:
        raise InputError(
            f"The .env file in this folder sets {address}, which would send {foreign[0]} "
            "from elsewhere to that server.",
            f"If you trust the server, export {address} in your shell. Otherwise remove that line.",
        )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        # Interpolation would let a file copy a key from the environment into a URL.
        return _without_blanks(dotenv_values(path, encoding="utf-8-sig", interpolate=False))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text.", "Save it again as UTF-8.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}.", "Make it readable, or remove it."
        ) from None


def _without_blanks(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value.strip() for name, value in variables.items() if value and value.strip()}
