"""The line editor: history, completion and keys."""

from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings

from planner_cli.cli.repl.commands import COMMANDS, command_named
from planner_cli.cli.repl.conversation import Conversation
from planner_cli.domain.text import one_line
from planner_cli.settings import Settings

HISTORY_FILE = "chat-history"


def open_prompt(conversation: Conversation) -> PromptSession[str]:
    """Build the line editor, with the saved history and completion of slash commands."""
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.newline())
    return PromptSession(
        [("bold ansicyan", "> ")],
        history=_PrivateHistory(conversation.session.settings),
        completer=_SlashCompleter(conversation),
        key_bindings=keys,
        prompt_continuation="  ",
        reserve_space_for_menu=4,
    )


class _PrivateHistory(FileHistory):
    """Readable by its owner alone, free of keys, and never a reason to lose a line."""

    def __init__(self, settings: Settings) -> None:
        self._path = settings.data_dir / HISTORY_FILE
        self._redact = settings.redact
        super().__init__(self._path)

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeEncodeError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            super().store_string(self._redact(string))


class _SlashCompleter(Completer):
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        name, *words = document.text_before_cursor.split(" ")
        if not name.startswith("/"):
            return
        if not words:
            for each in COMMANDS:
                if each.name.startswith(name):
                    yield Completion(each.name, -len(name), display_meta=each.summary)
        elif command := command_named(name):
            for suggestion in command.suggestions(self._conversation):
                if suggestion.startswith(words[-1]):
                    yield Completion(suggestion, -len(words[-1]), display=one_line(suggestion))
