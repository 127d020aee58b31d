import json
import re
import shutil
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from folkmoot.report.cite import cite
from folkmoot.report.compose import compose
from folkmoot.report.draft import Draft
from folkmoot.report.markdown import render_markdown
from folkmoot.report.sections.limits import Judge
from folkmoot.report.sources import load_sources
from folkmoot.report.verify import verify
from folkmoot.store.study import open_study
from folkmoot.study.actions import LoggedRun
from folkmoot.study.runs import load_study
from tests.report.conftest import HOSTILE
from tests.report.test_text import READER
from tests.report.test_verify import edit, sql
from tests.study.cases import publish
from tests.study.drafts import WORDS, apology_and_denial, draft, simulated, with_arms


def prose(folder):
    text = (folder / "report.md").read_text(encoding="utf-8").split("`folkmoot verify")[0]
    return re.sub(r" \[\[.*?\)|\*\*", "", text)


def page(folder):
    return LexborHTMLParser((folder / "report.html").read_text(encoding="utf-8"))


def stored(folder):
    with open_study(folder / "study.db") as store:
        return load_study(store)


def worded(study, folder):
    """The Markdown of a study that was never published, without its tags."""
    composed = Draft(folder, study, load_sources(folder))
    text = render_markdown(compose(composed, Judge("none", False, 0)), composed.phrases)
    return re.sub(r" \[\[.*?\)|\*\*", "", text)


def test_the_report_opens_with_the_decision_and_its_size(compared):
    folder, results = compared["en"]
    lead = next(c for c in results.contrasts if (c.metric, c.against) == ("margin", "denial"))
    opening = prose(folder).split("## The ranking")[0]
    assert results.answer == "The draft that does best is apology."
    assert (results.decision.winner, results.decision.worse) == ("apology", ["baseline", "denial"])
    assert opening.index(results.answer) < opening.index("charts/differences.svg")
    shown = [f"{100 * value:+.1f}" for value in (lead.mean, lead.low, lead.high)]
    assert "leads denial by {} points ({} to {}), and is ahead in 20".format(*shown) in opening
    assert "denial does worse than saying nothing" in opening
    assert "describe the baseline, saying nothing" in prose(folder)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_comparison_verifies_and_all_its_citations_resolve(compared, language):
    folder, results = compared[language]
    ids = {each for claim in results.claims for each in claim.cites}
    assert all(cite(folder, each).text for each in ids)
    assert {"dif", "est", "hinge", "scn", "src"} <= {each.split("-")[0] for each in ids}
    assert verify(folder) == []


def test_a_chinese_comparison_has_no_english_but_the_names_of_its_arms(compared):
    text = "".join(claim.text for claim in compared["zh"][1].claims)
    of_the_track_record = {"LastFM", "Reddit", "Upworthy", "p"}
    assert set(re.findall("[A-Za-z]+", text)) - of_the_track_record == {"apology", "denial"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_draft_stands_word_for_word_with_each_objection_at_its_sentence(compared, language):
    folder, results = compared[language]
    words, (objection,) = WORDS[language], results.objections
    apology, denial = page(folder).css("blockquote.draft")
    assert results.arms["apology"].text in apology.text()
    assert results.arms["denial"].text in cite(folder, "scn-arm.denial").text
    assert results.arms["denial"].text in prose(folder)
    assert words["apology"][1] in apology.css(".helps")[-1].text()
    assert words["apology"][2] not in "".join(each.text() for each in apology.css("span"))
    assert not denial.css(".helps")

    (line,) = [each for each in prose(folder).splitlines() if objection.text in each]
    assert objection.sentence == words["denial"][1]
    assert [each in line for each in words["denial"]] == [False, True]
    assert f"{objection.reach.mean:.0%}" in line
    assert max(objection.raised_by, key=lambda s: objection.raised_by[s].mean) == "night"
    assert results.segments["night"].name in line


def test_those_who_post_are_counted_apart_from_everyone(compared, english):
    for folder, results in (compared["en"], english):
        for arm, runs in stored(folder).arms.items():
            against, undecided, in_favour = runs.outcomes[3].posters.sum(axis=0)
            share = results.metrics["poster_support"][arm]
            assert share.runs[3] == in_favour / (against + undecided + in_favour)
            section = prose(folder).split("## Everyone, and those who post")[1].split("##")[0]
            assert f"{share.mean:.0%} (" in section
            assert f"{results.metrics['support'][arm].mean:.0%} (" in section


def test_what_the_answer_hangs_on_is_told_with_and_without_arms(compared, english):
    told = [prose(f).split("## What the answer hangs on")[1] for f, _ in (compared["en"], english)]
    assert "no single assumption reverses the answer" in told[0]
    assert re.search(r"appeal of the draft apology .*below .* extrapolated", told[0])
    assert re.search("outnumber supporters .* starting opinion of Other islanders", told[1])
    upsets = sum(margin < 0 for margin in english[1].metrics["margin"]["baseline"].runs)
    assert f"did so in {upsets} of the 20 runs" in told[1]
    assert english[1].hinges[0].assumption == "leaning.others"


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "place"),
    [
        ("results.json", r'("against": "denial",\s+"mean": )', r'\g<1>0.5, "x": ', "contrasts["),
        ("results.json", '"winner": "apology"', '"winner": "denial"', "decision.winner"),
        ("report.md", r"by \+", "by −", "report.md, line"),
        ("charts/differences.svg", ">denial<", ">apology<", "differences.svg"),
        ("scenario.toml", "We are sorry", "We are glad", "arms[0].text"),
    ],
)
def test_an_altered_comparison_fails(compared, tmp_path, file, pattern, replacement, place):
    folder = shutil.copytree(compared["en"][0], tmp_path / "study")
    edit(folder / file, pattern, replacement)
    assert place in "\n".join(verify(folder))


def test_contrasts_are_recomputed_from_the_runs(compared, tmp_path):
    folder = shutil.copytree(compared["en"][0], tmp_path / "study")
    sql(
        folder / "study.db",
        "UPDATE runs SET repeat = -1 - repeat WHERE series = "
        "(SELECT series FROM arms WHERE name = 'apology')",
    )
    sql(folder / "study.db", "UPDATE runs SET repeat = repeat + 20 WHERE repeat < 0")
    assert "but dif-apology.baseline.margin gives" in "\n".join(verify(folder))


def test_a_run_with_no_file_is_played_again_to_the_same_log(compared, tmp_path):
    folder, results = compared["en"]
    kept = next(run for run in results.notable_runs if run.arm == "denial")
    runs = stored(folder).arms["denial"]
    read, replayed = (LoggedRun(each, runs, kept.repeat) for each in (folder, tmp_path))
    assert read.rows == replayed.rows > 0
    assert all(read.action(row) == replayed.action(row) for row in range(read.rows))
    with pytest.raises(IndexError):
        replayed.action(replayed.rows)


@pytest.mark.parametrize(
    ("arms", "changes", "said"),
    [
        (
            [draft("a", 0.6), draft("b", 0.6), draft("c", 0.1)],
            {},
            [
                "too close to call between",
                "chance could explain",
                "c and saying nothing do clearly",
            ],
        ),
        (
            [draft("a", 0.6, "Sorry."), draft("b", 0.6, "Sorry.")],
            {},
            [
                "a and b do best. Between them it is too close to call",
                "differ by exactly 0 in every run",
            ],
        ),
        (
            [draft("a", -0.4), draft("b", -1)],
            {},
            ["best option is saying nothing", "something must be done, a clearly beats b"],
        ),
        (
            [draft("day", (0.9, -0.6)), draft("night", (-0.6, 0.9))],
            {"leanings": (0, 0, 0)},
            ["The best option differs by group", "night beats day", "day beats night"],
        ),
        (
            [
                {"name": "busy", "settings": {"activity": 1}},
                {"name": "leak", "news": [{"round": 3, "text": "Oh", "appraisal": {"appeal": {}}}]},
            ],
            {},
            ["against changing nothing", "activity goes from 0.5 to 1", "News breaks in hour 4"],
        ),
        ([draft("a", 0.9)], {"repeats": 6}, ["At a first look, a does better than saying nothing"]),
        (
            [draft("a", 0.9)],
            {"repeats": 1},
            ["too few runs to name a winner", "(−200.0 to +200.0)"],
        ),
    ],
    ids=["tie", "twins", "silence", "groups", "what-if", "few", "one"],
)
def test_the_words_follow_the_numbers(tmp_path, arms, changes, said):
    text = worded(simulated(with_arms(*arms, **changes)), tmp_path)
    assert [words for words in said if words not in text] == []


def test_a_live_study_says_so_and_shows_each_arms_failures(compared):
    folder = compared["en"][0]
    study = stored(folder)
    arms = {
        name: replace(
            runs,
            outcomes=tuple(replace(o, voiced_turns=10, failed_turns=n) for o in runs.outcomes),
        )
        for n, (name, runs) in enumerate(study.arms.items())
    }
    live = study.scenario.model_copy(update={"voice": "live"})
    opening = worded(replace(study, scenario=live, arms=arms), folder).split("## The drafts")[0]
    assert "Voices are live" in opening
    assert "No winner is named" in opening
    assert "0 of 200 for saying nothing; 20 of 200 for apology; 40 of 200 for denial" in opening
    assert not re.search("clearly behind|does best|backfires", opening)


def test_a_cost_that_a_benefit_cancels_is_still_marked_in_the_draft(tmp_path):
    text, cost = "Fares are waived, but tenants pay for the pier.", "tenants pay for the pier."
    arm = draft("mixed", 0.0, text)
    objection = {"sentence": cost, "name": "A cost", "text": "Why us?", "appeal": {"day": 0.5}}
    arm["appraisal"] |= {"sentences": [{"text": text, "effect": 0}], "objections": [objection]}
    publish(tmp_path, with_arms(arm, repeats=2))
    (shown,) = page(tmp_path).css("blockquote.draft")
    assert text in shown.text()
    assert [each.text() for each in shown.css(".hurts")] == [cost]
    assert verify(tmp_path) == []


def test_a_hostile_draft_stays_text(tmp_path):
    def spoil(words):
        return [f"# {each} {HOSTILE}" for each in words]

    arms = apology_and_denial(words={key: spoil(each) for key, each in WORDS["en"].items()})
    arms[0]["text"] += "\n\n- a list\r\n> a quote"
    arms[0]["name"] = "_x_-道歉"
    publish(tmp_path, with_arms(*arms, repeats=5))
    markdown = LexborHTMLParser(READER.render((tmp_path / "report.md").read_text("utf-8")))
    for shown in (markdown, page(tmp_path)):
        assert not shown.css("script, em, s, img[src=x], blockquote li, blockquote blockquote")
        assert arms[1]["text"] in shown.css("blockquote")[1].text()
        assert len(shown.css("blockquote")[0].css("p")) == 3
    assert json.loads((tmp_path / "results.json").read_bytes())["arms"]["_x_-道歉"]["text"]
    assert verify(tmp_path) == []
