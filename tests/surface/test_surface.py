"""The public names, commands, routes and tools stay as they were promised."""

import ast
import inspect
from functools import reduce
from pathlib import Path

import pytest

import folkmoot
from tests.surface.listing import RECORD, breaches, commands, present, stored

IN_PYTHON = {
    "panel": "run_panel",
    "review": "review_study",
    "mcp": "serve_mcp",
    "social bridge": "open_circle",
} | {
    f"social {name}": f"Circle.{name}"
    for name in ("observe", "context", "search", "believes", "status", "export", "erase", "reset")
}
"""Every other command's function has the command's words for its name."""
ONLY_COMMANDS = ("completion", "users")


@pytest.fixture(scope="module")
def now():
    return present()


def test_nothing_that_was_promised_has_gone_or_changed(now):
    broken = breaches(stored(), now)
    assert not broken, "\n".join(["Callers would break. Keep the old form working:", *broken])


def test_every_addition_is_on_record(now):
    promised = stored()
    new = [n for n, parts in now.items() if n not in promised or set(parts) - set(promised[n])]
    assert not new, f"If these are meant to be public for good, run `{RECORD}`: {new}"


@pytest.mark.parametrize(
    ("parts", "is_breach"),
    [
        (["1:file", "seed=0", ".text", "lang?", "cast=3", ".title"], False),
        (["1:path", "seed=0", ".text"], True),
        (["2:file", "seed=0", ".text"], True),
        (["1:file", "seed=1", ".text"], True),
        (["1:file", "seed=0"], True),
        (["1:file", "seed=0", ".text", "lang"], True),
        (None, True),
    ],
)
def test_only_an_optional_addition_is_no_breach(parts, is_breach):
    now = {"read": parts} if parts else {}
    assert bool(breaches({"read": ["1:file", "seed=0", ".text"]}, now)) == is_breach


def test_each_command_has_its_function():
    for words in commands():
        if not words.startswith(ONLY_COMMANDS):
            name = IN_PYTHON.get(words, words.replace(" ", "_"))
            function = reduce(getattr, name.split("."), folkmoot)
            assert "return" in inspect.get_annotations(function), name


@pytest.mark.parametrize("package", [folkmoot, folkmoot.social])
def test_python_finds_the_names_that_type_checkers_find(package):
    stub = ast.parse(Path(package.__file__).with_suffix(".pyi").read_text("utf-8"))
    imports = (node for node in stub.body if isinstance(node, ast.ImportFrom))
    assert sorted(alias.asname for node in imports for alias in node.names) == package.__all__
    assert not hasattr(package, "no_such_name")
