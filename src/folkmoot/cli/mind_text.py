"""A run, an explanation and a check of a mind, as text for a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells

from folkmoot.api.minds.societies import MindCheck
from folkmoot.cli.terminal import show, show_table
from folkmoot.minds.explaining.explanation import Explanation, drawn_ticks, omissions
from folkmoot.minds.trace import Tick, Trace
from folkmoot.minds.words import Words, figure

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS, _WIDEST_TICK, _LONGEST_LABEL = 48, 3, 20
_MOST_STRENGTHS, _MOST_FINDINGS = 5, 40


def show_trace(trace: Trace, words: Words) -> None:
    heads = [words(f"ran.{head}") for head in ("tick", "winner", "action", "score", "strengths")]
    rows = [_row(tick, words) for tick in trace.ticks]
    if any(tick.observations for tick in trace.ticks):
        heads.append(words("ran.observations"))
        for row, tick in zip(rows, trace.ticks, strict=True):
            row.append("\n".join(tick.observations))
    show_table(heads, rows)
    for symbol, agents in trace.learned.items():
        show(words("ran.learned", symbol=symbol, agents=words.listed(agents)))


def _row(tick: Tick, words: Words) -> list[str]:
    awake = sorted(tick.standings, key=lambda name: -tick.strengths[name])
    strengths = [f"{name} {figure(tick.strengths[name])}" for name in awake[:_MOST_STRENGTHS]]
    if rest := len(awake) - len(strengths):
        strengths.append(words("ran.more", count=rest))
    score = next((figure(each.score) for each in tick.options if each.action == tick.action), "-")
    return [str(tick.tick), tick.winner or "-", tick.action or "-", score, ", ".join(strengths)]


def show_explanation(explanation: Explanation, words: Words) -> None:
    when = words("explained.tick", tick=explanation.tick, count=len(explanation.winners))
    show(" · ".join(filter(None, (explanation.name, explanation.question, when))))
    show(explanation.outcome)
    sections: list[tuple[str, Sequence[str]]] = [(s.title, s.lines) for s in explanation.sections]
    if explanation.strengths:
        sections.append((words("explained.chart"), list(_bars(explanation, words))))
    for title, lines in sections:
        show("\n".join([f"\n{title}", *(f"  {line}".rstrip() for line in lines)]))


def _bars(explanation: Explanation, words: Words) -> Iterator[str]:
    ticks = drawn_ticks(explanation, _COLUMNS)
    width = min(_COLUMNS // len(ticks), _WIDEST_TICK)
    top = max(max(series) for series in explanation.strengths.values())
    labels = {name: _label(name) for name in explanation.strengths}
    axis = words("explained.axis_tick")
    margin = max(map(cell_len, (*labels.values(), axis))) + 2

    def bar(strength: float) -> str:
        return _BARS[max(round(strength / top * len(_BARS)) - 1, 0)] if strength else "_"

    for name, series in explanation.strengths.items():
        low, high = figure(min(series)), figure(max(series))
        bars = "".join(bar(series[tick - 1]) * width for tick in ticks)
        span = low if low == high else f"{low}–{high}"
        yield f"{labels[name]}{' ' * (margin - cell_len(labels[name]))}{bars}  {span}"
        won = [explanation.winners[tick - 1] == name for tick in ticks]
        yield " " * margin + "".join(("•" if each else "").center(width) for each in won)
    ruler = ""
    for place, tick in enumerate(ticks):
        column = place * width + (width - 1) // 2
        if not ruler or (column > len(ruler) and (width == _WIDEST_TICK or (place + 1) % 5 == 0)):
            ruler = ruler.ljust(column) + str(tick)
    yield f"{axis}{' ' * (margin - cell_len(axis))}{ruler}"
    yield words("explained.bars", top=top)
    yield from omissions(explanation, len(ticks), words)


def _label(name: str) -> str:
    first, *rest = chop_cells(" ".join(name.split()), _LONGEST_LABEL)
    return first + "…" * bool(rest)


def show_check(check: MindCheck, words: Words) -> None:
    findings = (*check.faults, *check.warnings)
    for each in findings[:_MOST_FINDINGS]:
        place = f"{each.file}:{each.line}: " if each.file else ""
        show(f"{place}{words(f'checked.{each.severity}')}: {each.kind}")
        show(f"  {each.evidence}\n  {words('checked.mend', mend=each.mend)}\n")
    said = [words("checked.sound")] * check.ok
    if findings:
        said.append(words("checked.totals", faults=len(check.faults), warnings=len(check.warnings)))
    if len(findings) > _MOST_FINDINGS:
        said.append(words("checked.cut", count=_MOST_FINDINGS))
    said.append(words("checked.contexts", count=check.contexts))
    said += [words("checked.untried", count=check.untried)] * bool(check.untried)
    show(words("listing.space").join(said))
