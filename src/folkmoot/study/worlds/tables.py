"""The files of a world's study that are meant for other programs."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from math import isnan

from folkmoot.core.text import inert_cell
from folkmoot.study.folder import ANSWERS, CURVE_TABLE, EXPERIMENT, RUN_TABLE
from folkmoot.study.worlds.runs import WorldStudy
from folkmoot.study.worlds.sweeps import as_number


def tables(study: WorldStudy) -> dict[str, str]:
    """The text of each, by its name in the folder."""
    files = {
        EXPERIMENT: study.plan.model_dump_json(indent=2) + "\n",
        RUN_TABLE: _csv(_runs(study)),
        CURVE_TABLE: _csv(_curves(study)),
    }
    answers = "".join(
        json.dumps({"arm": arm, "repeat": repeat, **answer.model_dump()}, ensure_ascii=False) + "\n"
        for arm, runs in study.arms.items()
        for repeat, outcome in enumerate(runs.outcomes)
        for answer in outcome.answers
    )
    return files | ({ANSWERS: answers} if answers else {})


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A swept value such as -1 stays a number."""
    return cell if isinstance(cell, str) and as_number(cell) is not None else inert_cell(cell)


def _runs(study: WorldStudy) -> Iterator[Sequence[object]]:
    metrics, keys = study.of_kind("metric"), study.plan.sweep
    yield "arm", "repeat", *keys, *(each.name for each in metrics.values())
    for arm in study.plan.arms:
        columns = [study.by_run(arm.name, slug).tolist() for slug in metrics]
        for repeat in range(study.plan.repeats):
            values = ("" if isnan(column[repeat]) else column[repeat] for column in columns)
            yield arm.name, repeat, *(arm.point.get(key, "") for key in keys), *values


def _curves(study: WorldStudy) -> Iterator[Sequence[object]]:
    yield "arm", "metric", "step", "mean", "low", "high"
    for arm in study.arms:
        for slug, metric in study.of_kind("metric").items():
            if curve := study.curve(arm, slug):
                steps, band = curve
                for step, *edges in zip(steps, band.mean, band.low, band.high, strict=True):
                    yield arm, metric.name, step, *(f"{edge:.6g}" for edge in edges)
