"""Which option does best in each group."""

from folkmoot.report.blocks import Block, Heading, Paragraph, Row, Table
from folkmoot.report.draft import Draft, judgement_id, name
from folkmoot.report.record import Claim, Phrase, styled
from folkmoot.study.ranking import Ranking
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.scenario import Segment

_MOST_COLUMNS = 4
_MOST_TIED = 3
_MOST_ANSWERING = 2  # Groups named on the leader's side, beside those that dissent.


def groups(draft: Draft, overall: Ranking, rankings: dict[str, Ranking]) -> list[Block]:
    segments = sorted(draft.scenario.segments, key=lambda each: -each.share)
    if len(segments) < 2:
        return []
    arms = [each for each in (overall.leader, *overall.rivals) if each != BASELINE]
    key = "groups.guide-some" if len(arms) > _MOST_COLUMNS else "groups.guide"
    arms = arms[:_MOST_COLUMNS]
    head = [draft.text("segments.group"), draft.text("groups.best"), *arms]
    slots = {"measure": draft.say(f"measure.{overall.measure}"), "baseline": draft.arm(BASELINE)}
    return [
        Heading(draft.text("groups.heading")),
        Paragraph(_findings(draft, overall, rankings)),
        Table(head, [_row(draft, rankings[each.id], head, each, arms) for each in segments]),
        Paragraph([draft.state(key, **slots)], "aside"),
    ]


def dissent(draft: Draft, overall: Ranking, rankings: dict[str, Ranking]) -> list[Claim]:
    """One sentence for the opening, where some group is better served by another option."""
    found = _dissenters(draft, overall, rankings)
    if not found:
        return []
    cites = [draft.contrast(arm, overall.leader, overall.measure, s.id).id for s, arm in found]
    slots = {"arm": draft.arm(overall.leader), "names": draft.names([s for s, _ in found])}
    return [draft.state("groups.dissent", *cites, **slots)]


def _dissenters(
    draft: Draft, overall: Ranking, rankings: dict[str, Ranking]
) -> list[tuple[Segment, str]]:
    """Each group in which an option clearly beats the overall leader, with the best such option."""
    found = []
    for segment in draft.scenario.segments:
        own = rankings[segment.id]
        found += [(segment, arm) for arm in own.order if own.beats(arm, overall.leader)][:1]
    return found


def _findings(draft: Draft, overall: Ranking, rankings: dict[str, Ranking]) -> list[Claim]:
    leader, measure = overall.leader, overall.measure
    if overall.withheld:
        return []
    if found := _dissenters(draft, overall, rankings):
        rival = found[0][1]
        wins = [(segment, arm, leader) for segment, arm in found] + [
            (segment, leader, rival)
            for segment in draft.scenario.segments
            if rankings[segment.id].beats(leader, rival)
        ][:_MOST_ANSWERING]
        return [
            draft.state(
                "groups.differs",
                name=name(segment),
                arm=draft.arm(arm),
                other=draft.arm(other),
                lead=draft.ranged(draft.contrast(arm, other, measure, segment.id)),
            )
            for segment, arm, other in wins
        ]
    everywhere = all(each.winner == leader for each in rankings.values())
    cites = [draft.contrast(leader, overall.order[1], measure, each).id for each in rankings]
    key = "groups.everywhere" if everywhere else "groups.nowhere-beaten"
    return [draft.state(key, *cites, arm=draft.arm(leader))]


def _row(draft: Draft, ranking: Ranking, head: list[str], segment: Segment, arms: list[str]) -> Row:
    share = draft.amount(judgement_id(segment), "share", "percent")
    group = (*name(segment), *styled(draft.say("segments.share", share=share), "aside"))
    changes = [draft.contrast(arm, BASELINE, ranking.measure, segment.id) for arm in arms]
    lead = draft.contrast(ranking.leader, ranking.order[1], ranking.measure, segment.id)
    cells = [group, _best(draft, ranking), *map(draft.ranged, changes)]
    return draft.row(head, cells, *(each.id for each in changes), lead.id, topic="groups.row")


def _best(draft: Draft, ranking: Ranking) -> Phrase:
    if ranking.withheld:
        return draft.say("groups.withheld")
    if ranking.winner:
        return draft.arm(ranking.winner)
    if not ranking.worse or len(ranking.tied) > _MOST_TIED:
        return draft.say("groups.too-close")
    return (*draft.say("groups.tied"), *styled(draft.arms(ranking.tied), "aside"))
