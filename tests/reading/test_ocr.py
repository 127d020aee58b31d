"""Scans of pages that the tests draw. OCR is slow, so the pages are small and few."""

import io
import random
import socket
import sys
from types import SimpleNamespace

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

import folkmoot
from folkmoot.core.errors import InputError
from folkmoot.evidence.reading import pictures
from folkmoot.store.evidence import EvidenceStore
from tests.needs import missing, outside_data
from tests.reading.drawn import PICTURE, Text, column, pdf

NOTICE = ("The council will close the library on Mill Lane", "in March, said Dana Okafor.")


def scan(*texts, crop=(30, 70, 400, 140)):
    picture = pypdfium2.PdfDocument(pdf(texts))[0].render(scale=2).to_pil()
    return picture.crop([2 * edge for edge in crop]).convert("L")


def saved(picture, form, **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def with_scanned_page(first, picture):
    document = pypdfium2.PdfDocument(pdf(first))
    sheet = Image.new("L", (1224, 1584), "white")
    sheet.paste(picture, (100, 400))
    document.import_pages(pypdfium2.PdfDocument(saved(sheet, "PDF", resolution=144)))
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*_):
        raise AssertionError("OCR reached for the network")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


def test_a_study_cites_a_scanned_page_and_says_that_it_was_scanned(tmp_path):
    first = [Text(50, 300, "Parents in Wrenmouth oppose the plan to close the library.")]
    (file := tmp_path / "notice.pdf").write_bytes(
        with_scanned_page(first, scan(*column(50, 100, *NOTICE)))
    )
    out = tmp_path / "study"
    folkmoot.run(
        file, ask="How will people react to closing the library?", out=out, model="mock",
        crowd=100, rounds=4, repeats=2, workers=1,
    )  # fmt: skip
    with EvidenceStore(out / "evidence.db") as store:
        (document,) = store.documents()
    assert (document.ocr_pages, document.unread_pages) == ((2,), ())
    passage = document.passages[-1]
    assert (passage.page, passage.text) == (2, " ".join(NOTICE))
    assert folkmoot.cite(out, passage.id).text == passage.text
    assert "read by OCR" in (out / "report.md").read_text("utf-8")
    assert folkmoot.verify(out) == []


def test_narrow_columns_on_a_skewed_scan_are_read_in_order(read):
    left = (
        "The council will close the",
        "library in March, and will",
        "sell the land to a builder",
    )
    right = (
        "who plans to put up twenty",
        "flats for older people and",
        "a small shop on the corner.",
    )
    page = scan(*column(50, 100, *left), *column(230, 100, *right))
    skewed = page.rotate(1, Image.Resampling.BICUBIC, fillcolor=255)
    assert read(saved(skewed, "JPEG", quality=90), "a.JPG").text == " ".join((*left, *right))


def test_a_tiff_of_turned_pages_names_the_one_that_is_blank(read):
    page = scan(*column(50, 100, *NOTICE))
    others = [Image.new("L", (300, 200), 200), page.rotate(90, expand=True)]
    document = read(saved(page.rotate(180), "TIFF", save_all=True, append_images=others), "a.tif")
    assert (document.ocr_pages, document.unread_pages) == ((1, 3), (2,))
    assert [passage.text for passage in document.passages] == [" ".join(NOTICE)] * 2


def test_chinese_lines_are_rejoined_in_a_long_transparent_screenshot(read):
    try:
        font = ImageFont.truetype("NotoSansCJK-Regular.ttc", 24, index=2)
    except OSError:
        missing("the font Noto Sans CJK is not installed")
    lines = ("市政府决定从明年三月起把地铁起步价", "提高到四元，许多市民表示反对。")
    picture = Image.new("LA", (460, 2200))
    for row, line in enumerate(lines):
        ImageDraw.Draw(picture).text((20, 1960 + 34 * row), line, (0, 255), font)
    document = read(saved(picture, "PNG"), "截图.png")
    assert (document.language, document.text) == ("zh", "".join(lines))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("blank.png", saved(Image.new("L", (200, 100)), "PNG"), "can make out no text"),
        ("half.png", saved(Image.effect_noise((99, 99), 50), "PNG")[:900], "cut off"),
        ("phone.heic", b"\0\0\0\x18ftypheic", "JPEG or PNG"),
        ("login.png", b"<!doctype html><p>Sign in", "web page, not a picture"),
    ],
    ids=range(4),
)
def test_a_picture_that_gives_no_text_is_refused(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "TIFF", "GIF", "WEBP", "BMP"])
def test_a_damaged_picture_gives_only_our_own_error(read, monkeypatch, form):
    monkeypatch.setattr(pictures.ocr, "recognise", lambda *_: [])
    whole, draw = saved(Image.linear_gradient("L").resize((40, 30)), form), random.Random(0)
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[draw.randrange(12, min(len(whole), 200))] = draw.randrange(256)
        with pytest.raises(InputError):
            read(bytes(damaged), f"a.{form}")


def test_without_the_extra_each_message_names_it(read, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    for content, name in ((pdf([PICTURE]), "a.pdf"), (b"\x89PNG\r\n", "a.png")):
        with pytest.raises(InputError, match=r'pip install "\.\[ocr\]"'):
            read(content, name)
    (file := tmp_path / "b.pdf").write_bytes(pdf(column(50, 300, *NOTICE), [PICTURE]))
    notes = []
    reading = folkmoot.read(file, progress=SimpleNamespace(note=notes.append))
    assert (reading.unread_pages, reading.ocr_pages) == ([2], [])
    assert "page 2 is only a picture" in notes[0]
    assert "[ocr]" in notes[0]


def test_a_scan_of_a_two_column_paper_reads_as_the_paper_does(read):
    paper = outside_data("documents/formats/multicolumn.pdf")
    page = pypdfium2.PdfDocument(paper)[0].render(scale=2).to_pil().convert("L")
    scanned = read(saved(page, "PDF", resolution=144), "scan.pdf").text
    printed = read(paper.read_bytes(), "paper.pdf").text
    assert Levenshtein.distance(scanned, printed[: len(scanned)]) < 30
    assert len(scanned) > 3000
