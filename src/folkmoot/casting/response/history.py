"""Past tests of messages, as people keep them: a line for each test, or a row for each arm."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from folkmoot.core.exports import Row, Source, Table, read_table
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.core.text import fold

_ARM = {
    "text": "headline|subject line|subject|title|message|copy|标题|文案|主题|文本|内容",
    "impressions": "views|delivered|sent|sends|recipients|shown|visitors|"
    "曝光|曝光量|曝光数|展示|展示量|展示次数|送达|送达人数|发送量",
    "clicks": "unique clicks|opens|unique opens|responses|conversions|"
    "点击|点击量|点击数|点击次数|打开数|阅读数|阅读量",
    "rate": "ctr|click rate|click-through rate|open rate|response rate|点击率|打开率",
}
# An export's own "id" may number its rows, so a column that names the test comes first.
_COLUMNS = {
    "test": "test id|clickability test id|test name|experiment|experiment id|测试|测试编号|实验|"
    "实验编号|id|campaign|campaign id|编号",
    "story": "story id|article|article id|文章",
    "arms": "variants",
    **_ARM,
}
_MOST_IMPRESSIONS = 10**12


class Shown(NamedTuple):
    text: str
    impressions: int
    clicks: int


class PastTest(NamedTuple):
    story: str
    """What its arms were about. A story may have been tested several times."""
    arms: tuple[Shown, ...]


class History(BaseModel, frozen=True):
    name: str
    tests: tuple[PastTest, ...]

    @property
    def digest(self) -> str:
        return content_key([test.arms for test in self.tests])[:12]


@dataclass
class Listed:
    """One test, with its arms unread."""

    id: Any
    row: Row
    arms: list[Row] = field(default_factory=list)


def list_tests(source: Source, *, named: bool) -> tuple[Table, list[Listed]]:
    """Unless the tests must be `named`, rows that name none are the arms of one."""
    example = "test,text,impressions,clicks" if named else "test,text"
    table = read_table(source, _COLUMNS, example=example)
    tests: list[Listed] = []
    by_name: dict[str, Listed] = {}
    name = ""
    for number, row in enumerate(table.rows, start=1):
        given = None if row["test"].blank else row["test"].raw
        if not row["arms"].blank:
            tests.append(Listed(number if given is None else given, row, list(_nested_arms(row))))
            continue
        if row["text"].blank:
            raise row.fault(f'there is no message. Give "arms", or the columns {example}.')
        # A spreadsheet's merged cells name the test in its first row alone.
        name = name if given is None else row["test"].text()
        if named and not name:
            raise row.fault(f"nothing says which test this is. Give the columns {example}.")
        if (key := fold(name)) not in by_name:
            by_name[key] = Listed(number if given is None else given, row)
            tests.append(by_name[key])
        by_name[key].arms.append(row)
    return table, tests


def text_of(arm: Row) -> str:
    return " ".join(arm["text"].text().split())


def read_history(source: Source, progress: Progress) -> History:
    """In an order of its own, so that the order of the rows changes nothing."""
    table, listed = list_tests(source, named=True)
    tests = [PastTest(_story(test), _merged(test.arms)) for test in listed]
    telling = sorted(t for t in tests if len(t.arms) > 1 and any(arm.clicks for arm in t.arms))
    if not telling:
        raise table.fault(
            "no test compares two different messages and has a click. Give the arms of one test "
            "the same id, each with its text, impressions and clicks."
        )
    if len(telling) < len(tests):
        progress.note(
            f"{table.name}: left out {len(tests) - len(telling)} of {len(tests)} tests, which "
            "showed one message only or had no clicks."
        )
    return History(name=Path(table.name).name, tests=tuple(telling))


def _nested_arms(row: Row) -> Iterator[Row]:
    for arm in row["arms"].items():
        bare = isinstance(arm.raw, str)
        yield row.table.record(row.line, {"text": arm.raw}, _ARM) if bare else arm.fields(_ARM)


def _story(test: Listed) -> str:
    story = test.row["story"]
    return fold(str(test.id).strip().partition("/")[0] if story.blank else story.text())


def _merged(arms: list[Row]) -> tuple[Shown, ...]:
    """Rows with the same words, as for two days or two pictures, are one arm."""
    totals: dict[str, tuple[int, int]] = {}
    for text, impressions, clicks in map(_shown, arms):
        before = totals.get(text, (0, 0))
        totals[text] = before[0] + impressions, before[1] + clicks
    return tuple(Shown(text, *totals[text]) for text in sorted(totals) if totals[text][0])


def _shown(arm: Row) -> Shown:
    impressions = arm["impressions"].count()
    if impressions > _MOST_IMPRESSIONS:
        raise arm["impressions"].fault("is too many. Write how often the message was shown.")
    if arm["clicks"].blank and not arm["rate"].blank:
        return Shown(text_of(arm), impressions, round(arm["rate"].share() * impressions))
    if (clicks := arm["clicks"].count()) > impressions:
        raise arm["clicks"].fault(
            f"is more than the {impressions} impressions. See whether the two are swapped."
        )
    return Shown(text_of(arm), impressions, clicks)
