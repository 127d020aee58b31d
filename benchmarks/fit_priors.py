"""Fit the priors that ship, on public cascades, and write them into the package.

    python benchmarks/fit_priors.py DATA

DATA holds cascades/twitter_pheme.jsonl and cascades/reddit_ireland.jsonl. New priors change every
seed's numbers, so raise the platforms' ENGINE_VERSION with them.
"""

import argparse
from pathlib import Path

import folkmoot
from folkmoot.core.files import write_whole
from folkmoot.worlds.platforms import priors

SETS = ("twitter_pheme", "reddit_ireland")
SOURCE = "Twitter: PHEME; Reddit: r/ireland"
CREDIT = "PHEME: Zubiaga et al. 2016, CC BY. r/ireland: Meagher and Friel, MIT."


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    files = [options.data / "cascades" / f"{name}.jsonl" for name in SETS]
    fitted = folkmoot.calibrate(*files, workers=options.workers)
    named = fitted.priors.model_copy(update={"source": SOURCE, "credit": CREDIT})
    write_whole(Path(priors.__file__).with_suffix(".json"), priors.dump_priors(named))
    for name, *cells in fitted.comparison.tables[0].rows:
        print(f"| `{name}` | {' | '.join(cell.en for cell in cells)} |")


if __name__ == "__main__":
    main()
