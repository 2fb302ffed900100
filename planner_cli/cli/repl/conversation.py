"""What lasts from one line of a chat to the next."""

from dataclasses import dataclass

from planner_cli.cli.output import print_result
from planner_cli.cli.repl.streaming import StreamingProgress
from planner_cli.cli.session import Session
from planner_cli.domain.result import Result
from planner_cli.errors import ExitCode
from planner_cli.language.llm.choice import choose_model
from planner_cli.memory.index import list_threads


@dataclass
class Conversation:
    session: Session
    persona: str | None
    """Given to every thread that this chat adds to."""
    is_over: bool = False

    @property
    def saved_threads(self) -> list[str]:
        return [thread.id for thread in list_threads(self.session.settings.data_dir)]

    @property
    def has_turns(self) -> bool:
        return self.session.thread in self.saved_threads

    def send(self, message: str) -> ExitCode:
        session = self.session
        with StreamingProgress(quiet=session.quiet, verbose=session.verbose) as progress:
            result = session.send(message, {"system": self.persona}, progress)
        return self.show(result)

    def show(self, result: Result) -> ExitCode:
        return print_result(
            result, as_json=self.session.as_json, in_chat=True, full=self.session.full
        )

    def tell(self, text: str) -> None:
        """Print a command's plain answer. With `--json`, every line of output is a Result."""
        if self.session.as_json:
            self.show(Result(thread=self.session.thread, kind="chat", reply=text))
        else:
            print(text, flush=True)

    def model_name(self, asked: str | None = None) -> str:
        """The model in use, or the one that `asked` stands for. Raises InputError."""
        settings = self.session.settings.overriding(PLANNER_MODEL=asked or self.session.model)
        choice = choose_model(settings)
        return choice.name if choice else "none"
