"""The list of commands, the examples in their help, and completion."""

import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pkgutil import walk_packages

import pytest

import folkmoot.cli
from folkmoot.cli.app import load
from folkmoot.cli.contents import COMMANDS

HEAVY = {"numpy", "numba", "pydantic", "onnxruntime", "vl_convert"}
LISTING_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from folkmoot.cli import main
main()
"""


def members(app):
    return [name for name in app if not name.startswith("-")]


def paths():
    app = load()
    return [(n, *more) for n in members(app) for more in [(), *((m,) for m in members(app[n]))]]


def afresh(*words):
    """What it prints in a new process, and the modules that it loads."""
    done = subprocess.run(
        [sys.executable, "-c", LISTING_MODULES, *words],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return done.stdout, set(done.stderr.split())


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(*words, status=0):
        with pytest.raises(SystemExit) as ended:
            folkmoot.cli.main(words)
        assert ended.value.code == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("words", [(), ("--help",), ("-h",), ("--version",)])
def test_the_list_of_commands_and_the_version_load_no_parser(words):
    text, loaded = afresh(*words)
    assert text.strip()
    assert not loaded & {*HEAVY, "cyclopts", "rich", "folkmoot.cli.options", "folkmoot.api"}


def test_a_commands_help_loads_no_other_command():
    text, loaded = afresh("run", "--help")
    assert "--ask" in text
    assert not loaded & {*HEAVY, "folkmoot.api", "folkmoot.cli.social", "folkmoot.cli.commands"}


def test_no_command_loads_anything_heavy_before_it_runs():
    _, loaded = afresh("completion", "bash")
    assert "folkmoot.cli.users" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("group", sorted({path[0] for path in paths() if path[1:]}))
def test_a_group_that_is_loaded_alone_has_all_its_commands(group):
    for module in walk_packages(folkmoot.cli.__path__, "folkmoot.cli."):
        import_module(module.name)
    text, _ = afresh(group, "--help")
    assert set(re.findall(r"^│ (\w+) ", text, re.MULTILINE)) == set(members(load()[group]))


def test_the_overview_lists_every_command_that_any_module_defines(printed):
    for module in walk_packages(folkmoot.cli.__path__, "folkmoot.cli."):
        import_module(module.name)
    text = printed("--help")
    assert set(re.findall(r"^  (\w+)  ", text, re.MULTILINE)) == set(members(load()))
    assert max(map(len, text.splitlines())) <= 80


def test_each_entry_names_a_module_that_defines_it():
    app = load()
    for name, entry in COMMANDS.items():
        if function := app[name].default_command:
            assert function.__module__.split(".")[2] in entry.modules.split()


def test_the_version_is_the_installed_one(printed):
    assert printed("--version").strip() == version("folkmoot")
    assert printed("run", "--version").strip() == version("folkmoot")


@pytest.mark.parametrize("path", [(), *paths()], ids=" ".join)
def test_every_help_has_examples_that_parse(printed, path):
    (_, shown) = re.split(r"^Examples?: *\n", printed(*path, "--help"), flags=re.MULTILINE)
    examples = re.sub(r"\\ *\n", "", shown.split("\n\n")[0]).splitlines()
    assert examples
    for example in examples:
        program, *words = shlex.split(example)
        assert (program, *words[: len(path)]) == ("folkmoot", *path)
        function, _, _ = load().parse_args(words, exit_on_error=False, print_error=False)
        assert function.__module__.startswith("folkmoot.cli.")


def test_bad_usage_points_to_the_right_help(printed):
    assert "See folkmoot social erase --help." in printed("social", "erase", status=2)
    mistyped = printed("simulat", status=2)
    assert "simulate" in mistyped
    assert "See folkmoot --help." in mistyped


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("folkmoot s", {"search", "serve", "simulate", "social", "survey"}),
        ("folkmoot social be", {"believes", "bench"}),
        ("folkmoot run --rep", {"--repeats", "--replace", "--replay"}),
        ("folkmoot run --lang ''", {"en", "zh"}),
        ("folkmoot read no", {"notice.pdf"}),
    ],
)
def test_bash_completes(printed, tmp_path, typed, offered):
    (tmp_path / "script").write_text(printed("completion", "bash"), encoding="utf-8")
    (tmp_path / "notice.pdf").touch()
    press_tab = (
        f"source ./script; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
        '_folkmoot; echo "${COMPREPLY[@]}"'
    )
    replies = subprocess.check_output(["bash", "-c", press_tab], cwd=tmp_path, text=True)
    assert set(replies.split()) == offered


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_can_read_their_scripts(printed, shell):
    script = printed("completion", shell)
    assert "believes" in script
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    subprocess.run([shell, "-n"], input=script, encoding="utf-8", check=True)


def test_the_file_for_zsh_is_named_after_its_function(printed):
    """Under any other name, zsh loads the function and never calls it."""
    (name,) = re.findall(r"zsh: +(\w+),", printed("completion", "--help"))
    assert f"\n{name}() {{" in printed("completion", "zsh")
