"""What is set up on this machine, and what the rest would add. No service is called."""

import os
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from planner_cli.domain.diagnosis import Diagnosis
from planner_cli.domain.text import count_of, join_words
from planner_cli.errors import PlannerError, StorageError
from planner_cli.language.llm.choice import PROVIDERS, Choice, choose_model
from planner_cli.language.llm.providers import skipped_model
from planner_cli.memory.index import list_threads
from planner_cli.settings import Settings
from planner_cli.sources.maps.library import MapLibrary

_OPTIONAL_VARIABLES = {
    "OPENAI_API_KEY": "OpenAI's models, as --model openai.",
    "TOGETHER_API_KEY": "Together's models, as --model together.",
    "TAVILY_API_KEY": "web search beyond Tavily's keyless cap.",
    "WEATHER_API_KEY": "forecasts from WeatherAPI.com in place of Open-Meteo.",
    "PLANNER_CONTACT": "a larger Wikimedia allowance, in return for your email address.",
}
_INSTALL_LOCAL = "pip install '.[local]' in planner's folder"


def diagnose(settings: Settings) -> list[Diagnosis]:
    """Check the set-up without calling any service."""
    checks = (
        ("Model", _model),
        ("Variables", _variables),
        ("Services", _services),
        ("Maps", _maps),
        ("Data", _data),
        ("Programs", _programs),
    )
    found: list[Diagnosis] = []
    for subject, check in checks:
        try:
            found += check(settings)
        except PlannerError as error:
            found.append(_problem(subject, error.message, error.hint))
    return found


def _model(settings: Settings) -> Iterator[Diagnosis]:
    choice = choose_model(settings)
    if choice is None:
        yield _absent(
            "Model",
            "none; the built-in reader understands English",
            "A model adds any wording or language, its picks of sights, tips and open "
            f"conversation. Set a key, or PLANNER_MODEL to {join_words(PROVIDERS, 'or')}.",
        )
    elif skipped := skipped_model(settings):
        yield _absent("Model", choice.name, skipped.message)
    else:
        where = f" at {choice.host}" if choice.host else ""
        yield _lack_of(choice, settings) or _ok("Model", choice.name + where)


def _lack_of(choice: Choice, settings: Settings) -> Diagnosis | None:
    provider = PROVIDERS[choice.provider]
    key = provider.key_variable
    if key and choice.url == provider.default_url and not settings.get(key):
        return _problem("Model", f"{choice.name} has no key.", f"Set {key}.")
    if choice.provider != "gguf":
        return None
    if not Path(choice.id).expanduser().is_file():
        return _problem("Model", f"There is no file {choice.id}.", "Correct PLANNER_MODEL.")
    if not _has_local_extra():
        return _problem("Model", "gguf: needs the extra `local`.", f"Run {_INSTALL_LOCAL}.")
    return None


def _variables(settings: Settings) -> Iterator[Diagnosis]:
    for name, gain in _OPTIONAL_VARIABLES.items():
        yield _ok(name, "set") if settings.get(name) else _absent(name, "not set", f"Adds {gain}")
    aws = ("AWS_ACCESS_KEY_ID", "AWS_BEARER_TOKEN_BEDROCK", "AWS_PROFILE")
    if given := next(filter(settings.get, aws), None):
        yield _ok("AWS", f"{given} is set")
    else:
        gain = "Credentials, here or in AWS's own files, add Bedrock's models, as --model bedrock."
        yield _absent("AWS", "no credentials among the variables", gain)
    files = dict.fromkeys((Path.cwd() / ".env", settings.config_dir / ".env"))
    if read := [str(file) for file in files if os.access(file, os.R_OK)]:
        yield _ok(".env", join_words(read))
    else:
        yield _absent(".env", "none", f"Variables can be kept in {settings.config_dir / '.env'}.")


def _services(settings: Settings) -> Iterator[Diagnosis]:
    if settings.offline:
        yield _absent("Services", "offline", "Unset PLANNER_OFFLINE for live maps and weather.")
    else:
        yield _ok("Services", "maps, guides, weather, rates and search need no key")
    for name, address in sorted(settings.variables.items()):
        if name.startswith("PLANNER_") and name.endswith("_URL"):
            yield _address(name, address)
    if settings.get("PLANNER_NOW"):
        yield _ok("PLANNER_NOW", f"the present is fixed at {settings.now():%Y-%m-%d %H:%M} UTC")


def _address(variable: str, address: str) -> Diagnosis:
    """Only the host is shown, since the rest may hold a password."""
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = None
    if parts and parts.scheme in ("http", "https") and parts.hostname:
        return _ok(variable, parts.netloc.rpartition("@")[2])
    return _problem(variable, "It is not a web address.", "Start it with https://, or unset it.")


def _maps(settings: Settings) -> Iterator[Diagnosis]:
    maps, warnings = MapLibrary(settings.data_dir / "maps").inventory()
    names = (info.city.name + (" (sample)" if info.sample else "") for info in maps)
    yield _ok("Offline maps", join_words(names))
    for warning in warnings:
        yield _problem("Offline maps", warning.message, None)


def _data(settings: Settings) -> Iterator[Diagnosis]:
    folder = settings.data_dir
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise StorageError(
            f"{folder} cannot be written to.", "Mend that, or set PLANNER_HOME to another folder."
        )
    yield _ok("Data", f"{folder} ({count_of(len(list_threads(folder)), 'thread')})")
    yield _ok("Cache", str(settings.cache_dir))
    yield _ok("Log", str(settings.log_dir))


def _programs(_: Settings) -> Iterator[Diagnosis]:
    if program := shutil.which("dot"):
        yield _ok("Graphviz", program)
    else:
        yield _absent("Graphviz", "not installed", "Adds .png and .svg to `planner graph`.")
    if _has_local_extra():
        yield _ok("Extra `local`", "installed")
    else:
        yield _absent("Extra `local`", "not installed", f"Adds gguf: models; {_INSTALL_LOCAL}.")


def _has_local_extra() -> bool:
    return all(map(find_spec, ("llama_cpp", "langchain_community")))


def _ok(subject: str, detail: str) -> Diagnosis:
    return Diagnosis(subject=subject, state="ok", detail=detail)


def _absent(subject: str, detail: str, remedy: str) -> Diagnosis:
    return Diagnosis(subject=subject, state="absent", detail=detail, remedy=remedy)


def _problem(subject: str, detail: str, remedy: str | None) -> Diagnosis:
    return Diagnosis(subject=subject, state="problem", detail=detail, remedy=remedy)
