"""What two machines must share to make the same runs."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_RULES = (".py", ".json", ".toml", ".yml", ".yaml")


@cache
def release() -> str:
    """The code is digested, for two checkouts can bear one version and have two engines."""
    code = hashlib.sha256()
    files = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("*")}
    for name, path in sorted(files.items()):
        # The workbench's pages are built on some machines only.
        if path.suffix in _RULES and not name.startswith("web/"):
            code.update(name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return (
        f"Folkmoot {version('folkmoot')} (code {code.hexdigest()[:12]}, "
        f"NumPy {version('numpy')}, Numba {version('numba')})"
    )
