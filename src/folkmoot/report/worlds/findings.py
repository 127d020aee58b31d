"""The sections on a world's metrics: where they end, how they get there, and what changes them."""

from collections.abc import Mapping, Sequence
from math import isfinite

from folkmoot.report.blocks import Block, Bullets, Heading, Panel, Panels, Paragraph, Table
from folkmoot.report.difference_chart import difference_chart
from folkmoot.report.record import Claim, Phrase, Words, named, styled
from folkmoot.report.worlds.charts import MOST_LINES, curve_chart, sweep_chart
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.facts import SIZE
from folkmoot.report.worlds.notes import changes
from folkmoot.study.contrasts import FALSE_ALARM, Comparison
from folkmoot.study.worlds.plan import BASELINE

_FIRM = 10  # With fewer repeats, a finding is a first look.
_MOST_COLUMNS = 4
_MOST_ROWS = 60
_MOST_SWEEP_CHARTS = 12


def verdict(draft: WorldDraft) -> list[Block]:
    if not draft.metrics:
        return [Paragraph([draft.state("world.no-metrics", SIZE)], "verdict")]
    metric, plan = draft.metrics[0], draft.plan
    if plan.sweep:
        claim = _extremes(draft, metric)
    elif len(plan.named) > 1:
        claim = _largest_gap(draft, metric)
    else:
        claim = _ending(draft, metric)
    caveats = [draft.state("world.brackets")] if plan.repeats > 1 else []
    if plan.repeats < _FIRM:
        caveats.append(draft.state("world.first-look", n=draft.figure(SIZE, "repeats")))
    return [Paragraph([claim], "verdict"), Paragraph(caveats, "aside")]


def _ending(draft: WorldDraft, metric: str) -> Claim:
    value = draft.value(BASELINE, metric)
    return draft.state("world.ends", SIZE, metric=named(draft.name(metric)), value=value)


def _extremes(draft: WorldDraft, metric: str) -> Claim:
    ends = {p.name: e for p in draft.plan.points if (e := draft.study.estimate(p.name, metric))}
    if len(ends) < 2:
        return _ending(draft, metric)
    lowest, highest = (pick(ends, key=lambda arm: ends[arm].mean) for pick in (min, max))
    gap, name = draft.study.contrast(highest, lowest, metric), named(draft.name(metric))
    if lowest == highest:
        return draft.state("world.flat", metric=name, value=draft.ranged(ends[lowest]))
    # The two were picked for being furthest apart, so the test answers for every pair.
    is_clear = gap is not None and gap.p * len(ends) * (len(ends) - 1) / 2 < FALSE_ALARM
    leads = {arm: draft.study.contrast(highest, arm, metric) for arm in ends if arm != highest}
    level = [arm for arm, lead in leads.items() if lead and lead.p >= FALSE_ALARM]
    key = "spans-unclear" if not is_clear else "spans-shared" if level else "spans"
    return draft.state(
        f"world.{key}",
        rival=max(level, key=lambda arm: ends[arm].mean, default=""),
        metric=name,
        low=draft.ranged(ends[lowest]),
        high=draft.ranged(ends[highest]),
        lowest=lowest,
        highest=highest,
    )


def _named_pairs(draft: WorldDraft, metric: str) -> list[Comparison]:
    slugs = {draft.study.slug[arm] for arm in draft.plan.named}
    return [each for each in draft.study.compare(metric) if each.contrast.arm in slugs]


def _largest_gap(draft: WorldDraft, metric: str) -> Claim:
    compared, name = _named_pairs(draft, metric), named(draft.name(metric))
    if not compared:
        return _ending(draft, metric)
    clear = [each.contrast for each in compared if each.p_holm < FALSE_ALARM]
    if not clear:
        key = "world.no-gap" if any(each.contrast.error for each in compared) else "world.same"
        return draft.state(key, *(each.contrast.id for each in compared), metric=name)
    found = max(clear, key=lambda each: (each.against == BASELINE, abs(each.mean)))
    arm, other = (named(draft.study.name_of[slug]) for slug in (found.arm, found.against))
    key = "world.higher" if found.mean > 0 else "world.lower"
    return draft.state(key, metric=name, arm=arm, other=other, value=draft.ranged(found))


def by_arm(draft: WorldDraft, corner: str, rows: Sequence[tuple[Phrase, str]]) -> list[Block]:
    """A row for each label and quantity, and a column for each named arm."""
    arms = draft.plan.named
    heads = {arm: arm if len(draft.plan.arms) > 1 else draft.text("head.mean") for arm in arms}
    cells = [(label, {arm: draft.value(arm, each) for arm in arms}) for label, each in rows]
    return _tables(draft, corner, heads, cells)


def _tables(
    draft: WorldDraft,
    corner: str,
    heads: Mapping[str, str],
    rows: Sequence[tuple[Phrase, Mapping[str, Phrase]]],
) -> list[Block]:
    """`heads` and each row's cells are by arm. Arms that do not fit go into a further table."""
    arms, tables, absent = list(heads), list[Block](), draft.ranged(None)
    for start in range(0, len(arms) if rows else 0, _MOST_COLUMNS):
        shown = arms[start : start + _MOST_COLUMNS]
        head = [corner, *(heads[arm] for arm in shown)]
        cells = ([label, *(row.get(arm, absent) for arm in shown)] for label, row in rows)
        tables.append(Table(head, [draft.row(head, row) for row in cells]))
    return tables


def endings(draft: WorldDraft) -> list[Block]:
    rows = [((Words(text=draft.name(each)),), each) for each in draft.metrics]
    tables = by_arm(draft, draft.text("head.metric"), rows)
    return [Heading(draft.text("heading.endings")), *tables] if tables else []


def curves(draft: WorldDraft) -> list[Block]:
    points = [point.name for point in draft.plan.points]
    arms = points if 1 < len(points) <= MOST_LINES else draft.plan.named[:MOST_LINES]
    panels = [
        Panel(draft.name(metric), chart)
        for metric in draft.charted
        if (chart := curve_chart(draft, metric, arms))
    ]
    if not panels:
        return []
    remarks = [draft.state("world.bands" if draft.plan.repeats > 1 else "world.one-line")]
    if len(arms) < len(draft.plan.arms) or len(draft.charted) < len(draft.metrics):
        drawn = draft.phrases.join([(Words(text=arm),) for arm in arms], "semicolon")
        remarks.append(draft.state("world.other-curves", arms=drawn))
    return [Heading(draft.text("heading.curves")), Panels(panels), Paragraph(remarks, "aside")]


def differences(draft: WorldDraft) -> list[Block]:
    study, others = draft.study, [arm for arm in draft.plan.arms[1:] if not arm.point]
    if not others:
        return []
    given = [
        draft.state(
            "world.arm",
            f"cfg-arm.{study.slug[arm.name]}",
            arm=named(arm.name),
            changes=changes(draft, arm.changes),
        )
        for arm in others
    ]
    cells: dict[str, dict[str, Phrase]] = {}
    panels = []
    for metric in draft.metrics:
        compared = {
            study.name_of[each.contrast.arm]: each
            for each in _named_pairs(draft, metric)
            if each.contrast.against == BASELINE
        }
        if compared:
            cells[metric] = {arm: _difference(draft, each) for arm, each in compared.items()}
        drawn = [(arm, c.contrast) for arm, c in compared.items() if isfinite(c.contrast.high)]
        if metric in draft.charted and any(found.error for _, found in drawn):
            chart = difference_chart(draft, f"differences-{metric}", drawn, times=1)
            panels.append(Panel(draft.name(metric), chart))
    tables = _tables(
        draft,
        draft.text("head.metric"),
        {arm.name: arm.name for arm in others},
        [((Words(text=draft.name(metric)),), row) for metric, row in cells.items()],
    )
    return [
        Heading(draft.text("heading.differences")),
        Bullets([Paragraph([claim]) for claim in given]),
        *([Panels(panels)] if panels else []),
        Paragraph([draft.state("world.paired")], "aside"),
        *tables,
    ]


def _difference(draft: WorldDraft, compared: Comparison) -> Phrase:
    finding = draft.say("world.aside", words=draft.say(f"finding.{_finding(compared)}"))
    return (*draft.ranged(compared.contrast), *styled(finding, "aside"))


def _finding(compared: Comparison) -> str:
    if not compared.contrast.error:
        return "same"
    if compared.p_holm >= FALSE_ALARM:
        return "unclear"
    return "higher" if compared.contrast.mean > 0 else "lower"


def sweep(draft: WorldDraft) -> list[Block]:
    if not (draft.plan.sweep and draft.metrics):
        return []
    key, plan = next(iter(draft.plan.sweep)), draft.plan
    lines: dict[str, dict[str, str]] = {}
    for arm in plan.points:
        rest = [f"{other}={value}" for other, value in arm.point.items() if other != key]
        label = ", ".join([arm.base, *rest] if len(plan.named) > 1 else rest)
        lines.setdefault(label, {})[arm.point[key]] = arm.name
    labels = list(lines)
    pages = [labels[start : start + MOST_LINES] for start in range(0, len(labels), MOST_LINES)]
    wanted = [(metric, *page) for metric in draft.charted for page in enumerate(pages, start=1)]
    panels = [
        Panel(draft.name(metric), sweep_chart(draft, metric, key, {x: lines[x] for x in page}, n))
        for metric, n, page in wanted[:_MOST_SWEEP_CHARTS]
    ]
    metrics = draft.charted[:_MOST_COLUMNS]
    head = [draft.text("head.point"), *map(draft.name, metrics)]
    rows = [
        draft.row(head, [(Words(text=arm.name),), *(draft.value(arm.name, m) for m in metrics)])
        for arm in plan.points[:_MOST_ROWS]
    ]
    remarks = [draft.state("world.swept")]
    if len(rows) < len(plan.points) or len(metrics) < len(draft.metrics):
        remarks.append(draft.state("world.other-points"))
    keys = draft.phrases.listed([(Words(text=each),) for each in plan.sweep])
    return [
        Heading(draft.text("heading.sweep", keys=keys)),
        Panels(panels),
        Table(head, rows),
        Paragraph(remarks, "aside"),
    ]
