"""From what the sentences do to how the statement lands. No model is asked here."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from folkmoot.casting.rating import kinds_of
from folkmoot.casting.statements.acts import CLEAR_ACT, phrases_of
from folkmoot.casting.statements.appeal import appeal_of, critic_appeal, rounded, strengths_of
from folkmoot.casting.statements.objections import objections_to
from folkmoot.casting.statements.reading import ReadSentence
from folkmoot.casting.statements.shortfalls import GIFTS
from folkmoot.core.roles.appraiser import Reading
from folkmoot.worlds.platforms.scenario import Scenario, Sentence, StatementAppraisal

# All assumed.
_SURE, _UNSURE = 0.1, 0.2
_EMPTINESS = 0.08
"""What a statement loses by asking for attention and doing nothing with it."""


def weigh(read: Sequence[ReadSentence], scenario: Scenario, side: int) -> StatementAppraisal:
    """With `side` at -1 the speaker is a critic, who has nothing to answer for."""
    kinds = {concern.id: kinds_of(concern) for concern in scenario.concerns}
    land = appeal_of if side > 0 else critic_appeal
    say = phrases_of(scenario)
    sentences = []
    for sentence in read:
        own = [reading for _, reading in sentence.clauses]
        sentences.append(
            Sentence(
                text=sentence.text,
                reads_as=tuple(say[key] for key in _deeds(own) if side > 0),
                effect=rounded(fmean(land(own, kinds).values())),
            )
        )
    readings = [reading for sentence in read for _, reading in sentence.clauses]
    clarity = fmean([max(reading.acts.values(), default=0) for reading in readings] or [0])
    # A poor offer has been marked down already, and is not nothing.
    substance = sum(strengths_of(readings).values()) + any(own.shortfalls for own in readings)
    emptiness = _EMPTINESS * max(1 - substance, 0) if side > 0 else 0
    appeal = land(readings, kinds)
    return StatementAppraisal(
        stance=side,
        appeal={concern: rounded(value - emptiness) for concern, value in appeal.items()},
        doubt=rounded(_UNSURE + (_SURE - _UNSURE) * min(clarity, 1)),
        sentences=tuple(sentences),
        objections=objections_to(read, kinds, say) if side > 0 else (),
    )


def _deeds(readings: Sequence[Reading]) -> Iterator[str]:
    """The keys of the phrases for what a sentence does, and on what terms."""
    terms = dict.fromkeys(kind for reading in readings for kind in reading.shortfalls)
    strengths = strengths_of(readings)
    offer = max(GIFTS, key=lambda gift: strengths.get(gift, 0)) if terms else None
    yield from (f"act.{act}" for act, own in strengths.items() if own >= CLEAR_ACT or act == offer)
    yield from (f"shortfall.{kind}" for kind in terms)
