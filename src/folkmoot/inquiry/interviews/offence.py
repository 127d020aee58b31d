"""The sentence of a statement that hurts most with one member of the crowd."""

from dataclasses import dataclass

from folkmoot.inquiry.interviews.memory import Memory
from folkmoot.inquiry.respondents.minds import CONVINCING
from folkmoot.worlds.platforms.arms import objection_id
from folkmoot.worlds.platforms.scenario import Concern, Sentence


@dataclass(frozen=True)
class Offence:
    id: str
    sentence: Sentence
    concern: Concern | None
    """The concern of theirs that it offends."""


def offence_in(memory: Memory, narrative: int) -> Offence | None:
    """None unless this is a statement that put them off, and a sentence of it was judged to hurt.

    A sentence hurts a person as much as the objection to it would appeal to them. Where they
    would share no objection, its effect on people in general decides.
    """
    if memory.principal or narrative != memory.statement or memory.appeal(narrative) >= 0:
        return None
    arm = next(arm for arm in memory.moment.study.scenario.arms if arm.name == memory.moment.arm)
    if arm.appraisal is None:
        return None
    sentences, ids = arm.appraisal.sentences, [row.id for row in memory.scenario.narratives]
    hurting = [place for place, sentence in enumerate(sentences) if sentence.effect < 0]
    if not hurting:
        return None
    objections = [
        (place, ids.index(objection_id(position)))
        for position, objection in enumerate(arm.appraisal.objections)
        for place in hurting
        if objection.sentence in sentences[place].text
    ]
    place, cause = max(
        (pair for pair in objections if memory.appeal(pair[1]) > CONVINCING),
        key=lambda pair: memory.appeal(pair[1]),
        default=(min(hurting, key=lambda place: sentences[place].effect), narrative),
    )
    return Offence(f"scn-sentence.{arm.name}.{place}", sentences[place], memory.touched(cause))
