"""The command line: thin adapters over the public functions."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from folkmoot.cli.contents import COMMANDS, overview, version
from folkmoot.cli.terminal import complain
from folkmoot.core.errors import FolkmootError, InputError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_status(list(sys.argv[1:] if arguments is None else arguments)))


def _status(words: list[str]) -> int:
    try:
        status = _obey(words)
        sys.stdout.flush()
    except FolkmootError as error:
        complain(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        complain("Stopped. The same command goes on from here.")
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        complain(f"{error}. Mend that, then run the same command again.")
        return FolkmootError.exit_status
    return status


def _obey(words: list[str]) -> int:
    """Loads only the command that is named, and for the list of commands not even the parser."""
    if words in ([], ["--help"], ["-h"], ["--version"]):
        print(version() if words == ["--version"] else overview())
        return 0

    from cyclopts import CycloptsError

    from folkmoot.cli.app import load

    app = load(words[:1] if words[0] in COMMANDS else COMMANDS)
    try:
        status = app(words, exit_on_error=False, print_error=False, result_action="return_value")
    except CycloptsError as error:
        error.verbose = False
        command = " ".join(["folkmoot", *app.parse_commands(words)[0]])
        raise InputError(f"{error} See {command} --help.") from error
    return int(status or 0)
