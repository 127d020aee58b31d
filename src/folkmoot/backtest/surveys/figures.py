"""A poll's columns, and its figures as shares."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from folkmoot.core.exports import Cell, Row
from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.surveys.polls.shapes import Answers, Poll, is_everyone

COLUMNS = {
    "id": "question id|qid|编号|题号",
    "question": "question text|wording|问题|题目|题干",
    "options": "choices|answers|responses",
    "option": "answer|response|choice|选项|答案|回答",
    "segments": "groups|subgroups",
    "segment": "group|subgroup|demographic|population|群体|人群|分组",
    "variable": "dimension|breakdown|attribute|维度|变量",
    "topline": "",
    "share": "shares|percent|percentage|pct|%|proportion|value|比例|占比|百分比",
    "count": "frequency|votes|频数|票数|人数",
    "n": "base|sample size|unweighted n|unweighted base|respondents|样本量|样本数|基数",
}
EVERYONE = "all"
_MOST_OPTIONS = 100
# Rounding can pass 100%, and a table may leave out those who gave no answer.
_LEAST_TOTAL = 0.75
_MOST_TOTAL = 1.1
_TRACE = re.compile(r"[-–—*]+|<\s*(?:1|0?\.5)\s*%?")


def checked_question(question: str, options: Sequence[str], row: Row) -> tuple[str, ...]:
    if not any(character.isalpha() for character in question):
        raise row.fault(f'the question is "{question}". Give its wording.')
    if not 2 <= len(options) <= _MOST_OPTIONS:
        raise row.fault(f'"{question}" needs 2 to {_MOST_OPTIONS} options, and has {len(options)}.')
    if len({plain(option) for option in options}) < len(options):
        raise row.fault(f'"{question}" has the same option twice. Give each once.')
    return tuple(options)


def answers_of(
    cells: Sequence[Cell], options: int, row: Row, people: float | None, *, counts: bool = False
) -> Answers:
    """From fractions, percentages or counts. Published tables print a dash or a star for none."""
    if len(cells) != options:
        raise row.fault(f"there are {len(cells)} shares for {options} options. Give one for each.")
    values = np.array([_figure(cell, counts) for cell in cells])
    total = float(values.sum())
    whole = (values % 1 == 0).all() and not any(re.search("[%％]", str(c.raw)) for c in cells)
    if not counts and any(_LEAST_TOTAL <= total / unit <= _MOST_TOTAL for unit in (1, 100)):
        return Answers(tuple((values / total).tolist()), people)
    if total and (counts or (whole and total == people)):
        return Answers(tuple((values / total).tolist()), people or total)
    raise row.fault(
        f"the shares add up to {total:.4g}, and not to 1 or 100%. Give a question with one answer "
        'for each person. Head counts "count", or give their total as "n".'
    )


def people_of(cell: Cell) -> float | None:
    """A weighted base need not be whole."""
    if cell.void:
        return None
    whole = isinstance(cell.raw, str) and not re.search(r"[.,]\d\d?$", cell.raw)
    if (people := cell.count() if whole else cell.number()) < 0:
        raise cell.fault("is below 0. Give the number of people who answered.")
    return people or None


def poll_of(
    question: str, options: Sequence[str], groups: Mapping[str, Answers], row: Row, id: object
) -> Poll:
    """With no segment for everyone, the topline is the segments' mean, by their sizes."""
    if not groups:
        raise row.fault(f'"{question}" has no answers. Give the shares of at least one segment.')
    topline = next((answers for name, answers in groups.items() if is_everyone(name)), None)
    if topline is None:
        sizes = [answers.people or 0 for answers in groups.values()]
        shares = [answers.shares for answers in groups.values()]
        topline = Answers(tuple(np.average(shares, 0, sizes if all(sizes) else None).tolist()))
    segments = {name: answers for name, answers in groups.items() if not is_everyone(name)}
    return Poll(question, checked_question(question, options, row), topline, segments, id)


def _figure(cell: Cell, counts: bool) -> float:
    if isinstance(cell.raw, str) and _TRACE.fullmatch(cell.raw.strip()):
        return 0
    if (value := people_of(cell) or 0 if counts else cell.number()) < 0:
        raise cell.fault("is below 0. Give a share or a count.")
    return value
