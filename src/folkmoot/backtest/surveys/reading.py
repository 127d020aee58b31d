"""Questions to forecast, and past polls, from a file or from records."""

from collections.abc import Mapping

from folkmoot.backtest.surveys.figures import (
    COLUMNS,
    EVERYONE,
    answers_of,
    checked_question,
    people_of,
    poll_of,
)
from folkmoot.backtest.surveys.tables import respondents_polls, tallied_polls
from folkmoot.core.exports import Cell, Row, Source, drop_totals, is_total, read_table
from folkmoot.inquiry.surveys.polls.shapes import Answers, Asked, Poll

_FIELDS = {"shares": "share", "n": COLUMNS["n"]}
_POLL_COLUMNS = COLUMNS | {"weight": "weights|权重", "origin": ""}
# By these, the header of a table of people is found.
_POLL_COLUMNS |= {"timestamp": "submitted at|respondent|respondent id|提交时间|提交答卷时间|序号"}
_POLL_COLUMNS |= {"gender": "sex|性别", "age": "年龄"}


def read_asked(source: Source) -> list[Asked]:
    """With no segments, everyone is forecast. A line with no `id` is given its number."""
    columns = {key: COLUMNS[key] for key in ("id", "question", "options", "segments", "topline")}
    columns["options"] += "|选项"
    columns["segments"] += "|群体|人群"
    table = read_table(source, columns, needs=("question", "options"), example="question,options")
    return [_asked(row) for row in table.rows]


def read_polls(source: Source) -> tuple[str, list[Poll]]:
    """The source's name, and at least one poll."""
    table = read_table(source, _POLL_COLUMNS, example="question,segment,option,share", totals=True)
    # Among a question's figures, "Total" is a segment or a base.
    if not table.has("question") or (table.rows and is_total(str(table.rows[-1]["question"].raw))):
        drop_totals(table)
    for row in table.rows:
        if str(row["origin"].raw).startswith("simulated"):
            raise row.fault("these answers are simulated. Give polls of real people.")
    if table.has("options"):
        polls = [_poll(row) for row in table.rows]
    elif table.has("question") or not table.rows:
        polls = tallied_polls(table)
    else:
        polls = respondents_polls(table)
    if not polls:
        raise table.fault(
            "it holds no poll. Give the columns question, segment, option and share; or a row for "
            "each person, with each question as a head that has a question mark."
        )
    return table.name, polls


def _asked(row: Row) -> Asked:
    question, options = _question(row)
    segments, topline = row["segments"], None
    if isinstance(segments.raw, Mapping):
        names = list(segments.entries())
    else:
        names = [] if segments.blank else [_name(item) for item in segments.items()]
    if not row["topline"].blank:
        topline = _answers(row["topline"], options, row).shares
    id = row.line if row["id"].blank else row["id"].raw
    return Asked(question, options, tuple(dict.fromkeys(names or [EVERYONE])), topline, id)


def _name(cell: Cell) -> str:
    """Exactly as given, since the caller will look for it so."""
    text = cell.text()
    return cell.raw if isinstance(cell.raw, str) and cell.raw.strip() == text else text


def _poll(row: Row) -> Poll:
    question, options = _question(row)
    given = {} if row["topline"].blank else {EVERYONE: row["topline"]}
    if not (row["segments"].blank and given):
        given |= row["segments"].entries()
    groups = {name: _answers(cell, options, row) for name, cell in given.items() if not cell.blank}
    return poll_of(question, options, groups, row, row["id"].raw)


def _question(row: Row) -> tuple[str, tuple[str, ...]]:
    question = row["question"].text()
    options = [item.text() for item in row["options"].items()]
    return question, checked_question(question, options, row)


def _answers(cell: Cell, options: tuple[str, ...], row: Row) -> Answers:
    """A list of shares, or an object of them by option, or either under `shares` beside `n`."""
    people = None
    if isinstance(cell.raw, Mapping) and not (fields := cell.fields(_FIELDS))["shares"].blank:
        cell, people = fields["shares"], people_of(fields["n"])
    if not isinstance(cell.raw, Mapping):
        return answers_of(cell.items(), len(options), row, people)
    named = cell.entries()
    if set(named) != set(options):
        raise cell.fault("does not name each option. Give a list, in the order of the options.")
    return answers_of([named[option] for option in options], len(options), row, people)
