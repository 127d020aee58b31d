"""The command line: thin adapters over the public functions."""

import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from folkmoot.cli.contents import COMMANDS, overview, version
from folkmoot.cli.terminal import complain, drop, reader
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.language import has_han

_PIPE_CLOSED = 141  # As a shell reports SIGPIPE.


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_status(list(sys.argv[1:] if arguments is None else arguments)))


def _status(words: list[str]) -> int:
    try:
        status = _obey(words)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        from folkmoot.cli.interrupts import stopped

        return stopped()
    except BrokenPipeError:
        drop(sys.stdout)
        complain("The output was cut short, since its reader closed the pipe. No work is lost.")
        return _PIPE_CLOSED
    except Exception as error:
        if (failure := _in_plain_words(error)) is None:
            raise
        complain(str(failure))
        _flush_or_drop()
        return failure.exit_status
    finally:
        reader.language, reader.traditional = "en", False
    return status


def _in_plain_words(error: Exception) -> FolkmootError | None:
    if isinstance(error, FolkmootError):
        return error
    from folkmoot.store.faults import explained

    if (failure := explained(error)) or not isinstance(error, OSError):
        return failure
    return FolkmootError(f"{error}. Mend that, then run the same command again.")


def _flush_or_drop() -> None:
    """The output itself may be what cannot be written."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        drop(sys.stdout)


def _obey(words: list[str]) -> int:
    """Loads only the command that is named, and for the list of commands not even the parser."""
    if words in ([], ["--help"], ["-h"], ["--version"]):
        print(version() if words == ["--version"] else overview())
        return 0

    from folkmoot.cli.interrupts import interruptible

    with interruptible():
        return _command(words)


def _command(words: list[str]) -> int:
    from cyclopts import CycloptsError

    from folkmoot.cli.app import load

    app = load(words[:1] if words[0] in COMMANDS else COMMANDS)
    try:
        status = app(words, exit_on_error=False, print_error=False, result_action="return_value")
    except CycloptsError as error:
        from folkmoot.cli.wording import speak_as

        speak_as(max(words, key=lambda word: (has_han(word), len(word))))
        error.verbose = False
        command = " ".join(["folkmoot", *app.parse_commands(words)[0]])
        raise InputError(f"{error} See {command} --help.") from error
    return int(status or 0)
