"""What each sentence of a statement does, and which concerns it meets.

A chat model is simply asked. The encoders name the acts with a fitted head, which cue words then
correct, and are asked about a concern only where a sentence comes close to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.casting.rating import entry_of, fit_to_concerns, kinds_of
from folkmoot.casting.statements.acts import TERMS, acts, worth_of
from folkmoot.casting.statements.amounts import with_amounts
from folkmoot.casting.statements.impositions import makes_rules
from folkmoot.casting.statements.parts import Clause, clauses_in
from folkmoot.casting.statements.settling import settled
from folkmoot.casting.statements.shortfalls import with_shortfalls
from folkmoot.casting.statements.targets import with_targets
from folkmoot.core.errors import ModelError
from folkmoot.core.roles.appraiser import RULES, Draft, Hope, Reading
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Concern, Scenario

# All assumed.
_CLOSE_CONCERN = 0.3
_MOST_PROBES = 4
"""For a statement, at two calls each. Reading a clause takes two more."""


@dataclass(frozen=True)
class ReadSentence:
    text: str
    clauses: tuple[tuple[Clause, Reading], ...]
    """A title has none."""


def read_sentences(
    text: str, scenario: Scenario, backend: Backend, side: int = 1
) -> list[ReadSentence]:
    """With `side` at -1 the speaker is a critic, whose words need only touch a concern."""
    sentences = clauses_in(text, whole=backend.writer is not None)
    clauses = [clause for _, own in sentences for clause in own]
    unread = iter(_read_clauses(clauses, scenario, backend, side) if clauses else ())
    return [
        ReadSentence(sentence, tuple((clause, next(unread)) for clause in own))
        for sentence, own in sentences
    ]


def _read_clauses(
    clauses: Sequence[Clause], scenario: Scenario, backend: Backend, side: int
) -> list[Reading]:
    texts = [clause.text for clause in clauses]
    readings = _read_acts(clauses, scenario, backend)
    if side > 0:
        readings = with_shortfalls(clauses, readings, in_trouble=not makes_rules(scenario))
    readings = [with_amounts(*each, scenario) for each in zip(texts, readings, strict=True)]
    if backend.writer:
        return readings
    readings = _with_concerns(texts, readings, scenario, backend, side)
    if side < 0:
        return readings
    return [with_targets(*each, scenario) for each in zip(clauses, readings, strict=True)]


def _read_acts(clauses: Sequence[Clause], scenario: Scenario, backend: Backend) -> list[Reading]:
    parts = [clause.text for clause in clauses]
    rules = makes_rules(scenario)
    if backend.appraiser is None:
        return settled(clauses, [{}] * len(parts), makes_rules=rules)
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
    if backend.writer:
        return readings
    return settled(clauses, [reading.acts for reading in readings], makes_rules=rules)


def _with_concerns(
    texts: Sequence[str],
    readings: Sequence[Reading],
    scenario: Scenario,
    backend: Backend,
    side: int,
) -> list[Reading]:
    concerns = scenario.concerns
    entries = [entry_of(concern) for concern in concerns]
    fit = fit_to_concerns(backend.judge, texts, entries, scenario.language).mean(axis=0)
    close = [(row, column) for row, column in np.argwhere(fit >= _CLOSE_CONCERN).tolist()]
    open_questions = [at for at in close if side > 0 and _sets_terms(readings[at[0]])]
    probed = sorted(open_questions, key=lambda at: -fit[at])[:_MOST_PROBES]
    pairs = [
        (texts[row], pole)
        for row, column in probed
        for pole in (concerns[column].want, concerns[column].fear)
    ]
    borne_out = [verdict.yes if verdict else 0.0 for verdict in backend.judge.entail(pairs)]
    hopes = dict(zip(probed, np.subtract(borne_out[::2], borne_out[1::2]).tolist(), strict=True))
    meets: list[dict[str, float]] = [{} for _ in texts]
    for at in close:
        row, column = at
        service = _service(readings[row], hopes.get(at, 0.0)) if side > 0 else 1
        if side > 0 and _is_aim(readings[row], concerns[column]):
            service = max(service, 0)
        meets[row][concerns[column].id] = float(fit[at]) * service
    return [replace(reading, meets=own) for reading, own in zip(readings, meets, strict=True)]


def _sets_terms(reading: Reading) -> bool:
    return not reading.acts or max(reading.acts, key=reading.acts.__getitem__) in TERMS


def _is_aim(reading: Reading, concern: Concern) -> bool:
    """A ban that speaks of safety is there for safety's sake, and does not threaten it."""
    rules = [act for act in RULES if act in reading.acts]
    return any(kinds_of(concern) & acts()[rule].spares for rule in rules)


def _service(reading: Reading, hope: float) -> float:
    """A sentence serves a concern that it is close to as far as it does good, or says it will."""
    return float(np.clip(3 * worth_of(reading.acts) + 0.6 * hope, -1, 1))
