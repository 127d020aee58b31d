"""A page as one HTML file that runs no script and asks for nothing."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from folkmoot.core.markup import one_line
from folkmoot.report.blocks import MARKS, Report
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.typesetting import spans


def render_page(report: Report, phrases: Phrasebook) -> str:
    return fill_template(
        "report.html", report=report, marks=MARKS, language=phrases.tag, text=phrases.text
    )


def fill_template(name: str, /, **slots: object) -> str:
    style = (files("folkmoot.report") / "templates" / "report.css").read_text("utf-8")
    environment = Environment(
        loader=PackageLoader("folkmoot.report"),
        keep_trailing_newline=True,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        one_line=one_line, spans=spans, shape=lambda block: type(block).__name__
    )
    return environment.get_template(name).render(
        style=style,
        style_digest=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        **slots,
    )
