"""The `--model` spec, the addresses, and the mock."""

import subprocess
import sys

import numpy as np
import pytest

from folkmoot.core.errors import InputError, PausedError
from folkmoot.core.progress import Silent
from folkmoot.models.backends import check_spec, open_backend
from folkmoot.models.chat.endpoint import find_endpoint
from folkmoot.store.ledger import Ledger
from tests.chat.matter import PASSAGES, PROPOSAL, pairs


@pytest.mark.parametrize("bad", ["", "gpt-5", "openai", "openai: ", "mock:x", "local:", "azure:x"])
def test_a_bad_spec_lists_the_forms(bad):
    with pytest.raises(InputError, match="local, local:DIR, openai:NAME, ollama:NAME, anthropic"):
        check_spec(bad)


def test_a_local_folder_must_exist(tmp_path):
    check_spec(f"local:{tmp_path}")
    with pytest.raises(InputError, match="absent is not a folder"):
        check_spec(f"local:{tmp_path / 'absent'}")


def test_a_chat_back_end_takes_its_vectors_from_this_machine(server):
    with open_backend("ollama:family/model:8b", Ledger(None), Silent()) as backend:
        assert (backend.spec, backend.mock) == ("ollama:family/model:8b", False)
        assert backend.judge.embed(PASSAGES).shape[0] == 3
        assert server.calls == []
        assert backend.writer.state_proposal("A toll?", PASSAGES, "en")
    assert server.calls[0].body["model"] == "family/model:8b"


def test_keys_in_the_environment_load_no_sdk_and_send_nothing(server):
    program = (
        "import sys; from folkmoot.models.backends import Ledger, open_backend\n"
        "with open_backend('mock', Ledger(None), None) as b: b.judge.entail([('a', 'b')])\n"
        "sys.exit(bool({'openai', 'anthropic', 'onnxruntime'} & sys.modules.keys()))"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert server.calls == []


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":8080", "http://127.0.0.1:8080/v1"),
        ("[::1]:9", "http://[::1]:9/v1"),
        ("https://box.example/v1/", "https://box.example/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_writes_it(host, url):
    assert find_endpoint("ollama", "m", {"OLLAMA_HOST": host}).url == url


@pytest.mark.parametrize("url", ["localhost:8080", "ftp://box.example", "http://", "http://a:b"])
def test_a_bad_address_names_its_variable(url):
    with pytest.raises(InputError, match="OPENAI_BASE_URL is not an address"):
        find_endpoint("openai", "m", {"OPENAI_BASE_URL": url})


def test_only_a_providers_own_host_is_known_to_need_a_key():
    with pytest.raises(InputError, match="Set ANTHROPIC_API_KEY"):
        find_endpoint("anthropic", "m", {}).check_key()
    other = find_endpoint("openai", "m", {"OPENAI_BASE_URL": "https://me:secret@box.example/v1"})
    other.check_key()
    assert other.host == "box.example"


def test_the_mock_does_every_judging_task():
    texts = [*PASSAGES, "市長王明反對大橋收費。", ""]
    with open_backend("mock", Ledger(None), Silent()) as backend:
        assert backend.mock
        assert backend.writer is None
        mentions = backend.judge.find_mentions(texts)
        stances = backend.judge.judge_stance([(text, PROPOSAL) for text in texts])
        vectors = backend.judge.embed([PROPOSAL, PASSAGES[0], "Ferries run late.", ""])
    names = {
        (t[m.start : m.end], m.kind) for t, own in zip(texts, mentions, strict=True) for m in own
    }
    assert {
        ("Drivers Union", "organization"),
        ("Dana Okafor", "person"),
        ("王明", "person"),
    } <= names
    assert [np.sign(verdict.lean) for verdict in stances[1:]] == [-1, 1, -1, 0]
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]


def test_the_mock_spends_its_budget_and_resumes(tmp_path):
    def ask(ledger):
        with open_backend("mock", ledger, Silent()) as backend:
            return backend.judge.entail(pairs(50))

    with pytest.raises(PausedError):
        ask(Ledger(tmp_path / "ledger", max_calls=40))
    ledger = Ledger(tmp_path / "ledger", max_calls=10)
    assert ask(ledger) == ask(Ledger(None))
    assert (ledger.usage.cached_calls, ledger.usage.calls) == (40, 10)
