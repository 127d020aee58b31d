"""Past a limit, a file is refused by a process that has little memory and little time."""

import io
import json
import os
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import docx
import pypdfium2
import pytest
from PIL import Image

from folkmoot.core import sizes
from folkmoot.evidence.reading.pdf.scans import draw
from tests.reading.drawn import PICTURE, Text, pdf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
ROOT, MB = Path(__file__).parents[2], sizes.MEGABYTE
CHILD = """
import json, resource, sys
from pathlib import Path
from folkmoot.core.errors import InputError
from tests.files.readers import READERS

held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
for name, reader, file in json.loads(sys.argv[1]):
    try:
        READERS[reader][0](file if file == "-" else Path(file))
    except InputError as error:
        print(json.dumps([name, str(error)]), flush=True)
"""


def sparse(size):
    return lambda path: (path.touch(), os.truncate(path, size + 1))


def word(part, size, *, declared=None, filler=b" ", parts=0):
    docx.Document().save(file := io.BytesIO())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(part, "w") as member:
            for _ in range(size // MB + 1):
                member.write(filler * MB)
        archive.getinfo(part).file_size = declared or archive.getinfo(part).file_size
        for number in range(parts):
            archive.writestr(f"word/{number}", "")
    return file.getvalue()


def inflating_pdf():
    packed = zlib.compress(b" " * (sizes.UNPACKED_TEXT_BYTES + 1), 1)
    stream = b"9 0 obj\n<< /Filter /FlateDecode >>\nstream\n%s\nendstream\nendobj\nxref" % packed
    return pdf([]).replace(b"xref", stream, 1)


def vast_png():
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    head = b"IHDR" + struct.pack(">II", 13_000, 13_000) + file.getvalue()[24:29]
    return file.getvalue()[:12] + head + struct.pack(">I", zlib.crc32(head)) + file.getvalue()[33:]


def vast_scan():
    Image.new("L", (11, 11)).save(file := io.BytesIO(), "PDF")
    return re.sub(rb"/(Width|Height) 11", rb"/\1 20000", file.getvalue())


def nested(depth):
    return "[" * depth + "]" * depth


DOCUMENT, DEEP = "notice.txt", "nested too deeply|levels deep"
# The file's name: its reader, what makes it, and what the refusal says.
CASES = {
    "big.pdf": (DOCUMENT, sparse(sizes.DOCUMENT_BYTES), "over 200 MB"),
    "long.txt": (DOCUMENT, lambda _: "word " * (MB + 1), "5,000,000 characters"),
    "long.md": (DOCUMENT, lambda _: "*a* " * (2 * MB), "5,000,000 characters"),
    "long.html": (DOCUMENT, lambda _: "word " * (2 * MB), "5,000,000 characters"),
    "deep.html": (DOCUMENT, lambda _: "<div/>" * 500_000, "5,000 levels"),
    "tags.html": (DOCUMENT, lambda _: "<p>" * (sizes.TAGS + 1), "3,000,000 tags"),
    "xml.docx": (DOCUMENT, lambda _: word("word/a.xml", 100 * MB), "more than 100 MB"),
    "media.docx": (DOCUMENT, lambda _: word("word/a.png", 0, declared=501 * MB), "500 MB"),
    "lying.docx": (DOCUMENT, lambda _: word("word/a.xml", 20 * MB, declared=9), "damaged"),
    "tags.docx": (DOCUMENT, lambda _: word("word/a.xml", 3 * MB, filler=b"<"), "tags"),
    "parts.docx": (DOCUMENT, lambda _: word("word/a", 0, parts=5000), "5,000 parts"),
    "pages.pdf": (DOCUMENT, lambda _: pdf(*[[]] * 5001), "5,000 pages"),
    "dense.pdf": (
        DOCUMENT,
        lambda _: pdf([Text(9, 9 + y, f"{y} " + "ab" * 150, 1) for y in range(400)]),
        "100,000 characters on page 1",
    ),
    "inflating.pdf": (DOCUMENT, lambda _: inflating_pdf(), "more than 100 MB"),
    "scans.pdf": (DOCUMENT, lambda _: pdf(*[[PICTURE]] * 301), "300 scanned pages"),
    "picture.pdf": (
        DOCUMENT,
        lambda _: vast_scan(),
        "150,000,000 pixels",
    ),
    "vast.png": (DOCUMENT, lambda _: vast_png(), "150,000,000 pixels"),
    "pipe.txt": (DOCUMENT, os.mkfifo, "pipe that nothing writes to"),
    "big.toml": ("scenario.toml", sparse(sizes.SETTINGS_BYTES), "over 32 MB"),
    "deep.toml": ("scenario.toml", lambda _: f"a = {nested(100_000)}", DEEP),
    "deepish.toml": ("scenario.toml", lambda _: f"a = {nested(41)}", DEEP),
    "dotted.toml": ("scenario.toml", lambda _: "a." * MB + "a = 1", DEEP),
    "number.toml": ("scenario.toml", lambda _: "a = " + "9" * 50_000, "too long a number"),
    "big.yml": ("mind.yml", sparse(sizes.SETTINGS_BYTES), "over 32 MB"),
    "deep.yml": ("mind.yml", lambda _: nested(100_000), DEEP),
    "aliases.yml": (
        "mind.yml",
        lambda _: (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
        ),
        "200,000 values",
    ),
    "big.json": ("init_config.json", sparse(sizes.SETTINGS_BYTES), "over 32 MB"),
    "deep.json": ("init_config.json", lambda _: f'{{"a": {nested(100_000)}}}', DEEP),
    "deepish.json": ("panel.json", lambda _: f'{{"hypothesis": {nested(500)}}}', DEEP),
    "comments.json": ("init_config.json", lambda _: '"\\' * MB + "\n/*" * MB + "“", "not JSON"),
    "deepish.jsonl": ("messages.jsonl", lambda _: f'{{"text": {nested(500)}}}', DEEP),
    "line.jsonl": ("messages.jsonl", lambda _: "{" + " " * 10 * MB + "}", "10,000,000 char"),
    "cascade.jsonl": ("cascades.jsonl", lambda _: f'{{"times": {nested(500)}}}', DEEP),
    "big.csv": ("follows.csv", sparse(sizes.TABLE_BYTES), "over 200 MB"),
    "rows.csv": ("follows.csv", lambda _: "a,b\n" * (sizes.TABLE_LINES + 1), "5,000,000 lines"),
    "wide.csv": ("tests.csv", lambda _: "a," * sizes.TABLE_COLUMNS + "a", "20,000 columns"),
    "line.csv": ("tests.csv", lambda _: "text\n" + "a" * (10 * MB + 1), "line 2.*10,000,000"),
}
ENDLESS = {
    "a device as a document": (DOCUMENT, "/dev/zero", "is a device"),
    "a device as a scenario": ("scenario.toml", "/dev/zero", "is a device"),
    "stdin as a table": ("follows.csv", "-", "stdin is over 200 MB"),
    "stdin as lines": ("messages.jsonl", "-", "stdin is over 200 MB"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder, jobs = tmp_path_factory.mktemp("large"), []
    for name, (reader, make, _) in CASES.items():
        if isinstance(made := make(folder / name), str | bytes):
            (folder / name).write_bytes(made.encode() if isinstance(made, str) else made)
        jobs.append((name, reader, str(folder / name)))
    jobs += [(name, reader, file) for name, (reader, file, _) in ENDLESS.items()]
    with Path("/dev/zero").open("rb") as endless:
        child = subprocess.run(
            [sys.executable, "-c", CHILD, json.dumps(jobs)],
            stdin=endless, capture_output=True, text=True, cwd=ROOT, timeout=300, check=False,
        )  # fmt: skip
    for file in folder.iterdir():
        file.unlink()
    assert child.returncode == 0, child.stdout[-300:] + child.stderr
    return dict(map(json.loads, child.stdout.splitlines()))


@pytest.mark.parametrize("name", CASES | ENDLESS)
def test_a_file_past_a_limit_is_refused_with_the_limit(refusals, name):
    assert re.search((CASES | ENDLESS)[name][2], refusals[name])


def test_a_page_of_any_size_is_drawn_no_larger_than_another():
    page = pypdfium2.PdfDocument(pdf([PICTURE]))[0]
    page.set_mediabox(0, 0, 900_000, 600_000)
    assert max(draw(page, without_text=False).size) <= 2000


def test_the_manual_gives_each_limit_as_the_code_has_it():
    section = (ROOT / "docs/limits.md").read_text("utf-8").partition("# Sizes\n")[2]
    rows = re.findall(r"\| ([\d,]+)( MB)?[^|]*\| `(\w+)` \|", section)
    stated = {name: int(most.replace(",", "")) * (MB if unit else 1) for most, unit, name in rows}
    limits = {name: most for name, most in vars(sizes).items() if isinstance(most, int)}
    assert stated | {"MEGABYTE": MB} == limits
