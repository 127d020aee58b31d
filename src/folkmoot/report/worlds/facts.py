"""Where each number in the report on a world comes from."""

from folkmoot.report.figures import Numbers
from folkmoot.study.worlds.agreement import agreements, confidence_of
from folkmoot.study.worlds.results import acted_by
from folkmoot.study.worlds.runs import WorldStudy

SIZE = "cfg-study"
ACTING = "run-acting"
EXPECTED = "run-expected"


class WorldFacts(Numbers):
    def __init__(self, study: WorldStudy) -> None:
        super().__init__(study.find)
        self.study = study
        self._readers |= {"cfg": self._of_plan, "run": self._of_runs, "ans": self._of_answer}
        self.agreements = agreements(study)

    def series(self, source: str, field: str) -> tuple[float, ...]:
        """Also the `steps`, or an edge, of `band-ARM.METRIC`."""
        if not source.startswith("band-"):
            return super().series(source, field)
        arm, metric = source.removeprefix("band-").split(".")
        if (curve := self.study.curve(self.study.name_of[arm], metric)) is None:
            return ()
        steps, band = curve
        return tuple(map(float, steps if field == "steps" else getattr(band, field)))

    def _of_plan(self, source: str, field: str) -> float:
        plan = self.study.plan
        counts = {"agents": sum(plan.agents.values()), "arms": len(plan.arms)}
        counts |= {f"agents.{kind}": count for kind, count in plan.agents.items()}
        return float(counts[field] if field in counts else getattr(plan, field))

    def _of_runs(self, source: str, field: str) -> float:
        return self._of_expected(field) if source == EXPECTED else self._of_acting(field)

    def _of_expected(self, field: str) -> float:
        """`N.FIELD` of one line, or a count of the lines."""
        place, _, name = field.rpartition(".")
        if place:
            if (value := getattr(self.agreements[int(place)], name)) is None:
                raise LookupError(field)
            return float(value)
        judged = [each.agrees for each in self.agreements if each.agrees is not None]
        counts = {"judged": len(judged), "agreeing": sum(judged)}
        return {**counts, "confidence": confidence_of(self.study.plan)}[field]

    def _of_acting(self, field: str) -> float:
        if field == "stand-ins":
            return len({each for outcome in self.study.outcomes for each in outcome.stand_ins})
        return len(acted_by(self.study)[field])

    def _of_answer(self, source: str, field: str) -> float:
        """`ans-ARM.RUN.N`."""
        arm, repeat, place = source.removeprefix("ans-").split(".")
        if field == "run":
            return int(repeat)
        outcome = self.study.arms[self.study.name_of[arm]].outcomes[int(repeat)]
        return float(getattr(outcome.answers[int(place)], field))
