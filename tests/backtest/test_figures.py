import re
from pathlib import Path
from typing import get_args

import pytest

from folkmoot.backtest.summary import shown
from folkmoot.backtest.track_record import Part, shipped_track_record

PAGE = Path(__file__).parents[2] / "docs" / "backtests.md"
HEADINGS = {
    "spread": "Spread",
    "messages": "Messages",
    "surveys": "Surveys",
    "cascades": "Simulated and real cascades",
    "network": "The follow graph",
}


@pytest.mark.parametrize("part", get_args(Part))
def test_the_page_of_backtests_has_every_figure_that_reports_quote(part):
    section = PAGE.read_text("utf-8").partition(f"\n## {HEADINGS[part]}\n")[2].partition("\n## ")[0]
    checks = [check for check in shipped_track_record().checks if check.part == part]
    quoted = {
        shown(score.mean, line.unit)
        for check in checks
        for line in check.lines
        for score in (line.ours, line.theirs)
    }
    assert quoted
    assert not quoted - set(re.findall(r"\d+(?:[.,]\d+)*%?", section))
    assert any(check.command in section for check in checks)
