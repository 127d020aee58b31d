"""Put the sections in order, and write the pages beside the model."""

from pathlib import Path

from folkmoot.core.files import write_whole
from folkmoot.core.text import shortened
from folkmoot.panel.model import PanelModel
from folkmoot.panel.report.claims import CHART_PREFIX, claims
from folkmoot.panel.report.draft import Draft
from folkmoot.panel.report.opening import opening
from folkmoot.panel.report.proceedings import conflicts, experts, gaps, layers, library
from folkmoot.panel.report.reading import reading
from folkmoot.report.blocks import Report, charts_in
from folkmoot.report.markdown import render_markdown
from folkmoot.report.page import render_page
from folkmoot.report.record import plain
from folkmoot.study.folder import CHARTS, chart_file

_SECTIONS = (opening, reading, claims, layers, conflicts, experts, gaps, library)
_LONGEST_TITLE = 100


def write_pages(folder: Path, model: PanelModel) -> None:
    """`panel.html`, and `panel.md` with its charts."""
    draft = Draft(model)
    report = _compose(draft)
    files = {chart_file(chart.name): chart.svg for chart in charts_in(report.blocks)}
    files["panel.md"] = render_markdown(report, draft.phrases)
    files["panel.html"] = render_page(report, draft.phrases)
    for earlier in (folder / CHARTS).glob(f"{CHART_PREFIX}C*.svg"):
        earlier.unlink()
    for name, text in files.items():
        write_whole(folder / name, text)


def _compose(draft: Draft) -> Report:
    about = draft.model.metadata
    warnings = [draft.say("page.mock")] if about.mock else []
    if about.gaps:
        failed = draft.experts([each.agent_type for each in about.gaps])
        warnings.append(draft.say("gap.warning", experts=failed))
    by_model = any(each.by == "model" for each in draft.model.agent_outputs)
    return Report(
        title=shortened(draft.model.hypothesis.assumptions[0].rstrip(".。"), _LONGEST_TITLE),
        warning=plain(draft.phrases.join(warnings, "space")),
        byline=draft.state(
            "panel.byline",
            experts=str(len(draft.model.agent_outputs)),
            n=str(about.iterations),
            by=draft.say("panel.by-model" if by_model else "panel.by-library", model=about.model),
            seed=str(about.seed),
            date=about.generated_at[:10],
        ),
        blocks=[block for section in _SECTIONS for block in section(draft)],
        footnotes=draft.footnotes,
        mock=about.mock,
    )
