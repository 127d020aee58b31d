import json
import subprocess
import sys

import pytest

from tests.commands.driving import EXAMPLES


@pytest.fixture(scope="module")
def seen(apart, tmp_path_factory):
    script = [sys.executable, "-m", "tests.sturdiness.small_disk", tmp_path_factory.mktemp("disk")]
    done = subprocess.run(
        [*apart, *script], cwd=EXAMPLES.parent, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", ["run", "replace", "simulate", "panel", "social"])
def test_a_full_disk_is_named_and_the_same_command_then_gives_the_same(seen, name):
    complaints, result, usual = seen["full"][name]
    assert len(complaints) > 1
    for _, said in complaints:
        assert "/disk" in said
        assert "Free some space" in said or "free space" in said
    assert result == usual
    assert seen["scraps"] == []


def test_a_server_on_a_full_disk_says_so_and_goes_on(seen):
    server = seen["server"]
    for status, detail in server["refusals"]:
        assert status == 507
        assert "Free some space" in detail or "free space" in detail
    assert server["afterwards"] == ["ready", 1]
    assert "Traceback" not in server["log"]


def test_a_read_only_folder_is_named_and_can_still_be_read(seen):
    for status, said in seen["read_only"].values():
        assert status in (1, 2)
        assert "/disk" in said
        assert "writable" in said
    assert seen["verified"] == 0
