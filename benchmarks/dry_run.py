"""How well `--dry-run` brackets what a study then spends.

    python -m benchmarks.dry_run MODEL FILE QUESTION [FILE QUESTION ...]

MODEL is a `--model` spec, or `scripted` for the tests' server on loopback.
"""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import folkmoot
from folkmoot.core.language import detect_language
from tests.chat.server import ScriptedServer

_VARIANTS = {
    "en": {"sorry": "We got this wrong, and we are sorry. Everyone affected will be repaid."},
    "zh": {"道歉": "这件事我们做错了，非常抱歉。受影响的人都会得到补偿。"},
}
_SMALL = {"crowd": 200, "rounds": 6, "repeats": 2, "workers": 1}


def compare(model: str, file: str, question: str) -> None:
    with TemporaryDirectory() as out:
        options = {"ask": question, "out": out, "model": model, **_SMALL}
        options["variants"] = _VARIANTS[detect_language(question)]
        cost = folkmoot.dry_run(file, **options)
        usage = folkmoot.run(file, **options).usage
    print(Path(file).name)
    rows = [(stage, own, usage.stages.get(stage)) for stage, own in cost.stages.items()]
    for stage, estimate, spent in (*rows, ("total", cost, usage)):
        cells = []
        for field in ("calls", "input_tokens", "output_tokens"):
            span, real = getattr(estimate, field), getattr(spent, field, 0)
            mark = "" if span.low <= real <= span.high else " OUTSIDE"
            cells += [f"{field} {real} in {span.low}-{span.high}{mark}"] * bool(span.high)
        print(f"  {stage:<11}", "; ".join(cells), flush=True)


def main(model: str, *pairs: str) -> None:
    with ExitStack() as stack:
        if model == "scripted":
            os.environ.update(stack.enter_context(ScriptedServer()).environment)
            model = "openai:scripted"
        for file, question in zip(pairs[::2], pairs[1::2], strict=True):
            compare(model, file, question)


if __name__ == "__main__":
    main(*sys.argv[1:])
