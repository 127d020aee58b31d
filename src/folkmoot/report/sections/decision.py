"""Which option does best, by how much, and how surely."""

from collections.abc import Sequence

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Heading, Panel, Panels, Paragraph, Row, Table
from folkmoot.report.difference_chart import difference_chart
from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim, Phrase, plain, styled
from folkmoot.report.wording import FEW_RUNS
from folkmoot.study.ranking import Ranking
from folkmoot.worlds.platforms.arms import BASELINE

_MOST_RIVALS = 3  # Spelt out in the opening. The ranking has them all.


def decision(draft: Draft, ranking: Ranking, caveats: Sequence[Claim]) -> list[Block]:
    """`caveats` are the later sections' findings that bear on the choice."""
    proposal = as_sentence(draft.scenario.proposal)
    guide = "single" if draft.repeats == 1 else "few" if draft.repeats < FEW_RUNS else "many"
    return [
        Paragraph([_verdict(draft, ranking)], "verdict"),
        Paragraph([*_leads(draft, ranking), *_copies(draft, ranking), *_losers(draft, ranking)]),
        *([Paragraph(behind)] if (behind := _behind_silence(draft, ranking)) else []),
        Paragraph(list(caveats)),
        Paragraph(
            [draft.state(f"decision.means-{ranking.measure}", "scn-proposal", proposal=proposal)]
        ),
        _charts(draft, ranking),
        Paragraph([draft.state(f"decision.guide-{guide}")], "aside"),
        Heading(draft.text("ranking.heading")),
        _table(draft, ranking),
        Paragraph([_rule(draft, ranking)], "aside"),
    ]


def _verdict(draft: Draft, ranking: Ranking) -> Claim:
    leader, rivals = ranking.leader, ranking.tied[1:] or ranking.order[1:]
    cites = [draft.contrast(leader, each, ranking.measure).id for each in rivals]
    key: str = ranking.verdict.replace("_", "-")
    if ranking.winner:
        drafts = {arm.name for arm in draft.scenario.arms if arm.text}
        key = "draft" if leader in drafts else "option" if leader != BASELINE else "baseline"
        if key == "draft" and len(ranking.order) == 2:
            key = "only-draft"
        key = f"first-look-{key}" if draft.repeats < FEW_RUNS else f"best-{key}"
    elif key == "identical" and ranking.worse:
        key = "identical-best"
    slots = {"names": draft.arms(ranking.tied), "baseline": draft.arm(BASELINE)}
    return draft.state(f"decision.{key}", *cites, **slots)


def _leads(draft: Draft, ranking: Ranking) -> list[Claim]:
    """Over those that it is tied with, the runner-up among the others, and the baseline."""
    distinct = ranking.rivals
    tied = [each for each in distinct if each in ranking.tied][:_MOST_RIVALS]
    named = {*tied, *[each for each in distinct if each != BASELINE][:1], BASELINE}
    return [
        _lead(draft, ranking, "lead-again" if place else "lead", ranking.leader, rival)
        for place, rival in enumerate(each for each in distinct if each in named)
    ]


def _behind_silence(draft: Draft, ranking: Ranking) -> list[Claim]:
    """A policy's drafts all tend to lose to silence, and its author must still choose one."""
    spoken = {arm.name for arm in draft.scenario.arms if arm.text}
    drafts = [each for each in ranking.rivals if each in spoken]
    if ranking.leader != BASELINE or not drafts:
        return []
    claims = [_lead(draft, ranking, "lead-of-drafts", drafts[0], drafts[1])] if drafts[1:] else []
    meaning = draft.state("decision.silence-means", "scn-proposal", baseline=draft.arm(BASELINE))
    return [*claims, meaning]


def _lead(draft: Draft, ranking: Ranking, key: str, arm: str, rival: str) -> Claim:
    lead = draft.contrast(arm, rival, ranking.measure)
    standing = ranking.standings[arm, rival]
    explained = standing != "clear" and not ranking.withheld
    # An interval that leaves out zero needs a word on why it does not count.
    doubt = "chance-among-many" if standing == "chance" and lead.low > 0 else standing
    return draft.state(
        f"decision.{key}",
        arm=draft.arm(arm),
        other=draft.arm(rival),
        measure=draft.say(f"measure.{ranking.measure}"),
        lead=draft.ranged(lead),
        wins=draft.figure(lead.id, "above-zero"),
        n=draft.figure(lead.id, "count"),
        doubt=draft.say(f"decision.{doubt}") if explained else "",
    )


def _copies(draft: Draft, ranking: Ranking) -> list[Claim]:
    claims = []
    for arm in (ranking.leader, *ranking.rivals):
        if copies := [each for each in ranking.order if ranking.identical(arm, each)]:
            zero = draft.figure(draft.contrast(arm, copies[0], ranking.measure).id, "mean")
            claims.append(
                draft.state("decision.copies", names=draft.arms([arm, *copies]), zero=zero)
            )
    return claims


def _losers(draft: Draft, ranking: Ranking) -> list[Claim]:
    def about(key: str, better: str, worse: Sequence[str]) -> Claim:
        cites = [draft.contrast(better, each, ranking.measure).id for each in worse]
        slots = {"arm": draft.arm(better), "names": draft.arms(worse)}
        return draft.state(f"decision.{key}", *cites, n=str(len(worse)), **slots)

    claims = []
    harmful = [each for each in ranking.order if ranking.beats(BASELINE, each)]
    if not ranking.winner and set(ranking.worse) - {*harmful, BASELINE}:
        claims.append(about("worse", ranking.leader, ranking.worse))
    if harmful and len(ranking.order) > 2:
        claims.append(about("harmful", BASELINE, harmful))
    idle = [
        each
        for each in ranking.worse
        if each != BASELINE
        and each not in harmful
        and BASELINE in ranking.worse
        and not ranking.beats(each, BASELINE)
    ]
    if idle:
        claims.append(about("idle", BASELINE, idle))
    first, *others = [each for each in ranking.order if each != BASELINE]
    if ranking.leader == BASELINE and others and all(ranking.beats(first, o) for o in others):
        claims.append(about("best-of-the-rest", first, others))
    return claims


def _charts(draft: Draft, ranking: Ranking) -> Panels:
    measure, leader = ranking.measure, ranking.leader
    named = draft.say(f"measure.{measure}")
    rows = [
        (each, draft.contrast(each, BASELINE, measure))
        for each in ranking.order
        if each != BASELINE
    ]
    title = draft.text("decision.chart", measure=named, baseline=draft.arm(BASELINE))
    panels = [Panel(title, difference_chart(draft, "differences", rows))]
    if leader != BASELINE and len(rows) > 1:
        rows = [
            (plain(draft.arm(each)), draft.contrast(leader, each, measure))
            for each in ranking.order[1:]
        ]
        title = draft.text("decision.chart-leads", arm=draft.arm(leader))
        panels.append(Panel(title, difference_chart(draft, "leads", rows)))
    return Panels(panels)


def _table(draft: Draft, ranking: Ranking) -> Table:
    columns = ("option", ranking.measure, "support", "opposition", "wins")
    head = [draft.text(f"ranking.{each}", baseline=draft.arm(BASELINE)) for each in columns]
    return Table(head, [_row(draft, ranking, head, arm) for arm in ranking.order])


def _row(draft: Draft, ranking: Ranking, head: list[str], arm: str) -> Row:
    option = (*draft.arm(arm), *styled(_standing(draft, ranking, arm), "aside"))
    if arm == BASELINE:
        cells = [option, draft.say("ranking.reference"), (), (), ()]
        return draft.row(head, cells, draft.estimate(ranking.measure).id, topic="ranking.row")
    found = [draft.contrast(arm, BASELINE, q) for q in (ranking.measure, "support", "opposition")]
    wins = draft.say(
        "ranking.of",
        wins=draft.figure(found[0].id, "above-zero"),
        runs=draft.figure(found[0].id, "count"),
    )
    return draft.row(head, [option, *map(draft.ranged, found), wins], topic="ranking.row")


def _standing(draft: Draft, ranking: Ranking, arm: str) -> Phrase:
    if copied := [each for each in ranking.order if ranking.identical(each, arm)]:
        return draft.say("ranking.identical", arm=draft.arm(copied[0]))
    if ranking.withheld:
        return ()
    if arm in ranking.tied:
        return draft.say("ranking.best" if ranking.winner else "ranking.tied")
    better = [each for each in ranking.order if ranking.beats(each, arm)]
    return draft.say("ranking.behind", arm=draft.arm(better[-1]))


def _rule(draft: Draft, ranking: Ranking) -> Claim:
    return draft.state(
        "ranking.rule", baseline=draft.arm(BASELINE), n=str(max(ranking.comparisons, 1))
    )
