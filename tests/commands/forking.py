"""Give a command a process of its own, forked from one that has already made the slow imports."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from folkmoot.cli import main

_PRELOADED = ["cyclopts", "folkmoot.api.making.studies", __name__]
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "TMP", "HOME", "XDG_", "NUMBA_")
_USUAL = dict(os.environ)


def run_command(words, environment):
    """As `python -m folkmoot`, which it falls back on where a fork could behave otherwise."""
    changed = {name for name, _ in environment.items() ^ _USUAL.items()}
    if sys.platform != "linux" or any(name.startswith(_READ_AT_START) for name in changed):
        line = [sys.executable, "-m", "folkmoot", *words]
        return subprocess.run(line, capture_output=True, encoding="utf-8", env=environment)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "out"), Path(folder, "err")
        process = context.Process(target=_obey, args=(words, environment, files))
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        printed = (file.read_text("utf-8") for file in files)
        return subprocess.CompletedProcess(words, process.exitcode, *printed)


def _obey(words, environment, files):
    os.environ.clear()
    os.environ.update(environment)
    for number, file in enumerate(files, start=1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    main(words)
