import pytest

from folkmoot.core.progress import Silent
from folkmoot.core.tasks import Backend, Link
from folkmoot.evidence.extraction import build_graph
from tests.evidence.graphs import ToldJudge, graph_of, links, read

NAMES = {
    "person": ["Ann Lee", "王明"],
    "organization": ["Orion", "Vanta", "星河公司", "青川工会"],
    "place": ["Leeds", "York", "Hull"],
}


def judge_for(text):
    named = {kind: "|".join(n for n in names if n in text) for kind, names in NAMES.items()}
    return ToldJudge(**{kind: listed for kind, listed in named.items() if listed})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Orion has sued Vanta.", {("Orion", "sues", "Vanta")}),
        ("Orion was fined by Vanta.", {("Vanta", "regulates", "Orion")}),
        ("Orion, a charity, strongly criticised Vanta's plan.", {("Orion", "criticises", "Vanta")}),
        ("Orion, a subsidiary of Vanta, grew.", {("Vanta", "owns", "Orion")}),
        ("Orion, which is based in Leeds, grew.", {("Orion", "located_in", "Leeds")}),
        (
            "Ann Lee, chair of Orion, urged Vanta to wait.",
            {("Ann Lee", "leads", "Orion"), ("Ann Lee", "asks", "Vanta")},
        ),
        (
            "Ann Lee of Orion backed Vanta.",
            {("Ann Lee", "member_of", "Orion"), ("Ann Lee", "supports", "Vanta")},
        ),
        ("Ann Lee, deputy chair of Orion, left.", {("Ann Lee", "member_of", "Orion")}),
        ("青川工会对星河公司提起诉讼。", {("青川工会", "sues", "星河公司")}),
        (
            "青川工会理事长王明公开批评星河公司。",
            {("王明", "leads", "青川工会"), ("王明", "criticises", "星河公司")},
        ),
        ("Orion did not sue Vanta.", set()),
        ("If Orion sues Vanta, prices will rise.", set()),
        ("A critic of Orion backed Vanta.", set()),
        ("Orion backed Vanta's rival.", set()),
        ("Ann Lee, former chair of Orion, left.", set()),
        ("It rained in Leeds, York and Hull.", set()),
        ("青川工会不支持星河公司。", set()),
    ],
)
def test_a_relation_is_found_only_where_it_is_stated(tmp_path, text, expected):
    assert links(graph_of(tmp_path, judge_for(text), text)) == expected


def test_a_relation_cites_each_passage_that_states_it(tmp_path):
    text = "Orion sued Vanta. Vanta knows Orion well. Vanta was sued by Orion."
    (document,) = read(tmp_path, text)
    graph = build_graph([document], "", Backend("test", judge_for(text)), Silent())
    first, _, last = document.passages
    assert [relation.cites for relation in graph.relations] == [(first.id, last.id)]


def test_a_writer_adds_links_but_only_of_known_names_types_and_kinds(tmp_path):
    class Linking:
        def suggest_types(self, question, passages):
            return None

        def find_links(self, texts, types):
            assert [text.names for text in texts] == [("Orion", "Vanta", "Leeds")]
            answers = [
                ("Vanta", "opposes"),
                ("Nobody", "sues"),
                ("Vanta", "eats"),
                ("Leeds", "owns"),
            ]
            return [[Link("Orion", target, type) for target, type in answers]]

    text = "Orion wants no part of what Vanta plans for Leeds. Orion is small."
    graph = graph_of(tmp_path, judge_for(text), text, writer=Linking())
    assert links(graph) == {("Orion", "opposes", "Vanta")}
