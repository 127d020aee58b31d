"""How soon a command answers."""

from statistics import median

from benchmarks.speed.children import folkmoot
from benchmarks.speed.tables import Goal, Table


def help_pages(options):
    table = Table("Start-up", ("command", "seconds", "processor seconds"))
    for words in ("--help", "--version", "run --help", "social check --help"):
        # The first writes the bytecode.
        _, *costs = (folkmoot(*words.split()) for _ in range(1 + 3 * options.passes))
        seconds = median(cost.seconds for cost in costs)
        processor = median(cost.processor_seconds for cost in costs)
        goal = Goal("under 0.3 s", seconds < 0.3) if words == "--help" else None
        table.add(f"`folkmoot {words}`", f"{seconds:.3f}", f"{processor:.3f}", goal=goal)
    return table
