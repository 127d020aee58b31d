"""With the local models, nothing tries to leave.

Each command runs with no route out, and under strace, which sees what native libraries and child
processes do too. A connection, a datagram and a name lookup all need a socket.
"""

import os
import shlex
import subprocess
import sys

import pytest
from huggingface_hub import constants
from platformdirs import user_cache_path

from tests.commands.driving import EXAMPLES
from tests.needs import local_judge, program

NOTICE = """# Library to close

Mayor Dana Okafor said the Elm Street library will close in March to save money.

"Children will lose their only quiet place," said Tom Reyes, a teacher.
"""
FOLKMOOT = (sys.executable, "-m", "folkmoot")


@pytest.fixture
def traced(apart, tmp_path):
    """Runs a command in a bare environment, and gives its exit status and its network calls."""
    (cache := tmp_path / "cache").mkdir()
    (cache / "folkmoot").symlink_to(user_cache_path("folkmoot"))
    (tmp_path / "resolv.conf").write_text("nameserver 127.0.0.1\n")
    # No opt-out is inherited, nor a sign of CI, in which some libraries keep quiet.
    bare = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "XDG_CACHE_HOME": str(cache),
        "HF_HUB_CACHE": constants.HF_HUB_CACHE,
        "OPENAI_API_KEY": "sk-never-used",
        "ANTHROPIC_API_KEY": "sk-never-used",
    }
    # A lookup, if one is made, finds only the namespace's own loopback.
    seal = (
        "mount --bind resolv.conf /etc/resolv.conf && "
        "{ [ ! -d /run/nscd ] || mount -t tmpfs none /run/nscd; }"
    )
    watch = "-f --seccomp-bpf -qq -e signal=none -e trace=socket,connect -o calls.txt"

    def traced(*words):
        line = f"{seal} && exec {program('strace')} {watch} {shlex.join(map(str, words))}"
        done = subprocess.run(
            [*apart, "sh", "-c", line], cwd=tmp_path, env=bare, capture_output=True, check=False
        )
        calls = (tmp_path / "calls.txt").read_text().splitlines()
        (tmp_path / "calls.txt").unlink()
        return done, [call for call in calls if "socket(" in call or "connect(" in call]

    return traced


def test_a_study_an_interview_and_a_forecast_open_no_socket(traced, tmp_path):
    local_judge()
    (tmp_path / "notice.md").write_text(NOTICE)
    question = "How will residents react to closing the library?"
    small = ("--crowd", 200, "--rounds", 6, "--repeats", 2, "--workers", 2)
    for words in (
        ("run", "notice.md", "--ask", question, "--out", "study", *small),
        ("interview", "study", "Tom Reyes", "What do you make of the plan?"),
        ("forecast", "messages", EXAMPLES / "forecasts" / "messages.csv"),
    ):
        done, calls = traced(*FOLKMOOT, *words)
        assert (done.returncode, calls) == (0, []), done.stderr.decode()
    assert '"model": "local"' in (tmp_path / "study" / "results.json").read_text("utf-8")
    # ONNX Runtime's telemetry would keep a device id and its unsent events here.
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["folkmoot"]


@pytest.mark.parametrize(
    ("attempt", "port"),
    [
        ("ctypes.CDLL(None).gethostbyname(b'folkmoot.invalid')", 53),
        ("socket.socket().connect_ex(('127.0.0.1', 8080))", 8080),
    ],
    ids=["a native lookup", "a connection"],
)
def test_the_check_sees_an_attempt_that_fails_in_silence_in_a_child(traced, attempt, port):
    done, calls = traced(sys.executable, "-c", f"import ctypes, os, socket; os.fork() or {attempt}")
    assert done.returncode == 0
    assert any(f"htons({port})" in call for call in calls)
