import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import folkmoot
from folkmoot import InputError
from folkmoot.casting.revision.segment_table import read_segment_table
from tests.retesting.bench import Notes, by_id

ROWS = (
    {"name": "Café owners", "share": 0.255, "leaning": -0.5},
    {"name": "学生", "share": 0.745, "leaning": 0.25},
)
PLAIN = "name,share,leaning\nCafé owners,0.255,-0.5\n学生,0.745,0.25\n"


def read(folder, content, notes=None):
    file = folder / "segments.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_segment_table(file, Notes() if notes is None else notes)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "名称,占比,倾向\nCafé owners,25.5%,-0.5\n学生,74.5％,０．２５\n".encode("gb18030"),
        "sep=;\nSegment;Share (%);Stance\nCafé owners;25,5;−0,5\n\n学生;74,5;+0,25\n;;\n",
        'Survey, May\n\n群體,傾向,比例\n"Café  owners",-50%,.255\n学生,0.25,0.745\n合计,,1\n',
    ],
    ids=["bom", "utf-16-tabs", "gb18030", "semicolons", "title-and-total"],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == read(tmp_path, PLAIN) == ROWS


@pytest.mark.parametrize(
    ("content", "share"),
    [
        ('name,people\nA,"1,200"', 1200),
        ("name,share\nA,1.200", 1.2),
        ("name;share;leaning\nA;1.200;0,5", 1200),
        ("name;share;leaning\nA;1,200;0,5", 1.2),
    ],
)
def test_a_separator_is_read_as_the_rest_of_the_file_has_it(tmp_path, content, share):
    assert read(tmp_path, content)[0]["share"] == share


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("name,share\n", "only its header"),
        ("name,leaning\nA,1", "no column for share"),
        ("name,share,size\nA,1,2", "share twice"),
        ("name,share\nA,1\n\nB,lots", 'line 4: "share" holds "lots"'),
        ("name,share,leaning\nA,1,2\nB,0,0", "line 2: the leaning .*\n.*line 3: the share"),
        ("name,share\nA,1\na,2", "line 3: a is listed twice"),
        ("name,share\nShops, cafés,1", "line 2: there are more cells"),
        ("name,share\nA,40%\nB,60", "line 3: .* % sign"),
        ("name;share\nA;1,200", "two ways"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00", "save it as CSV"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_column_that_is_not_read_is_named(tmp_path):
    notes = Notes()
    read(tmp_path, "name,share,leening\nA,1,0.5", notes)
    assert "leening" in notes


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text('a甲,;"\n0.1%-:e\x00', max_size=30))
def test_any_table_is_read_or_refused(tmp_path_factory, body):
    try:
        rows = read(tmp_path_factory.getbasetemp(), f"name,share,concerns\n{body}")
    except InputError:
        return
    assert all(row["name"] and row["share"] > 0 for row in rows)


def test_the_rows_become_the_crowd_and_the_folder_needs_no_table(first, bench, tmp_path):
    table = tmp_path / "crowd.csv"
    table.write_text("name;share;concerns\nDrivers;70%;\nNurses;30%;health, Household costs=0,5\n")
    bench.run(segments=table)

    drivers, nurses = bench.scenario.segments
    known = by_id(first[0].scenario.segments)["drivers"]
    assert drivers == known.model_copy(update={"name": "Drivers", "share": 0.7})
    assert nurses.concerns == {"health": 1, "cost": 0.5}

    bench.set('id = "nurses"', "share", "0.7")
    bench.run(segments=table)
    table.unlink()
    bench.run()
    assert [segment.share for segment in folkmoot.cast(bench.folder).segments] == [0.5, 0.5]
    assert bench.faults() == []
