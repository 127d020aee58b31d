"""Rows of single posts, as platforms export them, gathered into cascades."""

import re
import unicodedata
from collections.abc import Sequence

from folkmoot.backtest.spread.cascades import Cascade, in_order
from folkmoot.core.exports import Cell, Row, Table
from folkmoot.core.progress import Progress

POST_COLUMNS = {
    "id": "id str|comment id|reply id|tweet id|status id|message id|mid|node|评论id|微博id|编号",
    "post": "帖子|post id|帖子id|帖子编号",
    "thread": "thread id|cascade|cascade id|conversation id|conversation|root id|root|link id"
    "|submission id|source tweet id|主题id|主帖id|根微博id|话题id|会话id",
    "parent": "parent id|parent comment id|parent post id|parent tweet id|parent mid|reply to"
    "|reply to id|in reply to|in reply to id|in reply to status id str|in reply to status id"
    "|in reply to tweet id|父id|父评论id|父帖id|父帖|上级id|回复对象|回复给",
    "reposted": "retweeted status id|retweeted id|retweet of|repost of|referenced tweet id"
    "|原微博id|转发自",
    "times": "timestamps|时间序列|time"
    "|timestamp|created at|created utc|created|created time|datetime|date time|posted at"
    "|published at|posted|published|minutes|minute|seconds|hours|date"
    "|时间|发布时间|评论时间|创建时间|发帖时间|日期",
    "platform": "site|network|平台",
    "event": "story|事件",
}
_NOBODY = ("-1", "无")
_KIND = re.compile(r"^t[13]_")
"""Reddit marks the kind of a parent, and leaves the mark off its own id."""
_WHOLE = re.compile(r"(?<=\d)\.0$")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)
_SKEW = 2
"""Minutes by which a post may be dated before its parent."""


def threads(table: Table, progress: Progress) -> list[Cascade]:
    """In the order in which each first appears."""
    own, shared = _roles(table)
    groups: dict[str, list[Row]] = {}
    for row in table.rows:
        thread = _name(row, shared) or (_name(row, own) if shared else "")
        if shared and not thread:
            raise row.fault(f'"{table.head(shared)}" is empty. Name the cascade of each post.')
        groups.setdefault(thread, []).append(row)
    cascades, headless = list[Cascade](), 0
    for thread, rows in groups.items():
        posts = _once_each(rows, own)
        if own and (table.has("parent") or table.has("reposted")):
            for name, tree in ({thread: posts} if shared else _trees(posts)).items():
                cascade, whole = _cascade(name, tree)
                cascades.append(cascade)
                headless += not whole
        else:
            times = sorted(minutes_of([row["times"] for row in posts.values()]))
            since = tuple(round(time - times[0], 6) for time in times)
            cascades.append(Cascade(thread, since, None, *labels(rows)))
    if headless:
        progress.note(
            f"{table.name} lacks the first post of {headless} of its {len(cascades)} cascades. "
            "Each of those is timed from its earliest reaction. Add the first posts if you can."
        )
    return cascades


def minutes_of(cells: Sequence[Cell]) -> list[float]:
    """Spans as they stand, and dates as minutes since the earliest."""
    if not any(cell.is_moment() for cell in cells):
        return [cell.minutes() for cell in cells]
    moments = [cell.moment() for cell in cells]
    first = min(moments)
    return [(moment - first).total_seconds() / 60 for moment in moments]


def labels(rows: Sequence[Row]) -> tuple[str | None, str | None]:
    """The platform and the event, from the first row that has each."""
    platform, event = (
        next((row[key].text() for row in rows if not row[key].void), None)
        for key in ("platform", "event")
    )
    return platform and platform.lower(), event


def _roles(table: Table) -> tuple[str | None, str | None]:
    """The columns that name the post, and its cascade."""
    names = [key for key in ("id", "post", "thread") if table.has(key)]
    if len(names) > 1:
        return names[0], names[-1]
    if names != ["thread"] and (table.has("parent") or table.has("reposted")):
        return names[0], None
    if len(table.rows) > 1 and len(set(table.texts(names[0]))) == len(table.rows):
        raise table.fault(
            "it does not say which posts belong together. Add a column `parent`, with the id of "
            "what each post answers, or a column `thread`."
        )
    return None, names[0]


def _name(row: Row, key: str | None) -> str:
    if key is None or row[key].void:
        return ""
    text = unicodedata.normalize("NFKC", row[key].text())
    if _ROUNDED.fullmatch(text):
        raise row.fault(
            f"the id {text} was rounded by a spreadsheet. Export the ids again, as text."
        )
    name = _WHOLE.sub("", _KIND.sub("", text))
    return "" if name in _NOBODY else name


def _once_each(rows: Sequence[Row], own: str | None) -> dict[str, Row]:
    """Exports made page by page repeat some posts."""
    posts: dict[str, Row] = {}
    for number, row in enumerate(rows):
        name = _name(row, own) or f"\0{number}"
        first = posts.setdefault(name, row)
        if first["times"].raw != row["times"].raw:
            raise row.fault(
                f"the post {name} is also on line {first.line}, with another time. "
                "Give each post an id of its own."
            )
    return posts


def _parent(name: str, posts: dict[str, Row]) -> str:
    parent = _name(posts[name], "parent") or _name(posts[name], "reposted")
    return "" if parent == name or (parent == "0" and parent not in posts) else parent


def _trees(posts: dict[str, Row]) -> dict[str, dict[str, Row]]:
    """By their topmost ancestor, who may be absent."""
    tops: dict[str, str] = {}
    trees: dict[str, dict[str, Row]] = {}
    for name, row in posts.items():
        path, top = {name}, name
        while top not in tops and top in posts and (parent := _parent(top, posts)):
            if parent in path:
                raise row.fault("its parents run in a circle. Leave the first post's parent empty.")
            path.add(top := parent)
        tops |= dict.fromkeys(path, tops.get(top, top))
        trees.setdefault(tops[name], {})[name] = row
    return trees


def _cascade(identity: str, posts: dict[str, Row]) -> tuple[Cascade, bool]:
    """With whether its first post is there. A post whose parent is absent answers the first."""
    rows, place = list(posts.values()), {name: index for index, name in enumerate(posts)}
    times = minutes_of([row["times"] for row in rows])
    named = [_parent(name, posts) for name in posts]
    parents = [place.get(parent, -1) for parent in named]
    tops = [post for post, parent in enumerate(parents) if parent < 0]
    root = min(tops, key=lambda post: (times[post], bool(named[post])), default=0)
    for post, parent in enumerate(parents):
        if parent < 0:
            parents[post] = -1 if post == root else root
        elif times[post] < times[parent] - _SKEW:
            raise rows[post].fault(
                f"this post is dated before the one that it answers, on line {rows[parent].line}. "
                "Give all times in one time zone."
            )
    try:
        tree = in_order(times, parents)
    except ValueError:
        raise rows[0].fault(
            f"the parents in {identity} run in a circle. Leave the first post's parent empty."
        ) from None
    return Cascade(identity, *tree, *labels(rows)), not named[root]
