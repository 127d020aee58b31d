"""How often `social answer` is right.

    python benchmarks/stories.py [FILE.jsonl ...] [--half tuned|unseen] [--preset NAME] [--misses]

A line has "id", "story", "question", "choices" and "answer". The part of an id before "#" names
the story, and its hash puts the story in one half. Rules were tuned on the `tuned` half alone.
With no file, the model-labelled stories in `labelled/` are scored.
"""

import argparse
import json
import time
import tomllib
import zlib
from collections import defaultdict
from pathlib import Path

from folkmoot.api.social.stories import StoryCase, answer_stories

OWN = [Path(__file__).parent / "labelled" / name for name in ("stories.toml", "prose.toml")]
GROUPINGS = ("order", "task", "condition", "set")


def own_cases(file):
    """Each question is its text, its right answer, then any choices beyond the story's."""
    for name, stories in tomllib.loads(file.read_text("utf-8")).items():
        for number, each in enumerate(stories):
            for question, right, *choices in each["ask"]:
                yield {
                    "id": f"{name}-{number}",
                    "set": name,
                    "story": each["story"],
                    "question": question,
                    "choices": sorted([right, *choices] if choices else each["choices"]),
                    "answer": right,
                }


def half_of(case):
    return "unseen" if zlib.crc32(case["id"].split("#")[0].encode()) % 2 else "tuned"


def score(name, cases, options):
    started = time.process_time()
    given = [StoryCase.model_validate(case) for case in cases]
    answers = answer_stories(given, preset=options.preset, model=options.model)
    marks, guesses = defaultdict(list), 0
    for found, case in zip(answers, cases, strict=True):
        is_right = found.answer == case["answer"]
        guesses += found.guess
        for group in ["all", *(f"{key} {case[key]}" for key in GROUPINGS if key in case)]:
            marks[group].append(is_right)
        if options.misses and not is_right:
            print(case["id"], case["story"], f"{case['question']} -> {case['answer']}", sep="\n")
            print("", *found.trace, sep="\n    ")
    each = (time.process_time() - started) / len(cases)
    print(f"{name}: {guesses} guesses, {1000 * each:.0f} ms of CPU a question")
    for group, right in sorted(marks.items()):
        print(f"  {group}: {sum(right)} of {len(right)}, {sum(right) / len(right):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--half", choices=("tuned", "unseen"))
    parser.add_argument("--preset", default="belief-tracking")
    parser.add_argument("--model", default="local")
    parser.add_argument("--misses", action="store_true", help="print each one, with its trace")
    options = parser.parse_args()
    for file in options.files:
        cases = map(json.loads, file.read_text("utf-8").splitlines())
        score(file.name, [c for c in cases if options.half in (None, half_of(c))], options)
    for file in [] if options.files else OWN:
        score(file.name, list(own_cases(file)), options)


if __name__ == "__main__":
    main()
