"""What the product promises to its callers, and the stored list of it.

`python -m tests.surface.listing` adds what is new to the list. It drops nothing.

A line is a name, then its parts: `x` must be given, `x=3` or `x?` may be, `1:x` has that
position, and `.x` can be read from it.
"""

import dataclasses
import inspect
import sys
import typing
from pathlib import Path

from pydantic import BaseModel

import folkmoot

STORED = Path(__file__).with_name("promised.txt")
RECORD = "python -m tests.surface.listing"


def present():
    parts = _python(folkmoot), _estimates(), _modules(), _commands(), _routes(), _tools()
    return dict(sorted(line for part in parts for line in part.items()))


def stored():
    lines = (line.split("  ") for line in STORED.read_text("utf-8").splitlines())
    return {name: parts for name, *parts in lines}


def breaches(promised, now):
    """Each change that could break a caller."""
    found = []
    for name, parts in promised.items():
        if name not in now:
            found.append(f"{name} has gone")
            continue
        found += [f"{name} has lost {part}" for part in parts if part not in now[name]]
        new = (part for part in now[name] if part not in parts)
        found += [f"{name} now needs {part}" for part in new if _is_needed(part)]
    return found


def _is_needed(part):
    return not (part.startswith((".", "*")) or part.endswith("?") or "=" in part)


def _python(module):
    found = {}
    for name in module.__all__:
        thing, title = getattr(module, name), f"python {module.__name__}.{name}"
        if inspect.ismodule(thing):
            found |= _python(thing)
        elif inspect.isclass(thing):
            found |= _class(title, thing)
        else:
            found[title] = _parameters(thing) if inspect.isfunction(thing) else []
    return found


def _estimates():
    """The fields within those of a study's results that hold its findings."""

    def shapes(annotation):
        if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
            return [annotation]
        return [shape for each in typing.get_args(annotation) for shape in shapes(each)]

    return {
        f"python folkmoot.{kind.__name__}.{name}": [
            f".{inner}" for shape in shapes(field.annotation) for inner in shape.model_fields
        ]
        for kind in (folkmoot.Results, folkmoot.WorldResults)
        for name, field in kind.model_fields.items()
        if name in ("metrics", "contrasts", "decision", "expected")
    }


def _modules():
    """The built-in worlds and agents, with the parameters that a config may give, and the tools."""
    from folkmoot.worlds.modules.config.configured import Configured
    from folkmoot.worlds.modules.registry.lookup import Lookup

    catalogue, found = Lookup(None, None).catalogue, {}
    for entry in (*catalogue.entries("env_module"), *catalogue.entries("agent")):
        if entry.source == "built-in":
            tools = entry.load().tools() if entry.kind == "env_module" else ()
            found[f"module {entry.type}"] = [
                *(".".join(place) + "?" for place in Configured(entry).parameters()),
                *(f".{name}" for name in tools),
            ]
    return found


def _class(title, kind):
    """Of a class that holds data, the fields. Of any other, the methods too."""
    own = {
        name: member
        for base in reversed(kind.__mro__)
        if base.__module__.startswith("folkmoot.")
        for name, member in vars(base).items()
    }
    public = {name: member for name, member in own.items() if not name.startswith("_")}
    if issubclass(kind, BaseModel):
        fields = [*kind.model_fields, *kind.model_computed_fields]
        needed = [name for name, field in kind.model_fields.items() if field.is_required()]
        parts = needed if _is_built_by_callers(kind) else []
        return {title: [*parts, *(f".{name}" for name in fields)]}
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        fields = getattr(kind, "_fields", None) or [f.name for f in dataclasses.fields(kind)]
        parts = _parameters(kind) if _is_built_by_callers(kind) else []
        return {title: [*parts, *(f".{name}" for name in fields if not name.startswith("_"))]}
    methods = {n: getattr(kind, n) for n in public if inspect.isroutine(getattr(kind, n, None))}
    is_made = inspect.isfunction(own.get("__init__")) and not getattr(kind, "_is_protocol", False)
    declared = {
        name
        for base in kind.__mro__
        if base.__module__.startswith("folkmoot.")
        for name in inspect.get_annotations(base)
        if not name.startswith("_")
    }
    parts = [
        *(_parameters(own["__init__"]) if is_made else []),
        *(f".{name}" for name in sorted(declared | (public.keys() - methods.keys()))),
    ]
    return {title: parts} | {
        f"{title}.{name}": _parameters(method)
        for name, method in methods.items()
        if inspect.isfunction(method) or inspect.ismethod(method)
    }


def _is_built_by_callers(kind):
    """A result is only read, so it may gain a field that has no default."""
    homes = ("minds.society", "social.messages", "social.formulas", "social.happenings")
    homes += ("social.layers", "worlds.modules", "api.making.variants", "inquiry.counts")
    return kind.__module__.removeprefix("folkmoot.").startswith(homes)


def _parameters(function):
    parts = []
    given = inspect.signature(function).parameters
    for place, each in enumerate((p for p in given.values() if p.name != "self"), start=1):
        if each.kind is each.VAR_KEYWORD:
            parts += [f"{key}?" for key in _unpacked(each.annotation)] or ["**"]
        elif each.kind is each.VAR_POSITIONAL:
            parts.append("*")
        else:
            position = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
            parts.append(position + each.name + _default(each.default))
    return parts


def _unpacked(annotation):
    if typing.get_origin(annotation) is not typing.Unpack:
        return []
    return sorted(typing.get_args(annotation)[0].__annotations__)


def _default(value):
    if value is inspect.Parameter.empty:
        return ""
    return f"={value!r}" if isinstance(value, str | int | float | None) else "?"


def commands():
    """Each command that does something, by its words."""
    from folkmoot.cli.app import load

    def within(app, words):
        if words and app.default_command:
            yield " ".join(words), app
        for name in app:
            if not name.startswith("-"):
                yield from within(app[name], (*words, name))

    return dict(within(load(), ()))


def _commands():
    from folkmoot.cli.app import app as root

    def parts(app):
        for argument in app.assemble_argument_collection(default_parameter=root.default_parameter):
            if argument.children or not argument.parse:
                continue
            names = [name for name in argument.names if name.startswith("-")]
            if argument.index is not None:
                names.append(f"{argument.index + 1}:{argument.name.lstrip('-').upper()}")
            yield from (name + ("" if argument.required else "?") for name in names)

    return {f"command folkmoot {words}": list(parts(app)) for words, app in commands().items()}


def _routes():
    from folkmoot.web.app import routed_app

    description = routed_app().openapi()

    def shapes(message):
        """The objects that a body may be."""
        for content in message.get("content", {}).values():
            for schema in content.get("schema", {}).get("anyOf", [content.get("schema", {})]):
                name = schema.get("$ref", "").rpartition("/")[2]
                yield description["components"]["schemas"].get(name, schema)

    def parts(route):
        for each in route.get("parameters", []):
            if each["in"] != "path":
                yield each["name"] + ("" if each.get("required") else "?")
        for shape in shapes(route.get("requestBody", {})):
            yield from (f"body.{name}" for name in _arguments(shape))
        for status, answer in route["responses"].items():
            for shape in shapes(answer) if status.startswith("2") else ():
                yield from (f".{name}" for name in shape.get("properties", {}))

    return {
        f"route {path} {method.upper()}": list(dict.fromkeys(parts(route)))
        for path, methods in description["paths"].items()
        for method, route in methods.items()
    }


def _tools():
    from folkmoot.mcp.tools import TOOLS

    return {f"tool {name}": _arguments(tool.input_schema()) for name, tool in TOOLS.items()}


def _arguments(schema):
    needed = schema.get("required", [])
    return [name + ("" if name in needed else "?") for name in schema.get("properties", {})]


if __name__ == "__main__":
    now = present()
    if broken := breaches(stored(), now):
        sys.exit("\n".join(["Nothing was recorded, for callers would break:", *broken]))
    lines = ("  ".join([name, *parts]) + "\n" for name, parts in now.items())
    STORED.write_text("".join(lines), "utf-8")
