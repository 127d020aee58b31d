"""The application, on which each module of commands registers its own."""

from collections.abc import Iterable
from importlib import import_module

from cyclopts import App, Parameter

from folkmoot.cli.contents import COMMANDS, PURPOSE, version
from folkmoot.cli.examples import examples_of

app = App(
    name="folkmoot",
    help=PURPOSE,
    version=version,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=False,
)


def load(names: Iterable[str] = COMMANDS) -> App:
    """The application, with at least these commands."""
    for name in names:
        for module in COMMANDS[name].modules.split():
            import_module(f"folkmoot.cli.{module}")
        command = app[name]
        command.help_epilogue = examples_of(name)
        for member in command:
            if not member.startswith("-"):
                command[member].help_epilogue = examples_of(f"{name} {member}")
    return app
