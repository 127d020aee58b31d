"""What the live voices wrote, where it drew the most response."""

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph
from folkmoot.report.draft import Draft
from folkmoot.report.notes import describe_action
from folkmoot.study.actions import Action
from folkmoot.study.sensitivity import notable_runs
from folkmoot.worlds.platforms.arms import start_of

_SHOWN = 3
"""Posts for each arm."""


def live_posts(draft: Draft) -> list[Block]:
    if draft.scenario.voice != "live":
        return []
    # Before an arm begins, its posts are the baseline's.
    starts = {arm.name: start_of(arm, draft.scenario) for arm in draft.scenario.arms}
    blocks: list[Block] = []
    for arm in draft.study.arms:
        lines = [
            draft.state(
                "live-posts.post",
                text=as_sentence(post.text or ""),
                action=describe_action(draft, post),
            )
            for post in _most_answered(draft, arm, starts.get(arm, 0))
        ]
        if lines and starts:
            blocks.append(Heading(draft.text("live-posts.arm", name=draft.arm(arm)), 3))
        blocks += [Bullets([Paragraph([line]) for line in lines])] if lines else []
    opening = draft.state("live-posts.opening-arms" if starts else "live-posts.opening")
    return blocks and [Heading(draft.text("live-posts.heading")), Paragraph([opening]), *blocks]


def _most_answered(draft: Draft, arm: str, since: int) -> list[Action]:
    """Of the new words in the arm's typical run, with one post at most from each principal."""
    runs = draft.study.arms[arm]
    log = draft.facts.log(arm, notable_runs(runs)["typical"])
    cast = {narrative.id for narrative in runs.scenario.narratives}
    new = [post for post in log.worded() if post.narrative not in cast and post.round >= since]
    best: dict[str | None, Action] = {}
    for post in sorted(new, key=lambda post: -post.reactions):
        best.setdefault(post.principal, post)
    return list(best.values())[:_SHOWN]
