"""A composed report, set as the files and the record that are published."""

from collections.abc import Mapping

from folkmoot.backtest.track_record import TrackRecord
from folkmoot.report.blocks import Report, charts_in, claims_in
from folkmoot.report.layout import LAYOUT, lay_out
from folkmoot.report.markdown import render_markdown
from folkmoot.report.page import render_page
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.record import MODEL_TOPIC, Record, plain
from folkmoot.store.study import Edition
from folkmoot.study.folder import HTML, MARKDOWN, RESULTS, chart_file
from folkmoot.study.results import CitedClaim, StudyResults


def first_sentence(report: Report) -> str:
    return plain(next(claims_in(report.blocks)).parts)


def cited_claims(report: Report) -> list[CitedClaim]:
    return [
        CitedClaim(
            text=plain(claim.parts).strip(),
            cites=list(claim.cites),
            by="model" if claim.topic.startswith(MODEL_TOPIC) else "code",
        )
        for claim in claims_in(report.blocks)
        if claim.cites
    ]


def edition_of(
    report: Report,
    phrases: Phrasebook,
    results: StudyResults,
    key: str,
    study: str,
    tables: Mapping[str, str] | None = None,
    track_record: TrackRecord | None = None,
) -> Edition:
    """`study` is the key of the runs that it reports on, and `tables` are further files."""
    charts = charts_in(report.blocks)
    record = Record(
        study=study,
        claims=(report.byline, *claims_in(report.blocks)),
        notes=tuple(footnote.note for footnote in report.footnotes.values()),
        plotted=tuple(numbers for chart in charts for numbers in chart.plotted),
        track_record=track_record,
    )
    renditions = {
        MARKDOWN: render_markdown(report, phrases),
        HTML: render_page(report, phrases),
        RESULTS: results.to_json(),
        LAYOUT: lay_out(report, phrases, study).model_dump_json(),
        **{chart_file(chart.name): chart.svg for chart in charts},
        **(tables or {}),
    }
    return Edition(key, record.model_dump_json(), renditions)
