"""What a reader must know when a model voiced the principals."""

from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim
from folkmoot.study.ranking import turns


def failures(draft: Draft) -> list[Claim]:
    """The live turns that gave no usable answer, in every arm if there were any at all."""
    arms = draft.study.arms
    if not any(turns(runs)[0] for runs in arms.values()):
        return []
    counts = [
        draft.say(
            "live.count-in" if len(arms) > 1 else "live.count",
            arm=draft.arm(arm),
            failed=draft.figure(draft.estimate("failed-turns", arm=arm).id, "total"),
            asked=draft.figure(draft.estimate("voiced-turns", arm=arm).id, "total"),
        )
        for arm in arms
    ]
    return [draft.state("live.failed", counts=draft.phrases.join(counts, "semicolon"))]
