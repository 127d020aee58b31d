"""Where text may go, and where a key may not."""

import pytest

from tests.chat.server import KEY, Says, ScriptedServer, error
from tests.web.hosting import Server, finished

PANEL = {
    "hypothesis": {"assumptions": ["A choir of 30"], "goals": ["All come"]},
    "maxIterations": 1,
}


@pytest.fixture(scope="module")
def host():
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def keyed(tmp_path_factory, host):
    with Server(tmp_path_factory.mktemp("keyed") / "home", env=host.environment) as server:
        yield server


def calls_for(host, model):
    """Each test has a model of its own, since a call by an earlier test's job may arrive late."""
    return [call for call in host.calls if call.body["model"] == model]


def test_text_goes_to_no_host_off_the_list(keyed, host, tmp_path):
    keyed.admin.put("/admin/model-hosts", json={"hosts": ["models.example.org", "127.0.0.1:1"]})
    assert keyed.admin.get("/session").json()["providers"] == []
    for model in ("openai:off", "anthropic:off", "ollama:off"):
        assert keyed.admin.post("/panels", json=PANEL | {"model": model}).status_code == 403
    answers = {
        keyed.admin.post("/panels", json=PANEL | {"model": model}).json()["detail"]
        for model in (f"local:{tmp_path}", f"local:{tmp_path}/absent", "@file", "openai:")
    }
    assert len(answers) == 1
    assert "cannot be chosen" in answers.pop()
    assert not calls_for(host, "off")


def test_a_key_that_the_host_repeats_reaches_no_page_log_or_folder(keyed, host):
    listed = keyed.admin.put("/admin/model-hosts", json={"hosts": [f"http://{host.host}/v1"]})
    assert listed.json() == {"hosts": [host.host]}
    host.script = lambda call: error(401, f"Wrong key: {call.headers}")
    ann = keyed.user("ann")
    address = "/panels/" + ann.post("/panels", json=PANEL | {"model": "openai:big"}).json()["id"]
    failed = finished(ann, address)
    assert failed["state"] == "failed"
    assert KEY in str(calls_for(host, "big")[-1].headers)

    audit = keyed.admin.get("/admin/audit").text
    assert f"openai:big at {host.host}" in audit
    pages = [ann.get(path).text for path in (address, "/panels", "/session")]
    assert KEY not in "".join([*pages, audit, keyed.log.read_text()])
    files = [file for file in keyed.home.rglob("*") if file.is_file()]
    assert [file for file in files if KEY.encode() in file.read_bytes()] == []

    keyed.admin.put("/admin/model-hosts", json={"hosts": []})
    assert ann.post(f"{address}/resume").json()["code"] == "model_host"


def test_dropping_a_host_stops_the_jobs_that_use_it(keyed, host):
    keyed.admin.put("/admin/model-hosts", json={"hosts": [host.host]})
    host.script = lambda call: error(429, "Wait.", {"Retry-After": "30"})
    started = keyed.admin.post("/panels", json=PANEL | {"model": "openai:slow"}).json()
    keyed.admin.put("/admin/model-hosts", json={"hosts": []})
    assert finished(keyed.admin, f"/panels/{started['id']}")["state"] == "cancelled"


def test_a_job_pauses_at_the_users_quota_of_calls(keyed, host):
    keyed.admin.put("/admin/model-hosts", json={"hosts": ["127.0.0.1"]})
    host.script = lambda call: Says({})
    bo = keyed.user("bo", calls=2)
    started = bo.post("/panels", json=PANEL | {"model": "openai:dear"}).json()
    assert finished(bo, f"/panels/{started['id']}")["state"] == "paused"
    assert 0 < len(calls_for(host, "dear")) <= 2
