"""The converted models against `reference.json`, which `record_reference.py` took from torch."""

import json
from pathlib import Path

import numpy as np

from folkmoot.core.numerics.odds import softmax
from folkmoot.core.progress import Silent
from folkmoot.models.local.checkpoints import ENGLISH_NAMES, locate
from folkmoot.models.local.encoder import Encoder
from folkmoot.models.local.tensors import project

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))


def test_inference_agrees(judge):
    verdicts = judge.entail([(text, statement) for text, statement, *_ in REFERENCE["entail"]])
    errors = np.abs(
        np.array([(v.yes, v.no) for v in verdicts]) - [row[2:] for row in REFERENCE["entail"]]
    )
    assert errors.max() < 0.1
    assert errors.mean() < 0.02


def test_embeddings_agree(judge):
    texts, expected = zip(*REFERENCE["embed"], strict=True)
    cosines = (judge.embed(texts) * expected).sum(axis=1) / np.linalg.norm(expected, axis=1)
    np.testing.assert_allclose(cosines, 1, atol=0.002)


def test_english_tags_agree(models):
    text, expected = REFERENCE["tags"]
    encoder = Encoder(ENGLISH_NAMES, *locate([ENGLISH_NAMES], Silent()), Silent())
    classifier = encoder.tensors["classifier.weight"], encoder.tensors["classifier.bias"]
    chances = softmax(project(encoder.encode(encoder.tokenize(text)), *classifier))
    np.testing.assert_allclose(chances, expected, atol=0.06)
