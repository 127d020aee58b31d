import numpy as np
import pytest

from folkmoot import InputError
from folkmoot.core.draws import name_key
from folkmoot.crowd.follows.edge_list import read_edge_list
from folkmoot.crowd.follows.measures import edges_of
from folkmoot.crowd.follows.own_graph import own_graph, unpack_graph


@pytest.fixture
def read(tmp_path):
    def read(text, groups=None, encoding="utf-8", **options):
        (tmp_path / "edges").write_bytes(text.encode(encoding))
        (tmp_path / "groups").write_text(groups or "", encoding="utf-8")
        return read_edge_list(tmp_path / "edges", groups and tmp_path / "groups", **options)

    return read


def pairs(edges):
    return list(zip(edges.followers.tolist(), edges.followed.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ana,ben\nben,cy\nana,cy\n", "utf-8"),
        ("Source;Target;Weight\r\nana;cy;1\r\n@Ben;cy;2\r\nANA;ben;1\r\n", "utf-8-sig"),
        ("# FromNodeId\tToNodeId\n1\t2\n2\t3\n1\t3\n", "utf-16"),
        ("% sym\n 1  2 0.5\n 2  3 1\n 1  3 1\n", "ascii"),
        ("u,v\n1.0,2\n2.0,3\n1.0,3\n", "ascii"),
        ("user,follower\nben,ana\ncy,ben\ncy,ana\n", "utf-8"),
        ("粉丝,博主\n一号用户,三号用户\n三号用户,五号用户\n一号用户,五号用户\n", "gb18030"),
        ('{"to": 2, "from": 1}\n{"from": 2, "to": 3}\n{"from": "1", "to": 3}\n', "utf-8"),
        ('["ana", "ben"]\n["ben", "cy"]\n["ana", "cy"]\n', "utf-8"),
        ("[[1, 2], [2, 3], [1, 3]]", "utf-8"),
    ],
)
def test_one_graph_reads_alike_however_it_was_saved(read, text, encoding):
    assert pairs(read(text, encoding=encoding)) == [(0, 1), (0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("direction", "follows", "repeated"),
    [
        ("forward", [(0, 1), (0, 2), (1, 0)], 1),
        ("backward", [(0, 1), (1, 0), (2, 0)], 1),
        ("mutual", [(0, 1), (0, 2), (1, 0), (2, 0)], 2),
    ],
)
def test_what_is_left_out_is_counted(read, direction, follows, repeated):
    edges = read("a,b\na,b\nb,a\na,c\nc,c\n", direction=direction)
    assert (pairs(edges), edges.repeated, edges.loops) == (follows, repeated, 1)


@pytest.mark.parametrize(
    ("text", "groups", "fault"),
    [
        ("", None, "holds no follow"),
        ("a,a\n", None, "holds no follow"),
        ("source,target\na,b\nc,\n", None, 'line 3: "target" is missing'),
        ("source,target\n1,1.23457E+17\n", None, "line 2.*lost its last digits"),
        ("source,target\n1,2\n2,3\n3,NaN\n", None, "line 4.*names no account"),
        ("a,b\n", "account,group\na,x\nA,y\n", 'line 3: "a" is in both'),
        ("a,b\n", "account,group\n1,x\n", "no account of the edge list"),
    ],
)
def test_a_fault_is_named(read, text, groups, fault):
    with pytest.raises(InputError, match=fault):
        read(text, groups)


def two_villages():
    return "".join(f"{v}{a},{v}{b}\n" for v in "ns" for a in range(8) for b in range(a)) + "n0,s0\n"


def test_an_account_with_no_group_joins_that_of_its_community(read):
    graph = own_graph(read(two_villages(), "account,group\nn1,North\nn2,north\ns1,South\ns2,NA\n"))
    assert graph.groups.tolist() == [0] * 8 + [1] * 8
    assert (graph.facts.group_names, graph.facts.ungrouped) == (("north", "south"), 13)


def test_communities_are_seated_together_in_an_order_that_is_drawn(read):
    graph = own_graph(read(two_villages()))
    orders = {tuple(graph.seats(name_key(repeat), None) // 8) for repeat in range(12)}
    assert orders == {(0,) * 8 + (1,) * 8, (1,) * 8 + (0,) * 8}


def test_runs_keep_only_real_follows_and_between_them_all(read):
    edges = read(two_villages())
    graph, kept = unpack_graph(own_graph(edges).packed()), set()
    for key in map(name_key, range(30)):
        seats = graph.seats(key, None)
        followers, followed = edges_of(graph.follows(key, seats, 0, places=4, vacant=99))
        ties = set(zip(seats[followers].tolist(), seats[followed].tolist(), strict=True))
        assert len(ties) == np.minimum(graph.counts, 4).sum()
        kept |= ties
    assert kept == set(pairs(edges))


def test_a_stored_graph_that_points_outside_itself_is_refused(read):
    graph = own_graph(read("a,b\n"))
    graph.followed[0] = 2
    with pytest.raises(ValueError, match="do not agree"):
        unpack_graph(graph.packed())
