"""What a tool is: its description, its arguments and its reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError

from planner_cli.domain.progress import Progress
from planner_cli.domain.record import Json, Record
from planner_cli.domain.text import one_line
from planner_cli.errors import InputError
from planner_cli.language.llm.schemas import Schema, compact_schema
from planner_cli.language.typed_actions import suggestion
from planner_cli.settings import Settings

RecordT = TypeVar("RecordT", bound=Record)


class Arguments(Record):
    """A tool's arguments. The docstrings of its fields are what the client sees."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


@dataclass(frozen=True)
class Call:
    """What one call of a tool runs with."""

    settings: Settings
    progress: Progress
    use_memory: bool


@dataclass(frozen=True)
class Reply:
    """A tool's answer, as text for the model and as a document for a program."""

    text: str
    document: Json
    is_error: bool = False
    asides: tuple[str, ...] = ()
    """Further blocks of text, which must not run into the first."""


@dataclass(frozen=True, kw_only=True)
class Tool:
    """One thing that a client can call. `run` blocks, and raises PlannerError."""

    name: str
    description: str
    schema: Schema
    run: Callable[[Json, Call], Reply]
    is_read_only: bool = False
    uses_network: bool = False


def tool_of(
    handler: Callable[[RecordT, Call], Reply], arguments: type[RecordT], **traits: Any
) -> Tool:
    """Make a tool that has its handler's name and docstring."""
    return Tool(
        name=handler.__name__,
        description=one_line(handler.__doc__ or ""),
        schema=schema_of(arguments),
        run=lambda written, call: handler(read_arguments(arguments, written), call),
        **traits,
    )


def schema_of(arguments: type[Record]) -> Schema:
    """Give the JSON Schema of some arguments, with no references: not every client follows one."""
    schema = compact_schema(arguments.model_json_schema())
    return {key: part for key, part in schema.items() if key not in ("title", "description")}


def read_arguments(arguments: type[RecordT], written: Json) -> RecordT:
    """Validate a call's arguments, in which null means not given. Raises InputError."""
    fields = arguments.model_fields
    try:
        return arguments.model_validate(
            {name: value for name, value in written.items() if value is not None}
        )
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name = one_line(str(fault["loc"][0]))
            if fault["type"] == "extra_forbidden":
                faults.append(f'There is no argument "{name}"{suggestion(name, fields)}.')
            elif fault["type"] == "missing":
                faults.append(f'"{name}" is missing. {fields[name].description}')
            else:
                faults.append(f'"{name}": {fault["msg"].removeprefix("Value error, ")}.')
        listed = (name if field.is_required() else f"{name}?" for name, field in fields.items())
        raise InputError(" ".join(faults), f"The arguments are ({', '.join(listed)}).") from None
