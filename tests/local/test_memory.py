import platform
import subprocess
import sys

import pytest

LOAD_AND_CLOSE = """
from pathlib import Path
from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

def pages():
    print(Path("/proc/self/statm").read_text().split()[1])

judge = LocalJudge(Ledger(None), Silent())
judge.embed(["The library will close in March."])
pages()
judge.close()
pages()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs Linux with glibc")
def test_closing_gives_the_models_memory_back_to_the_system(models):
    printed = subprocess.check_output([sys.executable, "-c", LOAD_AND_CLOSE])
    loaded, closed = map(int, printed.split())
    assert closed < loaded / 2
