"""Commands on a small disk that fills up or turns read-only. It prints what happened as JSON.

Run it in a mount namespace of its own: python -m tests.sturdiness.small_disk FOLDER [GROWTH]
"""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from folkmoot.cli import main
from tests.commands.driving import EXAMPLES, study_arguments
from tests.web.hosting import Server
from tests.web.studies.driving import Study, upload

KILOBYTE = 1024


def call(*arguments):
    """An exception ends this script, as its traceback would have met the user."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, arguments)))
        except SystemExit as end:
            return end.code, err.getvalue().strip().rpartition("\n")[2], out.getvalue()
    raise AssertionError("main always exits")


def commands(folder, messages):
    small = ("--steps", 3, "--repeats", 2, "--workers", 1)
    world = next((EXAMPLES / "worlds" / "public_goods").rglob("init_config.json"))
    hypothesis = messages.with_name("hypothesis.json")
    return {
        "run": study_arguments(folder / "study"),
        "replace": study_arguments(folder / "study", "--seed", 1, "--replace"),
        "simulate": ("simulate", world, "--out", folder / "world", *small),
        "panel": ("panel", hypothesis, "--out", folder / "panel"),
        "social": ("social", "observe", messages, "--store", folder / "social.db"),
    }


def gist(name, arguments):
    """What must not depend on how the work went."""
    if name == "social":
        return call("social", "export", *arguments[-2:])[2].count("Tuesday")
    out = Path(arguments[arguments.index("--out") + 1])
    if name == "panel":
        return json.loads((out / "panel.json").read_bytes())["structure"]
    metrics = json.loads((out / "results.json").read_bytes())["metrics"]
    return metrics, [call("verify", each)[0] for each in (out, *out.glob("earlier/*"))]


def leave(disk, room):
    (disk / "ballast").unlink(missing_ok=True)
    with (disk / "ballast").open("wb") as ballast, suppress(OSError):
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free - room)


def squeezed(disk, arguments, growth):
    """The same command again and again, with more room each time. Returns its complaints."""
    complaints = []
    while True:
        leave(disk, int(8 * KILOBYTE * (growth ** len(complaints) - 1)))
        status, said, _ = call(*arguments)
        if not status:
            (disk / "ballast").unlink()
            return complaints
        complaints.append((status, said))
        assert len(complaints) < 200, complaints


def served(home):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with Server(home) as server:
        study = Study(server.admin)
        leave(home, 0)
        refusals = [upload(server.admin), server.admin.post(f"{study.path}/read")]
        (home / "ballast").unlink()
        state = study.cast().get()["state"]
        studies = server.admin.get("/studies").json()["total"]
    return {
        "refusals": [(each.status_code, each.json()["detail"]) for each in refusals],
        "afterwards": [state, studies],
        "log": server.log.read_text(),
    }


def play(root, growth):
    disk, roomy, messages = root / "disk", root / "roomy", root / "messages.jsonl"
    said = {"speaker": "Ines", "audience": ["Tom"], "text": "I will send the deck on Tuesday."}
    messages.write_text((json.dumps(said) + "\n") * 40)
    hypothesis = {"assumptions": ["A choir of 30"], "goals": ["Everyone sings in tune"]}
    (root / "hypothesis.json").write_text(json.dumps({"hypothesis": hypothesis}))
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "none", disk], check=True)

    seen = {"full": {}}
    for name, arguments in commands(disk, messages).items():
        usual = commands(roomy, messages)[name]
        assert call(*usual)[0] == 0
        complaints = squeezed(disk, arguments, growth)
        seen["full"][name] = complaints, gist(name, arguments), gist(name, usual)
    seen["scraps"] = [str(path) for path in disk.rglob("*.partial*")]
    seen["server"] = served(disk)

    subprocess.run(["mount", "-o", "remount,ro,bind", disk], check=True)
    os.environ["FOLKMOOT_HOME"] = str(disk)
    writers = commands(disk, messages) | {"serve": ("serve", "--port", 0)}
    seen["read_only"] = {name: call(*arguments)[:2] for name, arguments in writers.items()}
    seen["verified"] = call("verify", disk / "study")[0]
    return seen


if __name__ == "__main__":
    os.environ["FOLKMOOT_MODEL"] = "mock"
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    folder, growth = [*sys.argv[1:], 3][:2]
    print(json.dumps(play(Path(folder), float(growth))))
