import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.core.progress import Silent
from folkmoot.core.statement import Document, Passage
from folkmoot.core.tasks import Backend, Mention
from folkmoot.evidence.extraction import build_graph
from tests.evidence.graphs import ToldJudge, entity, graph_of, read, spellings
from tests.needs import local_judge

OKAFOR = (
    "Dana Okafor, chief executive of Northfield Health Trust, said the unit was unsafe. "
    "Ms Okafor told reporters that waits would fall.\n\nOKAFOR: We have no choice."
)
MAYOR = (
    "江城市政府昨天公布了草案。市长王明表示，收费是为了治堵。王市长说，会听取意见。王明还举了例子。"
)


def test_one_english_person_under_three_names(tmp_path):
    graph = graph_of(tmp_path, local_judge(), OKAFOR)
    assert spellings(graph, "person") == {"Dana Okafor": 3}
    assert {"Ms Okafor", "OKAFOR"} <= set(entity(graph, "Dana Okafor").aliases)
    assert set(spellings(graph, "organization")) == {"Northfield Health Trust"}


def test_one_chinese_person_under_three_names_with_no_english_twin(tmp_path):
    graph = graph_of(tmp_path, local_judge(), MAYOR, question="How will drivers react?")
    assert spellings(graph, "person") == {"王明": 3}
    assert set(entity(graph, "王明").aliases) == {"王市长", "市长王明"}
    assert all(name in MAYOR for e in graph.entities for name in (e.name, *e.aliases))


def test_things_that_look_like_actors_are_not(tmp_path):
    text = (
        "BACKGROUND AND SUMMARY\n\n"
        "The Harbour Safety Board (HSB) has approved a vessel traffic monitor (VTM). "
        "The VTM reports each ship, and the VTM warns pilots. The robot uses LIDAR to steer. "
        "Under the Clean Ports Act, owners file a Cargo Declaration Form (CDF) every March. "
        "The notice appeared in the Federal Register. UNICEF welcomed it.\n\nPhoto: Sam Lee"
    )
    graph = graph_of(tmp_path, local_judge(), text)
    actors = spellings(graph, "organization") | spellings(graph, "person")
    assert actors == {"Harbour Safety Board": 2, "UNICEF": 1}
    assert entity(graph, "vessel traffic monitor").aliases == ("VTM",)
    assert entity(graph, "Clean Ports Act").type == "law"


@pytest.mark.parametrize(
    ("text", "told", "expected"),
    [
        (
            "Mr Hale spoke first. Mrs Hale disagreed. Later Mr Hale left.",
            "Hale",
            {"Mr Hale": 2, "Mrs Hale": 1},
        ),
        (
            "John Hale drives a bus. Mrs Hale does not. Mr Hale likes it.",
            "John Hale",
            {"John Hale": 2, "Mrs Hale": 1},
        ),
        (
            "Robin Hale came with his wife, Mrs Hale.",
            "Robin Hale",
            {"Robin Hale": 1, "Mrs Hale": 1},
        ),
        (
            "Ann Webb spoke. Webb was brief. Then Tom Webb spoke. Nobody heard Webb.",
            "Ann Webb|Tom Webb",
            {"Ann Webb": 2, "Tom Webb": 1, "Webb": 1},
        ),
        (
            "Lance T. Moss signed it, and Lance Moss and L. Moss are both on the cover.",
            "Lance T. Moss|Lance Moss|L. Moss",
            {"Lance T. Moss": 3},
        ),
        (
            "We met Carl Moss Jr. and later Carl Moss Sr. at home.",
            "Carl Moss Jr|Carl Moss Sr",
            {"Carl Moss Jr.": 1, "Carl Moss Sr.": 1},
        ),
        (
            "市长王明和局长王强到场。王局长先发言，王市长随后发言。王先生没有说话。",
            "王明|王强",
            {"王明": 2, "王强": 2, "王先生": 1},
        ),
        ("Mrs Ford wrote, and Colonel Ford signed.", "Ford", {"Mrs Ford": 1, "Colonel Ford": 1}),
        ("We saw Mr Hale, and dined with the Hales.", "Hale|Hales", {"Mr Hale": 1}),
        ("Mary sang, and later Mary King came.", "Mary|Mary King", {"Mary": 1, "Mary King": 1}),
        ("赵磊反对。赵磊则建议再等。", "赵磊|赵磊则", {"赵磊": 2}),
        ("Eva van Dam spoke, and Van Dam left.", "Eva van Dam|Van Dam", {"Eva van Dam": 2}),
        ("局长王强到场。王市长没有来。", "王强", {"王强": 1, "王市长": 1}),
        ("总统约翰·卡特到场。卡特没有发言。", "约翰·卡特", {"约翰·卡特": 2}),
    ],
)
def test_namesakes_stay_apart_and_short_names_join(tmp_path, text, told, expected):
    assert spellings(graph_of(tmp_path, ToldJudge(person=told), text), "person") == expected


def test_a_surname_means_the_person_of_its_own_document(tmp_path):
    graph = graph_of(
        tmp_path,
        ToldJudge(person="Ann Webb|Tom Webb"),
        "Ann Webb teaches. Webb is for it.",
        "Tom Webb farms. Webb is against it, and Webb will say so.",
    )
    assert spellings(graph, "person") == {"Ann Webb": 2, "Tom Webb": 3}


@pytest.mark.parametrize(
    ("text", "told", "name", "aliases"),
    [
        (
            "The Guild of Bakers and Millers (GBM) met. Later the GBM voted.",
            "Guild of Bakers|Millers",
            "Guild of Bakers and Millers",
            {"GBM"},
        ),
        (
            "The head of DGB (German Trade Federation) spoke. The DGB agreed.",
            "German Trade Federation",
            "German Trade Federation",
            {"DGB"},
        ),
        (
            "The Swiss Farmers Alliance (SBV) objected. The SBV will appeal.",
            "Swiss Farmers Alliance",
            "Swiss Farmers Alliance",
            {"SBV"},
        ),
        (
            "The Office of Rail Safety acted. Drivers blame the ORS.",
            "Office of Rail Safety|ORS",
            "Office of Rail Safety",
            {"ORS"},
        ),
        (
            "Orion Foods Inc. makes soup. Shops say that Orion Foods pays late.",
            "Orion Foods Inc",
            "Orion Foods Inc.",
            {"Orion Foods"},
        ),
        (
            "买家包括星河（Starriver Corp )。Starriver没有回应。",
            "星河",
            "星河",
            {"Starriver Corp", "Starriver"},
        ),
        (
            "环境保护署今天宣布禁令。环保署说不会延期。",
            "环境保护署|环保署",
            "环境保护署",
            {"环保署"},
        ),
        (
            "顺达物流有限公司（以下简称“顺达”）反对。顺达将起诉。",
            "顺达物流有限公司",
            "顺达物流有限公司",
            {"顺达"},
        ),
    ],
)
def test_an_organization_under_several_names(tmp_path, text, told, name, aliases):
    graph = graph_of(tmp_path, ToldJudge(organization=told), text)
    assert list(spellings(graph, "organization")) == [name]
    assert set(entity(graph, name).aliases) == aliases


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("江城师范大学和江城大学都反对。", "江城师范大学|江城大学"),
        ("The Bank of Peru and the Bank of Chile met.", "Bank of Peru|Bank of Chile"),
        (
            "The Labour Party split, and the Welsh Labour Party left.",
            "Labour Party|Welsh Labour Party",
        ),
    ],
)
def test_organizations_with_like_names_stay_apart(tmp_path, text, told):
    graph = graph_of(tmp_path, ToldJudge(organization=told), text)
    assert set(spellings(graph, "organization")) == set(told.split("|"))


@pytest.mark.parametrize(
    ("text", "town", "council"),
    [
        (
            "People in Eastbrook pay more. The City of Eastbrook says so.",
            "Eastbrook",
            "City of Eastbrook",
        ),
        ("Rents in Eastbrook rose, and Eastbrook Council met.", "Eastbrook", "Eastbrook Council"),
        ("青川县多山。青川县政府发布了公告。", "青川县", "青川县政府"),
    ],
)
def test_a_town_is_not_its_council(tmp_path, text, town, council):
    graph = graph_of(tmp_path, ToldJudge(place=town), text)
    assert spellings(graph, "place") == {town: 1}
    assert entity(graph, council).type == "government_body"


def test_a_latin_name_in_chinese_text_is_an_organization_only_if_it_acts(tmp_path):
    graph = graph_of(tmp_path, ToldJudge(), "司机用Ridely接单，车上装有GPS。Ridely表示不会涨价。")
    assert spellings(graph, "organization") == {"Ridely": 2}
    assert spellings(graph, "other") == {"GPS": 1}


def test_chinese_bodies_are_mended_but_regions_and_devices_are_not_bodies(tmp_path):
    text = "官媒星报网说，青川县交通局局长到了青川县西北部。林业署的人员安装了电子收费系统（ETC）。"
    judge = ToldJudge(organization="官媒星报网|青川县交通|ETC", place="青川县")
    graph = graph_of(tmp_path, judge, text)
    assert set(spellings(graph, "organization")) == {"星报网", "青川县交通局", "林业署"}
    assert entity(graph, "电子收费系统").aliases == ("ETC",)


def test_a_document_taken_for_an_organization_is_corrected_with_its_acronym(tmp_path):
    judge = ToldJudge(organization="Coastal Access Plan|CAP")
    graph = graph_of(tmp_path, judge, "Read the Coastal Access Plan (CAP). The CAP says little.")
    assert [(e.name, e.kind, e.aliases) for e in graph.entities] == [
        ("Coastal Access Plan", "other", ("CAP",))
    ]


def test_both_scripts_name_one_entity_across_documents(tmp_path):
    judge = ToldJudge(organization="渔业协会")
    graph = graph_of(tmp_path, judge, "渔业协会反对禁令。", "漁業協會將提起訴訟。")
    assert entity(graph, "渔业协会").aliases == ("漁業協會",)


def test_an_acronym_means_what_its_own_document_says(tmp_path):
    graph = graph_of(
        tmp_path,
        ToldJudge(organization="Federal Cable Commission"),
        "The Federal Cable Commission (FCC) ruled. The FCC was split.",
        "The fuel control computer (FCC) failed. The FCC was replaced, and the FCC works.",
    )
    assert spellings(graph, "organization") == {"Federal Cable Commission": 3}
    assert spellings(graph, "other") == {"fuel control computer": 4}


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("On Monday Minister of Health Ann Lee resigned.", "Ann Lee", "Minister of Health"),
        (
            "Ann Lee, chair of the tenants' union, said no.",
            "Ann Lee",
            "chair of the tenants' union",
        ),
        ("The head of the Oak Clinic, Ann Lee, agreed.", "Ann Lee", "head of the Oak Clinic"),
        ("It is late, said Ann Lee, 52, a retired teacher.", "Ann Lee", "retired teacher"),
        ("They blamed former deputy mayor Ann Lee.", "Ann Lee", "former deputy mayor"),
        ("Ann Lee, chief executive officer, left.", "Ann Lee", "chief executive officer"),
        ("According to the mayor of Leeds, Ann Lee is wrong.", "Ann Lee", ""),
        ("The mayor thanked Ann Lee.", "Ann Lee", ""),
        ("Ann Lee, the mayor said, was wrong.", "Ann Lee", ""),
        ("报道说，江城大学教授赵磊认为不妥。", "赵磊", "江城大学教授"),
        ("在港口执勤的林文德小隊長指出困難。", "林文德", "小隊長"),
        ("赵磊是江城大学教授。", "赵磊", "江城大学教授"),
    ],
)
def test_titles_are_verbatim_and_whole(tmp_path, text, name, title):
    assert entity(graph_of(tmp_path, ToldJudge(person=name), text), name).title == title


def test_ids_come_from_content(tmp_path):
    alone = graph_of(tmp_path, ToldJudge(person="Dana Okafor"), OKAFOR)
    judge = ToldJudge(person="Ann Lee|Dana Okafor")
    joined = graph_of(tmp_path, judge, "Ann Lee wrote first.", OKAFOR)
    assert entity(alone, "Dana Okafor").id == entity(joined, "Dana Okafor").id


def test_the_graph_does_not_depend_on_hash_order(tmp_path):
    read(tmp_path, OKAFOR + " The Oak Union (OU) sued Orion Foods Inc. in Leeds.", MAYOR)
    script = (
        "import pathlib, sys; from tests.evidence.graphs import *;"
        "documents = read_documents(sorted(pathlib.Path(sys.argv[1]).iterdir()));"
        "backend = Backend('mock', MockJudge(Ledger(None)));"
        "print(ascii(build_graph(documents, 'Will courts or unions act?', backend, Silent())))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, tmp_path],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed in "12"
    )
    assert b"Okafor" in first
    assert first == second


def test_passages_without_an_answer_are_counted_aloud(tmp_path):
    class Failing(ToldJudge):
        def find_mentions(self, texts):
            return [None] * len(texts)

    class Notes(Silent):
        def note(self, message):
            notes.append(message)

    notes = []
    build_graph(read(tmp_path, "It rained. It stopped."), "", Backend("test", Failing()), Notes())
    assert notes == ["The model gave no names for 2 of 2 passages."]


PIECES = [*"()（）,.·“”的 ", "Mr ", "Ann ", "Lee", " of ", "the ", "Council", "ABC", "İ", "ß", "'s"]
PIECES += [
    ", chair of ",
    " sued ",
    "Inc.",
    "王",
    "明",
    "市长",
    "政府",
    "简称",
    "先生",
    "A.B.",
    "7",
    "\u0301",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14), max_size=3), st.data())
def test_any_mentions_give_a_sound_graph(sentences, data):
    texts = {f"p{number}": "".join(pieces) for number, pieces in enumerate(sentences)}

    class Erratic(ToldJudge):
        def find_mentions(self, texts):
            kinds = st.sampled_from(["person", "organization", "place", "group", "other"])
            spans = [st.lists(st.integers(0, len(t)), min_size=2, max_size=2) for t in texts]
            return [
                [Mention(*sorted(data.draw(span)), data.draw(kinds)) for _ in range(3)]
                for span in spans
            ]

    passages = tuple(Passage(id, "d", None, 0, 0, 0, "prose", text) for id, text in texts.items())
    graph = build_graph([Document("d", "", "en", passages)], "", Backend("", Erratic()), Silent())
    ids = [entity.id for entity in graph.entities]
    assert len(set(ids)) == len(ids)
    covered = []
    for found in graph.entities:
        assert found.type in [type.name for type in graph.types if type.kind == found.kind]
        for words in (found.name, found.title, *found.aliases):
            assert any(words in texts[cite] for cite in found.cites)
        covered += [(o.passage, at) for o in found.occurrences for at in range(o.start, o.end)]
    assert len(set(covered)) == len(covered)
    assert all({r.source, r.target} <= set(ids) and r.cites for r in graph.relations)
