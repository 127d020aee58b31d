"""When the study of a world has repeats enough. It watches the report's leading metric."""

from folkmoot.study.contrasts import FALSE_ALARM
from folkmoot.study.stopping import Stopping, judged
from folkmoot.study.worlds.plan import BASELINE
from folkmoot.study.worlds.runs import WorldStudy


def stopping(study: WorldStudy) -> Stopping | None:
    """`None` for a study whose repeats were fixed."""
    plan, metric = study.plan, next(iter(study.metrics), None)
    if plan.until is None:
        return None
    compared = study.compare(metric) if metric else []
    differing = [each for each in compared if each.contrast.error]
    is_settled = bool(compared) and all(each.p_holm < FALSE_ALARM for each in differing)
    return judged(
        plan.until,
        plan.cap or plan.repeats,
        plan.repeats,
        metric=study.quantities[metric].name if metric else None,
        compared=compared,
        alone=study.estimate(BASELINE, metric) if metric and not study.pairs() else None,
        decision="cap" if not is_settled else "decided" if differing else "tied",
    )
