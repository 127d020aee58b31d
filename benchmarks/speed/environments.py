"""The peers, each in an environment of its own in the user's cache, and run with no network."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.speed.children import ChildError, measure

_NO_ROUTE = ("unshare", "--net", "--map-root-user")


@dataclass(frozen=True)
class Peer:
    name: str
    script: str
    installs: tuple[tuple[str, ...], ...]
    """One call of pip for each, in order."""

    def run(self, *arguments):
        """The figures of each pass."""
        if not shutil.which(_NO_ROUTE[0]):
            raise ChildError("Peers run with no network, which needs `unshare` from util-linux.")
        script = Path(__file__).with_name("peers") / self.script
        return measure(*_NO_ROUTE, self._python(), "-I", script, *arguments, cores=1).json

    def _python(self):
        home = user_cache_path("folkmoot") / "benchmarks" / self.name
        python, receipt = home / "bin/python", home / "installed.txt"
        wanted = "".join(f"{' '.join(packages)}\n" for packages in self.installs)
        if python.exists() and receipt.exists() and receipt.read_text() == wanted:
            return python
        print(f"Installing {self.name} into {home}, once.", file=sys.stderr)
        pip = (python, "-m", "pip", "install", "--quiet")
        for command in (
            (sys.executable, "-m", "venv", "--clear", home),
            *((*pip, *packages) for packages in self.installs),
        ):
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise ChildError(f"{self.name} could not be installed. The reason is above.")
        receipt.write_text(wanted)
        return python


MESA = Peer("mesa", "mesa_reference.py", (("mesa==3.3.1", "networkx"),))
OASIS = Peer("oasis", "oasis_platform.py", (("torch==2.13.0",), ("camel-oasis==0.2.5", "mcp<2")))
