"""The typical run beside the unusual ones."""

from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph, Table
from folkmoot.report.draft import Draft
from folkmoot.report.notes import describe_action
from folkmoot.report.record import Claim, styled
from folkmoot.study.actions import LoggedRun
from folkmoot.study.sensitivity import FEWEST_TO_COMPARE, notable_runs, telling_draws

_ROWS = ("start-support", "support", "opposition", "reach", "actions")
_MOST_DRAWS = 2


def unusual(draft: Draft) -> list[Block]:
    notable = notable_runs(draft.runs)
    if len(notable) == 1:
        story = _top_post(draft, "only", notable["typical"])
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
    stories = [
        [*_apart(draft, role, notable[role]), *_top_post(draft, role, notable[role])]
        for role in roles
    ]
    return [
        Heading(draft.text("unusual.heading")),
        Paragraph([_extremes(draft, notable)]),
        Table(head, rows),
        Bullets([Paragraph(story) for story in stories if story]),
    ]


def _extremes(draft: Draft, notable: dict[str, int]) -> Claim:
    margin, support = draft.estimate("margin"), draft.estimate("support")
    typical, lowest, highest = (
        margin.values[notable[role]] > 0 for role in ("typical", "lowest", "highest")
    )
    key = "holds" if typical == lowest == highest else "flips"
    key = f"{key}-{'support' if typical else 'opposition'}"
    if key.startswith("flips") and (lowest or not highest):
        key = "flips"
    return draft.state(f"unusual.{key}", support.id, margin.id)


def _apart(draft: Draft, role: str, repeat: int) -> list[Claim]:
    if role == "typical" or draft.repeats < FEWEST_TO_COMPARE:
        return []
    draws = list(telling_draws(draft.runs, repeat).items())[:_MOST_DRAWS]
    if not draws:
        return [draft.state(f"unusual.no-cause-{role}", draft.estimate("support").id)]
    ends = [(key, "high" if high else "low") for key, high in draws]
    causes = [
        draft.say(
            f"drawn.{'leaning' if key.startswith('leaning.') else 'other'}-{end}",
            what=draft.assumption(key),
        )
        for key, end in ends
    ]
    cites = [draft.estimate(f"support-when-{end}", key).id for key, end in ends]
    return [draft.state(f"unusual.cause-{role}", *cites, causes=draft.phrases.join(causes, "also"))]


def _top_post(draft: Draft, role: str, repeat: int) -> list[Claim]:
    action = LoggedRun(draft.folder, draft.runs.arm, repeat).most_answered()
    if action is None:
        return []
    follows_on = role in ("lowest", "highest") and draft.repeats >= FEWEST_TO_COMPARE
    key = "unusual.post-there" if follows_on else f"unusual.post-{role}"
    return [draft.state(key, action=describe_action(draft, action))]
