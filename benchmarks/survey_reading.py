"""How often `--model local` reads a survey's question and options as they are meant.

    python benchmarks/survey_reading.py [--misses] [FILE...]

Each case is surveyed on the hand-written example with its proposal replaced. It is right if the
labelled option is the one that a group in favour picks most above a group against. Where the
label is "none", it is right if the survey says that the simulation has no bearing.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np

from folkmoot.core.language import detect_language
from folkmoot.core.progress import Silent
from folkmoot.inquiry.respondents.moment import choose_moment
from folkmoot.inquiry.surveys.survey import survey
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario

HERE = Path(__file__).parent
FILES = ("survey_questions.txt", "survey_questions_unseen.txt")
GROUPS = ("families", "traders")


def cases(path):
    """A line is `@ PROPOSAL`, or `QUESTION | OPTION / *OPTION`, with a star on the label."""
    proposal = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("@"):
            proposal = line[1:].strip()
        elif line and not line.startswith("#"):
            question, _, written = line.partition(" | ")
            options = written.split(" / ")
            label = next((i for i, option in enumerate(options) if option.startswith("*")), None)
            yield proposal, question, [option.lstrip("*") for option in options], label


def study_of(proposal, folder):
    scenario = load_scenario(HERE.parent / "examples" / "hand_written" / "scenario.toml")
    scenario = adjust(scenario, {"crowd": 500, "rounds": 12, "repeats": 2}, {})
    folder.mkdir()
    changed = scenario.model_copy(update={"proposal": proposal, "question": proposal})
    return run_study(folder, changed)


def grade(found, label):
    if found.bearing == "none":
        return "right" if label is None else "declined"
    if label is None:
        return "answered with no bearing"
    in_favour, against = (np.array(each.shares) for each in found.segments.values())
    return "right" if np.argmax(in_favour - against) == label else "wrong"


def measure(path, backend, scratch, show_misses):
    studies, grades = {}, Counter()
    for proposal, question, options, label in cases(path):
        if proposal not in studies:
            studies[proposal] = study_of(proposal, scratch / f"{path.stem}-{len(studies)}")
        moment = choose_moment(studies[proposal], None, None)
        found = survey(scratch, moment, question, options, GROUPS, backend, Silent(), "choice")
        verdict = grade(found, label)
        grades[detect_language(question), verdict] += 1
        if show_misses and verdict != "right":
            print(f"  {verdict}: {proposal} | {question} | {options} -> {found.read_as}")
    for language in ("en", "zh"):
        own = {verdict: n for (each, verdict), n in sorted(grades.items()) if each == language}
        print(f"{path.name}, {language}: {sum(own.values())} cases, {own}")


def main():
    named = [Path(each) for each in sys.argv[1:] if each != "--misses"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Ledger(None)) as ledger,
        open_backend("local", ledger, Silent()) as backend,
    ):
        for path in named or [HERE / "labelled" / name for name in FILES]:
            measure(path, backend, Path(scratch), "--misses" in sys.argv)


if __name__ == "__main__":
    main()
