import os
import shutil
import subprocess
import sys
from string import Formatter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from folkmoot.report.blocks import Paragraph, Report, Row, Table
from folkmoot.report.figures import FORMATS
from folkmoot.report.markdown import render_markdown
from folkmoot.report.phrasebook import Phrasebook
from folkmoot.report.record import Claim, Words
from folkmoot.report.wording import leaders, trend
from folkmoot.study.estimates import Estimate
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from tests.report.conftest import HOSTILE

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PHRASES = Phrasebook("en")
REDRAW = """
import sys
from pathlib import Path
from folkmoot.report.write import write_report
from folkmoot.store.usage import Usage
write_report(Path(sys.argv[1]), model="redrawn", mock=False, usage=Usage())
"""


def estimate_of(values):
    values = np.array(values)
    return Estimate("baseline", "", "", values.mean(), *np.percentile(values, [5, 95]), values)


def test_both_languages_have_the_same_phrases_and_slots():
    def slots(language):
        return {
            key: {slot for _, slot, _, _ in Formatter().parse(template) if slot}
            for key, template in Phrasebook(language).templates.items()
            if not key.endswith("-one")
        }

    assert slots("en") == slots("zh")
    assert {f"mechanism.{name}" for name in Mechanism._fields} <= slots("en").keys()


def test_hostile_text_stays_text_in_markdown(hostile):
    page = LexborHTMLParser(READER.render((hostile[0] / "report.md").read_text(encoding="utf-8")))
    assert not page.css("script, em, s")
    assert len(page.css("h1")) == 1
    assert all(link.attributes.get("href", "#")[0] == "#" for link in page.css("a"))
    assert all(image.attributes["src"].startswith("charts/") for image in page.css("img"))
    for place in ("h1", "h4", "td", "blockquote", "li"):
        assert any(HOSTILE in each.text() for each in page.css(place))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("\\`*_[]()<>&#;|~!-+=.:1a文 \n", min_size=1).filter(str.strip), st.booleans())
def test_markdown_shows_any_text_as_it_is(text, as_name):
    words = (Words(text=text, style="name" if as_name else "plain"),)
    claim = Claim(parts=words)
    blocks = [Paragraph([claim]), Table(["a"], [Row([words], claim)])]
    page = LexborHTMLParser(
        READER.render(render_markdown(Report(text, "", claim, blocks, {}), PHRASES))
    )
    for place in ("h1", "p", "td"):
        assert "".join(page.css_first(place).text().split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("before", "name", "after", "bold"),
    [
        ("among ", "Parents (under 5s)", ", who", True),
        ("", "(Acting) Mayor", " said", True),
        ("其中，", "家长（幼儿）", "。", True),
        ("其中", "家长（幼儿）", "的支持率", False),
    ],
)
def test_a_name_is_bold_wherever_markdown_allows(before, name, after, bold):
    claim = Claim(parts=(Words(text=before), Words(text=name, style="name"), Words(text=after)))
    shown = LexborHTMLParser(READER.render(render_markdown(Report("", "", claim, [], {}), PHRASES)))
    assert shown.css_first("p").text() == before + name + after
    assert [each.text() for each in shown.css("p strong")] == ([name] if bold else [])


def test_charts_are_the_same_on_a_machine_without_fonts(chinese, tmp_path):
    folder = shutil.copytree(chinese[0], tmp_path / "study")
    shutil.rmtree(folder / "charts")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    bare = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    subprocess.run([sys.executable, "-c", REDRAW, folder], env=bare, check=True)
    for chart in ("runs.svg", "opinion.svg"):
        drawn = (folder / "charts" / chart).read_text(encoding="utf-8")
        assert ">反对<" in drawn
        assert drawn == (chinese[0] / "charts" / chart).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("changes", "word"),
    [
        ([0.009, 0.01, 0.011], "flat"),
        ([0.03, 0.04, 0.05], "up"),
        ([-0.03, -0.04, -0.05], "down"),
        ([-0.05, 0.05, 0.15], "mixed"),
        ([-0.2, 0, 0.2], "mixed"),
    ],
)
def test_only_a_steady_noticeable_change_is_called_one(changes, word):
    assert trend(estimate_of(changes)) == word


def test_estimates_that_swap_places_are_not_ranked():
    runs = [[0.1, 0.1, 0.1], [0.5, 0.7, 0.4], [0.6, 0.5, 0.4]]
    assert leaders([estimate_of(values) for values in runs]) == [1, 2]


@pytest.mark.parametrize(
    ("format", "value", "shown"),
    [
        ("percent", 0.416, "42"),
        ("percent", 0.004, "0.4"),
        ("percent", 0.997, "99.7"),
        ("percent", 1.0, "100"),
        ("percent", -1e-17, "0"),
        ("points", -0.0312, "−3.1"),
        ("points", -0.0001, "0.0"),
        ("signed", 0.5, "+0.50"),
        ("more", -2990.4, "−2,990"),
        ("more", 0.2, "0"),
        ("decimal", 0.15, "0.15"),
        ("exact", 10000.0, "10,000"),
        ("label", 1200.0, "1200"),
        ("about", 12345.6, "12,300"),
        ("hours", 270, "4.5"),
        ("in-hours", 0, "1"),
        ("in-days", 1440, "2"),
    ],
)
def test_formats_keep_the_meaning_that_published_reports_rely_on(format, value, shown):
    assert FORMATS[format](value) == shown
