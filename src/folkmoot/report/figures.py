"""Where each number comes from, and how it is shown. Writing and checking share this path.

Published reports name these fields and formats. Add new ones; never change what one does.
"""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from folkmoot.study.actions import find_action
from folkmoot.study.estimates import band, find_estimate
from folkmoot.study.runs import Runs


def _percent(share: float) -> str:
    """Whole, unless that would pass for nobody or for everybody."""
    whole, tenths = f"{abs(100 * share):.0f}", _tenths(abs(100 * share))
    return tenths if whole in ("0", "100") else whole


def _signed(value: float, decimals: int) -> str:
    size = f"{abs(value):.{decimals}f}"
    return size if not float(size) else ("+" if value > 0 else "−") + size


def _tenths(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


FORMATS: dict[str, Callable[[float], str]] = {
    "percent": _percent,
    "points": lambda change: _signed(100 * change, 1),
    "signed": lambda value: _signed(value, 2),
    "decimal": lambda value: f"{value:.2f}",
    "exact": lambda value: f"{value:,}".removesuffix(".0"),
    "label": lambda value: f"{value:.0f}",
    "about": lambda count: f"{float(f'{count:.3g}'):,.0f}",
    "minutes": _tenths,
    "hours": lambda minutes: _tenths(minutes / 60),
    "days": lambda minutes: _tenths(minutes / 1440),
    "in-minutes": lambda minutes: f"{minutes + 1:.0f}",
    "in-hours": lambda minutes: f"{minutes // 60 + 1:.0f}",
    "in-days": lambda minutes: f"{minutes // 1440 + 1:.0f}",
}


class Facts:
    """The numbers of a study, by the id of their source and the name of a field."""

    def __init__(self, folder: Path, runs: Runs) -> None:
        self._runs = runs
        self._estimate = cache(partial(find_estimate, runs))
        self.action = cache(partial(find_action, folder))
        self._band = cache(partial(band, runs))

    def value(self, source: str, field: str) -> float:
        if source.startswith("est-"):
            return self._of_estimate(source, field)
        if source.startswith("act-"):
            return self._of_row(self.action(source), field)
        return self._of_scenario(source, field)

    def series(self, source: str, field: str) -> tuple[float, ...]:
        """The runs of an estimate, or an edge of `band-ARM.SIDE.SEGMENT`."""
        if source.startswith("band-"):
            return tuple(getattr(self._band(*source.split(".")[1:]), field).tolist())
        return tuple(self._estimate(source).values.tolist())

    def _of_estimate(self, source: str, field: str) -> float:
        found = self._estimate(source)
        if field.startswith("run-"):
            return float(found.values[int(field.removeprefix("run-"))])
        counts = {
            "count": len(found.values),
            "above-zero": (found.values > 0).sum(),
            "below-zero": (found.values < 0).sum(),
        }
        return float(counts[field] if field in counts else getattr(found, field))

    def _of_scenario(self, source: str, field: str) -> float:
        scenario = self._runs.scenario
        table, _, key = source.removeprefix("scn-").partition(".")
        if table == "size" and field == "duration":
            return scenario.size.rounds * scenario.clock.minutes_per_round
        if table in ("size", "settings"):
            return self._of_row(getattr(scenario, table), field)
        if table == "event":
            return self._of_row(scenario.events[int(key)], field)
        rows = {row.id: row for row in getattr(scenario, f"{table}s")}
        whole = sum(row.share for row in rows.values()) if field == "share" else 1
        return self._of_row(rows[key], field) / whole

    def _of_row(self, row: object, field: str) -> float:
        if field == "minute":
            return self._of_row(row, "round") * self._runs.scenario.clock.minutes_per_round
        return float(getattr(row, field))
