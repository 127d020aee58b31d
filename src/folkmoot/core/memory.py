"""How much memory this process may use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from folkmoot.core.errors import InputError

_GIGABYTE = 10**9


def gigabytes(size: float) -> str:
    return f"{size / _GIGABYTE:,.1f} GB"


def usable_memory() -> float:
    if not (given := os.environ.get("FOLKMOOT_MEMORY_GB", "").strip()):
        return min(_memory_limits(), default=math.inf)
    with suppress(ValueError):
        if float(given) > 0:
            return float(given) * _GIGABYTE
    raise InputError(f"FOLKMOOT_MEMORY_GB is {given!r}. Give a number of gigabytes, such as 16.")


def _memory_limits() -> Iterator[int]:
    """The machine's, the process's and its container's, as far as the system tells them."""
    if os.name != "posix":
        return
    import resource

    yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            yield limit
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text("utf-8").splitlines():
            _, controllers, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for level in (Path(group), *Path(group).parents):
                with suppress(OSError, ValueError):  # No such file, or "max".
                    yield int(Path(f"/sys/fs/cgroup/{controllers}{level}", name).read_bytes())
