"""Why a study with `until` made the repeats that it did."""

from collections.abc import Sequence

from folkmoot.report.blocks import Block, Paragraph
from folkmoot.report.draft import Draft
from folkmoot.report.pen import Pen
from folkmoot.report.record import Phrase
from folkmoot.study.contrasts import pairs
from folkmoot.study.stopping import Stopping, stopping


def why_it_stopped(draft: Draft) -> list[Block]:
    if (stop := stopping(draft.study)) is None:
        return []
    measure = draft.measure
    watched = [draft.contrast(*pair, measure).id for pair in pairs(draft.study)]
    metric = draft.say(f"measure.{measure}")
    return told(draft, stop, "scn-size", watched or [draft.estimate(measure).id], metric)


def told(
    pen: Pen, stop: Stopping, size: str, watched: Sequence[str], metric: Phrase
) -> list[Block]:
    """`size` and `watched` are the ids of the study's size and of the intervals looked at."""
    of_scenario = size == "scn-size"
    key: str = stop.reason
    slots = {"runs": pen.figure(size, "repeats"), "cap": pen.figure(size, "cap"), "metric": metric}
    if stop.until != "decided":
        key = "wide" if key == "cap" else key
        slots["margin"] = pen.amount(size, "until", "margin" if of_scenario else "number")
    elif key != "cap" and not of_scenario:
        key = f"world-{key}"
    claims = [pen.state(f"stopping.{key}", *watched, **slots)]
    if stop.mean:
        mean = pen.interval(watched[0], "points" if of_scenario else "number", "settled-")
        claims.append(pen.state("stopping.mean", metric=metric, mean=mean))
    return [Paragraph([*claims, pen.state("stopping.valid")])]
