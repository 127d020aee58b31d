"""Polls from the tables that people export: a row for each figure, option, segment or person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from folkmoot.backtest.surveys.figures import EVERYONE, answers_of, people_of, poll_of
from folkmoot.core.exports import Cell, Row, Table
from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.surveys.polls.shapes import Answers, Poll, is_everyone

_BASE = re.compile(r"(?:(?:un)?weighted )?(?:n|base|sample size)\W*|样本[量数]|基数")
_SUBTOTAL = re.compile(r"(?:sub)?total|sum|net\b.*|.*\(net\)|[合总小]计")
_REMARK = re.compile(
    r"notes?|comments?|remarks?|source|date|year|wave|survey|poll|pollster|index|unnamed.*|备注"
    r"|来源|日期"
)
_DEMOGRAPHIC = re.compile(
    r"(?<![a-z])(?:age|gender|sex|race|ethnicity|education|income|party|region|area|religion)"
    r"(?![a-z])|性别|年龄|学历|收入|地区|户口|民族"
)
_LONGEST_DEMOGRAPHIC = 32
_MOST_ANSWERS = 12
"""A column of people with more kinds of answer than this holds free text."""


@dataclass
class _Block:
    """The cells of one question."""

    row: Row
    question: str
    id: object
    cells: dict[str, dict[str, Cell]] = field(default_factory=lambda: defaultdict(dict))
    """By segment and option."""
    people: dict[str, float | None] = field(default_factory=dict)

    def add(self, segment: str, option: str, cell: Cell, row: Row) -> None:
        if _BASE.fullmatch(plain(option)):
            self.people[segment] = people_of(cell)
        elif not (cell.blank or _SUBTOTAL.fullmatch(plain(option))):
            if option in self.cells[segment]:
                raise row.fault(
                    f'"{segment}" has a second figure for "{option}". If this is another poll, '
                    'give each its own "id".'
                )
            self.cells[segment][option] = cell
            self.people[segment] = people_of(row["n"]) or self.people.get(segment)

    def poll(self, counts: bool) -> Poll:
        options = list(dict.fromkeys(option for cells in self.cells.values() for option in cells))
        groups = {}
        for name, cells in self.cells.items():
            if all(cell.void for cell in cells.values()):
                continue
            none = Cell(0, name, self.row.line, self.row.table, name)
            listed = [cells.get(option, none) for option in options]
            people = self.people.get(name)
            groups[name] = answers_of(listed, len(options), self.row, people, counts=counts)
        return poll_of(self.question, options, groups, self.row, self.id)


def tallied_polls(table: Table) -> list[Poll]:
    """Where a cell is blank because it was merged with the one above, that one holds."""
    figure = next((key for key in ("share", "count", "topline") if table.has(key)), None)
    figured = {
        head
        for row in table.rows
        for head, cell in row.others().items()
        if re.search(r"\d", str(cell.raw)) and not _REMARK.fullmatch(plain(head))
    }
    blocks: dict[tuple[str, str], _Block] = {}
    block, segment, variable = None, EVERYONE, ""
    for row in table.rows:
        if not row["question"].blank or block is None:
            question, id = row["question"].text(), None if row["id"].blank else row["id"].raw
            block = blocks.setdefault((str(id), question), _Block(row, question, id))
            segment, variable = EVERYONE, ""
        variable = variable if row["variable"].blank else row["variable"].text()
        segment = segment if row["segment"].blank else row["segment"].text()
        name = f"{variable}={segment}" if variable and not is_everyone(segment) else segment
        if not table.has("option"):
            for option, cell in _columns(row, figured):
                block.add(name, option, cell, row)
        elif figure in ("share", "count"):
            block.add(name, row["option"].text(), row[figure], row)
        else:
            for column, cell in (*_columns(row, figured), (EVERYONE, row["topline"])):
                block.add(column, row["option"].text(), cell, row)
    return [block.poll(counts=figure == "count") for block in blocks.values()]


def respondents_polls(table: Table) -> list[Poll]:
    """A row for each person. A question is a column with a question mark and few answers."""
    known = [key for key in ("gender", "age") if table.has(key)]
    heads = [*map(table.head, known), *table.unread]
    cells = ([*(row[key] for key in known), *row.others().values()] for row in table.rows)
    people = [{cell.head: cell.text() for cell in row if not cell.blank} for row in cells]
    weights = [1 if row["weight"].blank else row["weight"].number() for row in table.rows]
    if min(weights) <= 0:
        raise table.rows[weights.index(min(weights))]["weight"].fault("is not above 0. Mend it.")
    kinds = {head: Counter(p[head] for p in people if head in p) for head in heads}
    closed = [head for head in heads if 2 <= len(kinds[head]) <= _MOST_ANSWERS]
    traits = [h for h in closed if len(h) <= _LONGEST_DEMOGRAPHIC and _DEMOGRAPHIC.search(plain(h))]
    polls = []
    for question in (head for head in closed if head not in traits and re.search("[?？]", head)):
        options = sorted(kinds[question])
        tallies: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for person, weight in zip(people, weights, strict=True):
            names = [EVERYONE, *(f"{head}={person[head]}" for head in traits if head in person)]
            for name in names if question in person else ():
                tallies[name].append((person[question], weight))
        groups = {name: _counted(answers, options) for name, answers in tallies.items()}
        polls.append(poll_of(question, options, groups, table.rows[0], None))
    return polls


def _counted(answers: list[tuple[str, float]], options: list[str]) -> Answers:
    total = sum(weight for _, weight in answers)
    shares = (sum(w for given, w in answers if given == option) / total for option in options)
    return Answers(tuple(shares), len(answers))


def _columns(row: Row, heads: set[str]) -> Iterator[tuple[str, Cell]]:
    return ((head, cell) for head, cell in row.others().items() if head in heads)
