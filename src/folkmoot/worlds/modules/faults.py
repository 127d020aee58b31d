"""An exception in somebody's module, told as its file, its line and its cause."""

import errno
import inspect
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.machine import machine_error

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_PRODUCT = str(Path(__file__).parents[2])
_LIBRARIES = (_PRODUCT, "<", *(sysconfig.get_path(name) for name in ("stdlib", "purelib")))


class ModuleError(InputError):
    """A world or an agent failed in its own code."""


def blame(error: BaseException, doing: str, cls: type | None = None) -> FolkmootError:
    if isinstance(error, OSError) and error.errno in _NO_ROOM and (full := machine_error(error)):
        return full
    return ModuleError(f"{fault_of(error, doing, cls)} Mend the module, or what it was given.")


def fault_of(error: BaseException, doing: str, cls: type | None = None) -> str:
    cause = str(error)
    if isinstance(error, ValidationError):
        faults = error.errors()
        cause = "; ".join(
            f"{'.'.join(map(str, f['loc']))}: {f['msg']}".lstrip(": ") for f in faults
        )
    said = f"{type(error).__name__}: {cause}" if cause else type(error).__name__
    return f"{_place(error, cls)}{doing} raised {said.rstrip('.')}."


@contextmanager
def blaming(doing: str, cls: type) -> Iterator[None]:
    try:
        yield
    except FolkmootError:
        raise
    except (Exception, SystemExit) as error:
        raise blame(error, doing, cls) from error


def source_of(cls: type) -> str | None:
    """A file that was loaded by path may be known only to its functions."""
    with suppress(TypeError, OSError):
        return inspect.getsourcefile(cls)
    functions = (each for each in vars(cls).values() if inspect.isfunction(each))
    return next((inspect.unwrap(each).__code__.co_filename for each in functions), None)


def _place(error: BaseException, cls: type | None) -> str:
    """The deepest line of the user's own, or else of the class's file."""
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        return f"{error.filename}, line {error.lineno}: "
    source = source_of(cls) if cls else None
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    if own := own or [frame for frame in frames if frame.filename == source]:
        return f"{own[-1].filename}, line {own[-1].lineno}: "
    return f"{source}: " if source else ""
