"""Actions written as JSON by a script or an assistant: their schema, and reading them strictly."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from pydantic import ValidationError

from planner_cli.data.activities import activities
from planner_cli.data.events.types import event_types
from planner_cli.domain.actions import Action, PlanKind, actions_for
from planner_cli.domain.actions.event import SetOccasion
from planner_cli.domain.actions.questions import Unsupported
from planner_cli.domain.text import one_line
from planner_cli.errors import InputError
from planner_cli.language.llm.schemas import Schema, compact_schema

MAX_ACTIONS = 100
MAX_QUOTED_LENGTH = 60
MAX_WHOLE_NUMBER = 100_000
MAX_AMOUNT = 10**12
"""Beyond these a date or a sum overflows before any edit can refuse it."""

_FORMS = {
    "day": 'a day\'s number, "last", a weekday or YYYY-MM-DD',
    "time": "a 24-hour time, HH:MM",
    "stop": 'a stop\'s id or name, or "lunch" or "dinner"',
    "currency": "an ISO 4217 code",
}
_LEAST = {"count": 1, "days": 1, "guests": 1, "minutes": 1, "number": 1, "amount": 0}
"""Words cannot give less for these fields, so the edits do not look for it."""
_TYPES = {
    "integer": f"a whole number, at most {MAX_WHOLE_NUMBER:,} in size",
    "number": "a number",
    "boolean": "true or false",
    "string": "text of 1 to 200 characters",
    "array": "a list",
}
_EXAMPLE = '[{"type": "set_destination", "place": "Rome"}, {"type": "change_length", "set": 2}]'


def typed_actions(kind: PlanKind) -> dict[str, type[Action]]:
    """The actions that can be written for a trip or an event, by name."""
    # `unsupported` is how a reader gives up, which an author of JSON has no need to do.
    return {each.name: each for each in actions_for(kind) if each is not Unsupported}


@cache
def fields_schema(action: type[Action]) -> Schema:
    """The JSON Schema of an action's fields, with the forms and choices spelt out."""
    schema = compact_schema(action.model_json_schema())
    fields = {name: _spelt_out(name, field) for name, field in schema["properties"].items()}
    if action is SetOccasion:
        fields["sort"] = {"type": "string", "enum": list(event_types())}
    return {
        "type": "object",
        "properties": fields,
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def list_schema(kind: PlanKind) -> Schema:
    """The JSON Schema of a list of actions."""
    options = []
    for name, action in typed_actions(kind).items():
        schema = fields_schema(action)
        tagged = {
            "description": action.__doc__,
            "properties": {"type": {"type": "string", "enum": [name]}, **schema["properties"]},
            "required": ["type", *schema["required"]],
        }
        options.append(schema | tagged)
    return {"type": "array", "items": {"anyOf": options}, "minItems": 1, "maxItems": MAX_ACTIONS}


def read_actions(written: Any, kind: PlanKind) -> tuple[Action, ...]:
    """Read a list of actions, or one alone. Any fault raises InputError, so none is applied."""
    listed = [written] if isinstance(written, dict) else written
    if not isinstance(listed, list) or not 0 < len(listed) <= MAX_ACTIONS:
        raise InputError(
            f"The actions must be a list of 1 to {MAX_ACTIONS} JSON objects.",
            f"For example: {_EXAMPLE}",
        )
    return tuple(_action(each, f"Action {n}", kind) for n, each in enumerate(listed, start=1))


def read_fields(action: type[Action], written: dict[str, Any], label: str) -> Action:
    """Build one action from its fields, in which null means not given. Raises InputError."""
    schema = fields_schema(action)
    fields = {name: value for name, value in written.items() if value is not None}
    if faults := list(_faults(action, fields)):
        listed = (
            name if name in schema["required"] else f"{name}?" for name in schema["properties"]
        )
        raise InputError(
            f"{label}: {'; '.join(faults)}.",
            f"Write it as {action.name}({', '.join(listed)}). {action.__doc__}",
        )
    return action.model_validate(fields)


def suggestion(word: Any, choices: Iterable[str]) -> str:
    """Word the choice nearest to a misspelt one, in brackets, or nothing if none is near."""
    nearest = get_close_matches(str(word).lower(), list(choices), n=1)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""


def _spelt_out(name: str, field: Schema) -> Schema:
    if name in _LEAST and field.get("type") in ("integer", "number"):
        return field | {"minimum": _LEAST[name]}
    form = field.get("description")
    if form == "kind":
        return {"type": "string", "enum": list(activities())}
    return field | {"description": _FORMS[form]} if form in _FORMS else field


def _action(written: Any, label: str, kind: PlanKind) -> Action:
    known = typed_actions(kind)
    hint = f"The types are: {', '.join(known)}."
    if not isinstance(written, dict) or not isinstance(written.get("type"), str):
        raise InputError(f'{label} is not an object with a "type".', hint)
    fields = dict(written)
    name = fields.pop("type")
    if name not in known:
        subject = "a trip" if kind == "travel" else "an event"
        fault = f"{subject} has no action {_quoted(name)}{suggestion(name, known)}"
        raise InputError(f"{label}: {fault}.", hint)
    return read_fields(known[name], fields, f"{label} ({name})")


def _faults(action: type[Action], fields: dict[str, Any]) -> Iterator[str]:
    schema = fields_schema(action)
    known = schema["properties"]
    refused = set()
    try:
        action.model_validate(fields)
    except ValidationError as error:
        refused = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
        yield from (fault["msg"] for fault in error.errors() if not fault["loc"])
    for name, value in fields.items():
        if name not in known:
            yield f"there is no field {_quoted(name)}{suggestion(name, known)}"
        elif name in refused or not _fits(value, known[name]):
            yield f'"{name}" must be {_expected(known[name])}, not {_quoted(value)}'
    for name in schema["required"]:
        if name not in fields:
            yield f'"{name}" is missing, and must be {_expected(known[name])}'


def _fits(value: Any, field: Schema) -> bool:
    """Refuse what the classes forgive in a model: an unknown kind is dropped, and `7` is a time."""
    if "enum" in field:
        return value in field["enum"]
    if field.get("description") == _FORMS["time"]:
        return isinstance(value, str) and bool(re.fullmatch(r"\d?\d:\d\d", value))
    if field.get("description") == _FORMS["day"]:
        return isinstance(value, str | int)
    if field.get("type") in ("integer", "number"):
        largest = MAX_WHOLE_NUMBER if field["type"] == "integer" else MAX_AMOUNT
        least = field.get("minimum", -largest)
        return not isinstance(value, bool) and bool(least <= float(str(value)) <= largest)
    return field.get("type") != "string" or (isinstance(value, str) and bool(one_line(value)))


def _expected(field: Schema) -> str:
    if "enum" in field:
        return f"one of {', '.join(map(str, field['enum']))}"
    if "minimum" in field:
        return f"{_TYPES[field['type']]}, and at least {field['minimum']}"
    return str(field.get("description") or _TYPES.get(field.get("type", ""), "as its schema says"))


def _quoted(value: Any) -> str:
    text = one_line(str(value))
    return f'"{text[:MAX_QUOTED_LENGTH]}…"' if text[MAX_QUOTED_LENGTH:] else f'"{text}"'
