import json
import re
from collections import Counter

import pyarrow.parquet as pq
import pytest

from folkmoot.core.errors import InputError
from folkmoot.report.cite import cite
from folkmoot.report.verify import verify
from folkmoot.report.write import write_report
from folkmoot.store.usage import Usage
from tests.study.cases import CHINESE, ENGLISH, document, publish, scenario, snapshot


def markdown(folder):
    return (folder / "report.md").read_text(encoding="utf-8")


def claims(results):
    return "\n".join(claim.text for claim in results.claims)


@pytest.fixture(params=["english", "chinese"])
def study(request):
    return request.getfixturevalue(request.param)


def test_results_have_the_fixed_shape(english):
    folder, returned = english
    results = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    assert results == returned.model_dump(mode="json")
    fixed = {"format": 1, "language": "en", "model": "local", "mock": False, "contrasts": []}
    assert fixed.items() <= results.items()
    for name in ("reach", "support", "opposition", "polarisation", "actions"):
        metric = results["metrics"][name]["baseline"]
        assert len(metric["runs"]) == 20
        assert min(metric["runs"]) <= metric["low"] < metric["high"] <= max(metric["runs"])
    assert {"activity": 0.5, "crowd": 300, "repeats": 20}.items() <= results["settings"].items()
    assert results["usage"]["calls"] == 9
    assert results["agent_steps"] > 0 < results["seconds"]["simulate"]


def test_every_claim_cites_something_that_resolves(study):
    folder, results = study
    assert len(results.claims) >= 8
    assert all(claim.cites for claim in results.claims)
    ids = {each for claim in results.claims for each in claim.cites}
    statements = [cite(folder, each) for each in sorted(ids)]
    assert {each.origin for each in statements} == {"source", "inferred", "simulated"}
    links = set(re.findall(r"\]\(#([^)]+)\)", markdown(folder)))
    assert ids <= links == set(re.findall(r'<a id="([^"]+)">', markdown(folder)))


def test_a_judgement_rests_on_its_passages_or_is_assumed(english):
    assert cite(english[0], "scn-principal.varga").cites == ("src-1", "src-0")
    assert cite(english[0], "src-1").text == ENGLISH["passages"][1]
    assert cite(english[0], "scn-principal.taxis").assumed
    with pytest.raises(InputError, match="src-99"):
        cite(english[0], "src-99")


def test_a_cited_action_is_a_row_of_the_log(english):
    folder, results = english
    claim = next(claim for claim in results.claims if claim.cites[0].startswith("act-"))
    _, repeat, row = claim.cites[0].split(".")
    rows = pq.read_table(folder / "actions" / f"baseline-run-{repeat}.parquet").to_pylist()
    answers = ("reply", "repost", "quote", "like", "dislike")
    (item, count), *_ = Counter(r["target"] for r in rows if r["move"] in answers).most_common()
    assert rows[int(row)]["item"] == item
    assert f"({count} reactions)" in cite(folder, claim.cites[0]).text


def test_whatever_is_in_quotation_marks_is_in_the_document(study):
    quotes = re.findall("“([^”]*)”", markdown(study[0]))
    words = ENGLISH if study[1].language == "en" else CHINESE
    assert len(quotes) == 5
    assert all(any(quote in passage for passage in words["passages"]) for quote in quotes)


def test_a_passage_is_quoted_once_cut_if_long_and_never_reworded(tmp_path):
    long = "Ines Varga said " + "more and " * 100 + "then stopped."
    passages = [ENGLISH["passages"][0], long, *ENGLISH["passages"][2:]]
    words = ENGLISH | {"passages": passages, "spans": ["Words of our own", passages[2]]}
    results = publish(tmp_path, scenario(words, repeats=1), [document(words)])
    text = claims(results)
    assert text.count(passages[2]) == 1
    assert "Quoted above, under Nurses' Union" in text
    assert long.startswith(re.search(r"“([^”]{500,})” \[…\]", text)[1])
    assert "Words of our own" in text
    assert "“Words of our own" not in text
    assert verify(tmp_path) == []


def test_no_sentence_is_repeated(study):
    body = markdown(study[0]).split("`folkmoot verify")[0]
    prose = re.sub(r"^[|!#].*| \[\[.*?\)|”", "", body, flags=re.MULTILINE)
    sentences = Counter(each.strip() for each in re.split(r"\. |[。\n]", prose) if each.strip())
    assert sentences.most_common(1)[0][1] == 1


def test_the_answer_comes_first_and_follows_the_numbers(english):
    folder, results = english
    support = results.metrics["support"]["baseline"]
    opening = markdown(folder).split("## Who stands where")[0]
    assert re.search("in favour|^Support has the edge", results.answer)
    assert results.answer in opening
    assert ENGLISH["proposal"] in opening
    assert f"{support.mean:.0%} ({100 * support.low:.0f}–{support.high:.0%})" in opening
    assert re.search("among ..Night workers.. to .* among ..Day commuters", opening)


def test_principals_stand_on_their_sides(english):
    section = markdown(english[0]).split("\n## ")[2]
    sides = dict(part.split("\n", 1) for part in section.split("### ")[1:])
    assert ENGLISH["passages"][1] in sides["In favour"]
    assert re.search(r"Taxi owners.*\[assumed \d+\]", sides["In favour"])
    assert "Nurses' Union" in sides["Against"]
    assert "Coastguard" in sides["No clear side in the documents"]


@pytest.mark.parametrize(
    "words",
    [
        "describe the model, not the world",
        "made by the local back end",
        "2 model calls gave no usable answer",
        "notice.pdf, pages 5, 7",
        "leave out the voices of **Day commuters** and **Other islanders**",
        "News breaks in hour 6: A nurse is stranded",
        "needs human review",
    ],
)
def test_the_limits_are_stated(english, words):
    assert words in markdown(english[0]).split("## Assumptions and limits")[1]


def test_chinese_has_no_english_prose(chinese):
    words = set(re.findall("[A-Za-z]+", claims(chinese[1])))
    assert words <= {"Reddit", "LastFM", "Upworthy", "p"}  # The track record's data, and a p-value.
    assert 'lang="zh-Hans"' in (chinese[0] / "report.html").read_text(encoding="utf-8")
    assert "未作翻译" not in markdown(chinese[0])


def test_a_traditional_question_changes_our_prose_but_no_name_or_quote(tmp_path):
    case = scenario(CHINESE, "zh", repeats=3, question="夜間渡輪停航後，居民會有什麼反應？")
    publish(tmp_path, case, [document(CHINESE, "zh")])
    text = markdown(tmp_path)
    assert "假設與局限" in text or "假設與侷限" in text
    assert f"「{CHINESE['passages'][1]}」" in text
    assert "护士工会" in text
    assert verify(tmp_path) == []


def test_quotes_keep_their_language_and_a_mock_is_announced(tmp_path):
    words = ENGLISH | {key: CHINESE[key] for key in ("passages", "spans")}
    case = scenario(words, leanings=(-0.8, -0.8, -0.8), repeats=10)
    results = publish(tmp_path, case, [document(CHINESE, "zh")], model="mock", mock=True)
    text = markdown(tmp_path)
    assert text.startswith("> **MOCK")
    assert text.count("original language") == 1
    assert f"“{CHINESE['passages'][2]}”" in text
    assert results.answer == "Most people end up against."


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_smallest_study_still_makes_sense(tmp_path, language):
    whole = scenario()
    case = scenario(
        language=language,
        size={"crowd": 50, "rounds": 1, "repeats": 1},
        settings={"activity": 0},
        segments=whole.segments[2:],
        narratives=whole.narratives[:1],
        principals=(),
        posts=(),
        events=(),
    )
    results = publish(tmp_path, case, model="none")
    assert len(results.claims) >= 8
    assert not re.search(r"[“–～]|\bnan\b|\b1 (runs|hours)|src-", markdown(tmp_path))
    assert verify(tmp_path) == []


def test_an_even_crowd_that_nobody_talks_to_is_not_called(tmp_path):
    case = scenario(
        leanings=(0, 0, 0), settings={"activity": 0}, events=(), principals=(), posts=()
    )
    results = publish(tmp_path, case, model="none")
    assert results.answer == "It is too close to call."
    assert "Talk barely moves opinion" in claims(results)
    assert "No group is clearly more supportive" in claims(results)
    assert "In no group does either side clearly grow or shrink" in claims(results)


def test_writing_again_changes_only_usage(english, copy):
    before = snapshot(copy)
    again = write_report(copy, model="local", mock=False, usage=Usage(cached_calls=9))
    assert again == english[1].model_copy(update={"usage": Usage(cached_calls=9)})
    changed = {file for file, state in snapshot(copy).items() if before[file] != state}
    assert changed == {"results.json", "study.db"}
    assert verify(copy) == []


def test_writing_again_restores_a_lost_file(english, copy):
    (copy / "report.html").unlink()
    write_report(copy, model="local", mock=False, usage=Usage())
    assert (copy / "report.html").read_bytes() == (english[0] / "report.html").read_bytes()


def test_an_edited_scenario_leaves_no_stale_chart(copy):
    publish(copy, scenario(repeats=2, segments=scenario().segments[:2]))
    assert not (copy / "charts" / "group-3.svg").exists()
    assert verify(copy) == []
