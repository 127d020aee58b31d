import re
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkmoot.core.language import has_han

PARAGRAPHS = [
    "The harbour board met on Tuesday and voted to raise the ferry fare by a third. Dana Okafor "
    "spoke against it for nearly an hour, and the gallery cheered her to the end.",
    "Fares have not moved in nine years. The board says that the older of its two boats will not "
    "pass another inspection without a new engine.",
]
CHINESE = "港务局周二开会决定把渡轮票价提高三分之一，居民代表发言将近一个小时表示反对。" * 3


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Okafor met Mr. J. R. Vale of the U.S. Coast Guard.", "They agreed."],
        ["The boat was built in the U.S.", "It cost $3.5 million."],
        ["See No. 4 and Fig. 2, e.g. the 9 a.m. sailing on Jan. 5.", "Was it late?", "Yes!"],
        ["She said, “We will not pay.”", "The board refused."],
        ['"Is it fair?" asked Vale.', "Nobody answered."],
        ['Vale said, "Fares must rise. We have no choice."', "Okafor left."],
        ["Tern Lines Inc. Chief Ana Roy chose plan B.", "She lost.[3]", "eTicket sales fell."],
        ["1. Raise the fare.", "The answer was no.", "40 people left."],
        ["票价上涨3.5元。", "居民问：为什么？", "没人回答！"],
        ["他说：“我们不付。绝不！”", "会议结束。"],
        ["她喊著「還我渡輪！」的口號。", "真的嗎?", "是的。"],
        ["买家包括燕鸥（Tern Inc.) 等。", "Tern没有回应。"],
    ],
)
def test_sentences_are_split_where_a_reader_would(read, sentences):
    text = ("" if has_han(sentences[0]) else " ").join(sentences)
    assert [passage.text for passage in read(text).passages] == sentences


@pytest.mark.parametrize("width", [40, 60, 72, 80])
def test_hard_wrapped_text_gets_its_paragraphs_back(read, width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert read(wrapped).text == "\n\n".join(PARAGRAPHS)


def test_hard_wrapped_chinese_is_rejoined_without_spaces(read):
    assert read(textwrap.fill(CHINESE, 25)).text == CHINESE


@pytest.mark.parametrize(
    "lines",
    [
        ["Harbour board votes to raise the ferry fare", "Islanders say that they will not pay."],
        [f"Board weighs {plan} for the winter timetable" for plan in ("cuts", "fees", "a tax")],
        ["港务局决定把渡轮票价提高三分之一", "居民代表在会上发言表示强烈反对。"],
    ],
)
def test_lines_that_were_not_wrapped_stay_apart(read, lines):
    assert [passage.text for passage in read("\n".join(lines)).passages] == lines


def test_a_sentence_on_each_line_keeps_the_paragraphs_of_blank_lines(read):
    document = read("票价上涨。\n居民反对。\n\n会议结束。")
    assert [passage.paragraph for passage in document.passages] == [0, 0, 1]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("note", "Tuesday, March 4, 2031"),
        ("note", "By Ana Roy"),
        ("note", "【2031年3月4日讯】"),
        ("note", "记者：王明"),
        ("note", "https://example.org/fares"),
        ("caption", "The old boat at its berth. Photo: Ana Roy."),
        ("caption", "停靠码头的渡轮。（图片来源：港务局）"),
        ("heading", "What Comes Next"),
        ("prose", "By Tuesday, the board had voted."),
        ("prose", "The image: a boat with no engine."),
        ("prose", "记者问他票价会不会上涨。"),
    ],
)
def test_lines_apart_from_the_argument_are_marked(passages, kind, line):
    assert passages(f"Fares rise.\n\n{line}")[1:] == [(kind, line)]


def test_tab_separated_lines_are_table_rows(passages):
    assert passages("Fare\tPrice\nAdult\t4") == [("table", "Fare | Price"), ("table", "Adult | 4")]


@pytest.mark.parametrize(
    ("piece", "limit"),
    [("the fare rose again, ", 600), ("x", 600), ("票价又涨了，", 300), ("涨", 300), (".", 600)],
)
def test_run_ons_are_cut_at_pauses_and_nothing_is_lost(read, piece, limit):
    texts = [passage.text for passage in read("A" + piece * 2000).passages]
    assert max(map(len, texts)) <= limit + 1
    assert all(text.endswith(piece.strip()) for text in texts)
    assert "".join(texts).replace(" ", "") == "A" + piece.replace(" ", "") * 2000


def test_all_of_a_long_chinese_text_can_be_cited(read):
    sentences = [f"第{number}号航班照常开往离岛，乘客没有意见。" for number in range(13_600)]
    facts = {135: "王明辞职了。", 6800: "码头将被拆除。", 13_464: "票价定为八十元。"}
    for at, fact in facts.items():
        sentences[at] = fact
    document = read("".join(sentences).encode("gb18030"))
    assert len(document.text) > 300_000
    assert document.language == "zh"
    assert [passage.text for passage in document.passages] == sentences
    assert len({passage.id for passage in document.passages}) == len(sentences)


def test_ids_come_from_the_text_and_not_the_name(read):
    def ids(*file):
        return [passage.id for passage in read(*file).passages]

    first = ids("Fares rise. Fares rise.", "a.txt")
    assert all(re.fullmatch("src-[0-9a-f]{10}", id_) for id_ in first)
    assert len(set(first)) == 2
    assert ids("Fares rise. Fares rise.", "b.md") == first
    assert not set(ids("Fares rise. Fares fall.", "a.txt")) & set(first)


PIECES = [
    *'。！？.!?"“”「」()，,;:-|#*<>& \t\n',
    "\n\n",
    "\r\n",
    "Mr. ",
    "Fare",
    "rise ",
    "票价",
    "3",
]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    pieces=st.lists(st.sampled_from(PIECES), max_size=60),
    repeats=st.sampled_from([1, 30]),
    name=st.sampled_from(["a.txt", "a.md", "a.html"]),
)
def test_passages_tile_the_text(read, pieces, repeats, name):
    source = "Notice " + "".join(pieces) * repeats
    document = read(source, name)
    end = paragraph = 0
    for passage in document.passages:
        assert document.text[passage.start : passage.end] == passage.text == passage.text.strip()
        assert 0 < len(passage.text) <= 600
        assert passage.start >= end
        assert not document.text[end : passage.start].strip()
        assert passage.paragraph in (paragraph, paragraph + 1)
        end, paragraph = passage.end, passage.paragraph
    assert end == len(document.text)
    if name == "a.txt":
        assert re.findall(r"\w", document.text) == re.findall(r"\w", source)
