"""A follow graph as people export it: one tie in each row, and perhaps a file of groups."""

import os
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import InputError
from folkmoot.core.exports import Table, read_table

Direction = Literal["forward", "backward", "mutual"]
"""The first account of a row follows the second, the second the first, or each the other."""
NO_GROUP = -1

_ACCOUNT = "user|user id|username|account|account id|handle|screen name|用户|用户id|账号"
_EDGES = {
    "follower": "follower id|followed by|fan|source|source id|src|from|from id|node 1|id 1|"
    f"user 1|关注者|粉丝|来源|源|起点|{_ACCOUNT}",
    "followed": "followed id|followee|followee id|following|following id|follows|friend|friend id|"
    "target|target id|dst|to|to id|node 2|id 2|user 2|被关注者|关注对象|关注|博主|好友|目标|终点|"
    f"{_ACCOUNT}",
}
_GROUPS = {
    "account": f"{_ACCOUNT}|node|node id|id|name|节点",
    "group": "segment|community|cluster|modularity class|class|target|label|群体|分组|组|人群|社区",
}
_NO_NAMES, _NO_NUMBERS = {"", "n/a", "#n/a", "\\n", "-"}, {"na", "nan", "null", "none"}
"""Marks for a missing value, which would become one account with many ties."""
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+")
_WHOLE = re.compile(r"^(\d+)\.0+$")


@dataclass(frozen=True)
class EdgeList:
    """Accounts are numbered in the order of their names, so the order of rows plays no part."""

    followers: NDArray[np.int64]
    followed: NDArray[np.int64]
    groups: NDArray[np.int64]
    """For each account, a place in `group_names`, or NO_GROUP."""
    group_names: tuple[str, ...]
    direction: Direction
    repeated: int
    """Rows left out, for they gave a follow again."""
    loops: int
    """Rows left out, for an account followed itself."""


def read_edge_list(
    edges: str | os.PathLike[str],
    groups: str | os.PathLike[str] | None = None,
    direction: Direction = "forward",
) -> EdgeList:
    if direction not in get_args(Direction):
        raise InputError(f"--direction is {direction!r}. Give forward, backward or mutual.")
    table = read_table(
        edges, _EDGES, needs=[*_EDGES], example="follower,followed", unheaded=[*_EDGES]
    )
    ends = [_accounts(table, key) for key in _EDGES]
    group_of = {} if groups is None else _read_groups(groups, {*ends[0], *ends[1]})
    numbers = {name: at for at, name in enumerate(sorted({*ends[0], *ends[1], *group_of}))}
    first, second = (np.array([numbers[name] for name in end], np.int64) for end in ends)
    if not (apart := first != second).any():
        raise table.fault("holds no follow. Give two accounts in each row, as in ana,ben")

    first, second, size = first[apart], second[apart], len(numbers)
    forward, backward = first * size + second, second * size + first
    ways = {"forward": [forward], "backward": [backward], "mutual": [forward, backward]}[direction]
    pairs = np.unique(np.concatenate(ways))
    places = {name: at for at, name in enumerate(sorted({*group_of.values()}))}
    return EdgeList(
        followers=pairs // size,
        followed=pairs % size,
        groups=np.array([places.get(group_of.get(name, ""), NO_GROUP) for name in numbers]),
        group_names=tuple(places),
        direction=direction,
        repeated=len(first) - len(pairs) // len(ways),
        loops=int((~apart).sum()),
    )


def _read_groups(file: str | os.PathLike[str], accounts: set[str]) -> dict[str, str]:
    table = read_table(
        file, _GROUPS, needs=[*_GROUPS], example="account,group", unheaded=[*_GROUPS]
    )
    group_of: dict[str, str] = {}
    for row, account in zip(table.rows, _accounts(table, "account"), strict=True):
        if row["group"].void:
            continue
        group = _plain(row["group"].text())
        if group_of.setdefault(account, group) != group:
            raise row.fault(
                f'"{account}" is in both "{group_of[account]}" and "{group}". Keep one of them.'
            )
    if accounts and accounts.isdisjoint(group_of):
        raise table.fault(
            f'gives a group to no account of the edge list, such as "{min(accounts)}". Name the '
            "accounts alike in both files."
        )
    return group_of


def _accounts(table: Table, key: str) -> list[str]:
    written = table.texts(key)
    plain = {text: _plain(text).removeprefix("@") for text in dict.fromkeys(written)}
    numbered = 2 * sum(name.isdecimal() for name in plain.values()) > len(plain)
    for text, name in plain.items():
        if _ROUNDED.fullmatch(name):
            cause = "has lost its last digits. Export the column as text."
        elif name in _NO_NAMES or (numbered and name in _NO_NUMBERS):
            cause = "names no account. Fill it in, or delete the row."
        else:
            continue
        raise table.rows[written.index(text)][key].fault(cause)
    return [plain[text] for text in written]


def _plain(text: str) -> str:
    """Without case, or the decimals that tables add to whole numbers."""
    bare = " ".join(unicodedata.normalize("NFKC", text).replace("\0", "").casefold().split())
    return _WHOLE.sub(r"\1", bare)
