"""How many tokens a request may take, with no tokenizer at hand."""

import json
import math
import re

from folkmoot.models.chat.exchange import Request, Schema
from folkmoot.models.chat.task import estimate_tokens

# All assumed: the roles and marks of a chat template, and what stands in for a missing bound.
TEMPLATE_TOKENS = 40
_UNBOUNDED_ITEMS = 8
_UNBOUNDED_CHARACTERS = 400
_SCALAR_CHARACTERS = 5
_PLAIN = re.compile("[A-Za-z ]")


def schema_tokens(request: Request) -> int:
    """Hosted providers bill the schema as input, and local servers do not."""
    return estimate_tokens(json.dumps(request.schema, ensure_ascii=False, separators=(",", ":")))


def most_prompt_tokens(request: Request) -> int:
    """Safe for a poor tokenizer too: two English letters for a token, and any other byte alone."""
    text = request.instructions + request.data
    plain = len(_PLAIN.findall(text))
    other = len(text.encode(errors="replace")) - plain
    return math.ceil(plain / 2) + other + schema_tokens(request) + TEMPLATE_TOKENS


def answer_characters(schema: Schema, fill: float) -> float:
    """The length of an answer whose lists and strings reach this share of their bounds."""

    def between(least: float, most: float) -> float:
        return least + fill * (most - least)

    if "enum" in schema:
        lengths = [len(str(option)) for option in schema["enum"]] or [0]
        return between(min(lengths), max(lengths)) + len('""')
    match schema.get("type"):
        case "object":
            fields = schema["properties"].items()
            return sum(len(f'"{key}": , ') + answer_characters(own, fill) for key, own in fields)
        case "array":
            count = between(schema.get("minItems", 0), schema.get("maxItems", _UNBOUNDED_ITEMS))
            return count * (answer_characters(schema["items"], fill) + len(", ")) + len("[]")
        case "string":
            most = schema.get("maxLength", _UNBOUNDED_CHARACTERS)
            return between(schema.get("minLength", 0), most) + len('""')
    return _SCALAR_CHARACTERS
