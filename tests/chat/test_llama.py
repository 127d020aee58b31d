"""The chat path against a real server. The model is far too small to be right: only the
form of its answers is tested. It is slow on a CPU, so the tests share one server and one study."""

import pytest

import folkmoot
from folkmoot.store.ledger import Ledger
from tests.chat.llama import SPEC, llama_server
from tests.chat.matter import BRIEFS, NAMED, PASSAGES, PROPOSAL, QUESTION, TYPES, chat, pairs
from tests.commands.driving import answer

NOTICE = (
    "Mayor Ida Brook plans to close the library. She said that it will save public money.\n\n"
    "Teacher Sam Reed opposes the plan. He said that children will lose a place to read.\n"
)


def one_of_each(ledger):
    """The tasks whose answers a study would do without, and so might fail unseen."""
    with chat(SPEC, ledger) as backend:
        judge, writer = backend.judge, backend.writer
        return [
            *judge.find_mentions(PASSAGES[1:2]),
            *judge.entail(pairs(2)),
            *judge.judge_stance([(PASSAGES[1], PROPOSAL)]),
            *writer.find_links(NAMED, TYPES),
            writer.suggest_types(QUESTION, PASSAGES[1:2]),
            any(writer.word_lines(BRIEFS, "en")) or None,
        ]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The folder, the study's results and the single answers. The server has gone by then."""
    folder = tmp_path_factory.mktemp("llama")
    (folder / "notice.txt").write_text(NOTICE)
    with pytest.MonkeyPatch.context() as patch:
        with llama_server() as environment:
            for name, value in environment.items():
                patch.setenv(name, value)
            results = answer(
                *("run", folder / "notice.txt", "--out", folder / "study", "--model", SPEC),
                *("--ask", "How will residents react to closing the library?", "--cast", 2),
                *("--crowd", 200, "--rounds", 6, "--repeats", 3, "--workers", 1),
            )
            ledger = Ledger(folder / "ledger")
            answers = one_of_each(ledger)
        yield folder, results, answers, ledger.usage


def test_a_whole_study_runs_on_a_real_server(served):
    folder, results, *_ = served
    assert results["usage"]["output_tokens"] > 0
    assert folkmoot.verify(folder / "study") == []


def test_smollm2_is_found_unfit(served):
    fitness = served[1]["fitness"]
    failed = {check["name"] for check in fitness["checks"] if check["status"] == "fail"}
    assert fitness["verdict"] == "unfit"
    assert {"accuracy", "order_bias"} <= failed


def test_each_task_ends_under_a_grammar_and_replays_with_the_server_gone(served):
    folder, _, answers, usage = served
    assert None not in answers
    assert usage.calls >= 6
    assert min(usage.input_tokens, usage.output_tokens) > 50

    again = Ledger(folder / "ledger")
    assert one_of_each(again) == answers
    assert (again.usage.calls, again.usage.cached_calls) == (0, usage.calls)
