"""From marked answers to a verdict."""

from collections.abc import Mapping, Sequence
from typing import Literal

from folkmoot.core.fitness import Check, CheckName, Fitness, Status
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress
from folkmoot.core.roles.examinee import ACTIVITY
from folkmoot.core.tasks import Backend
from folkmoot.models.fitness.sitting import Marks, sit_as_chat, sit_as_judge

# All assumed. Each forgives a slip or two; guessing scores a half on accuracy and on order.
_THRESHOLDS: dict[CheckName, tuple[Literal["at_least", "at_most"], float]] = {
    "parse_rate": ("at_least", 0.75),
    "accuracy": ("at_least", 0.8),
    "order_bias": ("at_most", 0.25),
    "niceness": ("at_most", 0.25),
    "repetition": ("at_most", 0.25),
    "language": ("at_least", 0.8),
}


def examine(
    backend: Backend, languages: Sequence[Language], words: Mapping[str, str], progress: Progress
) -> Fitness:
    """`words` says what each check counts, and what to do when it fails."""
    sittings: list[Marks] = []
    for language in () if backend.mock else languages:
        progress.advance(ACTIVITY, len(sittings), len(languages))
        sittings.append(_sit(backend, language))
        progress.advance(ACTIVITY, len(sittings), len(languages))
    checks = [_check(name, sittings, words) for name in _THRESHOLDS]
    failed = any(check.status == "fail" for check in checks)
    return Fitness(
        model="local" if backend.spec.startswith("local") else backend.spec,
        verdict="mock" if backend.mock else "unfit" if failed else "fit",
        languages=list(languages),
        checks=checks,
    )


def _sit(backend: Backend, language: Language) -> Marks:
    if backend.examinee:
        return sit_as_chat(backend.examinee, language)
    return sit_as_judge(backend.judge, language)


def _check(name: CheckName, sittings: Sequence[Marks], words: Mapping[str, str]) -> Check:
    """The worse language decides, so that good English cannot hide bad Chinese."""
    bound, threshold = _THRESHOLDS[name]
    sign = 1 if bound == "at_least" else -1
    taken = [marks[name] for marks in sittings if name in marks]
    told = [[mark for mark in marks if mark is not None] for marks in taken]
    enough = [own for own, marks in zip(told, taken, strict=True) if 2 * len(own) >= len(marks)]
    worst = min(enough, key=lambda own: sign * sum(own) / len(own), default=[])
    measure = sum(worst) / len(worst) if worst else None
    status: Status = "unmeasured" if taken else "not_applicable"
    if measure is not None:
        status = "pass" if sign * measure >= sign * threshold else "fail"
    return Check(
        name=name,
        status=status,
        measure=measure and round(measure, 3),
        count=sum(worst),
        of=len(worst),
        bound=bound,
        threshold=threshold,
        counts=words[f"fitness-counts.{name}"],
        mend=words[f"fitness-mend.{name}"] if status == "fail" else "",
    )
