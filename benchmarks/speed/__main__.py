"""Print the tables of docs/speed.md.

python -m benchmarks.speed [PART ...] [--quick] [--article FILE] [--pdf FILE] [--book FILE]
"""

import argparse
import os
import platform
import re
import sys
import time
from pathlib import Path

from benchmarks.speed import crowds, documents, start_up
from benchmarks.speed.children import ROOT, ChildError
from benchmarks.speed.tables import SkippedError

PARTS = {
    "mesa": crowds.against_mesa,
    "oasis": crowds.against_oasis,
    "growth": crowds.growth,
    "million": crowds.million,
    "workers": crowds.workers,
    "logging": crowds.logging,
    "studies": documents.studies,
    "text": documents.ten_times_the_text,
    "help": start_up.help_pages,
}


def read_options():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description="Print the tables of docs/speed.md. The exit status is 1 if a goal is missed "
        "or a part fails.",
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; usually all")
    add("--quick", action="store_true", help="small sizes and one pass; no goal is judged")
    add("--ten-million", action="store_true", help="with `million`, also run 10,000,000 people")
    add("--article", type=Path, default=ROOT / "examples/car_free_centre/article.md")
    add("--pdf", type=Path, help="a long PDF, for `studies`")
    add("--book", type=Path, help="a UTF-8 text of 150,000 characters or more, for `text`")
    add("--ask", default="How will people react to this?", help="the studies' question")
    options = parser.parse_args()
    for part in set(options.parts) - set(PARTS):
        parser.error(f"there is no part {part}; choose from {', '.join(PARTS)}")
    for file in filter(None, (options.article, options.pdf, options.book)):
        if not file.is_file():
            parser.error(f"{file} is not a file")
    if sys.platform != "linux":
        parser.error("it needs Linux, to pin cores, read memory and cut the peers' network")
    options.passes = 1 if options.quick else 3
    return options


def machine():
    named = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return (
        f"{len(os.sched_getaffinity(0))} cores of {named[1] if named else platform.machine()}, "
        f"Python {platform.python_version()}. Load at the start: {os.getloadavg()[0]:.1f}."
    )


def main():
    options = read_options()
    print(machine(), "Quick: these figures are only a trial." * options.quick, flush=True)
    faults = 0
    for name in options.parts or PARTS:
        started = time.perf_counter()
        try:
            table = PARTS[name](options)
        except SkippedError as reason:
            print(f"\n`{name}` was not measured: {reason}", flush=True)
        except ChildError as error:
            print(f"\n`{name}` failed: {error}", flush=True)
            faults += 1
        else:
            print(f"\n{table.markdown(judged=not options.quick)}", flush=True)
            faults += not (options.quick or table.holds)
        print(f"({name}: {time.perf_counter() - started:.0f} s)", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
