"""When the machine refuses: no room, no right to write, or no memory."""

import errno
from pathlib import Path

from folkmoot.core.errors import FolkmootError

_AGAIN = "then try again: finished work is kept."


class MachineError(FolkmootError):
    """The work is sound, and goes on once the machine allows it."""


def no_room(place: object) -> MachineError:
    return MachineError(f"The disk is full{_at(place)}. Free some space, {_AGAIN}")


def not_allowed(place: object, cause: str) -> MachineError:
    return MachineError(
        f"Access is refused{_at(place)} ({cause}). Make it writable, or work on a copy in a "
        f"folder of your own, {_AGAIN}"
    )


def disk_fault(place: object, cause: str) -> MachineError:
    return MachineError(
        f"A file could not be written or read{_at(place)} ({cause}). Check the disk's free space, "
        f"your quota and any limit on a file's size, {_AGAIN}"
    )


def machine_error(error: BaseException, place: Path | None = None) -> MachineError | None:
    """The error in a user's words, if the machine is its cause. `place` is where it was at work."""
    if isinstance(error, MemoryError):
        return MachineError(
            "There is not enough memory. Close other programs, or ask for fewer workers or a "
            f"smaller study, {_AGAIN}"
        )
    if not isinstance(error, OSError):
        return None
    where, cause = error.filename2 or error.filename or place, error.strerror or ""
    match error.errno:
        case errno.ENOMEM:
            return machine_error(MemoryError())
        case errno.ENOSPC:
            return no_room(where)
        case errno.EDQUOT | errno.EFBIG | errno.EIO:
            return disk_fault(where, cause)
        case errno.EROFS | errno.EACCES:
            return not_allowed(where, cause)
    return None


def _at(place: object) -> str:
    return f" at {place}" if place else ""
