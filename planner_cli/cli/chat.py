"""`planner chat`."""

from typing import Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import is_interactive
from planner_cli.cli.session import Session


def chat(
    message: options.Words = None,
    system: Annotated[
        str | None,
        typer.Option(
            "--system", "-s", metavar="TEXT", help="A persona for the model; the thread keeps it."
        ),
    ] = None,
    thread: options.Thread = None,
    continue_latest: options.Continue = False,
    full: options.Full = False,
    as_json: options.AsJson = False,
    model: options.ModelName = None,
    offline: options.Offline = False,
    no_memory: options.NoMemory = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Talk: plan, ask about the weather, or just converse.

    With a message it runs one turn. Without, it opens a prompt, or reads piped lines.

    \b
      planner chat
      planner chat "my name is Sam and I'm vegetarian"
      planner chat --system "You are an encouraging math tutor" -m ollama
    """
    session = Session(
        kind="chat",
        chosen_thread=thread,
        continue_latest=continue_latest,
        as_json=as_json,
        model=model,
        offline=offline,
        no_memory=no_memory,
        quiet=quiet,
        verbose=verbose,
        full=full,
    )
    if message:
        session.run(message, {"system": system})

    from planner_cli.cli.repl.conversation import Conversation
    from planner_cli.cli.repl.loops import chat_at_prompt, chat_from_pipe

    conversation = Conversation(session, system)
    if is_interactive() and not as_json:
        raise typer.Exit(chat_at_prompt(conversation))
    raise typer.Exit(chat_from_pipe(conversation))
