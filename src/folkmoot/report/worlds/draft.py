"""The report on a world in the making: its names and estimates, ready to be cited."""

from math import isinf

from folkmoot.report.pen import Pen
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.record import Phrase
from folkmoot.report.worlds.facts import WorldFacts
from folkmoot.study.contrasts import Contrast
from folkmoot.study.estimates import Estimate
from folkmoot.study.worlds.runs import WorldStudy

MOST_CHARTED = 8
_OWN = "world-"
"""A table of phrases with this prefix takes the place of the one without it."""


class WorldDraft(Pen):
    facts: WorldFacts

    def __init__(self, study: WorldStudy) -> None:
        phrases = Phrasebook(study.plan.language)
        phrases.templates |= {
            key.removeprefix(_OWN): template
            for key, template in phrases.templates.items()
            if key.startswith(_OWN)
        }
        super().__init__(WorldFacts(study), phrases)
        self.study, self.plan = study, study.plan
        self.metrics = study.metrics
        """Their slugs, in the order in which they are shown."""
        leading = [slug for slug in self.metrics if self.name(slug) in self.plan.shown]
        self.charted = self.metrics[: len(leading) or MOST_CHARTED]

    def name(self, quantity: str) -> str:
        return self.study.quantities[quantity].name

    def ranged(self, found: Estimate | None) -> Phrase:
        """The mean and its interval. One run has no interval, nor have runs that all agree."""
        if found is None:
            return self.say("world.no-value")
        is_share = self.study.quantities[found.quantity].choice is not None
        format = "change" if isinstance(found, Contrast) else "percent" if is_share else "number"
        if (
            len(found.values) < 2
            or isinf(found.high)
            or found.values.max() - found.values.min() < 1e-12
        ):
            return self.amount(found.id, "mean", format)
        return self.interval(found.id, format)

    def value(self, arm: str, quantity: str) -> Phrase:
        return self.ranged(self.study.estimate(arm, quantity))
