"""`planner threads`."""

from typing import TYPE_CHECKING, Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import print_json, print_page, print_result
from planner_cli.cli.session import exit_on_interrupt
from planner_cli.domain.thread import ThreadSummary
from planner_cli.memory.index import list_threads
from planner_cli.settings import Settings, load_settings

if TYPE_CHECKING:
    from planner_cli.domain.result import Result
    from planner_cli.graphs.saved import SavedThread

app = typer.Typer(help="List, show, undo, resume or delete conversations.", no_args_is_help=True)

ThreadId = Annotated[str, typer.Argument(metavar="ID", help="As `threads list` shows it.")]


@app.command("list")
def list_(as_json: options.AsJson = False) -> None:
    """List the threads, most recent first."""
    from planner_cli.render.thread_list import thread_table

    threads = list_threads(load_settings().data_dir)
    if as_json:
        print_json({"schema": 1, "threads": [summary_document(summary) for summary in threads]})
    else:
        print(thread_table(threads))


@app.command()
def show(thread: ThreadId, as_json: options.AsJson = False) -> None:
    """Show a thread's whole transcript and its current plan."""
    from planner_cli.graphs.saved import load_thread
    from planner_cli.render.json import result_document, transcript_document
    from planner_cli.render.terminal.transcript import transcript_page

    saved = load_thread(load_settings(), thread)
    result = current_result(saved)
    if as_json:
        print_json(
            {
                **summary_document(saved.summary),
                **result_document(result),
                "transcript": transcript_document(saved.transcript),
            }
        )
        return
    print_page(transcript_page(saved.transcript))
    if saved.plan:
        print()
        print_result(result, as_json=False)


@app.command()
def undo(thread: ThreadId, full: options.Full = False, as_json: options.AsJson = False) -> None:
    """Take back the last change to the thread's plan."""
    print_result(undo_last_change(load_settings(), thread), as_json=as_json, full=full)


@app.command()
def resume(
    thread: ThreadId,
    full: options.Full = False,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> None:
    """Finish a turn that was interrupted, without repeating its finished steps."""
    from planner_cli.cli.progress import TerminalProgress
    from planner_cli.graphs.turn import resume_turn

    with (
        TerminalProgress(quiet=quiet, verbose=verbose) as progress,
        exit_on_interrupt(thread, progress.stop),
    ):
        result = resume_turn(thread, load_settings(), progress)
    raise typer.Exit(print_result(result, as_json=as_json, full=full))


@app.command()
def delete(thread: ThreadId, as_json: options.AsJson = False) -> None:
    """Delete a thread with its transcript and every version of its plans."""
    from planner_cli.domain.text import one_line
    from planner_cli.graphs.saved import delete_thread

    delete_thread(load_settings(), thread)
    if as_json:
        print_json({"schema": 1, "deleted": thread})
    else:
        print(f'Deleted thread "{one_line(thread)}".')


def undo_last_change(settings: Settings, thread: str) -> "Result":
    """Run an undo as a turn of its own, with no model and no network."""
    from planner_cli.domain.progress import SilentProgress
    from planner_cli.graphs.state import Turn
    from planner_cli.graphs.turn import run_turn

    turn = Turn(graph="undo", message="undo", model="none", offline=True)
    return run_turn(turn, thread, settings, SilentProgress())


def current_result(saved: "SavedThread") -> "Result":
    """Show a thread's current plan as a Result."""
    from planner_cli.domain.result import Result

    thread = saved.summary.id
    if saved.plan is None:
        return Result(thread=thread, kind="chat", reply="This thread has no plan.")
    subject = saved.plan.subject
    result = Result.showing(subject, f"{subject.plan.title}, version {subject.plan.version}")
    return result.replace(thread=thread, units=saved.plan.units)


def summary_document(summary: ThreadSummary) -> dict[str, object]:
    """Describe a thread as `--json` does."""
    return {name: value for name, value in summary._asdict().items() if name != "uid"}
