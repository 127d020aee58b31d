import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot import InputError
from folkmoot.core.exports import read_table

COLUMNS = {"id": "post|post id|帖子", "text": "headline|标题", "value": "time|clicks|点击"}
ENDS = {"source": "from", "target": "to"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("exports") / "past.csv"

    def save(text, encoding="utf-8", columns=COLUMNS, **options):
        path.write_bytes(text.encode(encoding))
        return read_table(path, columns, **options)

    return save


@pytest.fixture
def cells(saved):
    def column(*values, head="time"):
        table = saved("\n".join([f"id\t{head}", *(f"a\t{value}" for value in values)]))
        return [row["value"] for row in table.rows]

    return column


words = st.text('ab, ;"|市民地铁\n', min_size=1, max_size=12).map(lambda text: f"x{text}地铁涨价")


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    records=st.lists(st.tuples(words, st.integers(0, 10**7)), min_size=1, max_size=5),
    form=st.sampled_from([",", ";", "\t", "|", "lines", "array", "wrapped"]),
    heads=st.sampled_from([("text", "value"), ("Headline", " CLICKS (n) "), ("標題", "點擊")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from(["", "\n\n", "Export, March\n\n", "sep={}\n"]),
    spelling=st.sampled_from(["{}", "{:,}", " {} ", "{}.0"]),
)
def test_a_table_reads_the_same_however_it_was_saved(
    saved, records, form, heads, encoding, end, above, spelling
):
    rows = [dict(zip(heads, (text, spelling.format(n)), strict=True)) for text, n in records]
    if form == "lines":
        text = "\n\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    elif form in ("array", "wrapped"):
        text = json.dumps(rows if form == "array" else {"data": rows}, indent=2)
    else:
        sheet = io.StringIO()
        writer = csv.writer(sheet, delimiter=form, lineterminator="\n")
        writer.writerows([heads, ("", ""), *(row.values() for row in rows), ()])
        text = above.format(form) + sheet.getvalue()
    table = saved(text.replace("\n", end), encoding, needs=("text", "value"))
    assert [(row["text"].text(), row["value"].count()) for row in table.rows] == records


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text('0129.,:-/%e[]{}" \n;万点百年月tmh', max_size=14), st.sampled_from(["", "time\n"]))
def test_any_text_is_read_or_refused_with_its_file(saved, text, header):
    def attempt(read):
        try:
            return read()
        except InputError as error:
            refusals.append(str(error))

    refusals = []
    table = attempt(lambda: saved(header + text))
    for row in table.rows if table else ():
        for reader in ("number", "count", "share", "moment", "minutes", "is_moment", "numbers"):
            attempt(getattr(row["value"], reader))
    assert all("past.csv" in refusal for refusal in refusals)


@pytest.mark.parametrize(
    ("spelt", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234", 1234),
        ("1,234,567", 1234567),
        ("−0,5", -0.5),
        ("１２", 12),
        ("1.2万", 12000),
        ("3.4K", 3400),
        ("1e3", 1000),
        ("12.5 %", 0.125),
        ("百分之十二", 0.12),
        ("三百五", 350),
        ("三百零五", 305),
        ("一万二", 12000),
        ("两万三千", 23000),
        ("三点五", 3.5),
    ],
)
def test_numbers(cells, spelt, value):
    assert cells(spelt)[0].number() == value


def test_the_rest_of_the_column_settles_a_doubtful_number(cells):
    assert cells("1.234", "0,5")[0].number() == 1234
    assert cells("1.234", "0.5")[0].number() == 1.234
    assert cells("3.000", "2.972")[0].count() == 3000
    with pytest.raises(InputError, match=r'past.csv, line 2: "time" holds "1.234".*two ways'):
        cells("1.234")[0].number()


def test_shares_follow_their_sign_or_their_head(cells):
    assert cells("12%")[0].share() == cells("12", head="clicks (%)")[0].share() == 0.12
    with pytest.raises(InputError, match="% sign"):
        cells("12")[0].share()


@pytest.mark.parametrize(
    "spelt",
    [
        "2024-03-15T14:30:00Z",
        "2024-03-15 22:30+08:00",
        "2024-03-15 14:30:00 UTC",
        "2024/3/15 14:30",
        "2024年3月15日 下午2点半",
        "2024年03月15日 星期五 14时30分00秒",
        "15 Mar 2024 14:30",
        "March 15th, 2024 at 2:30 PM",
        "Fri Mar 15 14:30:00 +0000 2024",
        "Fri, 15 Mar 2024 09:30:00 -0500",
        "15-Mar-24 14:30",
        "3/15/24 2:30 pm",
        "15.03.2024 14:30",
        "1710513000",
        "1710513000000",
        "20240315143000",
        "45366.6041666667",
    ],
)
def test_moments(cells, spelt):
    (cell,) = cells(spelt)
    assert cell.is_moment()
    assert cell.moment() == datetime(2024, 3, 15, 14, 30, tzinfo=UTC)


def test_the_rest_of_the_column_settles_a_doubtful_date(cells):
    assert cells("03/05/2024", "13/05/2024")[0].moment().month == 5
    assert cells("03/05/2024", "03/15/2024")[0].moment().month == 3
    first, second = cells("2024-03-05 09:00", "2024-03-05 10:00")
    assert second.moment() - first.moment() == timedelta(hours=1)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["03/05/2024"], "day or the month first"),
        (["03/05/2024", "13/05/2024", "05/13/2024"], "day first and dates with the month first"),
        (["2024-02-30 10:00"], "no real date"),
        (["2024-03-05 10:00", "2024-03-05 10:00+08:00"], "names no time zone"),
        (["2024-03-05 10:00 CST"], "known zone"),
        (["1.71051E+09"], "lost its last digits"),
        ([""], '"time" is missing'),
    ],
)
def test_a_doubtful_moment_is_refused(cells, values, cause):
    with pytest.raises(InputError, match=f"past.csv, line 2: .*{cause}"):
        cells(*values)[0].moment()


@pytest.mark.parametrize(
    ("spelt", "head"),
    [
        ("90", "time"),
        ("5400", "time (s)"),
        ("1.5", "time（小时）"),
        ("1:30:00", "time"),
        ("1h 30m", "time"),
        ("1小时30分钟", "time"),
        ("PT1H30M", "time"),
        ("0 days 01:30:00", "time"),
    ],
)
def test_lengths_of_time(cells, spelt, head):
    (cell,) = cells(spelt, head=head)
    assert not cell.is_moment()
    assert cell.minutes() == pytest.approx(90)


@pytest.mark.parametrize(
    "spelt", ["[0, 1.5, 3]", "0;1,5;3", "0|1.5|3", "0, 1.5, 3", "0 1.5 3", "{0,1.5,3}"]
)
def test_a_list_in_one_cell(cells, spelt):
    assert cells(spelt)[0].numbers() == [0, 1.5, 3]


def test_objects_inside_a_record():
    record = {"ID": 7, "arms": [{"Headline": "a", "Clicks": "1,200"}], "by": {"all": ["5%"]}}
    (row,) = read_table([record], {"id": "", "arms": ""}).rows
    arm = row["arms"].items()[0].fields(COLUMNS)
    assert (row["id"].raw, arm["text"].text(), arm["value"].count()) == (7, "a", 1200)
    assert row.others()["by"].entries()["all"].numbers() == [0.05]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2  3\n",
        "# Nodes: 3\n1\t2\t0.5\n2\t3\t0.1\n",
        "To,From\n2,1\n3,2\n",
        "Follows\nuser_a;user_b\n1;2\n2;3\n",
        "source target\n1 2\n2 3\n",
        "[[1, 2], [2, 3]]",
    ],
)
def test_pairs_need_no_header(saved, text):
    table = saved(text, columns=ENDS, needs=tuple(ENDS), unheaded=tuple(ENDS))
    assert (table.texts("source"), table.texts("target")) == (["1", "2"], ["2", "3"])


@pytest.mark.parametrize("text", ['# Export\n{"text": "a"}\n', "```csv\ntext\na\n```\n"])
def test_a_comment_or_a_fence_is_passed_over(saved, text):
    assert saved(text).texts("text") == ["a"]


def test_a_column_that_is_absent_is_told_from_a_blank_cell(saved):
    (row,) = saved("id,text\n1,\n").rows
    with pytest.raises(InputError, match="no column for value"):
        row["value"].count()
    with pytest.raises(InputError, match='line 2: "text" is missing'):
        row["text"].text()


def test_joined_files_and_bare_quotes(saved):
    table = saved('id\ttext\n1\t"No," she said\n\ufeffid\ttext\n2\tb\n')
    assert table.texts("text") == ['"No," she said', "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id,text\n1,ok\n\n2,"open\n3,b\n', "line 4: a quotation mark"),
        ("id,text\n1,a,b\n", "line 2: there are more cells"),
        ("id,Text,TEXT\n1,a,b\n", '"Text" and "TEXT" name the same thing'),
        ("id,words\n1,a\n", "no column for text; its header seems to be: id, words"),
        ('{"text": "a"}\n{"text": \n{"text": "b"}\n', "line 2: this is not JSON"),
        ('{"text": "a"}\n\n{"id": 2}\n', 'line 3: "text" is missing'),
        ('[{"text": "a"},\n{"text": "b"}', "line 2: the array is cut off"),
        ("PK\x03\x04\x00\x00\x01\x02", "a workbook.*save it as CSV"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(saved, text, message):
    with pytest.raises(InputError, match=f"past.csv.*{message}"):
        saved(text, needs=("text",))
