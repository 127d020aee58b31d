"""The finished runs of a world's study, and the estimates that follow from them."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.store.study import StoredArm, StudyStore
from folkmoot.study.contrasts import Comparison, Contrast, Pair, as_family, paired
from folkmoot.study.estimates import Band, Estimate, Values, band_over, summarise
from folkmoot.study.runs import all_runs, frozen_arm, reading_stored, wall_seconds
from folkmoot.study.worlds.outcome import Outcome, unpack_outcome
from folkmoot.study.worlds.plan import BASELINE, Plan
from folkmoot.study.worlds.quantities import Quantity, measure

_GRAIN = 1e-13  # Most metrics have no least step. This only keeps a constant gap from 0 / 0.
_LONGEST_SLUG = 60


@dataclass(frozen=True)
class Runs:
    series: str
    engine: str
    outcomes: tuple[Outcome, ...]
    seconds: float


def slugs(names: Iterable[str]) -> dict[str, str]:
    """Names may hold anything. Their slugs are fit for ids and files, and differ in any case."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        stem = re.sub(r"[^\w-]+", "-", name.replace(".", "_")).strip("-")[:_LONGEST_SLUG] or "x"
        slug, copy = stem, 1
        while slug.casefold() in taken:
            copy += 1
            slug = f"{stem}-{copy}"
        found[name] = slug
        taken.add(slug.casefold())
    return found


class WorldStudy:
    """Methods take an arm's name and a quantity's slug. Estimates bear the slugs of both."""

    def __init__(self, plan: Plan, arms: dict[str, Runs], stored: str | None = None) -> None:
        """`stored` is the plan's text, without any field that a later version has added."""
        self.plan, self.arms, self._stored = plan, arms, stored
        self.slug = slugs(arms)
        self.name_of = {slug: name for name, slug in self.slug.items()}
        self._measured = {name: measure(runs.outcomes) for name, runs in arms.items()}
        every = dict.fromkeys(each for found in self._measured.values() for each in found)
        named = slugs(each.key for each in every)
        self.quantities = {named[each.key]: each for each in every}

    @cached_property
    def key(self) -> str:
        plan = self._stored or self.plan.model_dump_json()
        return content_key(plan, [r.series for r in self.arms.values()])

    @property
    def series(self) -> list[Runs]:
        """Equal arms share their runs, which were made once."""
        return list({runs.series: runs for runs in self.arms.values()}.values())

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for runs in self.series for outcome in runs.outcomes]

    @property
    def metrics(self) -> list[str]:
        """Their slugs, and first those that the report was asked to lead with."""
        slug_of = self.metric_slugs
        return [slug_of[n] for n in dict.fromkeys([*self.plan.shown, *slug_of]) if n in slug_of]

    @property
    def metric_slugs(self) -> dict[str, str]:
        return {each.name: slug for slug, each in self.of_kind("metric").items()}

    def of_kind(self, kind: str) -> dict[str, Quantity]:
        return {slug: each for slug, each in self.quantities.items() if each.kind == kind}

    def by_run(self, arm: str, quantity: str) -> Values:
        """One value for each repeat; NaN where that run gave none."""
        wanted = self.quantities[quantity]
        absent = np.full(self.plan.repeats, 0.0 if wanted.kind == "tool" else np.nan)
        return self._measured[arm].get(wanted, absent)

    def estimate(self, arm: str, quantity: str) -> Estimate | None:
        values = self.by_run(arm, quantity)
        given = values[~np.isnan(values)]
        return summarise(self.slug[arm], quantity, "", given) if len(given) else None

    def contrast(self, arm: str, against: str, quantity: str) -> Contrast | None:
        """Over the repeats in which both arms gave a value."""
        ours, theirs = self.by_run(arm, quantity), self.by_run(against, quantity)
        both = ~np.isnan(ours - theirs)
        if not both.any():
            return None
        return paired(
            summarise(self.slug[arm], quantity, "", ours[both]),
            summarise(self.slug[against], quantity, "", theirs[both]),
            same=np.array_equal(ours[both], theirs[both]),
            grain=self._grain(np.r_[ours[both], theirs[both]], arm, against),
            is_sequential=self.plan.until is not None,
        )

    def _grain(self, values: Values, *arms: str) -> float:
        """Where chance plays a part, whole numbers can differ alike in a few repeats by luck."""
        is_whole = np.array_equal(values, values.round())
        return 1.0 if is_whole and any(map(self.varies, arms)) else _GRAIN

    def varies(self, arm: str) -> bool:
        """Whether chance plays a part in its runs."""
        first, *others = self.arms[arm].outcomes
        return any((each.metrics, each.curves) != (first.metrics, first.curves) for each in others)

    def pairs(self) -> list[Pair]:
        """Each named arm against the baseline and each later one; a point against its base."""
        others = self.plan.named[1:]
        return [
            *((name, BASELINE) for name in others),
            *combinations(others, 2),
            *((point.name, point.base) for point in self.plan.points),
        ]

    def compare(self, quantity: str) -> list[Comparison]:
        found = (self.contrast(*pair, quantity) for pair in self.pairs())
        original = {self.slug[name]: runs.series for name, runs in self.arms.items()}
        return as_family([each for each in found if each], original)

    def curve(self, arm: str, quantity: str) -> tuple[list[int], Band] | None:
        """The steps at which some run had a value, and the band there."""
        name, outcomes = self.quantities[quantity].name, self.arms[arm].outcomes
        rows = [outcome.curves[name] for outcome in outcomes if name in outcome.curves]
        if not rows:
            return None
        curves = np.array(rows, dtype=np.float64)
        seen = ~np.isnan(curves).all(axis=0)
        if not seen.any():
            return None
        return np.array(outcomes[0].marks)[seen].tolist(), band_over(curves[:, seen])

    def find(self, source: str) -> Estimate:
        """`est-ARM.QUANTITY` or `dif-ARM.AGAINST.QUANTITY`. Raises `LookupError`."""
        kind, _, rest = source.partition("-")
        *arms, quantity = rest.split(".")
        found: Estimate | None = None
        match kind, [self.name_of[slug] for slug in arms]:
            case "est", [arm]:
                found = self.estimate(arm, quantity)
            case "dif", [arm, against]:
                found = self.contrast(arm, against, quantity)
        if found is None:
            raise LookupError(source)
        return found


def frozen_plan(store: StudyStore) -> Plan | None:
    if (stored := store.plan()) is None:
        return None
    with reading_stored():
        if json.loads(stored).get("format", 1) > 1:
            raise InputError("The study was made by a newer Folkmoot. Upgrade to read it.")
        return Plan.model_validate_json(stored)


def load_world_study(store: StudyStore) -> WorldStudy:
    frozen_arm(store, BASELINE)
    plan = frozen_plan(store)
    assert plan is not None  # It is frozen together with its arms.
    return world_study_of(store, plan, [frozen_arm(store, a.name) for a in plan.arms], store.plan())


def world_study_of(
    store: StudyStore, plan: Plan, planned: Sequence[StoredArm], text: str | None = None
) -> WorldStudy:
    loaded: dict[str, Runs] = {}
    arms = {}
    for frozen in planned:
        if frozen.series not in loaded:
            stored = all_runs(store, frozen.series, plan.repeats)
            with reading_stored():
                outcomes = tuple(unpack_outcome(run.outcome) for run in stored)
            seconds = wall_seconds(stored, (outcome.seconds for outcome in outcomes))
            loaded[frozen.series] = Runs(frozen.series, frozen.engine, outcomes, seconds)
        arms[frozen.name] = loaded[frozen.series]
    return WorldStudy(plan, arms, text)
