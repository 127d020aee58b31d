import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot import InputError
from folkmoot.backtest.spread.reading import read_cascades
from tests.backtest.spread.made_up import Notes

TREES = [((0, 2, 5), (-1, 0, 1)), ((0, 90), (-1, 0))]
EXPORTS = {
    "lines": '{"id":"a","times":[5,0,2],"parents":[2,-1,1]}\n{"times":[0,90],"parents":[-1,-1]}',
    "listed": 'id,times,parents\na,"[0, 2, 5]","[-1, 0, 1]"\nb,0;90,-1;0',
    "plain": """id,parent_id,timestamp
        3,2.0,2024-03-05 10:05
        1,,2024-03-05 10:00
        2,1.0,2024-03-05 10:02
        2,1.0,2024-03-05 10:02
        4,NULL,2024-03-05 23:00
        5,4.0,2024-03-06 00:30""",
    "twitter": """id_str,in_reply_to_status_id_str,created_at
        1765000000000000001,,Tue Mar 05 10:00:00 +0000 2024
        1765000000000000002,1765000000000000001,Tue Mar 05 11:02:00 +0100 2024
        1765000000000000003,1765000000000000002,Tue Mar 05 10:05:00 +0000 2024
        1765000000000000004,,Tue Mar 05 10:00:00 +0000 2024
        1765000000000000005,1765000000000000004,Tue Mar 05 11:30:00 +0000 2024""",
    "reddit": """id,link_id,parent_id,created_utc
        aa,,,1709632800
        c1,t3_aa,t3_aa,1709632920
        c2,t3_aa,t1_c1,1709633100
        bb,,,1709632800
        c3,t3_bb,t1_deleted,1709638200""",
    "numbered in each": """cascade;post id;parent;time (s)
        a;1;0;0
        a;2;1;120
        a;3;2;300
        b;1;0;0
        b;2;1;5400""",
    "chinese": """评论ID,父评论ID,发布时间
        甲,无,2024年3月5日 10:00
        乙,甲,2024年3月5日 10:02
        丙,乙,2024年3月5日 10:05
        丁,无,2024年3月5日 10:00
        戊,丁,2024年3月5日 11:30""",
}


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "posts.txt"
        path.write_text("\n".join(line.strip() for line in text.splitlines()), "utf-8")
        return read_cascades(path, **options)

    return read


@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_gives_the_same_trees(read, name):
    assert [(each.times, each.parents) for each in read(EXPORTS[name])] == TREES


def test_rows_with_no_parents_are_gathered_by_their_id(read):
    first, second = read("id,minutes,platform,story\na,5,Weibo,x\nb,0,,\na,0,,\nb,90,,")
    assert (first.id, first.times, first.parents) == ("a", (0, 5), None)
    assert (first.platform, first.event, second.event) == ("weibo", "x", None)


def test_the_first_post_is_counted_even_if_it_is_not_listed(read):
    listed = read('{"id": 7, "times": [3, 1]}\n{"times": []}\n{"times": [1709632800, 1709632920]}')
    assert [(c.id, c.times) for c in listed] == [(7, (0, 1, 3)), (2, (0,)), (3, (0, 2))]


def test_replies_to_an_absent_first_post_stay_together_with_a_note(read):
    notes = Notes()
    (cascade,) = read("id,parent,minutes\nb,a,4\nc,a,6", progress=notes)
    assert (cascade.id, cascade.times) == ("a", (0, 2))
    assert "lacks the first post of 1" in notes.said[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"id": 1}', 'no lists of "times"'),
        ('{"times": [0]}\n{"id": 2}', 'line 2: "times" is missing'),
        ('{"times": [0, -3]}', "before the first post"),
        ('{"times": [0, "soon"]}', "soon"),
        ('{"times": [0, null]}', "times"),
        ('{"times": [0, true]}', "not a number"),
        ('{"times": [0, 1], "parents": [-1]}', '2 "times" and 1 "parents"'),
        ('{"times": [0, 1], "parents": [-1, 5]}', "do not lead back"),
        ("id,time\na,0\nb,1", "which posts belong together"),
        ("id,parent,time\na,b,0\nb,a,0", "circle"),
        ("thread,id,parent,time\nt,a,b,0\nt,b,a,0", "circle"),
        ("id,parent,time\na,,70\nb,a,10", "line 3: this post is dated before"),
        ("id,parent,time\na,,0\na,,10", "also on line 2"),
        ("id,parent,time\n1.765E+18,,0", "rounded by a spreadsheet"),
    ],
)
def test_faults_are_named(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 9)), max_size=20), st.randoms())
def test_rows_in_any_order_give_the_tree_back(replies, random):
    rows = [{"id": "p0", "parent": None, "minutes": 0}]
    for parent, delay in replies:
        above = rows[parent % len(rows)]
        minutes = above["minutes"] + delay
        rows.append({"id": f"p{len(rows)}", "parent": above["id"], "minutes": minutes})
    dates = {row["id"]: row["minutes"] for row in rows}
    links = sorted((dates[row["parent"]], row["minutes"]) for row in rows[1:])
    random.shuffle(rows)
    (cascade,) = read_cascades(rows)
    times, parents = cascade.times, cascade.parents
    assert list(times) == sorted(dates.values())
    assert all(parent < post for post, parent in enumerate(parents))
    assert sorted((times[parents[post]], times[post]) for post in range(1, len(times))) == links
