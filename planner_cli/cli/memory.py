"""`planner memory`."""

from typing import TYPE_CHECKING, Annotated

import typer

from planner_cli.cli import options
from planner_cli.cli.output import print_json
from planner_cli.cli.session import read_message
from planner_cli.settings import load_settings

if TYPE_CHECKING:
    from planner_cli.domain.facts import Fact

app = typer.Typer(help="List, add or forget lasting facts about you.", no_args_is_help=True)


@app.command("list")
def list_(as_json: options.AsJson = False) -> None:
    """List what is remembered across threads."""
    from planner_cli.graphs.remembered import list_facts

    facts = list_facts(load_settings())
    if as_json:
        print_json({"schema": 1, "facts": [fact.dump() for fact in facts]})
    else:
        print(fact_table(facts))


@app.command()
def add(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A statement about yourself.")],
    as_json: options.AsJson = False,
) -> None:
    """Remember your name, home city, diet, mobility, units or currency.

    \b
      planner memory add "I'm vegetarian and I live in Denver"
      planner memory add "units: imperial"
    """
    from planner_cli.graphs.remembered import add_facts

    _report("Remembered", "facts", add_facts(load_settings(), read_message(text)), as_json)


@app.command()
def forget(
    key: Annotated[str, typer.Argument(metavar="KEY", help="As `memory list` shows it, or all.")],
    as_json: options.AsJson = False,
) -> None:
    """Forget one fact, or all."""
    from planner_cli.graphs.remembered import forget_facts

    _report("Forgot", "forgotten", forget_facts(load_settings(), key), as_json)


def fact_table(facts: "tuple[Fact, ...]") -> str:
    """Lay out lasting facts in two columns, or say how to add the first."""
    if not facts:
        return 'Nothing is remembered yet. Try: planner memory add "I live in Denver"'
    width = max(len(fact.key) for fact in facts)
    return "\n".join(f"{fact.key:{width}}  {fact.value}" for fact in facts)


def _report(verb: str, json_key: str, facts: "tuple[Fact, ...]", as_json: bool) -> None:
    from planner_cli.domain.text import join_words
    from planner_cli.language.facts import describe_fact

    if as_json:
        print_json({"schema": 1, json_key: [fact.dump() for fact in facts]})
    elif facts:
        print(f"{verb} that {join_words(map(describe_fact, facts))}.")
    else:
        print("Nothing is remembered about that now.")
