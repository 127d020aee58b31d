"""Downloads, against a loopback mirror; folders; and the cache of converted layers."""

import hashlib
import resource
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import constants

from folkmoot.core.errors import InputError, ModelError
from folkmoot.core.progress import Silent
from folkmoot.models.local import checkpoints, encoder
from folkmoot.models.local.checkpoints import ENGLISH_NAMES, MEANING, export_models, locate
from folkmoot.models.local.judge import LocalJudge
from folkmoot.store.ledger import Ledger

BODY = b"w" * 2_000_000
SMALL = [replace(c, files=(("model.safetensors", len(BODY)),)) for c in (MEANING, ENGLISH_NAMES)]


@pytest.fixture
def mirror(tmp_path, monkeypatch, recorder):
    state = SimpleNamespace(status=200, requests=[], sent=lambda: BODY)

    class Files(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.requests.append((self.path, len(recorder.notes)))
            self.send_response(state.status)
            self.send_header("X-Repo-Commit", self.path.split("/")[-2])
            self.send_header("ETag", hashlib.sha256(BODY).hexdigest())
            self.send_header("Content-Length", str(len(BODY) * (state.status == 200)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(state.sent() * (state.status == 200))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        # What HF_ENDPOINT and HF_HUB_CACHE set when the hub's client is first imported.
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        server.shutdown()


def test_downloads_are_announced_together_first_and_made_once(mirror, recorder):
    folders = locate(SMALL, recorder)
    assert [(folder / "model.safetensors").read_bytes() for folder in folders] == [BODY, BODY]
    (note,) = recorder.notes
    assert "4 MB" in note
    assert recorder.steps[-1] == ("Downloading bert-base-NER", len(BODY), len(BODY))
    assert "bert-base-NER (2 MB)" in note
    assert {notes_before for _, notes_before in mirror.requests} == {1}
    mirror.requests.clear()
    assert locate(SMALL, recorder) == folders
    assert (mirror.requests, recorder.notes) == ([], [note])


def test_a_refusal_names_the_mends_and_only_the_needed_model_is_asked_for(mirror, recorder):
    mirror.status = 403
    with pytest.raises(ModelError, match=r"HF_ENDPOINT.*local:DIR"):
        LocalJudge(Ledger(None), recorder).prepare(["embed"])
    assert "Downloading 480 MB" in recorder.notes[0]
    assert {path.split("/")[2] for path, _ in mirror.requests} == {MEANING.name}


@pytest.mark.parametrize("sent", [b"", BODY[:1000]], ids=["dropped", "cut"])
def test_a_broken_download_is_named_and_the_next_one_serves(mirror, monkeypatch, sent):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # The client's waits between tries.
    mirror.sent = lambda: sent
    with pytest.raises(ModelError, match=r"could not be downloaded.*same command again"):
        locate(SMALL, Silent())
    mirror.sent = lambda: BODY
    folders = locate(SMALL, Silent())
    assert [(folder / "model.safetensors").read_bytes() for folder in folders] == [BODY, BODY]


def test_a_download_with_no_room_does_not_blame_the_connection(mirror):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(BODY) // 2, usual[1]))
    try:
        with pytest.raises(ModelError, match=r"could not be written.*free space.*HF_HOME"):
            locate(SMALL, Silent())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (locate(SMALL, Silent())[0] / "model.safetensors").read_bytes() == BODY


def test_an_exported_folder_serves_and_never_downloads(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "CHECKPOINTS", SMALL)
    export_models(tmp_path / "模型", Silent())
    mirror.requests.clear()
    first, _ = locate(SMALL, Silent(), tmp_path / "模型")
    assert (first / "model.safetensors").read_bytes() == BODY
    (first / "model.safetensors").write_bytes(BODY[:100])
    with pytest.raises(InputError, match=r"lacks a whole copy of model\.safetensors"):
        locate(SMALL, Silent(), tmp_path / "模型")
    assert mirror.requests == []


def test_a_folder_gives_the_same_answers_and_a_damaged_layer_is_rebuilt(
    judge, tmp_path, monkeypatch
):
    expected = judge.embed(["Rents rise."])
    monkeypatch.setattr(encoder, "user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / MEANING.name).symlink_to(*locate([MEANING], Silent()))
    np.testing.assert_array_equal(
        LocalJudge(Ledger(None), Silent(), tmp_path).embed(["Rents rise."]), expected
    )
    (layer,) = tmp_path.glob("cache/models/*/layer03.onnx")
    layer.write_bytes(layer.read_bytes()[:1000])
    np.testing.assert_array_equal(
        LocalJudge(Ledger(None), Silent(), tmp_path).embed(["Rents rise."]), expected
    )
