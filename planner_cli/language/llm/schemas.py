"""JSON Schemas in the forms that model servers take."""

from typing import Any

Schema = dict[str, Any]

_NULL = {"type": "null"}


def compact_schema(schema: Schema) -> Schema:
    """A pydantic schema without references, titles or defaults, or null for an optional field.

    It is shorter, and some servers cannot follow a reference.
    """

    def compact(node: Schema, *, optional: bool = False) -> Schema:
        node = {key: node[key] for key in node if key not in {"title", "default", "$defs"}}
        if reference := node.pop("$ref", None):
            node = compact(schema["$defs"][reference.rpartition("/")[2]]) | node
        elif options := node.pop("anyOf", None):
            kept = [compact(option) for option in options if not (optional and option == _NULL)]
            node = (kept[0] if len(kept) == 1 else {"anyOf": kept}) | node
        elif "properties" in node:
            node["properties"] = {
                name: compact(part, optional=_is_optional(name, node))
                for name, part in node["properties"].items()
            }
            node["additionalProperties"] = False
        elif "items" in node:
            node["items"] = compact(node["items"])
        return node

    return {"title": schema["title"], **compact(schema)}


def strict_schema(node: Schema) -> Schema:
    """A compact schema as OpenAI's strict mode wants it: every field required, null for none."""
    if "items" in node:
        return node | {"items": strict_schema(node["items"])}
    if "anyOf" in node:
        return node | {"anyOf": [strict_schema(option) for option in node["anyOf"]]}
    if "properties" not in node:
        return node
    fields = {name: strict_schema(part) for name, part in node["properties"].items()}
    nullable = {
        name: {"anyOf": [fields[name], _NULL]} for name in fields if _is_optional(name, node)
    }
    return node | {"properties": fields | nullable, "required": list(fields)}


def without_nulls(answer: Any, node: Schema) -> Any:
    """The answer less the optional fields that are null, so that their defaults apply."""
    if isinstance(answer, list):
        return [without_nulls(item, node.get("items", {})) for item in answer]
    if not isinstance(answer, dict):
        return answer
    return {
        name: without_nulls(value, node.get("properties", {}).get(name, {}))
        for name, value in answer.items()
        if value is not None or not _is_optional(name, node)
    }


def _is_optional(name: str, node: Schema) -> bool:
    return name not in node.get("required", ())
