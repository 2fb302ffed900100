"""Reading one line after another, and answering each."""

import shlex
import sys
from importlib import import_module
from threading import Thread

from planner_cli import __version__
from planner_cli.cli.output import console, print_error
from planner_cli.cli.repl.commands import run_command
from planner_cli.cli.repl.conversation import Conversation
from planner_cli.cli.session import exit_on_interrupt
from planner_cli.domain.text import one_line
from planner_cli.errors import ExitCode, InputError, PlannerError


def chat_at_prompt(conversation: Conversation) -> ExitCode:
    """Answer what is typed until the user leaves. Ctrl-C cancels one turn."""
    from planner_cli.cli.repl.prompt import open_prompt

    _greet(conversation)
    # The graphs load while the first message is typed. Ctrl-C cannot then break an import.
    loading = Thread(target=import_module, args=["planner_cli.graphs.chat.graph"], daemon=True)
    loading.start()
    prompt = open_prompt(conversation)
    while not conversation.is_over:
        try:
            line = prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        try:
            loading.join()
            _answer(conversation, line.encode(errors="replace").decode())
        except KeyboardInterrupt:
            _note("\nCancelled. The conversation is as it was before that message.")
        print()
    loading.join()
    if conversation.has_turns:
        _note(f"Continue: planner chat -t {shlex.quote(one_line(conversation.session.thread))}")
    return ExitCode.OK


def chat_from_pipe(conversation: Conversation) -> ExitCode:
    """Answer each line of standard input, going on past any that fails.

    The exit code is the first failure's, or else the last line's.
    """
    codes = []
    for line in sys.stdin.buffer:
        if message := line.decode("utf-8-sig", errors="replace").strip():
            with exit_on_interrupt(conversation.session.thread, _restore_cursor):
                codes.append(_answer(conversation, message))
        if conversation.is_over:
            break
    if not codes:
        raise InputError(
            "There is no message, and standard input is empty.",
            "Give a message, pipe lines in, or run `planner chat` on a terminal.",
        )
    failures = (code for code in codes if code not in (ExitCode.OK, ExitCode.NEEDS_ANSWER))
    return next(failures, codes[-1])


def _answer(conversation: Conversation, line: str) -> ExitCode:
    session, line = conversation.session, line.strip()
    try:
        if line.lower() in ("exit", "quit"):
            conversation.is_over = True
        elif line.startswith("/"):
            run_command(conversation, line)
        elif line:
            return conversation.send(line)
    except PlannerError as error:
        return print_error(error, as_json=session.as_json, thread=session.thread)
    return ExitCode.OK


def _greet(conversation: Conversation) -> None:
    model = conversation.model_name()
    thread = ""
    if conversation.has_turns:
        thread = f"thread {one_line(conversation.session.thread)} · "
    _note(f"planner {__version__} · {thread}model {model} · /help lists the commands")
    if model == "none":
        _note("With no model it plans trips and events, gives the weather and remembers you.")
    print()


def _restore_cursor() -> None:
    console(stderr=True).show_cursor()


def _note(text: str) -> None:
    console().print(text, style="dim")
