"""Entity F1 and stance accuracy of the local back end.

    python benchmarks/extraction.py FOLDER            refit by folds; no story is seen and scored
    python benchmarks/extraction.py FOLDER --shipped  score the shipped heads through the judge

The shipped heads were fitted on one half of each public set, so `--shipped` is fair only on other
stories.

FOLDER holds the public sets, which the project does not, as JSON Lines. A line of
uner_en_pud.jsonl, uner_zh_gsdsimp.jsonl or wikigold.jsonl has `id`, `text` and `entities`, each
with `start`, `end` and a `type` of PER, ORG, LOC or MISC. One of perspectrum_stance.jsonl has `id`,
`text`, `target` and a `label` of favor or against. An id is the story, then `-` or `#` (always `#`
in Perspectrum), then a number.
"""

import argparse
from pathlib import Path

import numpy as np
from heads.cases import folds, name_f1, public_names, public_stances
from heads.names import cross_validate_tagger
from heads.stances import cross_validate_stance
from heads.training import chinese_training, english_training, stance_training

from folkmoot.core.language import has_han
from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

FOLDS = 5


def report_names(cases, found, sources):
    for source in sources:
        chosen = [pair for pair in zip(cases, found, strict=True) if pair[0].source == source]
        f1 = name_f1(*zip(*chosen, strict=True))
        print(f"names   {source:<24} {len(chosen):>4} texts  F1 {f1:.3f}", flush=True)


def report_stances(cases, verdicts):
    groups = {}
    for case, verdict in zip(cases, verdicts, strict=True):
        label = f"{case.source} ({'zh' if has_han(case.text) else 'en'})"
        groups.setdefault(label, []).append((case.side, verdict.lean))
    for label, rows in groups.items():
        sides, leans = np.array(rows).T
        sided = sides != 0
        if sided.any():
            right = np.mean((leans[sided] > 0) == (sides[sided] > 0))
            error = np.sqrt(right * (1 - right) / sided.sum())
            print(
                f"stance  {label:<24} {sided.sum():>4} sided  accuracy {right:.3f} "
                f"(standard error {error:.3f}), mean |lean| {np.abs(leans[sided]).mean():.2f}"
            )
        if not sided.all():
            strength = np.abs(leans[~sided]).mean()
            print(f"stance  {label:<24} {(~sided).sum():>4} of no side, mean |lean| {strength:.2f}")


def cross_validate(folder):
    print(f"{FOLDS}-fold cross-validation by story")
    for training, sources in (
        (english_training, ("uner_en_pud", "wikigold")),
        (chinese_training, ("uner_zh_gsdsimp", "model-labelled")),
    ):
        cases, readings = training(folder)
        report_names(cases, cross_validate_tagger(cases, readings, folds(cases, FOLDS)), sources)
    cases, readings = stance_training(folder)
    report_stances(cases, cross_validate_stance(cases, readings, folds(cases, FOLDS)))


def score_shipped(folder):
    print("Shipped heads (flattering on the stories that they were fitted on)")
    judge = LocalJudge(Ledger(None), Silent())
    for source in ("uner_en_pud", "wikigold", "uner_zh_gsdsimp"):
        cases = public_names(folder, source)
        report_names(cases, judge.find_mentions([case.text for case in cases]), [source])
    cases = public_stances(folder)
    report_stances(cases, judge.judge_stance([(case.text, case.claim) for case in cases]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shipped", action="store_true")
    options = parser.parse_args()
    (score_shipped if options.shipped else cross_validate)(options.folder)


if __name__ == "__main__":
    main()
