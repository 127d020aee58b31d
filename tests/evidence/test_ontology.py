from folkmoot.core.graph import EntityType
from tests.evidence.graphs import ToldJudge, entity, graph_of
from tests.needs import local_judge

KINDS = {"person", "organization", "place", "group", "other"}


def type_names(graph):
    return {type.name for type in graph.types}


class Suggesting:
    def __init__(self, *types):
        self.types = list(types)

    def suggest_types(self, question, passages):
        return self.types or None

    def find_links(self, texts, types):
        return [None] * len(texts)


def test_a_text_that_names_nobody_has_only_the_kinds(tmp_path):
    graph = graph_of(tmp_path, local_judge(), "Rents shall not rise by more than two per cent.")
    assert graph.entities == ()
    assert type_names(graph) == KINDS


def test_the_question_adds_the_types_that_it_speaks_of(tmp_path):
    for question in ("Will the courts step in?", "法院會介入嗎？"):
        graph = graph_of(tmp_path, ToldJudge(), "Rents rose.", question=question)
        assert type_names(graph) == KINDS | {"court"}


def test_types_follow_names_descriptions_and_titles(tmp_path):
    expected = {
        "Court of Appeal": "court",
        "Diocese of Ely": "religious_body",
        "Vanta": "news_outlet",
        "Greenway": "advocacy_group",
        "Bus Drivers Union": "union",
        "Union of Amateur Astronomers": "advocacy_group",
        "Orion Ltd": "company",
        "Ann Lee": "executive",
        "Tom Roe": "official",
        "Eva Moss": "politician",
        "江城大学": "academic_body",
        "赵磊": "academic",
    }
    judge = ToldJudge(
        organization="Vanta|Greenway|Bus Drivers Union|江城大学",
        person="Ann Lee|Tom Roe|Eva Moss|赵磊",
    )
    graph = graph_of(
        tmp_path,
        judge,
        "The Court of Appeal heard the Diocese of Ely. The magazine Vanta quoted Greenway, a "
        "charity, and the Bus Drivers Union. The Union of Amateur Astronomers was silent. "
        "Ann Lee, director of Orion Ltd, met Tom Roe, director of the Roads Agency, and "
        "Senator Eva Moss.",
        "江城大学教授赵磊不同意。",
    )
    assert {name: entity(graph, name).type for name in expected} == expected
    assert type_names(graph) == KINDS | {*expected.values(), "government_body"}


def test_a_suggested_type_is_kept_only_where_the_text_bears_it_out(tmp_path):
    writer = Suggesting(
        EntityType("Football Team", "organization", "A side that plays football."),
        EntityType("bakery", "organization", "A maker of bread."),
    )
    text = "Eastbrook Rovers scored three goals and won the football match."
    graph = graph_of(tmp_path, local_judge(), text, writer=writer)
    assert entity(graph, "Eastbrook Rovers").type == "football_team"
    assert type_names(graph) == KINDS | {"football_team"}


def test_entailment_is_bounded_however_many_names_are_doubtful(tmp_path):
    acronyms = [f"Q{a}{b}" for a in "ABCDEFGHIJKLMNOPQRST" for b in "ABCDEFGHIJKLMNOPQRST"]
    judge = ToldJudge(organization="|".join(acronyms))
    writer = Suggesting(*(EntityType(f"sort{n}", "organization", "") for n in range(30)))
    graph_of(tmp_path, judge, " ".join(f"We wrote to {a} today." for a in acronyms), writer=writer)
    assert 100 < len(judge.pairs) <= 300
