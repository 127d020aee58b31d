"""Where each number comes from, and how it is shown. Writing and checking share this path.

Published reports name these fields and formats. Add new ones; never change what one does.
"""

from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path

from folkmoot.backtest.track_record import Check, TrackRecord, shipped_track_record
from folkmoot.core.statement import MEASURED
from folkmoot.inquiry.counts import count, read_count_id
from folkmoot.inquiry.overlay import Overlay
from folkmoot.report.record import read_record, study_key
from folkmoot.report.sources import load_graph
from folkmoot.store.study import open_study
from folkmoot.study.actions import Action, LoggedRun
from folkmoot.study.contrasts import find_contrast, mean_interval
from folkmoot.study.estimates import Estimate, band, find_estimate
from folkmoot.study.folder import STUDY
from folkmoot.study.hinges import Hinge, hinges
from folkmoot.study.runs import Study
from folkmoot.worlds.platforms.arms import start_of
from folkmoot.worlds.platforms.scenario import Arm, News, Objection, Promise, Secret, Sentence

OF_ARMS = ("scn-arm.", "scn-sentence.", "scn-objection.", "scn-news.")
OF_SECRECY = ("scn-secret.", "scn-promise.")


def _percent(share: float) -> str:
    """Whole, unless that would pass for nobody or for everybody."""
    whole, tenths = f"{abs(100 * share):.0f}", _tenths(abs(100 * share))
    return tenths if whole in ("0", "100") else whole


def _signed(value: float, decimals: int) -> str:
    size = f"{abs(value):,.{decimals}f}"
    return size if not round(value, decimals) else ("+" if value > 0 else "−") + size


def _tenths(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def _number(value: float, significant: int = 3) -> str:
    """Of any size: so many significant digits, and every digit before the point."""
    size = abs(value)
    if 10 ** (significant - 1) <= size < 1e12:
        digits = f"{size:,.0f}"
    else:
        # Less than this is what rounding leaves of zero.
        digits = f"{size:.{significant}g}" if size > 1e-12 else "0"
    return f"−{digits}" if value < 0 and digits != "0" else digits


FORMATS: dict[str, Callable[[float], str]] = {
    "percent": _percent,
    "points": lambda change: _signed(100 * change, 1),
    "margin": lambda share: f"{100 * share:g}",
    "signed": lambda value: _signed(value, 2),
    "decimal": lambda value: f"{value:.2f}",
    "exact": lambda value: f"{value:,}".removesuffix(".0"),
    "label": lambda value: f"{value:.0f}",
    "about": lambda count: f"{float(f'{count:.3g}'):,.0f}",
    "more": lambda change: _signed(change, 0),
    "number": _number,
    "fine": lambda value: _number(value, 4),
    "given": lambda value: _number(value, 12),
    "change": lambda change: ("+" if change > 1e-12 else "") + _number(change),
    "share": lambda share: f"{share:.1%}",
    "score": lambda value: (
        f"{value:#.3g}" if 1 <= abs(value) < 99 else f"{value:,.{3 * (abs(value) < 1)}f}"
    ),
    "minutes": _tenths,
    "hours": lambda minutes: _tenths(minutes / 60),
    "days": lambda minutes: _tenths(minutes / 1440),
    "in-minutes": lambda minutes: f"{minutes + 1:.0f}",
    "in-hours": lambda minutes: f"{minutes // 60 + 1:.0f}",
    "in-days": lambda minutes: f"{minutes // 1440 + 1:.0f}",
}


class Numbers:
    """The numbers of a study, by the id of their source and the name of a field."""

    def __init__(self, estimate: Callable[[str], Estimate]) -> None:
        self.estimate = cache(estimate)
        self._readers: dict[str, Callable[[str, str], float]] = {
            "est": self._of_estimate,
            "dif": self._of_estimate,
        }
        """By the prefix of the source's id. A new kind of source adds its reader here."""

    def value(self, source: str, field: str) -> float:
        """Raises `LookupError`, `ValueError` or `AttributeError` where there is no such number."""
        return self._readers[source.partition("-")[0]](source, field)

    def series(self, source: str, field: str) -> tuple[float, ...]:
        """The `runs` or the `summary` of an estimate."""
        found = self.estimate(source)
        if field == "summary":
            return found.mean, found.low, found.high
        return tuple(found.values.tolist())

    def _of_estimate(self, source: str, field: str) -> float:
        found = self.estimate(source)
        if field.startswith("run-"):
            return float(found.values[int(field.removeprefix("run-"))])
        if field.startswith("settled-"):  # The mean, with the interval that `until` watches.
            low, high = mean_interval(found)
            return {"mean": found.mean, "low": low, "high": high}[field.removeprefix("settled-")]
        counts = {
            "count": len(found.values),
            "total": found.values.sum(),
            "above-zero": (found.values > 0).sum(),
            "below-zero": (found.values < 0).sum(),
        }
        return float(counts[field] if field in counts else getattr(found, field))


class Facts(Numbers):
    """Those of a scenario's study."""

    def __init__(self, folder: Path, study: Study) -> None:
        super().__init__(self._estimate)
        self.folder, self.study = folder, study
        self.log = cache(lambda arm, repeat: LoggedRun(folder, study.arms[arm], repeat))
        self.action = cache(self._action)
        self.overlay = cache(lambda arm, n: Overlay(folder, study.arms[arm], n, load_graph(folder)))
        self.hinges = cache(lambda arm, against: hinges(study, arm, against))
        self._band = cache(lambda arm, *rest: band(study.arms[arm], *rest))
        self._readers |= {
            "act": lambda source, field: self._of_row(self.action(source), field),
            "scn": self._of_scenario,
            "hinge": lambda source, field: float(attrgetter(field)(self.hinge(source))),
            "cnt": self._of_count,
            "bkt": self._of_check,
        }

    @cached_property
    def track_record(self) -> TrackRecord | None:
        """Runs keep the one that they were first reported with, whatever a later release ships."""
        if not (self.folder / STUDY).exists():
            return shipped_track_record()
        with open_study(self.folder / STUDY) as store:
            edition = store.edition()
        published = read_record(edition.record) if edition else None
        if published and published.study == study_key(self.study):
            return published.track_record
        return shipped_track_record()

    def check(self, source: str) -> Check:
        """`bkt-CHECK`."""
        if self.track_record is None:
            raise LookupError(source)
        return self.track_record.check(source.removeprefix(MEASURED))

    def series(self, source: str, field: str) -> tuple[float, ...]:
        """The `runs` or `summary` of an estimate, or an edge of `band-ARM.SIDE.SEGMENT`."""
        if source.startswith("band-"):
            edges = self._band(*source.removeprefix("band-").split("."))
            return tuple(getattr(edges, field).tolist())
        return super().series(source, field)

    def hinge(self, source: str) -> Hinge:
        """`hinge-ARM.AGAINST.ASSUMPTION`."""
        arm, against, _ = source.removeprefix("hinge-").split(".", 2)
        return {each.id: each for each in self.hinges(arm, against)}[source]

    def of_arm(self, source: str) -> Arm | Sentence | Objection | News:
        """`scn-arm.ARM`, or one of its parts, as in `scn-sentence.ARM.N`."""
        table, name, *place = source.removeprefix("scn-").split(".", 2)
        arm = {each.name: each for each in self.study.scenario.arms}[name]
        if table == "arm" and not place:
            return arm
        parts: dict[str, tuple[Sentence | Objection | News, ...]] = {"news": arm.news}
        if arm.appraisal:
            parts |= {"sentence": arm.appraisal.sentences, "objection": arm.appraisal.objections}
        return {str(n): part for n, part in enumerate(parts[table])}[place[0]]

    def of_secrecy(self, source: str) -> Secret | Promise:
        """`scn-secret.NARRATIVE`, or `scn-promise.ID[.ARM]`."""
        scenario = self.study.scenario
        table, name, *arm = source.removeprefix("scn-").split(".", 2)
        if table == "secret" and not arm:
            return {each.narrative: each for each in scenario.secrets}[name]
        owner = {each.name: each for each in scenario.arms}[arm[0]] if arm else scenario
        return {each.id: each for each in owner.promises}[name]

    def _estimate(self, source: str) -> Estimate:
        """`est-ARM.QUANTITY[.SUBJECT]`, or the contrast `dif-ARM.AGAINST.QUANTITY[.SUBJECT]`."""
        if source.startswith("dif-"):
            return find_contrast(self.study, source)
        return find_estimate(self.study.arms[source.removeprefix("est-").split(".")[0]], source)

    def _action(self, source: str) -> Action:
        arm, repeat, row = source.removeprefix("act-").split(".")
        return self.log(arm, int(repeat)).action(int(row))

    def _of_count(self, source: str, field: str) -> float:
        arm, repeat, wanted = read_count_id(source)
        return self._of_row(count(self.overlay(arm, repeat), wanted)[0], field)

    def _of_check(self, source: str, field: str) -> float:
        _, place, inner = field.split(".", 2)  # As in `lines.0.ours.mean`.
        return float(attrgetter(inner)(self.check(source).lines[int(place)]))

    def _of_scenario(self, source: str, field: str) -> float:
        scenario = self.study.scenario
        table, _, key = source.removeprefix("scn-").partition(".")
        if source.startswith(OF_ARMS):
            row = self.of_arm(source)
            if isinstance(row, Arm) and field.startswith("settings."):
                return row.settings[field.removeprefix("settings.")]
            if isinstance(row, Arm):
                row = row.model_copy(update={"round": start_of(row, scenario)})
            return self._of_row(row, field)
        if source.startswith(OF_SECRECY):
            return self._of_row(self.of_secrecy(source), field)
        if table == "size" and field == "duration":
            return scenario.size.rounds * scenario.clock.minutes_per_round
        if table == "size" and field == "cap":
            return self.study.written.size.repeats
        if table in ("size", "settings"):
            return self._of_row(getattr(scenario, table), field)
        if table == "event":
            return self._of_row(scenario.events[int(key)], field)
        rows = {row.id: row for row in getattr(scenario, f"{table}s")}
        whole = sum(row.share for row in rows.values()) if field == "share" else 1
        return self._of_row(rows[key], field) / whole

    def _of_row(self, row: object, field: str) -> float:
        if "." in field:  # As in `told.0.minute`.
            rows, place, inner = field.split(".", 2)
            return self._of_row(getattr(row, rows)[int(place)], inner)
        if field in ("minute", "embargo", "due"):  # Rounds, which are read in minutes.
            rounds = float(getattr(row, "round" if field == "minute" else field))
            return rounds * self.study.scenario.clock.minutes_per_round
        return float(getattr(row, field))
