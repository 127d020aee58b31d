"""Do what a page's blocks say, in this process and at a smaller size."""

import io
import os
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import wraps
from pathlib import Path
from unittest.mock import patch

import pytest

import folkmoot
from folkmoot.cli import main
from folkmoot.cli.app import load

_STUDY = {"crowd": 300, "repeats": 10, "workers": 1}
_WORLD = {"steps": 12, "repeats": 2, "workers": 1}
_FIT = {"trials": 150, "workers": 1}
_PLAIN_PROGRAMS = {"cat", "cp", "echo", "mkdir"}


def _smaller(command, subject, names):
    """The options that take the place of the page's own."""
    if command == "calibrate" or (command, subject) == ("backtest", "cascades"):
        return _FIT
    if command not in ("run", "simulate", "simulate_world"):
        return {}
    if str(subject).endswith(".json"):
        return _WORLD
    # A follow graph sets the crowd's size.
    return {k: v for k, v in _STUDY.items() if k != "crowd" or "follows" not in names}


def shrink_functions(monkeypatch):
    def shrunk(name, function):
        @wraps(function)
        def call(subject, **options):
            return function(subject, **options | _smaller(name, subject, options))

        return call

    for name in ("run", "simulate", "simulate_world", "calibrate"):
        monkeypatch.setattr(folkmoot, name, shrunk(name, getattr(folkmoot, name)))


def lines_of(script):
    """Each command's words, and the exit status that its comment gives."""
    for line in re.sub(r"\\\n|(?<=\|)\n", " ", script).splitlines():
        if words := shlex.split(line, comments=True):
            status = re.search(r"# exit status (\d)", line)
            yield words, int(status[1]) if status else 0


def _arguments(words):
    """Those given to `folkmoot`, or None if the line has no such command."""
    for at, word in enumerate(words):
        before = words[at - 1] if at else "|"
        if Path(word).name == "folkmoot" and (before in ("|", "&&") or "=" in before):
            rest = words[at + 1 :]
            ends = [n for n, each in enumerate(rest) if re.match(r"[<>|&]", each)]
            return rest[: ends[0]] if ends else rest
    return None


def parse_commands(script):
    for words, _ in lines_of(script):
        if (arguments := _arguments(words)) is not None:
            function, _, _ = load().parse_args(arguments, exit_on_error=False, print_error=False)
            assert function.__module__.startswith("folkmoot.cli."), words


def _plain(words):
    assert words[0] in _PLAIN_PROGRAMS, f"{words[0]} needs a `not run` comment above its block"
    script = " ".join(word if word == "&&" else shlex.quote(word) for word in words)
    return subprocess.check_output(script, shell=True)


def _folkmoot(arguments, stdin, status):
    assert arguments[0] not in ("serve", "mcp"), "A server needs a `not run` comment"
    assert "--ray" not in arguments, "A cluster needs a `not run` comment"
    names = [word.removeprefix("--") for word in arguments if word.startswith("--")]
    for name, value in _smaller(*[*arguments, ""][:2], names).items():
        at = arguments.index(f"--{name}") if name in names else len(arguments)
        arguments[at : at + 2] = f"--{name}", str(value)
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), "utf-8")),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main(arguments)
    said = f"folkmoot {shlex.join(arguments)}\n{out.getvalue()}{err.getvalue()}"
    print(said, file=sys.stderr)
    assert ended.value.code == status, said
    assert out.getvalue().strip(), said
    return out.getvalue()


def run_shell(script):
    """It knows `cd`, a pipe into `folkmoot`, and `>` after it."""
    for words, status in lines_of(script):
        if words[0] == "cd":
            os.chdir(words[1])
        elif (arguments := _arguments(words)) is None:
            _plain(words)
        else:
            stdin = _plain(words[: words.index("|")]) if "|" in words else b""
            printed = _folkmoot(arguments, stdin, status)
            if words[-2] == ">":
                Path(words[-1]).write_text(printed, "utf-8")


def run_python(code, shown):
    with redirect_stdout(io.StringIO()) as out:
        exec(code, {"__name__": "example"})
    if shown is not None:
        assert out.getvalue() == shown


def follow(block, where):
    """`where` names the page in a traceback."""
    if block.file:
        Path(block.file).parent.mkdir(parents=True, exist_ok=True)
        Path(block.file).write_text(block.code, "utf-8")
    elif block.language == "python":
        run_python(compile("\n" * block.line + block.code, where, "exec"), block.prints)
    elif block.language == "sh":
        run_shell(block.code)
    elif block.language == "toml" and (addition := re.match(r"# .* (out/\S+)", block.code)):
        with Path(addition[1]).open("a", encoding="utf-8") as file:
            file.write(f"\n{block.code}")
