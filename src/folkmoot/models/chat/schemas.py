"""JSON schemas in the strict subset, bounded so that a weak model has to stop."""

from collections.abc import Iterable, Mapping

from folkmoot.models.chat.exchange import Schema

BOUNDS = ("minItems", "maxItems", "minLength", "maxLength")


def record(fields: Mapping[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": dict(fields),
        "required": list(fields),
        "additionalProperties": False,
    }


def array(item: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def string(most: int, least: int = 2) -> Schema:
    return {"type": "string", "minLength": least, "maxLength": most}


def choice(options: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(dict.fromkeys(options))}


def without_bounds(schema: Schema) -> Schema:
    """The same shape, for servers that refuse limits on length."""
    loose = {name: value for name, value in schema.items() if name not in BOUNDS}
    if "items" in loose:
        loose["items"] = without_bounds(loose["items"])
    if "properties" in loose:
        loose["properties"] = {k: without_bounds(v) for k, v in loose["properties"].items()}
    return loose
