import re

import pytest

from folkmoot.core.errors import InputError
from folkmoot.evidence.reading import read_document
from tests.needs import outside_data


def real(name):
    return read_document(outside_data(f"documents/{name}"))


def test_a_three_column_gazette_comes_out_as_whole_sentences():
    document = real("en_faa_737max_proposed_rule.pdf")
    prose = [passage.text for passage in document.passages if passage.kind == "prose"]
    assert len(prose) > 200
    assert sum(text[0].islower() or text[-1].isalpha() for text in prose) <= 2
    assert not re.search("VerDate|Sfmt|DSK|/ Proposed Rules", document.text)
    notes = [passage.text for passage in document.passages if passage.kind == "note"]
    assert [int(n[0]) for text in notes if (n := re.match(r"\d+ ", text))] == list(range(1, 16))
    assert (document.unread_pages, document.ocr_pages) == ((), (8,))


def test_the_book_is_read_whole():
    path = outside_data("documents/book_pride_and_prejudice.txt")
    document = read_document(path)
    read = "".join(passage.text for passage in document.passages)
    assert "".join(read.split()) == "".join(path.read_text("utf-8-sig").split())
    headings = [passage.text for passage in document.passages if passage.kind == "heading"]
    assert sum(heading.startswith("Chapter ") for heading in headings) == 61


def test_chinese_minutes_keep_a_sentence_across_pages():
    document = real("formats/cjk_meeting_minutes.pdf")
    assert document.language == "zh"
    assert all(p.text.endswith("。") for p in document.passages if len(p.text) > 70)
    assert not any(passage.text.isdigit() for passage in document.passages)


def test_a_typeset_table_comes_out_in_rows():
    rows = [p.text for p in real("formats/multicolumn.pdf").passages if p.kind == "table"]
    assert [row.count(" | ") for row in rows] == [4] * 6


@pytest.mark.parametrize(
    ("name", "cause"), [("password", "password-"), ("image_only_grayscale", "OCR")]
)
def test_locked_and_scanned_files_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        real(f"formats/{name}.pdf")
