"""The chat path against a real server. The model is far too small to be right: only the
form of its answers is tested."""

from folkmoot.store.ledger import Ledger
from tests.chat.llama import SPEC, llama_server
from tests.chat.matter import chat, every_task


def test_every_task_ends_under_a_grammar_and_replays_with_the_server_gone(monkeypatch, tmp_path):
    first, second = Ledger(tmp_path / "ledger"), Ledger(tmp_path / "ledger")
    with llama_server() as environment:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        with chat(SPEC, first) as backend:
            answers = every_task(backend)
    for task in ("mentions", "entail", "stance", "links"):
        assert None not in answers[task]
    assert answers["types"] is not None
    assert any(answers["lines"])
    assert first.usage.calls >= 8
    assert min(first.usage.input_tokens, first.usage.output_tokens) > 100

    with chat(SPEC, second) as backend:
        assert every_task(backend) == answers
    assert (second.usage.calls, second.usage.cached_calls) == (0, first.usage.calls)
