"""A page as one HTML file that runs no script and asks for nothing."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from folkmoot.core.markup import one_line
from folkmoot.report.blocks import MARKS, Report
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.typesetting import spans


def render_page(report: Report, phrases: Phrasebook) -> str:
    page = fill_template(
        "report.html", report=report, marks=MARKS, language=phrases.tag, text=phrases.text
    )
    return page + "\n"


def fill_template(name: str, /, **slots: object) -> str:
    templates = files("folkmoot.report") / "templates"
    style = (templates / "report.css").read_text("utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        one_line=one_line, spans=spans, shape=lambda block: type(block).__name__
    )
    return environment.from_string((templates / name).read_text("utf-8")).render(
        style=style,
        style_digest=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        **slots,
    )
