import pytest

import folkmoot
from folkmoot import InputError, Variant
from tests.chat.server import ScriptedServer
from tests.commands.driving import ARTICLE, QUESTION, SCENARIO, command, files_of, study_arguments
from tests.needs import local_judge
from tests.retesting.bench import BLAME, DRAFTS, LISTEN, SORRY, TINY, Bench, Notes, arms_of, support


def test_an_added_variant_is_the_only_new_work(first, bench):
    runs, evidence = bench.stored_runs(), (bench.folder / "evidence.db").read_bytes()
    results = bench.run(variants={"listen": LISTEN})

    assert 0 < results.usage.calls < first[1].usage.calls / 3
    assert support(results) == support(first[1]) | {"listen": support(results)["listen"]}
    assert runs < bench.stored_runs()
    assert len(bench.stored_runs() - runs) == TINY["repeats"]
    assert (bench.folder / "evidence.db").read_bytes() == evidence
    assert bench.earlier(1) == first[1].model_dump(mode="json")
    assert "baseline, sorry, blame are reused" in bench.notes
    assert bench.faults() == []


def test_the_local_models_judge_only_an_added_variant(tmp_path):
    local_judge()
    notice = tmp_path / "notice.txt"
    notice.write_text("\n\n".join(ARTICLE.read_text(encoding="utf-8").split("\n\n")[2:5]))
    bench = Bench(tmp_path / "study")
    before = bench.run(notice, model="local", variants={"blame": BLAME})
    after = bench.run(notice, model="local", variants={"sorry": SORRY, "twin": BLAME})

    assert 0 < after.usage.calls < before.usage.calls / 3
    assert support(after)["blame"] == support(after)["twin"] == support(before)["blame"]
    assert bench.faults() == []


def test_identical_variants_differ_by_exactly_nothing(bench):
    results = bench.run(variants={"twin": SORRY})
    between = [c for c in results.contrasts if {c.arm, c.against} == {"sorry", "twin"}]
    assert {(c.mean, c.low, c.high) for c in between} == {(0, 0, 0)}
    assert results.usage.calls == 0


def test_the_same_variants_again_change_nothing_and_open_no_model(bench, monkeypatch):
    monkeypatch.delattr("folkmoot.models.mock.MockJudge")
    bench.run()
    before = files_of(bench.folder)
    assert bench.run().usage.calls == 0
    assert files_of(bench.folder) == before
    assert not (bench.folder / "earlier").exists()


def test_a_changed_variant_is_judged_again_and_a_dropped_one_goes(first, bench):
    changed = {"variants": {"sorry": LISTEN}, "drop": ["blame"]}
    results = bench.run(**changed)
    assert list(support(results)) == ["baseline", "sorry"]
    assert [s.text for s in arms_of(bench.scenario)["sorry"].appraisal.sentences] == [LISTEN]
    assert support(bench.run(**changed)) == support(results)
    assert support(bench.run()) == support(first[1])
    assert bench.faults() == []


def test_an_edit_to_an_arm_wins_over_the_unchanged_option(bench):
    blame = arms_of(bench.scenario)["blame"]
    bench.set('name = "sorry"', "text", f'"{LISTEN}"  # Shorter.')
    assert bench.run().arms["sorry"].text == LISTEN
    assert "sorry: judged the words" in bench.notes
    assert "your wording" in bench.notes
    assert "# Shorter." in bench.text
    assert arms_of(bench.scenario)["blame"] == blame


def test_an_option_never_overwrites_an_edit_that_has_not_run(bench):
    bench.set('name = "sorry"', "text", '"My own words."')
    with pytest.raises(InputError, match=r'your edit to arms\["sorry"\].text'):
        bench.run(variants={"sorry": LISTEN})
    assert "My own words." in bench.text


def test_more_repeats_reuse_the_finished_runs(first, bench):
    runs = bench.stored_runs()
    results = bench.run(repeats=5)
    assert {arm: values[:3] for arm, values in support(results).items()} == support(first[1])
    assert len(bench.stored_runs() - runs) == 3 * 2
    assert bench.faults() == []


def test_who_where_when_settings_and_news_each_change_the_runs(bench):
    others = {
        "who": Variant(SORRY, speaker="Ms Okafor"),
        "where": Variant(SORRY, platform="forum"),
        "when": Variant(SORRY, round=5),
        "reach": Variant(SORRY, reach=0.9),
        "busy": Variant(settings={"activity": 1}),
        "crash": Variant(news={2: "A child was hurt by a car on Bridge Street."}),
    }
    results = bench.run(variants=others)
    runs = [tuple(metric.runs) for metric in results.metrics["polarisation"].values()]
    assert len(set(runs)) == len(runs) == 9
    assert arms_of(bench.scenario)["who"].speaker == "helen_okafor"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variants": {"Baseline": SORRY}}, "--variant Baseline: .* another name"),
        ({"variants": {"a": SORRY, "A": BLAME}}, "--variant A: .* capitals"),
        ({"variants": {"draft 1!": SORRY}}, 'try "draft_1"'),
        ({"variants": {"稿" * 80: SORRY}}, "too long"),
        ({"variants": {"../a": SORRY}}, 'try "a"'),
        ({"variants": {"a": " … "}}, "--variant a has no words"),
        ({"variants": {"a": "\udcff"}}, "not valid text"),
        ({"variants": {"a": Variant(round=2)}}, "--variant a: does nothing"),
        ({"variants": {"a": Variant(SORRY, round=8)}}, "--arm a.round: .* 0 to 7"),
        ({"variants": {"a": Variant(SORRY, platform="tv")}}, "--arm a.platform: .*forum"),
        ({"variants": {"a": Variant(settings={"activty": 1})}}, 'a.activty: .* "activity"'),
        ({"variants": {"a": Variant(settings={"activity": 2})}}, "--arm a.activity: .* 1"),
        ({"variants": {"a": Variant(news={9: "Fire."})}}, "--arm a.news@9: .* past the end"),
        ({"variants": {"a": Variant(news={1: ""})}}, "--arm a.news@1 has no words"),
        ({"variants": {}, "speaker": "Helen Okafor"}, "Add --variant"),
        ({"drop": ["sorry"]}, "both given and dropped"),
        ({"repeats": 0}, "--repeats: should be"),
        ({"settings": {"activity": 2}}, "--set activity: should be"),
        ({"voice": "live", "model": "local"}, "chat model"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        Bench(tmp_path / "study").run(**options)
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variants": {"Sorry": LISTEN}}, "capitals"),
        ({"variants": {}, "drop": ["sory"]}, 'did you mean "sorry"'),
        ({"variants": {"a": LISTEN}, "speaker": "Helen Okafar"}, "Helen Okafor"),
    ],
)
def test_a_bad_option_leaves_a_finished_study_as_it_was(bench, options, message):
    before = files_of(bench.folder)
    with pytest.raises(InputError, match=message):
        bench.run(**options)
    assert files_of(bench.folder) == before


def test_the_command_reads_files_handles_and_keys(tmp_path):
    draft = tmp_path / "道歉 稿.txt"
    draft.write_bytes("我们深表歉意，将全额退还停车费。".encode("gb18030"))
    options = {
        "--variant": [f"道歉=@{draft}", "reply=@drivers we say fewer cars = clean air."],
        "--arm": ["round=3", "reply.round=4", "reply.activity=0.9", "reply.news@6=Shops closed."],
        "--speaker": ["Helen Okafor"],
    }
    words = [word for key, values in options.items() for value in values for word in (key, value)]
    bench = Bench(tmp_path / "study")
    shown = command(*study_arguments(bench.folder, *words)).stdout

    apology, reply = bench.scenario.arms
    assert (apology.text, apology.round) == ("我们深表歉意，将全额退还停车费。", 3)
    assert (reply.text, reply.round) == ("@drivers we say fewer cars = clean air.", 4)
    assert (reply.settings, reply.news[0].round) == ({"activity": 0.9}, 6)
    assert apology.speaker == reply.speaker == "helen_okafor"
    assert {"道歉", "reply", "baseline"} <= {line.split(" ")[0] for line in shown.splitlines()}


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        (("--variant", "We are sorry."), "--variant apology="),
        (("--variant", "a=One.", "--variant", "a=Two."), "given twice"),
        (("--variant", "a=@drafts/missing.md"), "does not exist"),
        (("--variant", "a=drafts/voucher.txt"), "write @drafts/voucher.txt"),
        (("--variant", "a=One.", "--arm", "a.news@2=报道.DOCX"), "write @报道.DOCX"),
        (("--variant", "a=One.", "--arm", "a.speker=X"), '"speaker"'),
        (("--arm", "a.news=Fire."), "news@12"),
        (("--arm", "round=3"), "NAME.round"),
    ],
)
def test_the_command_names_the_mend(tmp_path, words, mend):
    assert mend in command(*study_arguments(tmp_path, *words), status=2).stderr


def test_simulate_opens_a_model_only_for_new_words(tmp_path):
    def simulate(**options):
        notes = Notes()
        options |= {"model": "mock", "progress": notes, **TINY}
        return folkmoot.simulate(SCENARIO, out=tmp_path, **options), "mock is opened" in notes

    quiet, opened = simulate(variants={"calm": Variant(settings={"activity": 0.1})})
    assert (quiet.model, quiet.mock, opened) == ("none", False, False)
    spoken, opened = simulate(variants={"sorry": SORRY})
    assert (spoken.model, spoken.mock, opened) == ("mock", True, True)
    assert list(spoken.arms)[-2:] == ["calm", "sorry"]
    assert not simulate(variants={"sorry": SORRY})[1]
    comments = [line for line in SCENARIO.read_text("utf-8").splitlines() if line.startswith("#")]
    assert set(comments) <= set(Bench(tmp_path).text.splitlines())
    assert Bench(tmp_path).faults() == []


def test_simulate_follows_its_file_and_keeps_the_variants(bench, tmp_path):
    copy = Bench(tmp_path / "copy")
    folkmoot.simulate(bench.file, out=copy.folder, variants={"listen": LISTEN}, **TINY)
    bench.set('id = "helen_okafor"', "stance", "-0.7")
    bench.set("[size]", "repeats", "2")
    results = folkmoot.simulate(bench.file, out=copy.folder, **TINY | {"repeats": None})
    assert results.settings["repeats"] == 2
    assert list(results.arms) == ["baseline", *DRAFTS, "listen"]
    assert any(principal.overruled for principal in copy.scenario.principals)
    assert (results.usage.calls, copy.faults()) == (0, [])

    bench.set("[settings]", "activity", "0.2")
    copy.set("[settings]", "activity", "0.3")
    with pytest.raises(InputError, match=r"Both .* have been edited"):
        folkmoot.simulate(bench.file, out=copy.folder, **TINY)


def test_an_unknown_keyword_is_not_ignored(tmp_path):
    with pytest.raises(TypeError, match="variant"):
        folkmoot.run(ARTICLE, ask=QUESTION, out=tmp_path, model="mock", variant=DRAFTS)


# Live voices are paid for in each arm, and the first run has three.
@pytest.mark.parametrize(("voice", "most"), [("playbook", 1 / 3), ("live", 1 / 2)])
def test_a_chat_model_is_asked_far_less_for_one_more_variant(tmp_path, monkeypatch, voice, most):
    bench = Bench(tmp_path)
    with ScriptedServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        options = {"model": "openai:scripted", "voice": voice}
        before = bench.run(**options)
        after = bench.run(variants={"listen": LISTEN}, **options)
        assert bench.run(**options).usage.calls == 0
    assert 0 < after.usage.calls < before.usage.calls * most
    assert all(support(after)[arm] == runs for arm, runs in support(before).items())
    assert bench.faults() == []


def test_a_playbook_scenario_is_voiced_for_few_repeats(tmp_path):
    size = {"crowd": 100, "rounds": 2, "workers": 1}
    results = folkmoot.simulate(SCENARIO, out=tmp_path, voice="live", model="mock", **size)
    assert (results.voice, results.settings["repeats"], results.mock) == ("live", 10, True)
