"""A module's parameters as the fields of a form."""

import re
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, TypeAdapter

from folkmoot.api.worlds.modules import ModuleSummary
from folkmoot.worlds.modules.config.configured import Configured
from folkmoot.worlds.modules.config.credentials import without_secrets
from folkmoot.worlds.modules.config.drafting import SEATS
from folkmoot.worlds.modules.config.prefill import Prefill
from folkmoot.worlds.modules.registry.descriptions import describe
from folkmoot.worlds.modules.registry.entries import Entry
from folkmoot.worlds.modules.registry.interface import keys_of
from folkmoot.worlds.modules.registry.names import Kind, snake_case
from folkmoot.worlds.modules.registry.parameters import Parameter, inner_keys, plain, spelled_type

Widget = Literal["integer", "number", "boolean", "string", "choice", "group", "json"]

_PATH = re.compile(r"(?:^|_)(?:(?:file)?path|file(?:name)?|dir|directory|folder|url|uri)s?$")


class FormField(BaseModel):
    name: str
    widget: Widget
    """A `group` holds `fields`. What no plain widget can hold is typed as `json`."""
    annotation: str
    description: str
    default: JsonValue
    required: bool
    nullable: bool
    seated: bool
    """Left empty, it follows from the agents."""
    minimum: float | None
    maximum: float | None
    choices: list[JsonValue]
    fields: list["FormField"]


class ModuleForm(ModuleSummary):
    kind: Kind
    fields: list[FormField]
    tools: list[dict[str, Any]]


def names_a_place(parameter: str, declared: Parameter | None = None) -> bool:
    """Whether a module would take its value for a file or an address."""
    spelled = spelled_type(declared.annotation) if declared else ""
    return bool(_PATH.search(snake_case(parameter)) or re.search(r"Path\b", spelled))


def module_form(entry: Entry, prefill: Prefill) -> ModuleForm:
    """This loads the class. Parameters that name a file are left out."""
    cls, layers = entry.load(), prefill.layers(entry)
    values = {v.name: v.value for v in Configured(entry, layers).values(cls) if layers}
    fields = _fields(keys_of(cls, entry.kind).named, "", values, entry.kind == "env_module")
    described = {"tools": [], **(entry.described or describe(entry, cls))}
    return ModuleForm(**described, has_prefill=bool(layers), fields=fields)


def _fields(
    named: dict[str, Parameter], within: str, values: dict[str, Any], seats: bool
) -> list[FormField]:
    fields = []
    for name, parameter in named.items():
        if names_a_place(name, parameter):
            continue
        inner = _fields(inner_keys(parameter), f"{within}{name}.", values, seats)
        schema, nullable = _schema(parameter)
        default = values.get(within + name, parameter.default)
        fields.append(
            FormField(
                name=name,
                widget="group" if inner else _widget(schema),
                annotation=spelled_type(parameter.annotation),
                description=parameter.description,
                default=None if inner else without_secrets(plain(default), name),
                required=parameter.required and within + name not in values,
                nullable=nullable or parameter.default is None,
                seated=seats and name in SEATS and within in ("", "config."),
                minimum=schema.get("minimum", schema.get("exclusiveMinimum")),
                maximum=schema.get("maximum", schema.get("exclusiveMaximum")),
                choices=schema.get("enum", []),
                fields=inner,
            )
        )
    return fields


def _schema(parameter: Parameter) -> tuple[dict[str, Any], bool]:
    """That of its one type beside null, if it has just one; and whether it may be null."""
    schema: dict[str, Any] = {}
    with suppress(Exception):  # A custom module may annotate with anything.
        schema = TypeAdapter(parameter.annotation).json_schema()
    known = schema.get("$defs", {})
    every = [
        known.get(each.get("$ref", "").rpartition("/")[2], each)
        for each in schema.get("anyOf", [schema])
    ]
    kinds = [each for each in every if each.get("type") != "null"]
    if {each.get("type") for each in kinds} == {"integer", "number"}:
        return schema | {"type": "number"}, len(kinds) < len(every)
    if not schema and isinstance(parameter.default, str):
        return {"type": "string"}, False
    return (schema | kinds[0] if len(kinds) == 1 else {}), len(kinds) < len(every)


def _widget(schema: dict[str, Any]) -> Widget:
    if "enum" in schema:
        return "choice"
    plain_widgets: tuple[Widget, ...] = ("integer", "number", "boolean", "string")
    return next((each for each in plain_widgets if each == schema.get("type")), "json")
