import io
import random
import zipfile

import docx
import pytest

from folkmoot.core.errors import InputError
from folkmoot.evidence.reading import read_document, read_documents
from tests.reading.drawn import PICTURE, Text, pdf

PAGE = [Text(50, 300, "Fares rise.")]


def word():
    document = docx.Document()
    document.add_paragraph("Fares rise.")
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(member):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as packed:
        packed.writestr(member, "<")
    return saved.getvalue()


BAD_FILES = {
    "empty.pdf": (b"", "is empty"),
    "blank.txt": (b"\xef\xbb\xbf \r\n", "is empty"),
    "blank.pdf": (pdf([]), "is empty"),
    "app.html": (b"<script>start()</script>", "is empty"),
    "locked.pdf": (pdf(PAGE, locked=True), "password-protected"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "scan.pdf": (pdf([PICTURE], [PICTURE]), "only pictures.*OCR"),
    "half.pdf": (pdf(PAGE, PAGE)[:-300], "cut off"),
    "hollow.pdf": (b"%PDF-1.4\n%%EOF", "damaged"),
    "half.docx": (word()[:5000], "cut off"),
    "hollow.docx": (archive("word/document.xml"), "damaged"),
    "really-pdf.txt": (pdf(PAGE), r"is a PDF.*end in \.pdf"),
    "really-word.pdf": (word(), r"is a Word document.*end in \.docx"),
    "really-text.pdf": (b"Fares rise.", r"plain text.*end in \.txt"),
    "login.pdf": (b"<!DOCTYPE html><p>Sign in", "web page"),
    "旧文件.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old Office format.*\.docx"),
    "sheet.xlsx": (archive("xl/workbook.xml"), "spreadsheet"),
    "letter.rtf": (b"{\\rtf1 Fares}", "RTF"),
    "photo.txt": (b"\x89PNG\r\n", "picture"),
    "noise.txt": (random.Random(1).randbytes(4000), "binary data|known encoding"),
    "program.md": (b"\x7fELF\x02\x01" + bytes(200) + b"main", "binary data"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(read, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=f"{name} .*({cause})"):
        read(content, name)


@pytest.mark.parametrize(("name", "whole"), [("a.pdf", pdf(PAGE)), ("a.docx", word())], ids=[0, 1])
def test_damage_anywhere_in_a_file_is_an_input_error_or_harmless(read, name, whole):
    draw, refused = random.Random(0), 0
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[draw.randrange(len(damaged))] = draw.randrange(256)
        try:
            assert read(bytes(damaged), name).passages
        except InputError:
            refused += 1
    assert refused


def test_every_bad_file_is_named_at_once(tmp_path):
    (tmp_path / "good.txt").write_text("Fares rise.")
    (tmp_path / "empty.txt").touch()
    with pytest.raises(InputError) as error:
        read_documents([tmp_path / name for name in ("gone.txt", "good.txt", "empty.txt", "")])
    gone, empty, folder = str(error.value).splitlines()
    assert "gone.txt does not exist" in gone
    assert "empty.txt is empty" in empty
    assert f"{tmp_path} is a folder" in folder


def test_no_files_is_an_error():
    with pytest.raises(InputError, match="No document"):
        read_documents([])


def test_copies_are_dropped_and_namesakes_told_apart(tmp_path):
    files = {
        "for/view.txt": "Fares must rise.",
        "against/view.txt": "Fares must fall.",
        "copy.md": "Fares must *rise*.\r\n",
        "other.txt": "Nobody knows.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    documents = read_documents(tmp_path / name for name in [*files, "other.txt"])
    names = ["for/view.txt", "against/view.txt", "other.txt"]
    assert [document.name for document in documents] == names
    assert [document.passages[0].document for document in documents] == names
    assert documents[0].passages[0].id == read_document(tmp_path / "copy.md").passages[0].id
