"""What each sentence of a statement does, and which concerns it meets.

A chat model is simply asked. The encoders name the acts with a fitted head, which cue words then
correct, and are asked about a concern only where a sentence comes close to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.casting.rating import entry_of, fit_to_concerns
from folkmoot.casting.statements.acts import TERMS, worth_of
from folkmoot.casting.statements.parts import clauses_of, sentences_of
from folkmoot.casting.statements.settling import settled
from folkmoot.core.errors import ModelError
from folkmoot.core.roles.appraiser import ACTS, Draft, Hope, Reading
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Scenario

# All assumed.
_UNREAD = 0.08
"""The chance of each act where there is no appraiser, and cues alone must show it."""
_CLOSE_CONCERN = 0.35
_CALLS_A_SENTENCE = 8
_MOST_PROBED = 2


@dataclass(frozen=True)
class ReadSentence:
    text: str
    clauses: tuple[tuple[str, Reading], ...]


def read_sentences(text: str, scenario: Scenario, backend: Backend) -> list[ReadSentence]:
    sentences = sentences_of(text)
    parts = [[own] if backend.writer else clauses_of(own) for own in sentences]
    readings = iter(_read([part for own in parts for part in own], scenario, backend))
    read = [
        ReadSentence(sentence, tuple((part, next(readings)) for part in own))
        for sentence, own in zip(sentences, parts, strict=True)
    ]
    return read if backend.writer else [_with_concerns(own, scenario, backend) for own in read]


def _read(parts: Sequence[str], scenario: Scenario, backend: Backend) -> list[Reading]:
    if backend.appraiser is None:
        return settled(parts, [dict.fromkeys(ACTS, _UNREAD)] * len(parts))
    hopes = tuple(Hope(c.id, c.want, c.fear) for c in scenario.concerns)
    draft = Draft(tuple(parts), scenario.proposal, hopes, scenario.language)
    readings = []
    for part, reading in zip(parts, backend.appraiser.read_draft(draft), strict=True):
        if reading is None:
            raise ModelError(
                f'{backend.spec} could not judge the sentence "{part}", so its statement cannot '
                "be compared. Choose a more capable model, or --model local."
            )
        readings.append(reading)
    return readings if backend.writer else settled(parts, [reading.acts for reading in readings])


def _with_concerns(sentence: ReadSentence, scenario: Scenario, backend: Backend) -> ReadSentence:
    concerns = [entry_of(concern) for concern in scenario.concerns]
    texts = [text for text, _ in sentence.clauses]
    fit = fit_to_concerns(backend.judge, texts, concerns, scenario.language).mean(axis=0)
    close = [
        (int(row), int(column))
        for row, column in sorted(np.argwhere(fit >= _CLOSE_CONCERN), key=lambda at: -fit[*at])
    ]
    # Reading and embedding a clause took two calls, and so does each probe.
    probes = min(_MOST_PROBED, _CALLS_A_SENTENCE // 2 - len(texts))
    probed = [at for at in close if _sets_terms(sentence.clauses[at[0]][1])][:probes]
    pairs = [
        (texts[row], pole)
        for row, column in probed
        for pole in (scenario.concerns[column].want, scenario.concerns[column].fear)
    ]
    borne_out = [verdict.yes if verdict else 0.0 for verdict in backend.judge.entail(pairs)]
    hopes = dict(zip(probed, np.subtract(borne_out[::2], borne_out[1::2]).tolist(), strict=True))
    clauses = []
    for row, (text, reading) in enumerate(sentence.clauses):
        meets = {
            concerns[column].id: _meeting(reading, float(fit[at]), hopes.get(at, 0.0))
            for column in range(len(concerns))
            if (at := (row, column)) in close
        }
        clauses.append((text, replace(reading, meets=meets)))
    return replace(sentence, clauses=tuple(clauses))


def _sets_terms(reading: Reading) -> bool:
    return not reading.acts or max(reading.acts, key=reading.acts.__getitem__) in TERMS


def _meeting(reading: Reading, closeness: float, hope: float) -> float:
    """A sentence serves a concern that it is close to as far as it does good, or says it will."""
    return closeness * float(np.clip(3 * worth_of(reading.acts) + 0.6 * hope, -1, 1))
