"""Opening the model that the settings ask for."""

from functools import partial

from planner_cli.domain.notes import Notice
from planner_cli.domain.progress import Progress
from planner_cli.language.llm.backend import Backend
from planner_cli.language.llm.choice import Choice, choose_model
from planner_cli.language.llm.model import Model
from planner_cli.settings import Settings


def open_model(settings: Settings, progress: Progress) -> Model | None:
    """The model for one turn. No SDK is loaded until its first call."""
    choice = choose_model(settings)
    if choice is None or _is_out_of_reach(choice, settings):
        return None
    return Model(choice, partial(_connect, choice, settings), progress, settings.redact)


def skipped_model(settings: Settings) -> Notice | None:
    """The warning to give when `open_model` passes over a model that is configured."""
    choice = choose_model(settings)
    if choice is None or not _is_out_of_reach(choice, settings):
        return None
    return Notice(
        code="model_skipped",
        message=f"{choice.name} was not used: this run is offline and that model is not on this "
        "machine. An ollama: or gguf: model works offline.",
    )


def _is_out_of_reach(choice: Choice, settings: Settings) -> bool:
    return settings.offline and not choice.is_local


def _connect(choice: Choice, settings: Settings) -> Backend:
    if choice.provider == "bedrock":
        from planner_cli.language.llm.bedrock import BedrockBackend

        return BedrockBackend(choice, settings)
    if choice.provider == "gguf":
        from planner_cli.language.llm.gguf import GgufBackend

        return GgufBackend(choice)
    from planner_cli.language.llm.openai_api import OpenAIBackend

    return OpenAIBackend(choice, settings)
