"""Processor time and peak memory of the local back end, on an English text of your choice.

    python benchmarks/local_speed.py TEXT [--every N]

Point XDG_CACHE_HOME at an empty folder to include the first conversion in the peak.
"""

import argparse
import resource
import sys
import time
from pathlib import Path

from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

PAIRS = 30
CLAIM = "Families can afford their homes."


def measure(label, task, items):
    task(items[:1])
    wall, processor = time.perf_counter(), time.process_time()
    task(items[1:])
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    count = len(items) - 1
    print(
        f"{label:<14} {count:>5} items  {wall:6.1f} s  {processor:6.1f} processor s  "
        f"{1000 * processor / count:5.0f} ms each",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--every", type=int, default=1, help="read only every Nth paragraph")
    options = parser.parse_args()
    blocks = options.text.read_text(encoding="utf-8-sig").split("\n\n")
    paragraphs = [" ".join(block.split()) for block in blocks if block.strip()][:: options.every]
    print(f"{sum(map(len, paragraphs)):,} characters; pairs hold 30 words of text")
    pairs = [(" ".join(p.split()[:30]), CLAIM) for p in paragraphs if p.count(" ") >= 30]
    judge = LocalJudge(Ledger(None), Silent())
    measure("find_mentions", judge.find_mentions, paragraphs)
    measure("embed", judge.embed, paragraphs)
    measure("entail", judge.entail, pairs[: PAIRS + 1])
    measure("judge_stance", judge.judge_stance, pairs[: PAIRS + 1])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f} MB")


if __name__ == "__main__":
    main()
