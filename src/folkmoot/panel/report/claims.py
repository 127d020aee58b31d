"""The claims, by verdict: each with its interval set against its threshold."""

from collections.abc import Iterator

from folkmoot.core.tables import load_table
from folkmoot.panel import model as panel
from folkmoot.panel.report.draft import Draft, bullets, plain_words, treated, trial_note
from folkmoot.report.blocks import Block, Chart, Fold, Heading, Panel, Panels
from folkmoot.report.charts import COLOURS, to_svg
from folkmoot.report.layers import Channel, Layer, between, quantity
from folkmoot.report.record import Claim, Phrase, styled
from folkmoot.study.worlds.sweeps import as_text

CHART_PREFIX = "claim-"
_SIDES = {"holds": "support", "fails": "opposition"}
_HEIGHT = 44


def claims(draft: Draft) -> Iterator[Block]:
    every = draft.model.claims
    yield Heading(draft.text("section.claims"))
    yield draft.aside("panel.guide" if any(c.effect for c in every) else "panel.no-claims")
    for verdict in ("holds", "fails", "inconclusive", "assumed"):
        found = [each for each in every if each.verdict == verdict]
        if panels := [_panel(draft, c, c.trial, c.effect) for c in found if c.trial and c.effect]:
            yield Heading(draft.text(f"judged.{verdict}"), 3)
            yield Panels(panels)
    if untested := [each for each in every if each.effect is None]:
        usual = draft.words("verdict.no_world")
        listed = [
            draft.state(
                "test.untested",
                trial_note(each.id),
                id=each.id,
                text=each.text,
                by=styled(_maker(draft, each), "aside"),
                reason="" if each.reason == usual else each.reason,
            )
            for each in untested
        ]
        yield Heading(draft.text("judged.untestable"), 3)
        yield Fold(draft.text("panel.untested", n=str(len(listed))), [bullets(listed)])


def _maker(draft: Draft, claim: panel.Claim) -> Phrase:
    if claim.agent_type == "user":
        return draft.say("test.by-you")
    return draft.say(f"test.{claim.kind}", expert=draft.expert(claim.agent_type))


def _panel(draft: Draft, claim: panel.Claim, trial: panel.Trial, effect: panel.Interval) -> Panel:
    control = trial.arms["control"]
    changes = [
        draft.say("test.change", key=key, old=as_text(control[key]), new=as_text(value))
        if key in control
        else draft.settings({key: value})
        for key, value in treated(trial).items()
    ]
    sentences = [
        plain_words(claim.reason),
        draft.say("test.changes", all=draft.phrases.join(changes, "semicolon")) if changes else (),
        _maker(draft, claim),
        draft.say("test.withdrawn") if claim.withdrawn else (),
    ]
    caption = draft.phrases.join([each for each in sentences if each], "space")
    return Panel(
        draft.text("test.title", id=claim.id, text=claim.text),
        Chart(CHART_PREFIX + claim.id, _chart(draft, claim.verdict, trial, effect), ()),
        Claim(parts=caption, cites=(trial_note(claim.id),)),
    )


def _unit(trial: panel.Trial) -> tuple[str, float]:
    """The key of the axis's title, and what a value is multiplied by."""
    metrics = load_table("folkmoot.panel.claims", "metrics")["metrics"]
    own = metrics.get(f"{trial.world}.{trial.metric}") or metrics.get(trial.metric, {})
    if "treatment" not in trial.arms:
        return ("share", 100) if own.get("share") else ("level", 1)
    if trial.relative:
        return "relative", 100
    return ("points", 100) if own.get("share") else ("change", 1)


def _chart(draft: Draft, verdict: str, trial: panel.Trial, effect: panel.Interval) -> str:
    unit, times = _unit(trial)
    bound = times * (-abs(trial.threshold) if trial.direction == "lower" else trial.threshold)
    ends = {end: times * value for end, value in effect}
    shown = [0.0, bound, *ends.values()]
    margin = 0.15 * (max(shown) - min(shown)) or 1.0
    rising = trial.direction in ("higher", "above")
    least, most = min(shown) - margin, max(shown) + margin
    # The shaded zone needs room for its label.
    least, most = (
        (least, max(most, bound + 2 * margin)) if rising else (min(least, bound - 2 * margin), most)
    )
    if unit == "share":
        least, most = 0, max(100, bound)
    axis = {"title": draft.text(f"axis.{unit}"), "tickCount": 5, "format": "~r", "domain": False}
    axis["labelExpr"] = "datum.value == 0 ? '0' : datum.label"

    def across(field: str) -> Channel:
        return quantity(field, between(least, most), axis)

    row = ends | {"bound": bound, "edge": most if rising else least}
    base, colour = Layer([row]), COLOURS[_SIDES.get(verdict, "undecided")]
    middle = _HEIGHT - 16
    layers = [
        base.mark("rect", color="#e1ebfb", opacity=0.7).encode(x=across("bound"), x2="edge"),
        base.mark("rule", color="#1f4fa3", strokeDash=[3, 3]).encode(x=across("bound")),
        base.mark(
            "text",
            text=draft.text("axis.needed"),
            color="#1f4fa3",
            align="right" if rising else "left",
            dx=-4 if rising else 4,
            fontSize=11,
        ).encode(x=across("edge"), y=10),
        base.mark("rule", color=colour, strokeWidth=4).encode(x=across("low"), x2="high", y=middle),
        base.mark("tick", color=colour, thickness=3, size=16, opacity=1, orient="vertical").encode(
            x=across("mean"), y=middle
        ),
    ]
    return to_svg(layers, {}, left=10, right=14, height=_HEIGHT)
