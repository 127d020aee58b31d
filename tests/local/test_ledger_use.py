import numpy as np
import pytest

from folkmoot.core.errors import InputError, PausedError
from folkmoot.core.progress import Silent
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

TEXTS = [f"Ann Lee counted {'very ' * n}many boats." for n in range(40)]


def test_a_paused_run_resumes_to_the_same_bits(judge, tmp_path):
    first = Ledger(tmp_path / "ledger.sqlite", max_calls=3)
    with pytest.raises(PausedError):
        LocalJudge(first, Silent()).embed(TEXTS)
    assert first.usage.calls == 3
    second = Ledger(tmp_path / "ledger.sqlite", max_calls=37)
    resumed = LocalJudge(second, Silent()).embed(TEXTS[::-1] + TEXTS)
    assert (second.usage.calls, second.usage.cached_calls) == (37, 3)
    np.testing.assert_array_equal(resumed[40:], [judge.embed([text])[0] for text in TEXTS])


def test_answers_do_not_depend_on_the_batch_and_replay_needs_no_model(judge, tmp_path, recorder):
    texts = [*TEXTS[:3], "王小明在北京工作。"]
    pairs = [(text, "Boats were counted.") for text in texts]

    def ask(one):
        return one.find_mentions(texts), one.entail(pairs), one.judge_stance(pairs)

    together = ask(LocalJudge(Ledger(tmp_path / "ledger.sqlite"), recorder))
    assert together == (
        [judge.find_mentions([text])[0] for text in texts],
        [judge.entail([pair])[0] for pair in pairs],
        [judge.judge_stance([pair])[0] for pair in pairs],
    )
    assert recorder.steps[-1][1:] == (4, 4)
    assert recorder.notes == []

    replay = LocalJudge(Ledger(tmp_path / "ledger.sqlite"), Silent(), tmp_path / "no models")
    assert ask(replay) == together
    with pytest.raises(InputError, match="lacks a whole copy"):
        replay.entail([("A new text.", "It is new.")])
