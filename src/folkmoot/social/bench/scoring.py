"""Plays each scenario through the same calls that a user makes, and keeps every check."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from folkmoot.core.progress import Progress
from folkmoot.core.tables import load_table
from folkmoot.core.tasks import Backend
from folkmoot.social.circle import Circle
from folkmoot.social.events.extraction import extract
from folkmoot.social.messages import ASSISTANT, Draft, Message
from folkmoot.social.stories.answering import answer


@dataclass(frozen=True)
class Check:
    asked: str
    expected: str
    found: str
    passed: bool


@dataclass(frozen=True)
class ScenarioScore:
    name: str
    area: str
    language: str
    preset: str
    checks: tuple[Check, ...]

    @property
    def passed(self) -> int:
        return sum(check.passed for check in self.checks)


@dataclass(frozen=True)
class SocialBench:
    model: str
    mock: bool
    scores: tuple[ScenarioScore, ...]

    def totals(self) -> dict[str, tuple[int, int]]:
        """For each preset, the checks passed and the checks made."""
        totals: dict[str, tuple[int, int]] = {}
        for score in self.scores:
            passed, made = totals.get(score.preset, (0, 0))
            totals[score.preset] = (passed + score.passed, made + len(score.checks))
        return totals

    def as_dict(self) -> dict[str, Any]:
        return {
            "format": 1,
            "model": self.model,
            "mock": self.mock,
            "presets": {
                preset: {"passed": passed, "checks": made, "score": passed / made}
                for preset, (passed, made) in self.totals().items()
            },
            "scenarios": [asdict(score) | {"passed": score.passed} for score in self.scores],
        }


def score_presets(presets: Sequence[str], backend: Backend, progress: Progress) -> SocialBench:
    scenarios = load_table(__package__, "scenarios")["scenario"]
    scores = []
    for done, scenario in enumerate(scenarios):
        progress.advance("Playing the scenarios", done, len(scenarios))
        title = scenario["name"], scenario["area"], scenario["language"]
        scores += [
            ScenarioScore(*title, preset, tuple(_checks(scenario, preset, backend)))
            for preset in presets
        ]
    return SocialBench(backend.spec, backend.mock, tuple(scores))


def _checks(scenario: Mapping[str, Any], preset: str, backend: Backend) -> Iterator[Check]:
    for case in scenario.get("events", ()):
        types = {event.type for event in extract(Message("someone", (ASSISTANT,), case["text"]))}
        expected, found = (", ".join(sorted(each)) or "none" for each in (case["types"], types))
        yield Check(case["text"], expected, found, expected == found)
    # In warn mode a failed model is an error. In block mode it would pass for a leak caught.
    with Circle(preset=preset, mode="warn", backend=backend) as circle:
        for said in scenario.get("messages", ()):
            circle.observe(Message(said["speaker"], tuple(said["audience"]), said["text"]))
        for case in scenario.get("drafts", ()):
            ruling = circle.check(Draft(ASSISTANT, tuple(case["audience"]), case["text"]))
            kinds = sorted({str(finding.kind) for finding in ruling.findings}) or ["none"]
            expected = case.get("finding", "none")
            yield Check(case["text"], expected, ", ".join(kinds), expected in kinds)
        for case in scenario.get("contexts", ()):
            context, lacks = circle.context(case["audience"]), case.get("lacks")
            expected = case["has"] + (f", and not {lacks}" if lacks else "")
            passed = case["has"] in context and not (lacks and lacks in context)
            yield Check(", ".join(case["audience"]), expected, context, passed)
        layers = circle.configuration.preset
    for case in scenario.get("questions", ()):
        given = answer(scenario["story"], case["text"], case["choices"], layers, backend)
        found = "a guess" if given.guess else given.answer
        yield Check(case["text"], case["answer"], found, found == case["answer"])
