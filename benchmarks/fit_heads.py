"""Fit the heads that the local back end ships, and write them into the package.

    python benchmarks/fit_heads.py FOLDER

FOLDER holds the labelled sets that docs/local-models.md describes.
"""

import argparse
from pathlib import Path

from heads.acts import fit_acts
from heads.names import fit_tagger
from heads.stances import fit_stance
from heads.training import act_training, chinese_training, english_training, stance_training

from folkmoot.models.local.fitted import save_head

HEADS = {
    "english_names": (english_training, fit_tagger),
    "chinese_names": (chinese_training, fit_tagger),
    "stance": (stance_training, fit_stance),
    "acts": (act_training, fit_acts),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=HEADS)
    options = parser.parse_args()
    for name in [options.only] if options.only else HEADS:
        training, fit = HEADS[name]
        cases, readings = training(options.folder)
        save_head(name, fit(cases, readings))
        print(f"{name}: fitted on {len(cases)} cases", flush=True)


if __name__ == "__main__":
    main()
