"""Record what the publishers' own code answers, for `test_agreement.py`.

Needs `torch` and `transformers`, which the project does not install.
"""

import json
import sys
from pathlib import Path

import torch
import transformers

sys.path.insert(0, str(Path(__file__).parents[2] / "src"))
from folkmoot.models.local.checkpoints import ENGLISH_NAMES, INFERENCE, MEANING

LONG = " ".join(f"Stall {n} at the market sells fruit." for n in range(30))
PAIRS = [
    ("The rent goes up next year.", "Rents rise."),
    ("The rent goes up next year.", "房租下降。"),
    ("Cats sleep.", "Rents rise."),
    ("The council voted to close the harbour bridge to cars.", "Cars may use the bridge."),
    ("The council voted to close the harbour bridge to cars.", "The council held a vote."),
    ("Shopkeepers fear that the toll will drive customers away.", "Businesses suffer."),
    ("Nurses say that the night bus lets them get home safely.", "People are safer."),
    ("The grant covers 40 homes.", "The grant covers 400 homes."),
    ("市议会决定明年起取消夜间公交。", "夜间公交将继续运营。"),
    ("市议会决定明年起取消夜间公交。", "The night bus will stop."),
    ("渔民担心禁令会让收入减少。", "渔民的生计受到影响。"),
    ("新的图书馆下个月开放，居民都很期待。", "物价上涨。"),
    ("The ferry was cancelled. " + LONG, "The ferry sailed."),
]
TEXTS = [
    "Rents rise.",
    "Nurses say that the night bus lets them get home safely.",
    "渔民担心禁令会让收入减少。",
    "星桥科技推出了 PixelPost 应用。",
]
NAMED = "Maria Okafor of the Harbor Tenants Union met Tom Lindqvist in Leeds on Monday."


def load(kind, checkpoint):
    source = {"pretrained_model_name_or_path": checkpoint.repository}
    source["revision"] = checkpoint.revision
    tokenizer = transformers.AutoTokenizer.from_pretrained(**source)
    model = kind.from_pretrained(**source).float().eval()
    return lambda *texts: model(**tokenizer(*texts, return_tensors="pt"))[0][0]


def rounded(values):
    return [round(value, 4) for value in values.tolist()]


def main():
    torch.set_grad_enabled(False)
    infer = load(transformers.AutoModelForSequenceClassification, INFERENCE)
    embed = load(transformers.AutoModel, MEANING)
    tag = load(transformers.AutoModelForTokenClassification, ENGLISH_NAMES)
    reference = {
        "entail": [[*pair, *rounded(infer(*pair).softmax(-1)[[0, 2]])] for pair in PAIRS],
        "embed": [[text, rounded(embed(text).mean(0))] for text in TEXTS],
        "tags": [NAMED, [rounded(row) for row in tag(NAMED).softmax(-1)]],
    }
    path = Path(__file__).with_name("reference.json")
    path.write_text(json.dumps(reference, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
