"""The ferry dispute with two statements, and what its runs really hold."""

import re

import numpy as np

import folkmoot
from folkmoot.store.study import open_study
from folkmoot.study.replay import replay
from folkmoot.study.runs import load_study
from tests.study.cases import scenario

START = 8
STATEMENTS = {
    "en": ("We are sorry, and a free launch will serve late shifts.", "Nurses can swim."),
    "zh": ("我们深表歉意，将为晚班人员开设免费小艇。", "护士可以游泳回家。"),
}
_CONCERNS = {
    "en": (
        ("day", "Daytime crossings", "More boats by day", "Crowded decks"),
        ("night", "Getting home safely", "A late boat", "Sleeping on the pier"),
    ),
    "zh": (
        ("day", "白天的班次", "白天多几班船", "船上太挤"),
        ("night", "安全回家", "深夜有船可坐", "在码头过夜"),
    ),
}


def with_arms(words, language, statements, **changes):
    arms = [
        {"name": name, "text": text, "speaker": "varga", "round": START, "reach": 0.4}
        | {"appraisal": {"appeal": {"day": appeal, "night": appeal}}}
        for name, text, appeal in zip(("kind", "rude"), statements, (0.8, -0.8), strict=True)
    ]
    fields = ("id", "name", "want", "fear")
    concerns = [dict(zip(fields, row, strict=True)) for row in _CONCERNS[language]]
    return scenario(words, language, repeats=6, arms=arms, concerns=concerns, **changes)


def played(folder, arm="baseline", run=0, **options):
    with open_study(folder / "study.db") as store:
        return replay(load_study(store).arms[arm], run, log=True, **options)


def narrative_place(run, id):
    return [narrative.id for narrative in run.scenario.narratives].index(id)


def busiest_writer(run):
    log = run.action_log()
    return int(np.bincount(log.actor[(log.segment >= 0) & (log.move <= 1)]).argmax())


def cited_rows(said):
    return [int(cite.rpartition(".")[2]) for cite in said.cites if cite.startswith("act-")]


def assert_grounded(folder, answer, cites):
    """Every id resolves, and every quotation is in something cited."""
    texts = [folkmoot.cite(folder, cite).text for cite in cites]
    assert texts
    for quote in re.findall("[“「](.+?)[”」]", answer):
        assert any(quote in text for text in texts), quote
