"""Faults, caps and replay over a whole study: each ends in the results of an untroubled one."""

import json
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

import folkmoot
from tests.chat.server import Fails, Says, error, refusing
from tests.chat.studies import SMALL, arguments, bought, findings, run
from tests.commands.driving import command, files_of
from tests.needs import local_judge

AT_ONCE = {"retry-after-ms": "1"}


def test_usage_is_the_servers_own_count_by_stage_and_in_money(reference):
    usage, server = reference.results.usage, reference.server
    assert usage.calls == len(server.calls) > 137
    assert (usage.input_tokens, usage.output_tokens) == (server.input_tokens, server.output_tokens)
    stored = json.loads((reference.folder / "results.json").read_bytes())["usage"]
    stages = stored["stages"]
    assert list(stages) == ["fitness", "evidence", "casting", "statements", "voices", "report"]
    for field in ("calls", "input_tokens", "output_tokens", "money"):
        assert all(stage[field] > 0 for stage in stages.values())
        assert sum(stage[field] for stage in stages.values()) == pytest.approx(stored[field])
    assert stored["money"] == pytest.approx(
        (2 * usage.input_tokens + 10 * usage.output_tokens) / 1e6
    )


def test_odd_replies_refused_parameters_and_a_slow_answer_change_no_result(
    server, reference, tmp_path
):
    refused = ("json_schema", "json_object", "max_tokens", "temperature", "logprobs")
    refuse, letters = refusing(*refused), {"implied": "b)", "neither": "Ｃ。", "denied": "(E) No"}
    unfinished = {
        "find_mentions": Says('{"1": [{"name": "Dana', finish="length"),
        "find_links": Says(None, reasoning="private musing"),
        "suggest_groups": Says(None, choices=False),
    }

    def script(call):
        task = call.data["task"]
        if odd := refuse(call) or unfinished.pop(task, None):
            return odd
        if task == "state_proposal":
            time.sleep(1.5)
        said = call.answer()
        if task == "entail":
            said = {key: letters.get(word, word) for key, word in said.items()}
        fenced = f"```json\n{json.dumps(said)}\n```"
        return Says(f"<think>private musing {{or not}}</think>{fenced} I hope that {{this}} helps.")

    server.script = script
    assert run(tmp_path).usage.calls == len(server.answered) == len(server.calls) - 4
    assert not unfinished
    assert sum(call.data["task"] == "state_proposal" for call in server.calls) == 1
    assert findings(tmp_path) == findings(reference.folder)
    assert not any(b"musing" in content for content in files_of(tmp_path).values())


@pytest.mark.parametrize(
    ("response", "mend"),
    [
        (error(401, "Who are you?"), "rejected the key.*Set OPENAI_API_KEY"),
        (error(404, "No such model"), "has no model scripted.*Check the name in --model"),
        (Fails(200, "<html>Log in</html>"), "a web page.*Check that OPENAI_BASE_URL"),
        (Says("", finish="content_filter"), "A content filter.*Choose another provider"),
    ],
    ids=["401", "404", "page", "filter"],
)
def test_each_dead_end_has_its_own_message_and_mend(server, tmp_path, response, mend):
    server.script = lambda _: response
    with pytest.raises(folkmoot.ModelError, match=mend):
        run(tmp_path)
    assert not (tmp_path / "results.json").exists()


def test_a_quota_spent_at_call_137_pauses_and_nothing_is_bought_again(server, reference, tmp_path):
    spent = error(429, "No credit.", type="insufficient_quota")
    server.script = lambda call: spent if call.number >= 137 else None
    assert "quota" in command(*arguments(tmp_path), status=3).stderr
    assert len(server.answered) == 136

    server.script = None
    shown = command(*arguments(tmp_path)).stdout
    assert sorted(bought(server)) == sorted(bought(reference.server))
    assert findings(tmp_path) == findings(reference.folder)
    total = next(line.split() for line in shown.splitlines() if line.startswith("total"))
    assert int(total[1]) == len(server.answered) - 136


def test_every_fifth_call_failing_and_a_limit_of_two_at_once_lose_nothing(
    server, reference, tmp_path
):
    failures = Counter()

    def script(call):
        # By chance one request could be the fifth on each of its tries.
        if call.number % 5 == 0 and failures[call.prompt] < 2:
            failures[call.prompt] += 1
            return error((500, 502, 503)[call.number % 3], "Backend exploded", AT_ONCE)
        if call.in_flight > 2:
            return error(429, "Too many at once", AT_ONCE)
        return None

    server.script = script
    results = run(tmp_path)
    assert (results.usage.calls, results.usage.failed_calls) == (len(server.answered), 0)
    assert findings(tmp_path) == findings(reference.folder)
    assert not any(b"exploded" in content for content in files_of(tmp_path).values())


def test_both_caps_hold_under_hidden_reasoning_and_change_no_result(server, reference, tmp_path):
    def script(call):
        text = json.dumps(call.answer(), ensure_ascii=False)
        return Says(text, reasoning="private musing", hidden_tokens=5 * (len(text) // 4))

    def billed():
        return server.input_tokens + server.output_tokens

    server.script = script
    with pytest.raises(folkmoot.PausedError, match="--max-calls"):
        run(tmp_path, max_calls=9)
    assert len(server.calls) == 9
    cap = reference.results.usage.tokens // 2
    for _ in range(5):
        before = billed()
        try:
            results = run(tmp_path, max_tokens=cap)
            break
        except folkmoot.PausedError:
            assert 0.7 * cap < billed() - before <= cap
    assert results.usage.tokens == billed() - before <= cap < before
    assert sorted(bought(server)) == sorted(bought(reference.server))
    assert findings(tmp_path) == findings(reference.folder)
    assert not any(b"musing" in content for content in files_of(tmp_path).values())


def test_a_cap_too_small_for_one_call_says_so_with_status_3(server, tmp_path):
    done = command(*arguments(tmp_path, "--max-tokens", 300), status=3)
    assert "too small for one call" in done.stderr
    assert server.calls == []


def test_a_replay_needs_only_the_ledger(server, reference, tmp_path):
    out, bare = tmp_path / "study", {"OPENAI_API_KEY": "", "HF_HUB_CACHE": str(tmp_path / "hub")}
    bare["HF_HUB_OFFLINE"] = "1"
    out.mkdir()
    shutil.copy(reference.folder / "ledger.db", out)
    done = command(*arguments(out, "--replay", "--json"), environment=bare)
    assert findings(out) == findings(reference.folder)
    usage = json.loads(done.stdout)["usage"]
    assert (usage["calls"], usage["cached_calls"]) == (0, reference.results.usage.calls)

    more = arguments(out, "--replay", "--variant", "new=We deny everything.")
    assert "--replay forbids model calls" in command(*more, environment=bare, status=1).stderr
    assert findings(out) == findings(reference.folder)
    assert server.calls == []
    assert not (tmp_path / "hub").exists()


def test_a_local_study_carries_its_verdict_and_replays_with_no_model_files(tmp_path):
    local_judge()
    notice, first, again = (tmp_path / name for name in ("notice.txt", "first", "again"))
    notice.write_text("Mayor Ida Brook will close the library. Sam Reed said that this is unfair.")
    given = {"ask": "How will residents react to closing the library?", "model": "local"} | SMALL
    folkmoot.run(notice, out=first, **given)
    assert "The model local passed the fitness check" in (first / "report.md").read_text("utf-8")

    again.mkdir()
    shutil.copy(first / "ledger.db", again)
    folkmoot.run(notice, out=again, replay=True, **given | {"model": f"local:{again}"})
    assert findings(again) == findings(first)


def test_a_double_start_makes_one_study_and_looking_on_changes_nothing(server, tmp_path):
    arrived, looked = threading.Event(), threading.Event()

    def script(call):
        if call.data["task"] == "suggest_groups":
            arrived.set()
            looked.wait(120)

    server.script = script
    same = arguments(tmp_path, size=SMALL)
    line = [sys.executable, "-m", "folkmoot", *map(str, same)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as first:
        try:
            assert arrived.wait(120)
            before, calls = files_of(tmp_path), len(server.calls)
            assert "Another command is working" in command(*same, status=1).stderr
            assert "casting" in command(*same, "--dry-run").stdout
            for look in (folkmoot.verify, folkmoot.cast):
                with pytest.raises(folkmoot.InputError):
                    look(tmp_path)
            assert (files_of(tmp_path), len(server.calls)) == (before, calls)
        finally:
            looked.set()
    assert first.returncode == 0
    usage = json.loads((tmp_path / "results.json").read_bytes())["usage"]
    assert len(set(bought(server))) == len(server.calls) == usage["calls"]


def test_looking_at_a_finished_study_asks_no_model_and_changes_no_file(server, reference, tmp_path):
    study = shutil.copytree(reference.folder, tmp_path / "moved")
    before = files_of(study)
    assert folkmoot.verify(study) == []
    assert folkmoot.cast(study).principals
    assert folkmoot.search(study, "asthma")
    assert folkmoot.cite(study, reference.results.claims[0].cites[0]).text
    assert (files_of(study), server.calls) == (before, [])


def test_a_kill_while_a_call_is_in_flight_loses_only_that_call(server, reference, tmp_path):
    line = [sys.executable, "-m", "folkmoot", *map(str, arguments(tmp_path))]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:

        def script(call):
            if call.data["task"] == "suggest_groups":
                process.kill()
                process.wait()

        server.script = script
    assert process.returncode < 0
    server.script, paid = None, len(server.calls) - 1
    assert run(tmp_path).usage.calls == reference.results.usage.calls - paid
    assert findings(tmp_path) == findings(reference.folder)


def test_with_no_route_to_a_model_hub_the_size_comes_first_and_nothing_is_bought(server, tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    said = command(*arguments(tmp_path / "study"), environment=offline, status=1).stderr
    assert said.index("Downloading 480 MB") < said.index("HF_ENDPOINT")
    assert server.calls == []
