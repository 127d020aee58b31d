import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.core.errors import InputError
from folkmoot.core.graph import Graph, Position
from folkmoot.core.progress import Silent
from folkmoot.core.statement import Document, Passage, Statement
from folkmoot.core.tasks import Backend
from folkmoot.evidence.extraction import build_graph
from folkmoot.evidence.index import position_id, relation_id, save_evidence
from folkmoot.evidence.search import search
from folkmoot.models.mock import MockJudge
from folkmoot.store.evidence import EvidenceStore
from folkmoot.store.ledger import Ledger
from tests.evidence.graphs import ToldJudge, entity, read
from tests.needs import local_judge

NO_GRAPH = Graph((), (), ())
NEWS = "Ann Lee, chair of Orion, sued Vanta. Tenants fear that rents will rise. The bus is late."


def store_of(*texts):
    passages = tuple(
        Passage(f"p{n}", "d", 1, 0, len(t), n, "prose", t) for n, t in enumerate(texts)
    )
    store = EvidenceStore(None)
    store.save([Document("d", "".join(texts), "en", passages)], NO_GRAPH, [], {})
    return store


def saved(folder, judge, text):
    documents = read(folder, text)
    graph = build_graph(documents, "", Backend("test", judge), Silent())
    speaker = graph.entities[0]
    graph = replace(graph, positions=(Position(speaker.id, "{0} 涨价", -0.8, speaker.cites),))
    save_evidence(folder / "evidence.sqlite", documents, graph, judge, Silent())
    return folder / "evidence.sqlite", documents, graph


@pytest.fixture
def news(tmp_path):
    return saved(tmp_path, ToldJudge(person="Ann Lee", organization="Orion|Vanta"), NEWS)


def test_what_is_saved_is_read_back_and_reading_changes_nothing(news):
    path, documents, graph = news
    before = path.read_bytes(), sorted(path.parent.iterdir())
    passage = documents[0].passages[1]
    with EvidenceStore(path) as store:
        assert store.documents() == list(documents)
        assert store.graph() == graph
        assert store.passage(passage.id) == passage
        assert store.statement(passage.id) == Statement(passage.id, "source", passage.text)
        assert store.passage(graph.entities[0].id) is None
        assert store.statement("unknown\udcff") is None
        assert search(store, "rents", ToldJudge())[0].id == passage.id
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before


def test_the_graph_is_worded_as_inferred_statements_that_rest_on_passages(news):
    path, documents, graph = news
    ids = [
        entity(graph, "Ann Lee").id,
        *map(relation_id, graph.relations),
        position_id(graph.positions[0]),
    ]
    with EvidenceStore(path) as store:
        statements = [store.statement(id) for id in ids]
    assert [statement.text for statement in statements] == [
        "Ann Lee: person, chair of Orion.",
        "Ann Lee leads Orion.",
        "Ann Lee sues Vanta.",
        "Ann Lee is against the proposal: {0} 涨价",
    ]
    assert {(s.origin, s.cites) for s in statements} == {
        ("inferred", (documents[0].passages[0].id,))
    }


def test_statements_are_in_the_script_of_the_documents(tmp_path):
    judge = ToldJudge(organization="漁業協會|星河公司")
    path, _, graph = saved(tmp_path, judge, "漁業協會強烈反對星河公司，認為這會傷害漁民。")
    with EvidenceStore(path) as store:
        assert store.statement(graph.entities[0].id).text == "漁業協會：民間團體。"
        assert store.statement(relation_id(graph.relations[0])).text == "漁業協會反對星河公司。"


@pytest.mark.parametrize("judge", [None, ToldJudge()])
def test_search_filters_by_origin(news, judge):
    with EvidenceStore(news[0]) as store:
        assert {s.origin for s in search(store, "Vanta", judge)} == {"source", "inferred"}
        for origin in ("source", "inferred"):
            assert {s.origin for s in search(store, "Vanta", judge, origin)} == {origin}
        assert search(store, "Vanta", judge, "simulated") == []
        assert len(search(store, "Vanta", judge, limit=2)) == 2


def test_meaning_finds_what_words_miss_in_either_language(tmp_path):
    path, *_ = saved(tmp_path, local_judge(), NEWS)
    with EvidenceStore(path) as store:
        for query in ("housing costs", "房租上涨"):
            assert search(store, query, None) == []
            assert search(store, query, local_judge(), "source")[0].text.startswith("Tenants")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("渔民", ["p0"]),
        ("禁漁", ["p0"]),
        ("區", ["p0"]),
        ("協會", ["p1"]),
        ("tiktok", ["p1"]),
        ("OFFICE", ["p2"]),
        ("ｃａｆｅ", ["p2"]),
        ("the closing", ["p2"]),
        ("民渔", []),
    ],
)
def test_words_are_found_however_they_are_written(query, expected):
    texts = (
        "當地漁民反對禁漁區。",
        "消费者协会起诉TikTok公司。",
        "The oﬃce café closed.",
        "The end.",
    )
    with store_of(*texts) as store:
        assert [statement.id for statement in search(store, query, None)] == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("研究生命起源的和尚未结婚发展中国家", min_size=2, max_size=20), st.data())
def test_any_two_adjacent_chinese_characters_are_found(text, data):
    start = data.draw(st.integers(0, len(text) - 2))
    with store_of("无关。", text) as store:
        assert [s.text for s in store.search_words(text[start : start + 2])] == [text]


@pytest.mark.parametrize(
    "query",
    [
        'rent" OR "',
        "NOT rent",
        "terms:rent*",
        "NEAR(rent",
        "rent'; DROP TABLE words;--",
        "rent\0\ud800",
    ],
)
def test_query_syntax_stays_text(query):
    with store_of("The rent is due.", "Buses run late.") as store:
        assert [statement.id for statement in store.search_words(query)] == ["p0"]
        assert store.search_words('"*()') == []


def test_saving_replaces_everything_or_nothing(news):
    path, documents, graph = news
    twice = [Statement("same", "inferred", "zebra")] * 2
    with EvidenceStore(path) as store:
        with pytest.raises(Exception, match="UNIQUE"):
            store.save([], NO_GRAPH, twice, {})
        assert (store.documents(), store.graph()) == (list(documents), graph)
        assert store.search_words("rents")
        store.save([], NO_GRAPH, twice[:1], {})
        assert store.search_words("rents Orion zebra") == twice[:1]
        assert store.search_words("Ann") == []


def test_a_missing_file_and_a_wrong_model_are_named(news, tmp_path):
    absent = tmp_path / "absent.sqlite"
    with EvidenceStore(absent) as store, pytest.raises(InputError, match=r"absent\.sqlite"):
        store.graph()
    assert not absent.exists()
    with EvidenceStore(news[0]) as store, pytest.raises(InputError, match="another model"):
        store.search_meaning(np.ones(3, np.float32))


def test_facts_throughout_300_000_chinese_characters_are_found_and_cited(tmp_path):
    facts = {
        0.01: ("王明", "水库", "市长王明宣布水库将在三月放水。"),
        0.50: ("李建华", "隧道", "局长李建华表示隧道的造价是九亿元。"),
        0.99: ("陈晓燕", "码头", "教授陈晓燕认为码头必须搬迁。"),
    }
    draw = random.Random(0)
    topics = ["预算", "道路", "学校", "绿化", "排水", "照明", "停车", "治安"]
    lines = [
        f"第{number}次会议讨论了{'、'.join(draw.sample(topics, 4))}等问题，与会人员交换了意见，"
        "并且同意在下一次会议上继续研究有关的安排。"
        for number in range(5600)
    ]
    for share, (_, _, fact) in facts.items():
        lines[int(share * len(lines))] = fact
    documents = read(tmp_path, "\n\n".join(lines))
    assert len(documents[0].text) > 300_000
    judge = MockJudge(Ledger(None))
    graph = build_graph(documents, "", Backend("mock", judge), Silent())
    save_evidence(tmp_path / "evidence.sqlite", documents, graph, judge, Silent())
    with EvidenceStore(tmp_path / "evidence.sqlite") as store:
        for name, word, fact in facts.values():
            best = search(store, word, judge, "source")[0]
            passage = store.passage(best.id)
            assert documents[0].text[passage.start : passage.end] == best.text == fact
            assert entity(graph, name).cites == (best.id,)
