import json

import pytest

import folkmoot
from tests.chat.server import ScriptedServer, error
from tests.commands.driving import answer, command, study_arguments


@pytest.mark.parametrize("provider", ["openai", "ollama", "anthropic"])
def test_a_whole_study_runs_on_each_protocol(tmp_path, provider):
    with ScriptedServer() as server:
        arguments = study_arguments(tmp_path, "--model", f"{provider}:scripted")
        results = answer(*arguments, environment=server.environment)
    assert (results["model"], results["mock"]) == (f"{provider}:scripted", False)
    assert results["usage"]["output_tokens"] == server.output_tokens > 0
    assert len(results["claims"]) >= 8
    assert folkmoot.verify(tmp_path) == []


def test_a_spent_quota_pauses_and_nothing_is_bought_twice(tmp_path):
    def script(call):
        return error(429, "No credit.", type="insufficient_quota") if call.number > 4 else None

    arguments = study_arguments(tmp_path, "--model", "openai:scripted")
    with ScriptedServer(script) as server:
        command(*arguments, environment=server.environment, status=3)
        server.script = None
        command(*arguments, environment=server.environment)
    bought = [json.dumps(call.body) for call in server.answered]
    assert len(set(bought)) == len(bought) > 4


def test_a_key_in_the_environment_sends_nothing(tmp_path):
    with ScriptedServer() as server:
        command(*study_arguments(tmp_path), environment=server.environment)
    assert not server.calls
