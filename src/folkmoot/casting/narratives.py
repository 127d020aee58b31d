"""The live arguments, and how each meets each concern."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.actors import Actor
from folkmoot.casting.brief import Brief, mid_sentence
from folkmoot.casting.catalogue import ConcernEntry, Words
from folkmoot.casting.leans import Saying, read_leans
from folkmoot.casting.rating import fit_to_concerns, rate_arguments
from folkmoot.casting.segments import DIVIDED, FIRM, OWED, Stake, concern_sides, concerns_of
from folkmoot.casting.trouble import HARMS
from folkmoot.core.graph import CLEAR_SIDE
from folkmoot.core.language import has_han
from folkmoot.worlds.platforms.scenario import Narrative

NEWS = "news"
_EACH_SIDE = 4
_UNSPOKEN_CANDIDATES = 20
_CLEAR_ARGUMENT = 0.45
_NEAR_BEST = 0.65
_ARGUES = Words(
    r"will\b|would|could|should|because|risk|fear|concern|warn|argu|result(?:s|ing) in|lead to|"
    r"intended to|ensur|prevent|"
    r"将|会(?![议场])|可能|应该|因为|因此|由于|导致|担心|认为|同意|才能|让"
)


@dataclass(frozen=True)
class _Argument:
    text: str
    lean: float
    cites: tuple[str, ...]
    strength: float
    speaker: tuple[str, ...] = ()
    """Its speaker's names, which say nothing of what it is about."""

    @property
    def point(self) -> str:
        return reduce(lambda text, name: text.replace(name, ""), self.speaker, self.text)


def find_narratives(
    brief: Brief, stakes: Sequence[Stake], actors: Sequence[Actor]
) -> list[Narrative]:
    """The best argument for each concern on each side, then the news itself."""
    concerns = concerns_of(stakes)
    news = _news(brief)
    arguments = _spoken_arguments(actors) + _unspoken_arguments(brief, stakes, actors)
    arguments = [argument for argument in arguments if argument.cites != news.cites]
    chosen = _best_arguments(brief, stakes, arguments)
    _add_unfiled_arguments(arguments, chosen)
    _add_missing_arguments(brief, stakes, chosen)
    slots = sorted(chosen, key=lambda slot: not slot[1])
    texts = [chosen[slot].text for slot in slots]
    witnesses = rate_arguments(brief.backend.judge, texts, concerns, brief.language)
    narratives = [
        _narrative(brief, slot[0], chosen[slot], concerns, witnesses[:, row])
        for row, slot in enumerate(slots)
    ]
    return [*narratives, news]


def _best_arguments(
    brief: Brief, stakes: Sequence[Stake], arguments: Sequence[_Argument]
) -> dict[tuple[str, bool], _Argument]:
    """By concern and side."""
    concerns, sides = concerns_of(stakes), concern_sides(stakes)
    points = [argument.point for argument in arguments]
    meaning, words = fit_to_concerns(brief.backend.judge, points, concerns, brief.language)
    fit = meaning + words
    offers = [
        (fit[at] + 0.3 * np.sign(a.lean) * sides[c.id] + a.strength, c.id, a)
        for row, a in enumerate(arguments)
        for column, c in enumerate(concerns)
        if meaning[at := (row, column)] >= _least_meaning(a, named=words[at] >= 0.5)
        and fit[at] >= _NEAR_BEST * fit[row].max()
    ]
    chosen: dict[tuple[str, bool], _Argument] = {}
    for _, concern, argument in sorted(offers, key=lambda offer: -offer[0]):
        in_favour = argument.lean > 0
        used = any(argument.cites == other.cites for other in chosen.values())
        if not used and sum(side == in_favour for _, side in chosen) < _EACH_SIDE:
            chosen.setdefault((concern, in_favour), argument)
    return chosen


def _least_meaning(argument: _Argument, *, named: bool) -> float:
    """Less closeness will do where the text names the concern, above all if it leans hard."""
    if named:
        return 0 if argument.strength > 0.6 else 0.3
    return 0.7 if _ARGUES.find(argument.text) else np.inf


def _spoken_arguments(actors: Sequence[Actor]) -> list[_Argument]:
    """A remark that gives a reason argues for its speaker's side, unless it leans the other way."""
    arguments = []
    for actor in (actor for actor in actors if abs(actor.stance) >= CLEAR_SIDE):
        entity = actor.entity
        names = tuple(filter(None, (entity.name, entity.title, *entity.aliases)))
        for remark in actor.remarks:
            text = remark.utterance.text.strip("，；, ")
            strength = remark.lean.value * np.sign(actor.stance) + 0.4 * bool(_ARGUES.find(text))
            if strength > 0.2 and _is_quotable(text):
                cites = (remark.utterance.passage.id,)
                arguments.append(_Argument(text, actor.stance, cites, 0.5 + strength, names))
    return arguments


def _unspoken_arguments(
    brief: Brief, stakes: Sequence[Stake], actors: Sequence[Actor]
) -> list[_Argument]:
    spoken = {r.utterance.passage.id for a in actors for r in a.remarks}
    concerns = concerns_of(stakes)
    telling = HARMS if brief.trouble else _ARGUES
    promise = {
        p: brief.relevance[p.id] + 0.1 * min(len(_ARGUES.find(p.text)), 3) + 0.1 * min(touched, 3)
        for p in brief.passages
        if p.id not in spoken and _is_quotable(p.text) and telling.find(p.text)
        if (touched := sum(len(concern.words.find(p.text)) for concern in concerns))
    }
    passages = sorted(promise, key=lambda p: -promise[p])[:_UNSPOKEN_CANDIDATES]
    leans = [
        lean.witnessed for lean in read_leans(brief, stakes, [Saying(p.text) for p in passages])
    ]
    return [
        _Argument(passage.text, lean, (passage.id,), abs(lean))
        for passage, lean in zip(passages, leans, strict=True)
        if abs(lean) >= _CLEAR_ARGUMENT
    ]


def _is_quotable(text: str) -> bool:
    """A whole sentence of a length to post: no form field, link or question."""
    if re.search(r"https?:|@|[?？]$", text):
        return False
    if has_han(text):
        return 12 <= len(text) <= 140
    return len(text) <= 380 and sum(word.islower() for word in text.split()) >= 5


def _add_unfiled_arguments(
    arguments: Sequence[_Argument], chosen: dict[tuple[str, bool], _Argument]
) -> None:
    """A side's own words come before stock ones, even where they name no known concern."""
    for number, argument in enumerate(sorted(arguments, key=lambda argument: -argument.strength)):
        allies = [other for (_, side), other in chosen.items() if side == (argument.lean > 0)]
        heard = any(argument.speaker == o.speaker or argument.cites == o.cites for o in allies)
        if argument.speaker and not heard and len(allies) < _EACH_SIDE - 1:
            chosen[f"remark_{number + 1}", argument.lean > 0] = argument


def _add_missing_arguments(
    brief: Brief, stakes: Sequence[Stake], chosen: dict[tuple[str, bool], _Argument]
) -> None:
    """A firm group will argue from its first concern, whether or not the documents do."""
    for stake in sorted(stakes, key=lambda stake: -abs(stake.leaning)):
        # The other stock arguments are about a measure, and would not fit a trouble.
        concerns = [c for c in stake.group.concerns if c.id in OWED or not brief.trouble]
        in_favour = stake.leaning > 0
        made = sum(side == in_favour for _, side in chosen)
        if not concerns or abs(stake.leaning) < (FIRM if made else DIVIDED) or made >= _EACH_SIDE:
            continue
        concern = concerns[0]
        wording = concern.wording[brief.language]
        text = (
            (wording.argument_for or wording.want)
            if in_favour
            else (wording.argument_against or wording.fear)
        )
        chosen.setdefault(
            (concern.id, in_favour), _Argument(brief.own(text), 1 if in_favour else -1, (), 0)
        )


def _narrative(
    brief: Brief,
    about: str,
    argument: _Argument,
    concerns: Sequence[ConcernEntry],
    witnesses: NDArray[np.float64],
) -> Narrative:
    side = "for" if argument.lean > 0 else "against"
    appeal = dict(zip((c.id for c in concerns), np.nanmean(witnesses, axis=0), strict=True))
    if concern := next((c for c in concerns if c.id == about), None):
        appeal[about] = max(appeal[about], 0.5)
        wording = mid_sentence(brief.own(concern.wording[brief.language].name))
        name = brief.say(f"narrative_{side}", concern=wording)
    else:
        name = brief.say(f"own_{side}", speaker=argument.speaker[0])
    return Narrative(
        id=f"{side}_{about}",
        name=name,
        text=argument.text,
        stance=0.8 if argument.lean > 0 else -0.8,
        appeal={key: round(float(value), 2) for key, value in appeal.items() if value >= 0.05},
        # The witnesses' disagreement is the measure of how little the ratings can be trusted.
        doubt=round(max(0.1, float(np.nanstd(witnesses, axis=0).mean())), 2),
        cites=argument.cites,
        # A stock argument has to occur to someone; a published one is already about.
        familiar=0.1 if argument.cites else 0.05,
    )


def _news(brief: Brief) -> Narrative:
    # Documents open with their news.
    opening = [passage for passage in brief.passages if _is_quotable(passage.text)]
    opening = opening[: 1 if brief.trouble else 4]
    passage = brief.most_relevant(opening or brief.passages, 1)[0]
    return Narrative(
        id=NEWS, name=brief.say("news"), text=passage.text, stance=0, doubt=0, cites=(passage.id,)
    )
