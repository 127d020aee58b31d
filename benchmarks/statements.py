"""How well statements are judged, on drafts and sentences that the head was not fitted on.

    python benchmarks/statements.py [--model local] [--repeats 40]

Each case's drafts run as arms before a small crowd, in which one segment holds each concern.
All labels are model-labelled. Do not tune on them.
"""

import argparse
import tomllib
from itertools import combinations
from statistics import fmean

import numpy as np
from heads.acts import LABELLED, act_cases

from folkmoot.casting import catalogue
from folkmoot.casting.rating import known_concern
from folkmoot.casting.statements import appraise_arms
from folkmoot.casting.statements.acts import acts
from folkmoot.casting.statements.reading import read_sentences
from folkmoot.core.language import detect_language
from folkmoot.core.progress import Silent
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Arm, Narrative, Principal, Scenario, Segment, Size


def scenario_of(concerns, texts):
    appeal = dict.fromkeys(concerns, 0.3)
    outline = Scenario(
        question=texts[0],
        language=detect_language(texts[0]),
        proposal="Taking the side of the organisation",
        size=Size(crowd=1000, rounds=36),
        segments=(Segment(id="all", name="all", share=1),),
        narratives=(Narrative(id="none", name="none", text="none", stance=0),),
    )
    return outline.model_copy(
        update={
            "concerns": tuple(known_concern(key, outline) for key in concerns),
            "segments": tuple(
                Segment(id=key, name=key, share=1, leaning=-0.1, concerns={key: 1})
                for key in concerns
            ),
            "narratives": tuple(
                Narrative(id=side, name=side, text=side, stance=stance, appeal=appeal)
                for side, stance in (("for", 0.8), ("against", -0.8))
            ),
            "principals": (Principal(id="speaker", name="speaker", stance=0.8, following=0.04),),
            "arms": tuple(
                Arm(name=f"draft{n}", text=text, speaker="speaker") for n, text in enumerate(texts)
            ),
        }
    )


def judge_sentences(backend):
    scenario = scenario_of(list(catalogue.concerns())[:1], ["-"])
    named, sided = [], []
    for case in (case for case in act_cases("acts_unseen.txt") if case.acts):
        (sentence,) = read_sentences(case.text, scenario, backend)
        done = [(s, act) for _, reading in sentence.clauses for act, s in reading.acts.items()]
        worth = sum(strength * acts()[act].effect for strength, act in done)
        named.append(max(done, default=(0, ""))[1] in case.acts)
        sided.append(np.sign(worth * sum(acts()[act].effect for act in case.acts)))
    print(
        f"{len(named)} sentences: strongest act right {fmean(named):.2f}; worth of the right sign "
        f"{sided.count(1)}, of none {sided.count(0)}, of the wrong sign {sided.count(-1)}"
    )


def judge_drafts(backend, ledger, repeats):
    ordered, wins, gaps, spans, calls = [], [], [], [], []
    for case in tomllib.loads((LABELLED / "drafts.toml").read_text("utf-8"))["cases"]:
        texts = [*case["drafts"], *filter(None, [case.get("alike")])]
        before = ledger.usage.calls
        scenario = appraise_arms(scenario_of(case["concerns"], texts), backend)
        sentences = sum(len(arm.appraisal.sentences) for arm in scenario.arms)
        calls.append((ledger.usage.calls - before) / sentences)
        _, *arms = arm_scenarios(scenario).values()
        support = np.array(
            [
                [run_once(arm, repeat).metrics["support"] for repeat in range(repeats)]
                for arm in arms
            ]
        )
        means = support.mean(axis=1)
        ordered += [better > worse for better, worse in combinations(means[:3], 2)]
        wins.append(float(np.mean(support[0] > support[2])))
        spans.append(means[0] - means[2])
        gaps += [abs(means[0] - alike) for alike in means[3:]]
        print(f"{case['id']}: support {np.round(means, 3)}, best beats worst in {wins[-1]:.0%}")
    print(f"pairs of drafts in the labelled order: {sum(ordered)} of {len(ordered)}")
    print(f"best beats worst in 90% of repeats: {sum(w >= 0.9 for w in wins)} of {len(wins)} cases")
    print(f"support, best less worst: {fmean(spans):.3f}; between paraphrases: {fmean(gaps):.3f}")
    print(f"model calls a sentence: {fmean(calls):.1f}, at most {max(calls):.1f} in a case")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="local")
    parser.add_argument("--repeats", type=int, default=40)
    options = parser.parse_args()
    ledger = Ledger(None)
    with open_backend(options.model, ledger, Silent()) as backend:
        judge_sentences(backend)
        judge_drafts(backend, ledger, options.repeats)


if __name__ == "__main__":
    main()
