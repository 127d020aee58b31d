"""Whether a model's words claim more than the computed verdict does."""

import re

from folkmoot.core.language import to_simplified
from folkmoot.inquiry.naming import Naming, named_in
from folkmoot.report.cues import clause_around, cue
from folkmoot.report.dossier import Dossier
from folkmoot.report.wording import has_the_edge
from folkmoot.study.ranking import Ranking, rank_by_segment
from folkmoot.worlds.platforms.arms import BASELINE


def overstates(text: str, own: str, dossier: Dossier) -> bool:
    """`own` is `text` with its quotations blanked: a quoted speaker may claim what they like."""
    namings = named_in(text, dossier.subjects)
    arms = [each for each in namings if each.subject.kind == "arm"]
    segments = [each.subject.id for each in namings if each.subject.kind == "segment"]
    words = to_simplified(own)
    for naming in namings:
        words = words[: naming.start] + "_" * (naming.end - naming.start) + words[naming.end :]
    if _overstates_a_side(words, [each.subject.id for each in arms], segments, dossier):
        return True
    if dossier.ranking is None:
        return False
    rankings = [rank_by_segment(dossier.study)[each] for each in segments] or [dossier.ranking]
    return all(_misranks(words, arms, ranking) for ranking in rankings)


def _asserted(name: str, words: str) -> list[re.Match[str]]:
    """Where a cue stands with no denial just before it."""
    return [
        match
        for match in cue(name).finditer(words)
        if not cue("denied").search(words[clause_around(words, match.start())[0] : match.start()])
    ]


def _misranks(words: str, arms: list[Naming], ranking: Ranking) -> bool:
    for way in ("superior", "inferior"):
        for match in _asserted(way, words):
            if arms and not _holds(way, *_compared(words, match.start(), arms, ranking), ranking):
                return True
            if not arms and way == "superior" and cue("draft").search(words) and not ranking.winner:
                return True
    named = list(dict.fromkeys(each.subject.id for each in arms))
    if _asserted("level", words):
        told_apart = (ranking.beats(a, b) for a in named for b in named)
        return any(told_apart) if len(named) == 2 else not named and bool(ranking.winner)
    return False


def _compared(words: str, at: int, arms: list[Naming], ranking: Ranking) -> tuple[str, set[str]]:
    """The arm that is called better or worse at this place, and those that it is set against."""
    start, end = clause_around(words, at, strong=True)
    near = [each for each in arms if start <= each.start < end] or arms
    before = [each for each in near if each.start < at]
    if not before and cue("surpasses").match(words, at):
        return ranking.leader, {each.subject.id for each in near}  # "It also beats B."
    # Chinese puts the one that is compared against before the adjective: A 比 B 好.
    compared = len(before) > 1 and "比" in words[before[-2].end : before[-1].start]
    subject = before[-2] if compared else before[-1] if before else near[0]
    return subject.subject.id, {each.subject.id for each in near if each.start > subject.start}


def _holds(way: str, arm: str, others: set[str], ranking: Ranking) -> bool:
    others = others - {arm}
    if way == "superior":
        return (
            all(ranking.beats(arm, other) for other in others) if others else ranking.winner == arm
        )
    return all(ranking.beats(other, arm) for other in others) if others else arm in ranking.worse


def _overstates_a_side(words: str, arms: list[str], segments: list[str], dossier: Dossier) -> bool:
    cases = [(arm, segment) for arm in arms or [BASELINE] for segment in segments or [""]]
    for side, sign in (("support", 1), ("opposition", -1)):
        if _asserted(f"majority-{side}", words):
            shares = (dossier.draft.estimate(side, segment, arm=arm) for arm, segment in cases)
            if not any(share.mean > 0.5 for share in shares):
                return True
        if _asserted(f"lead-{side}", words):
            margins = (dossier.draft.estimate("margin", segment, arm=arm) for arm, segment in cases)
            if not any(has_the_edge(margin) and margin.mean * sign > 0 for margin in margins):
                return True
    return False
