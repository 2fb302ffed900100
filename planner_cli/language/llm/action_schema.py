"""The actions as a model sees them, made from their classes."""

from functools import cache

from planner_cli.domain.actions import Action, PlanKind, actions_for
from planner_cli.language.llm.schemas import Schema, compact_schema

# Without a limit, a small model repeats itself until it runs out of tokens.
MAX_ACTIONS = 16
MAX_UNCLEAR_RUNS = 4

_TEXT = {"type": "string"}
_SHORT_NAMES = {"integer": "int", "boolean": "bool", "string": "text", "array": "list"}


@cache
def reply_schema(kind: PlanKind) -> Schema:
    """The JSON Schema of a whole reading, for servers that enforce one."""
    actions = {"anyOf": [_quoted(each) for each in actions_for(kind)]}
    properties = {
        "language": _TEXT,
        "actions": {"type": "array", "items": actions, "maxItems": MAX_ACTIONS},
        "not_understood": {"type": "array", "items": _TEXT, "maxItems": MAX_UNCLEAR_RUNS},
    }
    return {"title": "Actions", **_object(properties, ["language", "actions"])}


@cache
def signatures(kind: PlanKind) -> str:
    """The same, a line for each action. JSON Schema would not fit a small model's context."""
    lines = []
    for action in actions_for(kind):
        schema = _fields_of(action)
        fields = (
            f"{name}{'' if name in schema.get('required', ()) else '?'}{_type_of(name, field)}"
            for name, field in schema["properties"].items()
        )
        lines.append(f"{action.name}({', '.join(fields)}) {action.__doc__}")
    return "\n".join(lines)


@cache
def _fields_of(action: type[Action]) -> Schema:
    return compact_schema(action.model_json_schema())


def _quoted(action: type[Action]) -> Schema:
    schema = _fields_of(action)
    fields = {
        name: {key: value for key, value in field.items() if not key.endswith("Length")}
        for name, field in schema["properties"].items()
    }
    properties = {"quote": _TEXT, "type": {**_TEXT, "enum": [action.name]}, **fields}
    return _object(properties, ["quote", "type", *schema.get("required", ())])


def _object(properties: Schema, required: list[str]) -> Schema:
    closed = {"required": required, "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _type_of(name: str, field: Schema) -> str:
    described = "|".join(field.get("enum", ())) or field.get("description")
    described = described or _SHORT_NAMES.get(field["type"], field["type"])
    return "" if described in (name, "text") else f": {described}"
