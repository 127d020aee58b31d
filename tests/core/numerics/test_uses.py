"""What is built on the numerical functions, against its plain form in SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, sparse, spatial

from folkmoot.casting.response.likeness import likeness_in
from folkmoot.casting.response.reading import Message
from folkmoot.crowd.follows.measures import ties_of
from folkmoot.models.local import conversion


def messages(seed, count):
    random = np.random.default_rng(seed)
    words = (frozenset(map(str, random.zipf(1.5, at % 9))) for at in range(count))
    return [Message(0, 0, own, random.normal(5, 1, 12).astype(np.float32), ()) for own in words]


def test_likeness_in_form_falls_with_the_squared_distance():
    tested, asked = messages(0, 40), messages(1, 7)
    apart = spatial.distance.cdist(*([m.form for m in side] for side in (tested, asked)))
    assert_allclose(likeness_in("form", tested)(tested, asked), np.exp(-(apart**2) / 10), atol=1e-6)


def test_likeness_in_words_is_a_cosine_weighed_by_the_tested_alone():
    tested, asked = messages(0, 40), messages(1, 7)
    grams = sorted({gram for message in tested + asked for gram in message.words})
    held = np.array([[gram in message.words for gram in grams] for message in tested + asked])
    rows = held * (1 + np.log(41 / (1 + held[:40].sum(axis=0))))
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    cosines, likeness = rows @ rows.T, likeness_in("words", tested)
    assert_allclose(likeness(tested, tested), cosines[:40, :40], atol=1e-6)
    assert_allclose(likeness(tested, asked), cosines[:40, 40:], atol=1e-6)
    assert_allclose(likeness(asked, asked), cosines[40:, 40:], atol=1e-6)


@pytest.mark.parametrize("ties", [0, 1, 60, 400, 5000])
def test_triangles_are_the_closed_walks_of_three_ties(ties):
    ends = np.random.default_rng(ties).integers(40, size=(2, ties))
    graph = sparse.csr_array((np.ones(ties), tuple(ends)), shape=(40, 40))
    tied = ((graph + graph.T).toarray() > 0) * (1 - np.eye(40))
    found = ties_of(*ends, np.zeros(40, int)).triangles
    assert found.tolist() == ((tied @ tied @ tied).diagonal() / 2).tolist()


def test_models_are_converted_with_sylvesters_hadamard_matrix():
    expected = (linalg.hadamard(32) / 32**0.5).astype(np.float32)
    assert conversion._TURN.tobytes() == expected.tobytes()
