import json
import re
import sqlite3
from contextlib import closing

import pytest

from folkmoot.api.asking.lookups import unverified
from folkmoot.core.errors import InputError
from folkmoot.report import phrasebook
from folkmoot.report.cite import cite
from folkmoot.report.verify import verify
from folkmoot.study import running
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms import run
from tests.study.cases import publish, scenario, snapshot


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count
    path.write_text(text, encoding="utf-8")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        assert connection.execute(statement).rowcount


def test_a_moved_read_only_study_passes_and_is_not_written_to(copy):
    before = snapshot(copy)
    paths = [copy, *copy.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        assert verify(copy) == []
        assert cite(copy, "est-baseline.support").origin == "simulated"
    finally:
        for path in paths:
            path.chmod(0o755)
    assert snapshot(copy) == before


def test_chinese_and_hostile_studies_pass(chinese, hostile):
    assert verify(chinese[0]) == verify(hostile[0]) == []


def test_line_ends_and_json_layout_are_no_fault(copy):
    for file in ("report.md", "report.html", "charts/opinion.svg", "scenario.toml"):
        (copy / file).write_bytes((copy / file).read_bytes().replace(b"\n", b"\r\n"))
    results = json.loads((copy / "results.json").read_bytes())
    (copy / "results.json").write_text(json.dumps(results, sort_keys=True), encoding="utf-8-sig")
    assert verify(copy) == []


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "place"),
    [
        ("report.md", "4 more day boats", "5 more day boats", "report.md, line"),
        ("report.md", r"(\d+)% \(", r"1\1% (", "report.md, line 9"),
        ("report.md", "#src-1", "#src-2", "report.md, line"),
        ("report.md", r"\Z", "\nEveryone agrees.", "report.md, line"),
        ("report.html", "no way home", "a way home", "report.html, line"),
        ("report.html", r"(\d+)%<span", r"1\1%<span", "report.html, line"),
        ("charts/group-1.svg", ">50%<", ">60%<", "charts/group-1.svg"),
        ("results.json", r'"mean": 0\.', '"mean": 0.1', "metrics.reach.baseline.mean"),
        ("results.json", r'("runs": \[\s+)0', r"\g<1>1", "metrics.reach.baseline.runs[0]"),
        ("results.json", "4 more day boats", "5 more day boats", "claims["),
        ("results.json", '"src-1"', '"src-3"', "cites[0]"),
        ("results.json", '"seed": 0', '"seed": 1', "seed is 1, not 0"),
        ("results.json", '"seed": 0', '"seed": false', "seed"),
        ("results.json", '"activity": 0.5', '"activity": 0.6', "settings.activity"),
        ("results.json", '"agent_steps": ', '"agent_steps": 1', "agent_steps"),
        ("results.json", '"calls": 9', '"calls": 8', "usage.calls"),
        ("results.json", '"simulate": ', '"simulate": -', "seconds.simulate"),
        ("results.json", '"mock": false,', "", "mock is absent"),
        ("results.json", r"\}\n\Z", "", "results.json cannot be read"),
        ("scenario.toml", "leaning = 0.5", "leaning = 0.7", "segments[0].leaning"),
    ],
)
def test_an_alteration_is_named(copy, file, pattern, replacement, place):
    edit(copy / file, pattern, replacement)
    (fault,) = verify(copy)
    assert fault.startswith(file)
    assert place in fault


@pytest.mark.parametrize(
    "pattern",
    ["*.md", "*.html", "*.json", "*.toml", "study.db", "evidence.db", "charts/*", "actions/*"],
)
def test_a_missing_file_is_named(copy, pattern):
    lost = min(copy.glob(pattern))
    lost.unlink()
    assert f"{lost.relative_to(copy).as_posix()} is missing" in verify(copy)[0]
    assert not lost.exists()


@pytest.mark.parametrize("pattern", ["study.db", "evidence.db", "actions/*"])
def test_a_damaged_file_is_a_fault_and_no_crash(copy, pattern):
    spoilt = min(copy.glob(pattern))
    spoilt.write_bytes(spoilt.read_bytes()[:5000] + b"x" * 100)
    assert spoilt.name in verify(copy)[0]


def test_a_quote_is_checked_against_the_document_itself(copy):
    sql(copy / "evidence.db", "UPDATE documents SET text = replace(text, '4 more', '9 more')")
    assert any("not verbatim in src-1" in fault for fault in verify(copy))


def test_numbers_are_recomputed_from_the_runs(copy):
    sql(copy / "study.db", "UPDATE runs SET outcome = (SELECT outcome FROM runs WHERE repeat = 1)")
    faults = "\n".join(verify(copy))
    assert "but est-baseline.support gives" in faults
    assert "results.json does not follow from the stored runs" in faults
    assert "does not replay" in faults


def test_runs_that_the_engine_does_not_give_fail_the_replay(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "Run", lambda s, n, **options: run.Run(s, n + 1, **options))
    publish(tmp_path, scenario(repeats=1))
    (fault,) = verify(tmp_path)
    assert "run 0 does not replay" in fault


def test_a_later_release_with_other_words_and_another_engine_still_passes(copy, monkeypatch):
    monkeypatch.delattr(phrasebook, "load_phrases")
    monkeypatch.delattr(run, "stage")
    assert unverified(copy) == []
    monkeypatch.setattr(run, "ENGINE_VERSION", "next")
    assert verify(copy) == []
    assert "none was played again" in unverified(copy)[0]


def test_an_unfinished_study_is_a_fault(copy):
    run_study(copy, scenario(repeats=21))
    assert "earlier scenario" in verify(copy)[0]
    sql(copy / "study.db", "DELETE FROM runs WHERE repeat = 3")
    assert "20 of 21 runs" in verify(copy)[0]


def test_a_folder_that_is_no_study_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="not a study"):
        verify(tmp_path)
    with pytest.raises(InputError, match="not a study"):
        cite(tmp_path, "src-1")
    assert not list(tmp_path.iterdir())
