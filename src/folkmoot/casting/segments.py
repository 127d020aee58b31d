"""The groups that make up the crowd, and where each starts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from folkmoot.casting import catalogue
from folkmoot.casting.brief import Brief, mid_sentence, unique_id
from folkmoot.casting.catalogue import ConcernEntry, ConcernWording, GroupEntry, GroupWording, Words
from folkmoot.casting.direction import BANS, CHARGES, effect_on
from folkmoot.casting.proposal import announcing_passage, opening_passages
from folkmoot.core.language import detect_language, to_simplified
from folkmoot.core.tasks import AffectedGroup
from folkmoot.evidence.speech import is_subject
from folkmoot.worlds.platforms.scenario import Concern, Segment

# All assumed. A full tie is a firm opinion, short of unanimity.
FULL_LEANING = 0.45
DIVIDED = 0.1
FIRM = 0.3
CONCERN_WEIGHTS = (1.0, 0.6, 0.4)
_DOUBT_NAMED, DOUBT_GUESSED = 0.15, 0.25
FORUM_SHARE = {"late": 0.5, "steady": 0.35, "evening": 0.3, "daytime": 0.3, "early": 0.2}
MOST_GROUPS = 7
OWED = ("honesty", "redress")
"""The concerns that only an organisation in trouble raises."""
_PASSAGES_FOR_WRITER = 16


@dataclass(frozen=True)
class Stake:
    """A group, and how it stands to the proposal before anyone has spoken."""

    group: GroupEntry
    leaning: float
    doubt: float
    thing: str = ""
    speakers: tuple[str, ...] = ()
    """Passages in which its members speak."""
    by_speakers: bool = False
    """Its side comes from those passages, and not from the catalogue."""


def find_stakes(brief: Brief) -> list[Stake]:
    stakes = (_suggested_stakes(brief) or _trouble_stakes(brief) or _catalogue_stakes(brief))[
        :MOST_GROUPS
    ]
    public = catalogue.groups()["general_public"]
    # People with no stake of their own weigh whatever the documents dwell on.
    discussed = Counter(
        concern.id
        for passage in brief.most_relevant(brief.passages, 40)
        for concern in catalogue.concerns().values()
        if concern.words.find(passage.text) and (brief.trouble or concern.id not in OWED)
    )
    first = ["honesty"] if brief.trouble else []
    ranked = dict.fromkeys([*first, *(key for key, _ in discussed.most_common(3)), "fairness"])
    concerns = tuple(catalogue.concerns()[key] for key in ranked)[: len(CONCERN_WEIGHTS)]
    return [*stakes, Stake(replace(public, concerns=concerns), 0.0, _DOUBT_NAMED)]


def concerns_of(stakes: Sequence[Stake]) -> list[ConcernEntry]:
    return list({c.id: c for stake in stakes for c in stake.group.concerns}.values())


def concern_weights(stake: Stake) -> dict[str, float]:
    return {c.id: w for c, w in zip(stake.group.concerns, CONCERN_WEIGHTS, strict=False)}


def concern_sides(stakes: Sequence[Stake]) -> dict[str, float]:
    """For each concern, how far those who hold it are on one side."""
    sides = {}
    for concern in concerns_of(stakes):
        pulls = [stake.leaning * concern_weights(stake).get(concern.id, 0) for stake in stakes]
        sides[concern.id] = sum(pulls) / (sum(map(abs, pulls)) + 0.1)
    return sides


def write_concern(brief: Brief, concern: ConcernEntry) -> Concern:
    name, want, fear = map(brief.own, concern.wording[brief.language][:3])
    return Concern(id=concern.id, name=name, want=want, fear=fear)


def write_segments(brief: Brief, stakes: Sequence[Stake]) -> list[Segment]:
    total = sum(stake.group.size for stake in stakes)
    segments = []
    for stake in stakes:
        group = stake.group
        wording = group.wording[brief.language]
        naming = [p for p in brief.passages if group.words.find(p.text)]
        speaks = any(
            is_subject(to_simplified(p.text), *match.span(), strict=True)
            for p in naming
            for match in group.words.find(p.text)
        )
        why = brief.say("why_heard") if stake.by_speakers else brief.own(wording.stake)
        cites = stake.speakers or tuple(p.id for p in brief.most_relevant(naming, 2))
        segments.append(
            Segment(
                id=group.id,
                name=brief.own(wording.name).replace("{thing}", stake.thing),
                share=max(round(group.size / total, 3), 0.001),
                leaning=round(stake.leaning, 2) + 0.0,
                doubt=stake.doubt,
                voiced=speaks or bool(stake.speakers),
                why=why,
                concerns=concern_weights(stake),
                engagement=group.engagement,
                rhythm=group.rhythm,
                forum_share=FORUM_SHARE[group.rhythm],
                cites=tuple(dict.fromkeys(cites))[:3],
            )
        )
    return segments


def _trouble_stakes(brief: Brief) -> list[Stake]:
    ties = brief.trouble.kind.ties if brief.trouble else {}
    return [
        Stake(catalogue.groups()[key], FULL_LEANING * tie, _DOUBT_NAMED)
        for key, tie in ties.items()
    ]


def _catalogue_stakes(brief: Brief) -> list[Stake]:
    proposal = brief.proposal.text
    effects = {key: effect_on(t.words, proposal) for key, t in catalogue.topics().items()}
    signs = {
        key: 0 if e.setting else brief.implied_direction or e.sign
        for key, e in effects.items()
        if e
    }
    named = any(signs.values())
    sign = brief.direction
    if not named:
        signs |= dict.fromkeys(_topics_of_documents(brief), sign)
    pulls: dict[str, list[float]] = defaultdict(list)
    things: dict[str, str] = {}
    for key, direction in signs.items():
        topic, effect = catalogue.topics()[key], effects[key]
        in_language = effect and detect_language(proposal) == brief.language
        thing = (effect.phrase if effect and in_language else "") or brief.own(
            topic.thing[brief.language]
        )
        for group, tie in topic.ties.items():
            if (direction or tie > 0.5) and _is_present(catalogue.groups()[group], brief):
                pulls[group].append(direction * tie)
                things[group] = things.get(group) or thing
    if not any(map(any, pulls.values())):
        pulls |= {"directly_affected": [0.7 * sign], "reformers": [0.6], "change_wary": [-0.5]}
    if sign < 0 and len(pulls) < 5:
        if BANS.find(proposal):
            pulls.setdefault("libertarians", [-0.5])
        elif CHARGES.find(proposal) and "products" not in signs:
            pulls.setdefault("taxpayers", [0.3])
    doubt = _DOUBT_NAMED if named else DOUBT_GUESSED
    stakes = [
        Stake(catalogue.groups()[key], FULL_LEANING * fmean(pull), doubt, things.get(key, ""))
        for key, pull in pulls.items()
    ]
    return sorted(stakes, key=lambda stake: -stake.group.engagement)


def _is_present(group: GroupEntry, brief: Brief) -> bool:
    texts = [brief.proposal.text, *(passage.text for passage in brief.passages)]
    return not group.needs.pattern or any(group.needs.find(text) for text in texts)


def _topics_of_documents(brief: Brief) -> list[str]:
    """What kind of thing the proposal's subject is, from the passages about it."""
    # The first word of an English sentence is no name for being capitalised.
    named = re.findall(r"(?<![A-Za-z0-9])[A-Z0-9][A-Za-z0-9]{2,}", brief.proposal.text)
    names = Words(
        "|".join(name for name in named if not name.istitle() or brief.proposal.text.index(name))
    )
    closest = set(brief.most_relevant(brief.passages, 20))
    announcing = announcing_passage(opening_passages(brief.documents))
    scores: Counter[str] = Counter()
    for passage in dict.fromkeys([*brief.passages, *filter(None, [announcing])]):
        spans = [name.span() for name in names.find(passage.text)]
        if not (spans or passage in closest or passage == announcing):
            continue
        for topic in catalogue.topics().values():
            if found := topic.words.find(passage.text):
                # "The video app Clipz" says what Clipz is; a mere mention says less.
                beside = any(
                    m.start() - 2 <= e and s <= m.end() + 2 for m in found for s, e in spans
                )
                scores[topic.id] += 8 * beside + 6 * (passage == announcing) + (passage in closest)
    least = max(3, 0.6 * max(scores.values(), default=0))
    return [key for key, score in scores.most_common(2) if score >= least]


def _suggested_stakes(brief: Brief) -> list[Stake]:
    writer = brief.backend.writer
    if writer is None:
        return []
    passages = [p.text for p in brief.most_relevant(brief.passages, _PASSAGES_FOR_WRITER)]
    groups = writer.suggest_groups(brief.proposal.text, passages, brief.language) or []
    groups = list({group.name: group for group in groups}.values())
    taken = [*catalogue.concerns(), "general_public"]
    stakes = []
    for group in groups:
        taken.append(unique_id(group.name, taken))
        typical = 10 * group.size / fmean(g.size for g in groups)
        entry = _as_entry(brief, taken[-1], group, typical)
        stakes.append(Stake(entry, FULL_LEANING * group.leaning, DOUBT_GUESSED))
    return stakes


def _as_entry(brief: Brief, key: str, group: AffectedGroup, size: float) -> GroupEntry:
    wording = ConcernWording(group.concern, group.want, group.fear)
    concern = ConcernEntry(key, Words(), {"en": wording, "zh": wording})
    stake = brief.say("stake", want=mid_sentence(group.want.rstrip(".。")))
    return GroupEntry(
        id=key,
        size=size,
        engagement=round(0.5 + 0.4 * abs(group.leaning), 2),
        rhythm="evening",
        concerns=(concern,),
        words=Words(re.escape(to_simplified(group.name))),
        needs=Words(),
        wording={brief.language: GroupWording(group.name, stake)},
    )
