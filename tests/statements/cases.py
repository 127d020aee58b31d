"""A small crisis to judge statements in, with no casting."""

from folkmoot.casting.rating import known_concern
from folkmoot.casting.statements import appraise_arms
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import local_backend
from folkmoot.models.mock import MockJudge
from folkmoot.store.ledger import Ledger
from folkmoot.worlds.platforms.scenario import Arm, Narrative, Principal, Scenario, Segment
from tests.needs import local_judge

APOLOGY = "We are sorry. This was our fault. Every owner will get a full refund."
DENIAL = "There is nothing wrong with it. Customers misused it. We will not offer refunds."


def local():
    return local_backend("local", local_judge())


def mock(ledger=None):
    return Backend("mock", MockJudge(ledger or Ledger(None)), mock=True)


def crisis(concerns=("redress", "safety", "honesty", "business"), **changes):
    outline = Scenario(
        **{
            "question": "What should Acme say?",
            "proposal": "Taking the side of Acme Tools over the recall",
            "segments": [Segment(id="all", name="All", share=1)],
            "narratives": [
                Narrative(id="harm", name="Harm", text="A drill hurt a man.", stance=-1)
            ],
            "principals": [
                Principal(id="league", name="Buyers League (BL)", stance=-0.8),
                Principal(id="fan", name="Ada Moss", kind="person", stance=0.9),
                Principal(id="acme", name="Acme Tools Ltd", stance=0.8),
            ],
        }
        | changes
    )
    known = tuple(known_concern(key, outline) for key in concerns)
    return outline.model_copy(update={"concerns": known})


def with_arms(scenario, *texts, speaker="acme"):
    arms = tuple(Arm(name=f"arm{n}", text=text, speaker=speaker) for n, text in enumerate(texts))
    return scenario.model_copy(update={"arms": arms})


def appraisals(backend, *texts, scenario=None, speaker="acme"):
    judged = appraise_arms(with_arms(scenario or crisis(), *texts, speaker=speaker), backend)
    return [arm.appraisal for arm in judged.arms]


def worth(appraisal):
    return sum(appraisal.appeal.values()) / len(appraisal.appeal)
