"""A backtest in words and tables, which the terminal and the page each set in their own way."""

from dataclasses import dataclass
from math import floor, log10

from folkmoot.backtest.result import Backtest, Difference, Measure, Range, Unit
from folkmoot.backtest.wording import Wording, say
from folkmoot.core.language import Language


@dataclass(frozen=True)
class Table:
    title: str
    head: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Summary:
    warning: str
    title: str
    byline: str
    verdict: str
    tables: list[Table]
    notes: list[str]


def summarise(result: Backtest, language: Language) -> Summary:
    def text(words: Wording | str) -> str:
        return words if isinstance(words, str) else words.text(language)

    split = result.split
    byline = [
        say("frame.cases", data=result.data, n=result.cases),
        *([say("frame.model", model=result.model)] if result.model else []),
        say("frame.split", by=split.by, folds=split.folds, n=split.groups)
        if split.folds
        else split.by,
    ]
    tables = [
        *((_title(each), *_scores(result, each)) for each in result.measures),
        *((each.title, each.head, each.rows) for each in result.tables),
    ]
    ranged = any(s.low is not None for each in result.measures for s in each.scores.values())
    return Summary(
        warning=text(say("frame.mock")) if result.mock else "",
        title=text(result.title),
        byline=" · ".join(map(text, byline)),
        verdict=text(_verdict(result)),
        tables=[
            Table(text(title), [*map(text, head)], [[*map(text, row)] for row in rows])
            for title, head, rows in tables
        ],
        notes=[*map(text, [*result.notes, *([say("frame.intervals")] if ranged else [])])],
    )


def shown(value: float, unit: Unit, like: float | None = None) -> str:
    """To three figures, or to as many places as `like` would have."""
    if unit == "share":
        return f"{value:.1%}"
    size = abs(value if like is None else like)
    places = min(3, max(0, 2 - floor(log10(size)))) if size else 3
    return f"{value:,.{places}f}"


def strongest_baseline(result: Backtest, measure: Measure) -> str | None:
    """The one that is hardest to beat."""
    baselines = [key for key in measure.differences if result.method(key).role == "baseline"]
    sign = -1 if measure.better == "higher" else 1
    return min(baselines, key=lambda key: sign * measure.scores[key].mean, default=None)


def _verdict(result: Backtest) -> Wording | str:
    if not result.measures:
        return ""
    headline = result.measures[0]
    rival = strongest_baseline(result, headline)
    if rival is None or (verdict := headline.differences[rival].verdict) is None:
        return ""
    return say(
        f"frame.verdict-{verdict}",
        measure=headline.name,
        ours=shown(next(iter(headline.scores.values())).mean, headline.unit),
        theirs=shown(headline.scores[rival].mean, headline.unit),
        baseline=result.method(rival).name,
    )


def _title(measure: Measure) -> Wording:
    if measure.aim is not None:
        return say("frame.aim", name=measure.name, aim=shown(measure.aim, measure.unit))
    return say(f"frame.{measure.better}", name=measure.name)


def _scores(result: Backtest, measure: Measure) -> tuple[list[Wording], list[list[Wording | str]]]:
    heads = ["method", "role", "score", *(["difference"] if measure.differences else [])]
    rows: list[list[Wording | str]] = []
    for key, score in measure.scores.items():
        method, gap = result.method(key), measure.differences.get(key)
        role, value = say(f"frame.role-{method.role}"), _ranged(score, measure.unit)
        rows.append([method.name, role, value, _gap(gap, measure) if gap else ""][: len(heads)])
    return [say(f"frame.head-{head}") for head in heads], rows


def _ranged(score: Range, unit: Unit) -> Wording | str:
    mean = shown(score.mean, unit)
    if score.low is None or score.high is None:
        return mean
    low, high = (shown(end, unit, score.mean) for end in (score.low, score.high))
    return say("frame.range", mean=mean, low=low, high=high)


def _gap(gap: Difference, measure: Measure) -> Wording | str:
    like = next(iter(measure.scores.values())).mean

    def signed(value: float) -> str:
        size = shown(abs(value), measure.unit, like).removesuffix("%")
        return size if not size.strip("0.") else ("−" if value < 0 else "+") + size

    words: Wording | str = signed(gap.mean)
    if measure.unit == "share":
        words = say("frame.points", n=words)
    if gap.low is not None and gap.high is not None:
        words = say("frame.range", mean=words, low=signed(gap.low), high=signed(gap.high))
    return say(f"frame.gap-{gap.verdict}", gap=words) if gap.verdict else words
