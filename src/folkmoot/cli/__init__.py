"""The command line: thin adapters over the public functions."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import CycloptsError

from folkmoot.cli import (  # noqa: F401
    cast_questions,
    commands,
    debates,
    doctor,
    forecasts,
    mcp,
    minds,
    modules,
    panel,
    panel_review,
    report_questions,
    reproduction,
    serve,
    social,
    social_answer,
    social_bench,
    social_bridge,
    studies,
    users,
)
from folkmoot.cli.app import app
from folkmoot.cli.terminal import complain
from folkmoot.core.errors import FolkmootError, InputError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_status(arguments))


def _status(arguments: Sequence[str] | None) -> int:
    try:
        status = app(
            arguments, exit_on_error=False, print_error=False, result_action="return_value"
        )
        sys.stdout.flush()
    except CycloptsError as error:
        error.verbose = False
        complain(f"{error} See folkmoot --help.")
        return InputError.exit_status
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
    return int(status or 0)
