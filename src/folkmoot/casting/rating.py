"""How far a text speaks to a concern, and which concerns a group would have."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting import catalogue
from folkmoot.casting.catalogue import ConcernEntry, ConcernWording, GroupEntry, Words
from folkmoot.casting.segments import CONCERN_WEIGHTS
from folkmoot.core.language import Language, detect_language, is_traditional, to_traditional
from folkmoot.core.tasks import Backend, Judge
from folkmoot.worlds.platforms.scenario import Concern, Scenario


def fit_to_concerns(
    judge: Judge,
    texts: Sequence[str],
    concerns: Sequence[ConcernEntry],
    language: Language,
    vectors: NDArray[np.float32] | None = None,
) -> NDArray[np.float64]:
    """[witness, text, concern]: the cheap signs that a text touches a concern, each 0 to 1."""
    if not texts:
        return np.zeros((2, 0, len(concerns)))
    poles = [pole for concern in concerns for pole in concern.wording[language][1:3]]
    vectors = judge.embed(texts) if vectors is None else vectors
    cosines = (vectors @ judge.embed(poles).T).reshape(len(texts), -1, 2).max(axis=2)
    meaning = np.clip((cosines.astype(np.float64) - 0.15) / 0.4, 0, 1)
    hits = np.array([[len(concern.words.find(text)) for concern in concerns] for text in texts])
    worded = np.array([bool(concern.words.pattern) for concern in concerns])
    return np.stack([meaning, np.where(worded, 1 - 0.35**hits, meaning)])


def rate_arguments(
    judge: Judge, texts: Sequence[str], concerns: Sequence[ConcernEntry], language: Language
) -> NDArray[np.float64]:
    """The cheap signs, and the judge's: does the text hold out the hope, or raise the fear?"""
    pairs = [
        (text, pole)
        for text in texts
        for concern in concerns
        for pole in concern.wording[detect_language(text)][1:3]
    ]
    verdicts = [np.nan if v is None else v.yes for v in judge.entail(pairs)]
    judged = np.fmax.reduce(np.reshape(verdicts, (len(texts), len(concerns), 2)), axis=2)
    return np.concatenate([fit_to_concerns(judge, texts, concerns, language), judged[np.newaxis]])


def kinds_of(concern: Concern) -> frozenset[str]:
    """The catalogue's concerns that this one amounts to, whoever worded it."""
    if concern.id in catalogue.concerns():
        return frozenset({concern.id})
    text = f"{concern.id.replace('_', ' ')} {concern.name} {concern.want} {concern.fear}"
    return frozenset(key for key, entry in catalogue.concerns().items() if entry.words.find(text))


def entry_of(concern: Concern) -> ConcernEntry:
    """In the scenario's own words, with the catalogue's cues where it has any."""
    wording = ConcernWording(concern.name, concern.want, concern.fear)
    cues = "|".join(catalogue.concerns()[key].words.pattern for key in sorted(kinds_of(concern)))
    return ConcernEntry(concern.id, Words(cues), {"en": wording, "zh": wording})


def rate_narratives(scenario: Scenario, concern_ids: Iterable[str], backend: Backend) -> Scenario:
    """Rate each narrative that takes a side on those of the concerns that its appeal lacks."""
    wanted = set(concern_ids)
    concerns = [entry_of(concern) for concern in scenario.concerns if concern.id in wanted]
    unrated = [
        n for n in scenario.narratives if n.stance and any(c.id not in n.appeal for c in concerns)
    ]
    if not unrated:
        return scenario
    texts = [narrative.text for narrative in unrated]
    means = np.nanmean(rate_arguments(backend.judge, texts, concerns, scenario.language), axis=0)
    appeals = {
        narrative.id: {c.id: round(float(mean), 2) for c, mean in zip(concerns, row, strict=True)}
        for narrative, row in zip(unrated, means, strict=True)
    }
    narratives = tuple(
        n.model_copy(update={"appeal": appeals.get(n.id, {}) | n.appeal})
        for n in scenario.narratives
    )
    return scenario.model_copy(update={"narratives": narratives})


def concerns_for(
    scenario: Scenario, description: str, backend: Backend
) -> tuple[Scenario, dict[str, float]]:
    """The concerns of a group so described, and a scenario that has them all, rated.

    Those that the description names come first, then those of the catalogue's group that it names.
    Failing both, the judge picks the closest of the scenario's own.
    """
    own = [entry_of(concern) for concern in scenario.concerns]
    named = [c for c in (*own, *catalogue.concerns().values()) if c.words.find(description)]
    group = _group_named(description, scenario, backend.judge)
    chosen = [concern.id for concern in (*named, *(group.concerns if group else ()))]
    if not chosen:
        offered = own or list(catalogue.concerns().values())
        poles = [" ".join(concern.wording[scenario.language][:3]) for concern in offered]
        closeness = backend.judge.embed(poles) @ backend.judge.embed([description])[0]
        chosen = [offered[place].id for place in np.argsort(-closeness, kind="stable")]
    weights = dict(zip(dict.fromkeys(chosen), CONCERN_WEIGHTS, strict=False))
    new = [key for key in weights if all(concern.id != key for concern in own)]
    concerns = (*scenario.concerns, *(known_concern(key, scenario) for key in new))
    widened = scenario.model_copy(update={"concerns": concerns})
    return rate_narratives(widened, new, backend), weights


def _group_named(description: str, scenario: Scenario, judge: Judge) -> GroupEntry | None:
    groups = [group for group in catalogue.groups().values() if group.words.find(description)]
    if len(groups) < 2:
        return next(iter(groups), None)
    # "Drivers" names both motorists and transport workers.
    names = [group.wording[scenario.language].name.replace("{thing}", "") for group in groups]
    return groups[int(np.argmax(judge.embed(names) @ judge.embed([description])[0]))]


def known_concern(key: str, scenario: Scenario) -> Concern:
    wording = catalogue.concerns()[key].wording[scenario.language][:3]
    name, want, fear = (
        map(to_traditional, wording) if is_traditional(scenario.question) else wording
    )
    return Concern(id=key, name=name, want=want, fear=fear)
