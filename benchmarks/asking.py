"""How often `ask` addresses a question, and how often it says rightly that the study cannot.

    python benchmarks/asking.py [QUESTIONS.toml] [--set unseen] [--model local] [--misses]

The questions of `unseen` were written after the rules. Do not tune on them.
"""

import argparse
import re
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import folkmoot

QUESTIONS = Path(__file__).parent / "labelled" / "questions.toml"
SIZE = {"crowd": 400, "rounds": 24, "repeats": 12, "workers": 1}


def grade(answer, pattern):
    if not pattern:
        return "unanswerable, " + ("answered anyway" if answer.answered else "said so")
    if re.search(pattern, " ".join([answer.answer, *answer.cites]), re.DOTALL):
        return "answerable, addressed" + ("" if answer.answered else " with a doubt")
    return "answerable, " + ("beside the point" if answer.answered else "declined")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="?", type=Path, default=QUESTIONS)
    parser.add_argument("--set", choices=("tuned", "unseen"), default="unseen")
    parser.add_argument("--model", default="local")
    parser.add_argument("--misses", action="store_true", help="print each one")
    options = parser.parse_args()
    for study in tomllib.loads(options.questions.read_text("utf-8"))["studies"]:
        grades = Counter()
        with tempfile.TemporaryDirectory() as scratch:
            file, out = Path(scratch, "story.txt"), Path(scratch, "study")
            file.write_text(study["text"], encoding="utf-8")
            given = {"ask": study["question"], "variants": study["drafts"], "model": options.model}
            language = folkmoot.run(file, out=out, **given, **SIZE).language
            for question, pattern in study[options.set]:
                answer = folkmoot.ask(out, question, model=options.model)
                grades[mark := grade(answer, pattern)] += 1
                if options.misses and not mark.endswith(("addressed", "said so")):
                    print(f"  {mark}: {question} -> {answer.answer[:150]!r}")
        for mark, count in sorted(grades.items()):
            print(f"{language}  {mark}: {count}")


if __name__ == "__main__":
    main()
