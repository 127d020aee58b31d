"""The typical run beside the unusual ones."""

from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph, Table
from folkmoot.report.draft import Draft
from folkmoot.report.notes import author, describe_action
from folkmoot.report.record import Claim, styled
from folkmoot.report.wording import NOTICEABLE
from folkmoot.study.actions import Action
from folkmoot.study.sensitivity import FEWEST_TO_COMPARE, notable_runs, telling_draws

_ROWS = ("start-support", "support", "opposition", "reach", "actions")
_MOST_DRAWS = 2


def unusual(draft: Draft) -> list[Block]:
    notable = notable_runs(draft.runs)
    posts = {
        role: draft.facts.log(draft.runs.arm, repeat).most_answered()
        for role, repeat in notable.items()
    }
    if len(notable) == 1:
        story = _top_post(draft, "only", posts["typical"])
        return [Heading(draft.text("unusual.heading-one")), Paragraph(story)] if story else []

    roles = ("typical", "lowest", "highest")
    head = [
        draft.text("unusual.measure"),
        *(draft.text(f"unusual.{role}", run=str(notable[role])) for role in roles),
        draft.text("unusual.all"),
    ]
    rows = []
    for quantity in _ROWS:
        found = draft.estimate(quantity)
        label = styled(draft.say(f"unusual.row-{quantity}"), "name")
        cells = [draft.in_run(found, notable[role]) for role in roles]
        rows.append(draft.row(head, [label, *cells, draft.ranged(found)]))
    alike = _same_top_post(draft, list(posts.values()))
    stories = [
        _apart(draft, role, notable[role]) + ([] if alike else _top_post(draft, role, posts[role]))
        for role in roles
    ]
    return [
        Heading(draft.text("unusual.heading")),
        Paragraph([_extremes(draft, notable)]),
        Table(head, rows),
        Bullets([Paragraph(story) for story in (*stories, alike) if story]),
    ]


def _extremes(draft: Draft, notable: dict[str, int]) -> Claim:
    margin = draft.estimate("margin")
    margins = {role: margin.values[repeat] for role, repeat in notable.items()}
    side = "support" if margins["typical"] > 0 else "opposition"
    if min(margins.values()) > 0 or max(margins.values()) < 0:
        key = f"holds-{side}"
    elif not margins["lowest"] < 0 < margins["highest"]:
        key = "flips"
    else:
        key = "level" if abs(margins["typical"]) < NOTICEABLE else f"flips-{side}"
    return draft.state(f"unusual.{key}", margin.id)


def _apart(draft: Draft, role: str, repeat: int) -> list[Claim]:
    if role == "typical" or draft.repeats < FEWEST_TO_COMPARE:
        return []
    draws = list(telling_draws(draft.runs, repeat).items())[:_MOST_DRAWS]
    if not draws:
        return [draft.state(f"unusual.no-cause-{role}", draft.estimate("support").id)]
    ends = [(key, "high" if high else "low") for key, high in draws]
    causes = [draft.assumption(key, f"drawn-{end}") for key, end in ends]
    groups = [draft.named.get(f"scn-segment.{key.removeprefix('leaning.')}") for key, _ in ends]
    if all(groups) and len({end for _, end in ends}) == 1:
        names = draft.names([group for group in groups if group])
        causes = [draft.say(f"drawn-{ends[0][1]}.leaning", name=names)]
    cites = [draft.estimate(f"support-when-{end}", key).id for key, end in ends]
    return [draft.state(f"unusual.cause-{role}", *cites, causes=draft.phrases.join(causes, "also"))]


def _same_top_post(draft: Draft, posts: list[Action | None]) -> list[Claim]:
    made = [post for post in posts if post and draft.narrative(post.arm, post.narrative)]
    if len(made) < len(posts) or len({(p.principal, p.segment, p.narrative) for p in made}) > 1:
        return []
    topic = draft.narrative(made[0].arm, made[0].narrative)
    cites = [post.id for post in made]
    return [draft.state("unusual.post-all", *cites, who=author(draft, made[0]), name=topic)]


def _top_post(draft: Draft, role: str, action: Action | None) -> list[Claim]:
    if action is None:
        return []
    follows_on = role in ("lowest", "highest") and draft.repeats >= FEWEST_TO_COMPARE
    key = "unusual.post-there" if follows_on else f"unusual.post-{role}"
    return [draft.state(key, action=describe_action(draft, action))]
