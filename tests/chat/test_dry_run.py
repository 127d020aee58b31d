"""The dry run brackets what a study then spends, and does nothing itself."""

import shutil

import pytest

import folkmoot
from tests.chat.studies import APOLOGY, MODEL, SMALL, arguments, dry_run, options, run
from tests.commands.driving import ARTICLE, QUESTION, answer, command, files_of
from tests.needs import local_judge, outside_data

CHINESE = "这件事我们做错了，非常抱歉。受影响的人都会得到补偿。"
MATTERS = {
    "en": (lambda: ARTICLE, QUESTION),
    "zh": (lambda: ARTICLE.with_name("article.zh.md"), "市民会如何看待老城区禁止私家车通行？"),
    "zh report": (
        lambda: outside_data("documents/zh_pdis_penghu_fishing_ban.md"),
        "漁民會如何看待澎湖南方四島全面禁漁？",
    ),
    "en long": (
        lambda: outside_data("documents/en_faa_737max_proposed_rule.pdf"),
        "How will the public react to returning the 737 MAX to service?",
    ),
}


def assert_brackets(cost, usage):
    assert {name for name, spent in usage.stages.items() if spent.calls} <= cost.stages.keys()
    rows = [(name, own, usage.stages.get(name)) for name, own in cost.stages.items()]
    for name, estimate, spent in (*rows, ("total", cost, usage)):
        for field in ("calls", "input_tokens", "output_tokens", "money"):
            if span := getattr(estimate, field):
                assert span.low <= getattr(spent, field, 0) <= span.high, (name, field)


@pytest.mark.parametrize(
    ("model", "matter"),
    [*((MODEL, name) for name in MATTERS if name != "en"), ("local", "en"), ("local", "zh")],
)
def test_the_range_holds_the_real_totals_and_is_narrow(server, tmp_path, model, matter):
    local_judge()
    file, question = MATTERS[matter]
    variants = {"sorry": APOLOGY if question.isascii() else CHINESE}
    given = options(tmp_path / "study", SMALL, ask=question, model=model, variants=variants)
    cost = folkmoot.dry_run(file(), **given)
    assert (server.calls, list(tmp_path.iterdir())) == ([], [])
    results = folkmoot.run(file(), **given)
    assert_brackets(cost, results.usage)
    assert cost.calls.high <= (2.5 if model == "local" else 3.5) * cost.calls.low
    assert cost.input_tokens.high <= 6 * results.usage.input_tokens
    assert results.fitness.verdict == "fit"


def test_live_voices_the_writer_and_money_are_in_the_range(reference):
    cost, usage = reference.cost, reference.results.usage
    assert list(cost.stages) == list(usage.stages)
    assert_brackets(cost, usage)
    assert cost.money.high <= 4 * usage.money <= 16 * cost.money.low


def test_more_live_runs_cost_more_and_playbook_runs_do_not(server, reference, tmp_path):
    voices = dry_run(tmp_path, repeats=20).stages["voices"].calls
    assert voices.low <= 10 * reference.results.usage.stages["voices"].calls <= voices.high
    assert voices.low > reference.cost.stages["voices"].calls.high
    assert (
        dry_run(tmp_path, SMALL, repeats=500, crowd=10**6).calls == dry_run(tmp_path, SMALL).calls
    )


def test_what_a_folder_has_done_is_not_counted_again(server, reference, tmp_path):
    study = shutil.copytree(reference.folder, tmp_path / "study")
    before = files_of(study)
    done = dry_run(study)
    assert (done.calls.high, done.stages, done.leaves_machine) == (0, {}, False)

    more = {"variants": {"deny": "We did nothing wrong. Drivers should have read the signs."}}
    cost = dry_run(study, **more)
    assert files_of(study) == before
    assert list(cost.stages) == ["statements", "voices", "report"]
    assert_brackets(cost, run(study, **more).usage)


def test_a_paused_study_is_estimated_from_where_it_stopped(server, tmp_path):
    whole = dry_run(tmp_path, SMALL)
    with pytest.raises(folkmoot.PausedError):
        run(tmp_path, SMALL, max_calls=14)
    rest = dry_run(tmp_path, SMALL)
    assert "fitness" not in rest.stages
    assert rest.calls.high <= whole.calls.high - 14
    assert_brackets(rest, run(tmp_path, SMALL).usage)


def test_the_mocks_count_is_exact(tmp_path):
    cost = dry_run(tmp_path, SMALL, model="mock")
    assert cost.mock
    assert cost.calls.low == cost.calls.high == run(tmp_path, SMALL, model="mock").usage.calls


def test_it_names_the_host_and_the_download_with_no_key_and_fetches_nothing(server, tmp_path):
    bare = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1", "OPENAI_API_KEY": ""}
    bare |= {"FOLKMOOT_PRICE_INPUT": "2", "FOLKMOOT_PRICE_OUTPUT": "10"}
    line = arguments(tmp_path / "study", "--dry-run", "--max-calls", 3, size=SMALL)
    shown = command(*line, environment=bare).stdout
    assert f"would go to {server.host} (this machine)" in shown
    assert all(words in shown for words in ("Money", "480 MB", "the study would pause"))

    cost = answer(*line, "--price-output", 0, environment=bare)
    assert (cost["host"], cost["leaves_machine"]) == (server.host, False)
    assert cost["money"]["high"] == pytest.approx(2 * cost["input_tokens"]["high"] / 1e6)
    assert (server.calls, list(tmp_path.iterdir())) == ([], [])


def test_with_local_nothing_leaves_and_prices_do_not_apply(server, tmp_path):
    cost = dry_run(tmp_path, SMALL, model="local", price_input=2, price_output=10)
    assert (cost.host, cost.leaves_machine, cost.money) == (None, False, None)
    assert "Nothing leaves this machine" in cost.notes[0]


def test_it_refuses_what_the_run_would_refuse(server, reference):
    with pytest.raises(folkmoot.InputError, match=f"{reference.folder} holds a study with other"):
        dry_run(reference.folder, seed=7)
    with pytest.raises(folkmoot.InputError, match="a file is in the way"):
        dry_run(reference.folder / "report.md")


@pytest.mark.parametrize(
    ("given", "variable", "mend"),
    [
        ({"price_input": 2}, "", "Give --price-output or FOLKMOOT_PRICE_OUTPUT"),
        ({"price_input": -1, "price_output": 1}, "", "--price-input is -1"),
        ({"price_input": 2}, "$10", r"FOLKMOOT_PRICE_OUTPUT is \$10"),
        ({"price_input": 2}, "nan", "as a plain number"),
        ({"max_tokens": -5}, "", "--max-tokens is -5"),
    ],
)
def test_a_bad_price_or_cap_is_named(server, monkeypatch, tmp_path, given, variable, mend):
    monkeypatch.setenv("FOLKMOOT_PRICE_OUTPUT", variable)
    with pytest.raises(folkmoot.InputError, match=mend):
        run(tmp_path / "study", **given)
    assert list(tmp_path.iterdir()) == []
