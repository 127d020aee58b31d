import json

import pytest

import folkmoot
from tests.chat.llama import SPEC, llama_server
from tests.chat.server import ScriptedServer, error
from tests.commands.driving import SMALL, answer, command, study_arguments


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


def test_a_whole_study_runs_on_a_real_server(tmp_path):
    notice = tmp_path / "notice.txt"
    notice.write_text(
        "Mayor Ida Brook plans to close the library. She said that it will save public money.\n\n"
        "Teacher Sam Reed opposes the plan. He said that children will lose a place to read.\n"
    )
    out = tmp_path / "study"
    question = "How will residents react to closing the library?"
    with llama_server(threads=2) as environment:
        results = answer(
            *("run", notice, "--ask", question, "--out", out, "--model", SPEC, *SMALL),
            environment=environment,
        )
    assert results["usage"]["output_tokens"] > 0
    assert folkmoot.verify(out) == []
