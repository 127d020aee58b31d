"""How well a regulation's clauses are read: what each lays on people, and on whom.

    python benchmarks/clauses.py [--model local] [--misses]

It scores the clauses that the rules were developed on, and then the unseen ones. All labels are
model-labelled. `--misses` lists the errors of the first set only: do not tune on the second.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from statements import scenario_of

from folkmoot.casting.statements.acts import acts
from folkmoot.casting.statements.impositions import impositions_in
from folkmoot.casting.statements.reading import read_sentences
from folkmoot.casting.statements.weighing import weigh
from folkmoot.core.language import detect_language, to_simplified
from folkmoot.core.progress import Silent
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger

LABELLED = Path(__file__).parent / "labelled"
KINDS = {
    "restriction": "ban",
    "duty": "duty",
    "penalty": "penalty",
    "monitoring": "monitoring",
    "burden": "fee",
}


def cases(name):
    lines = (LABELLED / name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


def kind_of(text, backend):
    """That of its gravest offence, if it draws an objection: "other" where that is no rule."""
    scenario = scenario_of(["cost", "freedom"], [text])
    read = read_sentences(text, scenario, backend)
    if not weigh(read, scenario, 1).objections:
        return "none"
    done = [each for sentence in read for _, own in sentence.clauses for each in own.acts.items()]
    _, gravest = min((strength * acts()[act].effect, act) for act, strength in done)
    return KINDS.get(gravest, "other")


def checks(kind, who, text, found):
    yield "kind right", found == kind
    yield f"  {kind}", found == kind
    if kind != "none":
        yield "a burden draws an objection", found != "none"
    if who == "authority":
        yield "an authority's own duty draws none", found == "none"
    elif who != "-":
        subjects = " ".join(each.subject for each in impositions_in(text))
        yield "those bound are found", to_simplified(who).lower() in subjects.lower()


def score(name, backend, *, misses):
    tallies = defaultdict(lambda: {"en": [], "zh": []})
    for kind, who, text in cases(name):
        found = kind_of(text, backend)
        results = dict(checks(kind, who, text, found))
        for check, right in results.items():
            tallies[check][detect_language(text)].append(right)
        if misses and not all(results.values()):
            print(f"{kind} on {who}, read as {found}: {text}")
    print(f"{name:36}{'English':>10}{'Chinese':>10}")
    for check, languages in sorted(tallies.items(), key=lambda each: each[0].startswith(" ")):
        counts = (f"{sum(own)} of {len(own)}" for own in languages.values())
        print(f"{check:36}" + "".join(f"{count:>10}" for count in counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="local")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with open_backend(options.model, Ledger(None), Silent()) as backend:
        score("clauses.txt", backend, misses=options.misses)
        score("clauses_unseen.txt", backend, misses=False)


if __name__ == "__main__":
    main()
