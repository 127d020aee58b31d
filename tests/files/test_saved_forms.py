"""A file as people really save it gives what the clean file gives."""

import os
import random
import re
import threading
from contextlib import suppress

import pytest

from folkmoot.core.errors import InputError
from tests.files.readers import READERS, clean, read

ENCODED = [
    ("utf-8-sig", "市民反对地铁涨价"),
    ("utf-16", "市民反对地铁涨价"),
    ("utf-16-be", "The café’s prices"),
    ("gb18030", "市民反对地铁涨价"),
    ("big5", "市民反對捷運漲價"),
    ("cp1252", "The café’s prices"),
]
TYPED = [name for name in READERS if not name.startswith("notice")]
QUOTED = [name for name in TYPED if not name.endswith(".csv")]


@pytest.mark.parametrize("name", READERS)
def test_encodings_and_line_ends_change_nothing(tmp_path, name):
    for (encoding, words), ending in zip(ENCODED, ("\r\n", "\r", "\n") * 2, strict=True):
        text = clean(name, words)
        saved = text.replace("\n", ending).encode(encoding)
        assert read(tmp_path, name, saved) == read(tmp_path, name, text), encoding


@pytest.mark.parametrize("name", TYPED)
def test_a_code_fence_changes_nothing(tmp_path, name):
    fenced = f"\n```{name.partition('.')[2]}\n{clean(name).rstrip()}\n```\n\n"
    assert read(tmp_path, name, fenced) == read(tmp_path, name, clean(name))


@pytest.mark.parametrize("name", QUOTED)
def test_curly_quotes_around_a_value_are_quotes_and_inside_it_are_text(tmp_path, name):
    text = clean(name, "The “old” town")
    curly = re.sub(r'"([^"\n]*)"', r"“\1”", text)
    expected = read(tmp_path, name, text)
    assert read(tmp_path, name, curly) == expected
    assert name == "priors.json" or "The “old” town" in repr(expected)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("follows.csv", "bo,ana,3\n", "bo,ana,3\nTotal,,6\n"),
        ("follows.csv", "weight\n", "weight\n(id),(id),(count)\n"),
        ("follows.csv", "weight\n", "weight\n,,-\n"),
        ("tests.csv", "60,2\n", "60,2\n合计,,610,15\n"),
        ("tests.csv", "300,9\n", "300,9\na,Subtotal,500,12\n"),
        ("tests.csv", "clicks\n", "clicks\n,,次,次\n"),
        ("threads.csv", "9,\n", "9,\nGRAND TOTAL:,,11.5,\n"),
        ("threads.csv", "\n2,1", "\n２,１"),
        ("so_far.csv", "30.5\n", "30.5\nTotal,2054.5\n"),
        ("so_far.csv", "time\nFares rise,0\nb,2024\nc,30.5", "time\n,s\na,0\nb,121440\nc,1830"),
        (
            "segments.csv",
            "\nFares rise,0.4,-0.25\nStudents,0.6",
            "\n,%,\nFares rise,40,-0.25\nStudents,60",
        ),
        ("segments.csv", "\nFares rise,0.4,-0.25\nSt", "\n1,Fares rise,0.4,-0.25\n2,St"),
        ("polls.csv", "No,0.5\n", "No,0.5\nTotal,,,2\n"),
        ("polls.csv", "Fares rise", "Fares\xa0rise"),
        ("notice.md", "# Up", "#\xa0Up"),
        ("messages.jsonl", '{"id": "a"', '# Exported in March\n{"id": "a"'),
        ("messages.jsonl", clean("messages.jsonl"), '[{"text": "Fares rise"},\n{"text": "Hello"}]'),
    ],
    ids=range(17),
)
def test_totals_units_and_row_numbers_are_not_data(tmp_path, name, old, new):
    assert old in clean(name)
    saved = clean(name).replace(old, new)
    assert read(tmp_path, name, saved) == read(tmp_path, name, clean(name))


def test_data_that_only_looks_like_a_total_or_a_unit_is_kept(tmp_path):
    assert len(read(tmp_path, "follows.csv", "from,to\nm,s\ns,total\ntotal,m\n")[0]) == 3
    tests = read(tmp_path, "tests.csv", clean("tests.csv").replace("Down", "Total"))
    assert "Total" in [arm.text for test in tests for arm in test.arms]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("follows.csv", "followed,weight\nana,1\nbo,2\n", "no column for follower"),
        ("follows.csv", "follower,Weight\n7,1\n8,2\n", "no column for followed"),
        ("follows.csv", "from,to\nana,bo\n#NAME?,ana\n", "line 3.*spreadsheet's error"),
        ("so_far.csv", "post id\n1\n2\n3\n4\n", "no column for time"),
        ("tests.csv", clean("tests.csv").replace("ks\n", "ks\n,,thousands,\n"), "line 2.*in full"),
        ("scenario.toml", "PK\x03\x04\x14\x00", "Word document.*save it as TOML"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_rightly_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, text)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16-le"])
def test_a_long_file_is_judged_by_where_its_plain_text_ends(tmp_path, encoding):
    text = f'{{"a": "{"x" * 600_001}",\n"b": "市民反对地铁涨价"}}'
    assert read(tmp_path, "init_config.json", text.encode(encoding))["b"] == "市民反对地铁涨价"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_with_a_writer_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=('{"a": 1}',), daemon=True).start()
    assert READERS["init_config.json"][0](pipe) == {"a": 1}


SCRAPS = [
    *"\"'“”,;:=#|{}[]<>*&%-\\\n\r\t\0 ²½٣．",
    *(
        "```",
        "\n\n",
        "Total",
        "(s)",
        "NaN",
        "1e999",
        "-1",
        "0",
        "9" * 5000,
        "9" * 30,
        "null",
        "[]",
        "{}",
    ),
    *("\\ud800", "\ufeff", "2024-13-45", "1:99", "一万二", "true", "0001-01-01T00:00+09:00"),
]


@pytest.mark.parametrize("name", READERS)
def test_a_mangled_file_is_read_or_refused_in_our_own_words(tmp_path, name):
    draw, refused = random.Random(name), 0
    tokens = re.findall(r"[\w.]+|\W", clean(name))
    for _ in range(int(os.environ.get("FOLKMOOT_FUZZ", 80))):
        mangled = list(tokens)
        for _ in range(draw.randint(1, 4)):
            at = draw.randrange(len(mangled))
            mangled[at : at + draw.choice((0, 1, 1, 3))] = [
                draw.choice(draw.choice((SCRAPS, tokens)))
            ]
        data = "".join(mangled).encode()
        if draw.random() < 0.1:
            data = data[: draw.randrange(len(data))] + draw.randbytes(draw.randrange(4))
        refused += 1
        with suppress(InputError):
            read(tmp_path, name, data)
            refused -= 1
    assert refused
