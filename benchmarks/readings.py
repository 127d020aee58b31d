"""How well the writer's checks tell a faithful sentence from an unfaithful one.

    python benchmarks/readings.py [MODEL]

It sets the checks on wording against the judge's `entail`, and both together. It leaves out the
checks that need a study: those on numbers, quotations and who speaks.
"""

import sys
from contextlib import closing
from pathlib import Path

from folkmoot.core.progress import Silent
from folkmoot.models.backends import open_backend
from folkmoot.report.writer.fidelity import LEAST_HELD, reversal, share_held, speeches, unsaid
from folkmoot.store.ledger import Ledger


def cases():
    passage = ""
    for line in (Path(__file__).parent / "labelled/readings.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            passage = line[2:]
        elif line.startswith(("+", "-")):
            yield passage, line[2:], line[0] == "+"


def passes_on_wording(passage, text):
    invented = any(unsaid(text[speech], [passage]) for speech in speeches(text))
    return not (invented or reversal(text, [passage])) and share_held(text, [passage]) >= LEAST_HELD


def main(model="local"):
    labelled = list(cases())
    pairs = [(passage, text) for passage, text, _ in labelled]
    with closing(Ledger(None)) as ledger, open_backend(model, ledger, Silent()) as backend:
        judged = [each is not None and each.yes >= 0.5 for each in backend.judge.entail(pairs)]
    worded = [passes_on_wording(*pair) for pair in pairs]
    both = [all(each) for each in zip(worded, judged, strict=True)]
    for name, passed in (("wording", worded), ("entail", judged), ("both", both)):
        for label, faithful in (("faithful", True), ("unfaithful", False)):
            own = [ok for ok, case in zip(passed, labelled, strict=True) if case[2] == faithful]
            print(f"{name}: {sum(own)} of {len(own)} {label} sentences pass")


if __name__ == "__main__":
    main(*sys.argv[1:])
