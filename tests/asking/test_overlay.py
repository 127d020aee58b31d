import json
import re
from collections import Counter

import pyarrow.parquet as pq
import pytest

import folkmoot
from folkmoot import Filter, InputError
from tests.commands.driving import ARTICLE, QUESTION, SCENARIO, answer, command
from tests.study.cases import publish, scenario


def every_event(folder, **options):
    cursor = 0
    while cursor is not None:
        page = folkmoot.actions(folder, cursor=cursor, limit=1000, **options)
        yield from page.events
        cursor = page.next


def test_the_overlay_is_the_logged_run_with_its_addressees(english):
    page = folkmoot.actions(english, arm="denial")
    rows = pq.read_table(english / f"actions/denial-run-{page.run}.parquet").to_pylist()
    authors = {row["item"]: row["principal"] or row["segment"] or "news" for row in rows}
    expected = [
        (row["round"], row["move"], None if row["target"] is None else authors[row["target"]])
        for row in rows
    ]
    assert [(e.round, e.move, e.to) for e in every_event(english, arm="denial")] == expected


def test_counts_agree_with_the_events_and_can_be_cited(english):
    where = Filter(move="like", platform="microblog", since=2, until=20)
    events = list(every_event(english, arm="apology", run=7, where=where))
    assert {(e.move, e.platform) for e in events} == {("like", "microblog")}
    assert {e.round for e in events} <= set(range(2, 21))
    page = folkmoot.actions(english, arm="apology", run=7, where=where, by=["who", "to"])
    counted = {(each.group["who"], each.group["to"]): each.events for each in page.counts}
    assert counted == Counter((e.who, e.to) for e in events)
    assert page.total == len(events) > 20
    for each in page.counts[:3]:
        statement = folkmoot.cite(english, each.id)
        assert (statement.origin, statement.text) == ("simulated", each.text)
        assert statement.text.endswith(f": {each.events}.")


def test_every_filter_narrows_the_events(english):
    last = [e for e in every_event(english) if e.person is not None and e.to][-1]
    whole = folkmoot.actions(english).total
    for key in ("who", "person", "to", "narrative", "platform", "move"):
        events = list(every_event(english, where=Filter(**{key: getattr(last, key)})))
        assert {getattr(e, key) for e in events} == {getattr(last, key)}
        assert len(events) < whole


def test_a_long_run_is_paged_and_bounded(tmp_path):
    size = {"crowd": 20_000, "rounds": 48, "repeats": 1}
    publish(tmp_path, scenario(size=size, settings={"activity": 1}))
    printed = command("actions", tmp_path, "--json").stdout
    first = json.loads(printed)
    assert first["total"] > 50_000
    assert (len(first["events"]), first["next"]) == (50, 50)
    assert len(printed) < 30_000
    last = folkmoot.actions(tmp_path, cursor=first["total"] - 3)
    assert (len(last.events), last.next) == (3, None)
    assert last.events[-1].id == f"act-baseline.0.{first['total'] - 1}"
    with pytest.raises(InputError, match="page with --cursor"):
        folkmoot.actions(tmp_path, limit=50_000)


def test_a_search_finds_ties_by_alias_and_ties_them_to_entities(english, chinese):
    (found,) = folkmoot.search(english, "who liked the Chairwoman", origin="simulated", limit=1)
    assert found.id.startswith("cnt-baseline.")
    assert {"move-like", "to-varga"} <= set(found.id.split("."))
    assert {"ent-0", "scn-principal.varga"} <= set(found.cites)
    (answered,) = folkmoot.search(english, "who answered Varga", origin="simulated", limit=1)
    assert "repl" in answered.text
    options = {"origin": "simulated", "arm": "denial", "run": 3}
    matches = folkmoot.search(chinese, "护士应该自己安排", **options)
    assert matches[0].id.startswith("act-denial.3.")
    assert all(each.origin == "simulated" and "模拟" in each.text for each in matches)
    assert folkmoot.search(english, "zeppelin", origin="simulated") == []


@pytest.mark.parametrize(
    "id",
    [
        "act-denial.11.40",
        "cnt-apology.2.move-reply.who-night",
        "est-denial.opposition.night",
        "est-apology.polarisation",
        "dif-denial.apology.support.others",
        "scn-narrative.slope",
        "scn-concern.night",
        "scn-post.0",
        "scn-size",
        "scn-arm.denial",
        "scn-objection.denial.0",
        "ent-1",
        "mem-apology.1.10.5",
    ],
)
def test_any_id_resolves(english, chinese, id):
    for folder in (english, chinese):
        statement = folkmoot.cite(folder, id)
        assert statement.id == id
        assert statement.origin == ("inferred" if id[:3] in ("scn", "ent") else "simulated")
        assert len(statement.text) > 5


def test_the_reports_labels_resolve(english, chinese):
    for folder in (english, chinese):
        labels = dict(re.findall(r"\[\[(.+?)\]\]\(#(.+?)\)", (folder / "report.md").read_text()))
        assert len(labels) > 20
        for label in list(labels)[::4]:
            assert folkmoot.cite(folder, label).id == labels[label]


@pytest.mark.parametrize(
    "id",
    [
        *("", "doc 999", "act-", "act-baseline.0.-1", "act-baseline.0.99999999", "act-other.0.0"),
        *("act-baseline.12.0", "cnt-baseline.0.move-fly", "cnt-baseline.0.colour-red", "cnt-x"),
        *("cnt-baseline.0.since-x", "est-baseline", "est-baseline.support.nobody", "dif-a", "scn-"),
        *("scn-event.9", "scn-arm.none", "hinge-x", "int-0", "est-baseline.gap.night", "\udcff"),
    ],
)
def test_an_id_that_names_nothing_is_bad_input(english, id):
    with pytest.raises(InputError, match="Nothing in"):
        folkmoot.cite(english, id)


def test_bad_options_name_their_mend(english):
    assert "Try varga" in command("actions", english, "--who", "Ines Vargo", status=2).stderr
    with pytest.raises(InputError, match="one of: baseline, apology, denial"):
        folkmoot.actions(english, arm="sorry")
    with pytest.raises(InputError, match="Give 0 to 11"):
        folkmoot.search(english, "ferry", origin="simulated", run=12)
    with pytest.raises(InputError, match="Add --origin simulated"):
        folkmoot.search(english, "ferry", arm="denial")


def test_studies_of_the_same_documents_keep_their_events_apart(tmp_path):
    options = {"ask": QUESTION, "model": "mock", "crowd": 200, "rounds": 12, "workers": 1}
    first, second = tmp_path / "first", tmp_path / "second"
    folkmoot.run(
        ARTICLE, out=first, repeats=2, variants={"a": "Free zeppelins for all."}, **options
    )
    evidence = (first / "evidence.db").read_bytes()
    folkmoot.run(
        ARTICLE, out=second, repeats=2, variants={"a": "Free gondolas for all."}, **options
    )

    def simulated(folder, word):
        return answer("search", folder, word, "--origin", "simulated", "--arm", "a")["matches"]

    assert simulated(first, "zeppelins")
    assert not simulated(second, "zeppelins")
    folkmoot.run(ARTICLE, out=first, repeats=3, **options)
    folkmoot.interview(first, folkmoot.cast(first).principals[0].id, "Why?", model="mock")
    folkmoot.ask(first, "Who posted the most?", model="mock")
    assert not folkmoot.search(first, "gondolas", origin="simulated", arm="a")
    assert all("zeppelin" not in each.text for each in folkmoot.search(first, "zeppelins"))
    assert (first / "evidence.db").read_bytes() == evidence == (second / "evidence.db").read_bytes()


def test_a_live_post_can_be_listed_found_counted_and_asked_about(tmp_path):
    size = {"crowd": 200, "rounds": 12, "repeats": 1, "workers": 1}
    folkmoot.simulate(SCENARIO, out=tmp_path, voice="live", model="mock", **size)
    events = list(every_event(tmp_path))
    live = [e for e in events if e.text and e.narrative.startswith("live-")]
    post = max(live, key=lambda event: event.reactions)

    carried = folkmoot.actions(tmp_path, where=Filter(narrative=post.narrative))
    assert carried.total == sum(e.narrative == post.narrative for e in events) > 1
    assert folkmoot.cite(tmp_path, carried.cite).text.endswith(f": {carried.total}.")
    found = {each.id: each for each in folkmoot.search(tmp_path, post.text, origin="simulated")}
    assert found[post.id].text.count(post.text[:30]) == 1
    author = next(each for each in folkmoot.cast(tmp_path).principals if each.id == post.who)
    asked = folkmoot.ask(tmp_path, f"What did {author.name} post?", model="mock")
    assert post.id in asked.cites
    assert f"‹{post.text}›" in asked.answer


def test_the_table_of_events_names_an_argument_and_does_not_give_its_id(english):
    page = folkmoot.actions(english, where=Filter(move="repost"), limit=3)
    shown = command("actions", english, "--move", "repost", "--limit", 3).stdout
    names = {each.id: each.name for each in scenario().narratives}
    carried = [each.narrative for each in page.events if not each.text]
    assert carried
    for id in carried:
        assert page.arguments[id] == names[id]
        assert names[id].split()[0] in shown
