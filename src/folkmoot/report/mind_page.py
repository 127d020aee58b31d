"""An explanation as a picture, or as one HTML file that runs no script and asks for nothing."""

from pathlib import Path

import vl_convert

from folkmoot.core.files import write_whole
from folkmoot.minds.explaining.explanation import Explanation, drawn_ticks, omissions
from folkmoot.minds.words import Words
from folkmoot.report.charts import MOST_POINTS
from folkmoot.report.mind_chart import strengths_chart
from folkmoot.report.page import fill_template


def save_explanation(explanation: Explanation, path: Path, words: Words, *, mock: bool) -> None:
    shown = len(drawn_ticks(explanation, MOST_POINTS))
    captions = [words("explained.key"), *omissions(explanation, shown, words)]
    warning, suffix = words("explained.mock") if mock else "", path.suffix.lower()
    if suffix in (".svg", ".png"):
        heading = words("explained.caption", name=explanation.name, tick=explanation.tick)
        heading += words("listing.space") + explanation.outcome
        svg = strengths_chart(explanation, words, [*filter(None, [warning]), heading, *captions])
        content = vl_convert.svg_to_png(svg, scale=2) if suffix == ".png" else svg.encode()
    else:
        content = _page(explanation, words, captions, warning).encode()
    write_whole(path, content)


def _page(explanation: Explanation, words: Words, captions: list[str], warning: str) -> str:
    return fill_template(
        "mind.html",
        explanation=explanation,
        words=words,
        warning=warning,
        chart=strengths_chart(explanation, words),
        captions=captions,
    )
