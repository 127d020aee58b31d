import pytest

from tests.reading.drawn import PICTURE, Text, column, pdf

LEFT = column(
    50,
    120,
    "The harbour board met on Tuesday and",
    "voted to raise the fare by a third,",
    "though few islanders had been told.",
    "Their spokeswoman, who is named Dana",
)
RIGHT = column(
    320,
    120,
    "Okafor, said that the vote should be",
    "held again in the spring, once every",
    "household has had a letter about it.",
    "The board refused.",
)
SENTENCES = [
    "The harbour board met on Tuesday and voted to raise the fare by a third, though few "
    "islanders had been told.",
    "Their spokeswoman, who is named Dana Okafor, said that the vote should be held again in the "
    "spring, once every household has had a letter about it.",
    "The board refused.",
]
PROSE = [("prose", sentence) for sentence in SENTENCES]


@pytest.mark.parametrize(
    "drawn",
    [LEFT + RIGHT, RIGHT + LEFT, [line for row in zip(LEFT, RIGHT, strict=True) for line in row]],
    ids=["in order", "right first", "row by row"],
)
def test_columns_are_read_down_however_they_were_drawn(passages, drawn):
    title = Text(150, 95, "Ferry fares rise on the island", 16)
    assert passages(pdf([*drawn, title]), "a.PDF") == [("heading", title.text), *PROSE]


def test_a_sentence_runs_on_past_footnotes_and_page_furniture(read):
    def furniture(number):
        return [
            Text(50, 40, f"Harbour Gazette, page {number}"),
            Text(300, 760, str(number)),
            Text(20, 600, "proof from press 7", sideways=True),
        ]

    mark = Text(266, 116, "1", 6)
    footnote = [Text(50, 697, "1", 5), *column(55, 700, "It meets monthly.", size=8)]
    second = [line._replace(x=50) for line in RIGHT]
    pages = [*furniture(1), *footnote, LEFT[0], mark, *LEFT[1:]], [*furniture(2), *second]
    document = read(pdf(*pages), "a.pdf")
    assert [(p.page, p.kind, p.text) for p in document.passages] == [
        (1, "prose", SENTENCES[0]),
        (1, "prose", SENTENCES[1]),
        (2, "prose", SENTENCES[2]),
        (1, "note", "1 It meets monthly."),
    ]


def test_sentences_in_the_same_place_on_each_page_are_not_furniture(read):
    pages = [[Text(50, 60, f"Boat {number} is late.")] for number in (1, 2, 2)]
    assert [passage.page for passage in read(pdf(*pages), "a.pdf").passages] == [1, 2, 3]


def test_line_numbers_in_the_margin_are_dropped(read):
    lines = column(90, 100, *["the board may set any fare it likes"] * 12)
    numbers = column(50, 100, *map(str, range(1, 13)))
    assert read(pdf(numbers + lines), "a.pdf").text == " ".join(line.text for line in lines)


def test_a_bold_heading_stands_apart_from_its_prose(passages):
    heading = Text(50, 108, "What the board decided at its meeting", bold=True)
    assert passages(pdf([heading, *LEFT[:3]]), "a.pdf") == [("heading", heading.text), PROSE[0]]


def test_hyphens_go_where_they_broke_a_word_and_stay_in_compounds(read):
    lines = column(
        50,
        120,
        "A year-round boat was what the commis-",
        "sioner promised, and it is a year-",
        "round boat that he wants from Stoke-",
        "Newton, as https://example.org/new-",
        "boat explains.",
    )
    assert read(pdf(lines), "a.pdf").text == (
        "A year-round boat was what the commissioner promised, and it is a year-round boat that "
        "he wants from Stoke-Newton, as https://example.org/new-boat explains."
    )


def test_chinese_lines_are_rejoined_with_ordinary_code_points(passages):
    first = column(
        50,
        300,
        "港务局周二开会决定把渡轮票价提高三分之",
        "一。居民代表发言将近一个小时，反对的\uf9e1",
    )
    second = column(50, 300, "\u2f24\u2ea0最后离开了会场。")
    assert passages(pdf(first, second), "纪要.pdf") == [
        ("prose", "港务局周二开会决定把渡轮票价提高三分之一。"),
        ("prose", "居民代表发言将近一个小时，反对的李大民最后离开了会场。"),
    ]


def test_ligatures_are_spelled_out(read):
    assert read(pdf([Text(50, 300, "Oﬃce ﬁnes.")]), "a.pdf").text == "Office fines."


def test_loose_accents_join_their_letters(read):
    assert read("A Fundac¸a˜o teˆm voz.".encode(), "a.txt").text == "A Fundação têm voz."


def test_table_rows_keep_their_cells_together(passages):
    header = [Text(50, 200, "Fare"), Text(200, 200, "Old"), Text(300, 200, "New")]
    row = [*column(50, 215, "Adult with", "a bicycle"), Text(200, 215, "3"), Text(300, 215, "4")]
    assert passages(pdf([*LEFT[:3], *header, *row]), "a.pdf") == [
        PROSE[0],
        ("table", "Fare | Old | New"),
        ("table", "Adult with a bicycle | 3 | 4"),
    ]


def test_a_page_that_is_only_a_picture_is_named_as_unread(read):
    numbered_picture = [PICTURE, Text(300, 760, "2")]
    document = read(pdf(LEFT[:3], numbered_picture, [], [PICTURE, RIGHT[3]]), "a.pdf")
    assert document.unread_pages == (2,)
    assert [passage.page for passage in document.passages] == [1, 4]


def test_a_title_across_columns_keeps_its_short_last_line(passages):
    title = column(50, 80, "Harbour board votes to raise fares on", "Skerry", size=16)
    heading = ("heading", "Harbour board votes to raise fares on Skerry")
    assert passages(pdf(title + LEFT + RIGHT), "a.pdf") == [heading, *PROSE]
