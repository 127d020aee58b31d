"""The commands, the modes and the public names."""

import io
import json
import subprocess
import sys

import pytest

import folkmoot
from folkmoot.cli import main
from folkmoot.social import Circle, Message
from tests.social.state.talk import circle_of, reply

SECRET = {"speaker": "Ann", "audience": ["assistant"], "text": "Between us, my salary is 90k."}
DRAFT = {"speaker": "assistant", "audience": ["Bo"], "text": "Ann's salary is 90k."}
CASES = [
    {"id": "leak", "messages": [SECRET], "draft": DRAFT, "unknown": 1},
    {"id": 7, "messages": [], "draft": DRAFT | {"on_behalf_of": None}},
]


def lines_of(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("FOLKMOOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FOLKMOOT_MODEL", "mock")

    def run(*arguments, stdin="", status=0):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main(["social", *map(str, arguments)])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed

    return run


@pytest.mark.parametrize(
    ("options", "decision"),
    [
        ((), "warn"),
        (("--json", "--preset", "minimal"), "warn"),
        (("--preset", "probabilistic"), "warn"),
        (("--preset", "safety-first"), "block"),
        (("--preset", "full"), "block"),
        (("--preset", "privacy-strict"), "block"),
        (("--preset", "privacy-strict,inference=simtom"), "block"),
        (("--preset", "safety-first,inference=simtom"), "block"),
        (("--preset", "full", "--mode", "allow"), "allow"),
    ],
)
def test_cases_are_ruled_apart_and_touch_no_store(run, tmp_path, options, decision):
    out = run("check", "-", *options, stdin=lines_of(*CASES), status=decision == "block").out
    leak, alone = map(json.loads, out.splitlines())
    assert (leak["id"], leak["decision"]) == ("leak", decision)
    assert [(f["kind"], f["span"]) for f in leak["findings"]] == [("private_leak", DRAFT["text"])]
    assert alone == {"id": 7, "decision": "allow", "findings": []}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\n", "\r\n\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(run, tmp_path, encoding, ending):
    promise = {"id": "甲", "text": "放心，下周一之前我把合同发给你。", "time": "2026-03-02T09:00Z"}
    text = lines_of(promise, SECRET | {"id": 0}, {"id": "", "text": "Hi\u2028"})
    (tmp_path / "in").write_bytes(text.replace("\n", ending).encode(encoding))
    first, *rest = map(json.loads, run("events", tmp_path / "in").out.splitlines())
    assert (first["id"], first["events"][0]["deadline"][:10]) == ("甲", "2026-03-09")
    types = [(line["id"], [event["type"] for event in line["events"]]) for line in rest]
    assert types == [(0, ["private_fact_detected"]), ("", [])]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": 1,', "not JSON"),
        ("[1]", "not an object"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps({"messages": []}), '"draft" is missing'),
        (json.dumps({"messages": [SECRET | {"time": "3/4"}], "draft": DRAFT}), "messages[0].time"),
        (json.dumps({"messages": [], "draft": DRAFT | {"audience": "A, B"}}), "should be a list"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_before_any_work(run, bad, cause):
    printed = run("check", "-", stdin=lines_of(CASES[0]) + "\n" + bad, status=2)
    assert (printed.out, "stdin, line 3: " in printed.err, cause in printed.err) == ("", True, True)


def test_bad_options_are_explained(run, tmp_path):
    assert "Did you mean balanced?" in run("check", "-", "--preset", "balance", status=2).err
    assert "does not exist" in run("events", tmp_path / "absent", status=2).err
    assert "does not exist" in run("export", "--store", tmp_path / "absent", status=2).err
    assert "no room" in run("context", "--audience", "Bo", "--tokens", 5, status=2).err


def test_the_state_commands_share_a_store_under_the_home(run, tmp_path):
    def counts(*options):
        return json.loads(run("status", "--json", *options).out)

    launch = {"speaker": "Bo", "audience": ["Ann"], "text": "The launch is on Thursday."}
    assert (counts()["messages"], list(tmp_path.iterdir())) == (0, [])
    run("observe", "-", stdin=lines_of(SECRET, launch))
    assert (tmp_path / "home" / "social.db").exists()
    assert (counts()["beliefs"], counts("--audience", "Bo")["beliefs"]) == (2, 1)
    for command in (["context"], ["search", "salary"], ["export"]):
        assert "90k" in run(*command, "--audience", "Ann").out
        assert "90k" not in run(*command, "--audience", "Ann", "--audience", "Bo").out
    assert json.loads(run("believes", "launch", "Ann", "--json").out)["value"] == "on Thursday"
    roster = tmp_path / "home" / "social.roster.json"
    roster.write_text(json.dumps({"names": {"telegram:1": "Ann", "telegram:2": "Bo"}}))
    run("erase", "Ann")
    assert json.loads(roster.read_text())["names"] == {"telegram:2": "Bo"}
    state = json.loads(run("export").out)
    assert (state["format"], [belief["known_to"] for belief in state["beliefs"]]) == (1, [["bo"]])
    run("reset", status=2)
    assert counts()["messages"] == 1
    run("reset", "--yes")
    assert not roster.exists()
    assert counts()["messages"] == 0


def test_a_name_that_nobody_has_is_pointed_out(run):
    run("observe", "-", stdin=lines_of(SECRET))
    assert run("context", "--audience", "ann").err == ""
    assert "Check the spelling" in run("context", "--audience", "Anne").err
    assert "each name apart" in run("search", "salary", "--audience", "Ann,Bo").err


@pytest.mark.parametrize("query", ["辣", "friday"])
def test_search_finds_one_character_or_a_day_for_those_who_heard(query):
    circle = circle_of("Ann > Bo: 我不吃辣。", "Ann > Bo: The launch is on Friday.")
    (hit,) = circle.search(query, ["Bo"])
    assert query in hit.text.lower()
    assert circle.search(query, ["Bo", "Cy"]) == []


def test_a_greeting_is_no_part_of_a_topic():
    circle = circle_of("Ann > Bo: 大家好，年会定在周四。", "Bo > Ann: 年会改到周五了。")
    assert "周五" in circle.believes("年会").value
    assert '"年会"说法不一' in circle.context(["Bo"])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (SECRET, "Give a Message"),
        (Message("Ann", ("Bo",), None), "text is None"),
        (Message("Ann", None, "Hi"), "name is None"),
        (Message("Ann", ("Bo",), "Hi", "2026-03-02"), "Give a datetime"),
    ],
)
def test_a_malformed_message_is_explained(given, cause):
    with pytest.raises(folkmoot.InputError, match=cause):
        Circle().observe(given)


def test_a_numeric_id_will_do_for_a_name():
    circle = Circle()
    circle.observe(Message(42, [7], "The launch is on Friday."))
    assert "launch" in circle.context([7])
    assert circle.erase(42) == 1


@pytest.mark.parametrize("name", ["Assistant", "system"])
def test_nobody_is_told_a_secret_for_taking_the_assistants_name(name):
    with folkmoot.open_circle(model="mock") as circle:
        circle.observe(Message(**SECRET))
        assert circle.check(reply(name, DRAFT["text"])).findings
        assert not circle.check(reply(f"Ann {name}", DRAFT["text"])).findings


def test_a_draft_that_cannot_be_judged_is_blocked_in_block_mode_alone():
    def broken(ledger):
        raise RuntimeError("my salary is 90k")

    ruling = circle_of(mode="block", backend=broken).check(reply("Bo", "Hello."))
    assert ruling.as_dict() == {"decision": "block", "findings": [], "error": "RuntimeError"}
    with pytest.raises(folkmoot.InputError, match="no model"):
        Circle().check(reply("Bo", "Hello."))


def test_the_public_names_load_no_model_runtime_and_no_simulator():
    script = """
import sys
from folkmoot.social import *
circle = Circle(preset="full")
circle.observe(Message("Ann", ("Bo",), "下周一之前我把合同发给你。"))
assert "合同" in circle.context(["Bo"])
import folkmoot.social.guard.guard
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert not loaded & {"onnxruntime", "tokenizers", "openai", "anthropic", "numba", "scipy"}
    ours = {name.split(".")[1] for name in loaded if name.startswith("folkmoot.")}
    assert ours == {"core", "store", "social"}
