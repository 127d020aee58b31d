"""The benchmark's instruments. Nothing here is timed."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("the benchmark needs Linux", allow_module_level=True)

from benchmarks.speed import probes
from benchmarks.speed.children import ChildError, measure
from benchmarks.speed.tables import Goal, Table
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario

TWO_HOLDERS = """
import os, time
child = os.fork()
held = b"x" * 100_000_000
if child:
    os.waitpid(child, 0)
else:
    time.sleep(1.5)
"""


def test_like_for_like_fills_the_follows_and_the_feeds():
    scenario = adjust(load_scenario(probes.SCENARIO), {"crowd": 1000}, {})
    usual, full = probes.step(scenario), probes.full_step(scenario)
    assert usual["follows"] < full["follows"] == pytest.approx(20, abs=0.1)  # A few are muted.
    assert full["read"] > max(3.5, usual["read"])


def test_memory_is_summed_over_a_commands_processes():
    assert measure(sys.executable, "-c", TWO_HOLDERS).gigabytes > 0.2


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(ChildError, match=r"with 1\.\nbroken"):
        measure(sys.executable, "-c", "raise SystemExit('broken')")


def test_a_missed_goal_is_shown():
    table = Table("Start-up", ("seconds",))
    table.add("0.4", goal=Goal("under 0.3", met=False))
    assert not table.holds
    assert table.markdown(judged=True).endswith("| 0.4 | under 0.3: **missed** |")
