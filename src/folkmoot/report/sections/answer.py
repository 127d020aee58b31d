"""The answer, in plain words."""

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Heading, Panel, Panels, Paragraph
from folkmoot.report.charts import band_chart, runs_chart
from folkmoot.report.draft import Draft, name
from folkmoot.report.record import Claim
from folkmoot.report.wording import FEW_RUNS, has_the_edge, leaders, trend

_CLEAR = 0.95  # The share of the runs in which one side is ahead.
_MUCH = 0.25  # The share of the variance in net support that one assumption explains.

# What to say, by the trends of support and opposition, when neither side gains on the other.
_MOVEMENTS = {
    ("up", "up"): "harden",
    ("down", "down"): "soften",
    ("flat", "flat"): "flat",
    ("up", "flat"): "support-only",
    ("up", "mixed"): "support-only",
    ("flat", "up"): "opposition-only",
    ("mixed", "up"): "opposition-only",
}


def verdict(draft: Draft) -> Claim:
    margin = draft.estimate("margin")
    side = "support" if margin.mean > 0 else "opposition"
    ahead = (margin.values * margin.mean > 0).mean()
    if not has_the_edge(margin):
        key = "close"
    elif draft.repeats < FEW_RUNS:
        key = f"first-look-{side}"
    elif ahead < _CLEAR:
        key = f"likely-{side}"
    else:
        key = f"most-{side}" if draft.estimate(side).low > 0.5 else f"clear-{side}"
    return draft.state(f"verdict.{key}", margin.id)


def answer(draft: Draft) -> list[Block]:
    proposal = as_sentence(draft.scenario.proposal)
    single = draft.repeats == 1
    guide = "single" if single else "few" if draft.repeats < FEW_RUNS else "many"
    charts = [Panel(draft.text("answer.over-time"), band_chart(draft, "opinion"))]
    if not single:
        charts.insert(0, Panel(draft.text("answer.each-run"), runs_chart(draft)))
    return [
        Paragraph([verdict(draft)], "verdict"),
        Paragraph([draft.state("answer.meaning", "scn-proposal", proposal=proposal)]),
        Paragraph([_shares(draft), *([] if single else [_lead(draft)])]),
        Paragraph([_movement(draft)]),
        Paragraph([*_divide(draft), *_hinge(draft)]),
        Panels(charts),
        Paragraph([draft.state(f"answer.guide-{guide}")], "aside"),
    ]


def backdrop(draft: Draft) -> list[Block]:
    """The baseline in brief, in a report that opens with a decision."""
    spoken = any(arm.text for arm in draft.scenario.arms)
    return [
        Heading(draft.text("baseline.heading-silence" if spoken else "baseline.heading-no-change")),
        Paragraph([draft.state("baseline.scope", arm=draft.arm(draft.runs.arm))], "aside"),
        Paragraph([_shares(draft), _movement(draft), *_divide(draft)]),
    ]


def _shares(draft: Draft) -> Claim:
    shares = {each: draft.estimate(each) for each in ("support", "opposition", "undecided")}
    undecided_lead = leaders(list(shares.values())) == [2]
    parts = draft.say(
        "answer.shares-undecided" if undecided_lead else "answer.shares",
        duration=draft.duration(),
        **{each: draft.ranged(found) for each, found in shares.items()},
    )
    return draft.claim(parts)


def _lead(draft: Draft) -> Claim:
    margin = draft.estimate("margin")
    counts = {
        "wins": draft.figure(margin.id, "above-zero"),
        "losses": draft.figure(margin.id, "below-zero"),
        "runs": draft.figure(margin.id, "count"),
    }
    key = "always-support" if (margin.values > 0).all() else "split"
    key = "always-opposition" if (margin.values < 0).all() else key
    return draft.state(f"answer.{key}", **counts)


def _movement(draft: Draft) -> Claim:
    support, opposition = draft.estimate("support-change"), draft.estimate("opposition-change")
    key: str = trend(draft.estimate("margin-change"))
    if key not in ("up", "down"):
        key = _MOVEMENTS.get((trend(support), trend(opposition)), "mixed")
    return draft.state(
        "answer.movement",
        summary=draft.say(f"movement.{key}"),
        support=draft.ranged(support),
        opposition=draft.ranged(opposition),
    )


def _hinge(draft: Draft) -> list[Claim]:
    found = draft.facts.hinges(draft.runs.arm, draft.runs.arm)
    if not found or found[0].explained < _MUCH:
        return []
    assumption = draft.assumption(found[0].assumption)
    return [draft.state("answer.hinge", found[0].id, assumption=assumption)]


def _divide(draft: Draft) -> list[Claim]:
    ranked = sorted(
        draft.scenario.segments, key=lambda each: draft.estimate("support", each.id).mean
    )
    if len(ranked) < 2:
        return []
    top, bottom = ranked[-1], ranked[0]
    gap = draft.estimate("gap", top.id, bottom.id)
    if trend(gap) != "up":
        return [draft.state("answer.no-divide", gap.id)]
    return [
        draft.state(
            "answer.divide",
            gap.id,
            top=name(top),
            bottom=name(bottom),
            high=draft.ranged(draft.estimate("support", top.id)),
            low=draft.ranged(draft.estimate("support", bottom.id)),
        )
    ]
