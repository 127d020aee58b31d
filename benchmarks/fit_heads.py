"""Fit the heads that the local back end ships, and write them into the package.

    python benchmarks/fit_heads.py FOLDER

FOLDER holds the labelled sets that benchmarks/extraction.py describes.
"""

import argparse
from functools import partial
from pathlib import Path

from heads.acts import fit_acts
from heads.confidences import fit_pairs
from heads.names import fit_tagger
from heads.stances import fit_stance
from heads.training import (
    act_training,
    chinese_training,
    disclosure_training,
    english_training,
    overreach_training,
    rough_sensitive_training,
    sensitive_training,
    stance_training,
)

from folkmoot.models.local.fitted import save_head

HEADS = {
    "english_names": (english_training, fit_tagger),
    "chinese_names": (chinese_training, fit_tagger),
    "stance": (stance_training, fit_stance),
    "acts": (act_training, fit_acts),
    "disclosure": (disclosure_training, partial(fit_pairs, recall=0.925, clue_share=0.1)),
    "overreach": (
        overreach_training,
        partial(fit_pairs, recall=0.885, clue_share=0.2, penalty=0.4),
    ),
    "sensitive": (sensitive_training, partial(fit_pairs, recall=0.96, clue_share=0.2)),
    "sensitive_roughly": (
        rough_sensitive_training,
        partial(fit_pairs, recall=0.98, clue_share=0.1, penalty=0.15),
    ),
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
