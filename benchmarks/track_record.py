"""Run the backtests on public data, and write the track record that reports quote.

    python -m benchmarks.track_record DATA [--only PART] [--results DIR]

DATA holds the files under "Credits" in docs/backtests.md. Mend that page's figures afterwards.
"""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from folkmoot.backtest import track_record
from folkmoot.backtest.result import Backtest
from folkmoot.backtest.track_record import Check, Line, Part, TrackRecord, shipped_track_record
from folkmoot.backtest.wording import Wording
from folkmoot.core.files import write_whole

RECORD = Path(track_record.__file__).with_suffix(".json")
NAMES = {
    "folkmoot": Wording(en="the forecast with no arguing", zh="不经争论的预测"),
    "szabo-huberman": Wording(en="the early count times one factor", zh="早期数量乘以固定倍数"),
    "no-interaction": Wording(en="the same with no interaction", zh="去掉互动后的同一模型"),
    "real": Wording(en="the real thing", zh="真实数据"),
    "tf-idf": Wording(en="a fit on word counts", zh="按词频拟合"),
    "longer": Wording(en="picking the longer one", zh="选较长的标题"),
}
"""For a report's reader, who has not seen the backtest's own table."""
REVERSED = {"better": "worse", "worse": "better"}


@dataclass(frozen=True)
class Quoted:
    """One row of a report's track record."""

    id: str
    """Begins with its part."""
    run: str
    task: tuple[str, str]
    data: tuple[str, str]
    """In English and Chinese. `{n}` is the number of cases."""
    lines: tuple[str, ...]
    """Each is a measure, our method and the other method. The first is the headline."""


CASCADES = "$DATA/cascades/twitter_pheme.jsonl $DATA/cascades/reddit_ireland.jsonl"
NETWORK = "$DATA/networks/lastfm_asia.edges.csv --groups $DATA/networks/lastfm_asia.groups.csv"
RUNS = {
    "spread.twitter_pheme": "spread $DATA/cascades/twitter_pheme.jsonl",
    "spread.reddit_ireland": "spread $DATA/cascades/reddit_ireland.jsonl",
    "spread.twitter_seismic": "spread $DATA/cascades/twitter_seismic.jsonl",
    "messages.upworthy": "messages $DATA/messages/upworthy.jsonl",
    "surveys.fte_nonvoters": "survey $DATA/surveys/fte_nonvoters.jsonl",
    "cascades": f"cascades {CASCADES}",
    "network.lastfm_asia": f"network {NETWORK}",
}


def spread(name, en, zh):
    return Quoted(
        f"spread.{name}",
        f"spread.{name}",
        ("forecasting a post's spread from its first hour", "由第一小时预测帖子的传播规模"),
        (
            f"A reduced form of the simulation, fitted and scored on {en}",
            f"推演机制的简化形式，拟合并检验于{zh}",
        ),
        (
            "msle folkmoot szabo-huberman",
            "coverage folkmoot szabo-huberman",
            "msle folkmoot no-interaction",
        ),
    )


def cascades(kind, data):
    return Quoted(
        f"cascades.{kind}",
        "cascades",
        ("the shape and timing of simulated threads", "模拟讨论串的形状和时间分布"),
        (f"Fitted on some {data[0]}, beside others", f"用一部分{data[1]}拟合，与其余的对照"),
        tuple(f"{kind}.{trait} fitted real" for trait in ("size", "depth", "virality", "prompt")),
    )


POLL = ("{n} questions of one American poll", "一项美国民调的{n}道题")
QUOTED = (
    spread("twitter_pheme", "{n} Twitter threads", "{n}个推特讨论串"),
    spread("reddit_ireland", "{n} Reddit threads", "{n}个 Reddit 讨论串"),
    spread(
        "twitter_seismic",
        "{n} viral tweets; the simulation's own reposts follow that form poorly",
        "{n}条热门推文；推演本身的转发与这一简化形式出入较大",
    ),
    cascades("microblog", ("Twitter threads", "推特讨论串")),
    cascades("forum", ("Reddit threads", " Reddit 讨论串")),
    Quoted(
        "network.lastfm_asia",
        "network.lastfm_asia",
        ("the shape of the follow graph", "关注关系图的形状"),
        (
            "Fitted to this same graph of {n} LastFM users, so a match predicts nothing",
            "用同一张图（{n}名 LastFM 用户）拟合，相符并不代表有预测力",
        ),
        tuple(f"{measure} generated real" for measure in ("gini", "clustering", "homophily")),
    ),
    Quoted(
        "messages.appeal",
        "messages.upworthy",
        (
            "picking the headline that draws more clicks, by appeal alone as here",
            "像本研究这样只凭吸引力挑选点击更多的标题",
        ),
        ("{n} tests by Upworthy, where a coin gets 50%", "Upworthy 的{n}次测试，抛硬币可得50%"),
        ("concern-pairs concerns longer", "general-pairs no-history longer"),
    ),
    Quoted(
        "messages.fitted",
        "messages.upworthy",
        (
            "picking headlines after a fit on past tests, which this study lacks",
            "用以往测试拟合后挑选标题（本研究未拟合）",
        ),
        ("{n} tests by Upworthy", "Upworthy 的{n}次测试"),
        ("clear-pairs folkmoot tf-idf",),
    ),
    Quoted(
        "surveys.fte_nonvoters",
        "surveys.fte_nonvoters",
        ("forecasting a poll's answers from its words", "由题目文字预测各群体的民调回答"),
        POLL,
        (
            "distance-no-history no-history uniform",
            "distance-unaided folkmoot same-options",
            "distance-given folkmoot topline",
        ),
    ),
    Quoted(
        "surveys.after_arguing",
        "surveys.fte_nonvoters",
        (
            "forecasting a poll's answers after the simulated crowd has argued",
            "让模拟人群争论之后再预测民调回答",
        ),
        POLL,
        ("distance-given crowd folkmoot", "distance-unaided crowd folkmoot"),
    ),
)


def result_of(run, data, saved):
    file = saved / f"{run}.json" if saved else None
    if file and file.is_file():
        return Backtest.model_validate_json(file.read_bytes())
    arguments = [word.replace("$DATA", str(data)) for word in RUNS[run].split()]
    printed = subprocess.run(
        [sys.executable, "-m", "folkmoot", "backtest", *arguments, "--json"],
        env=os.environ | {"FOLKMOOT_MODEL": "local"},
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    if file:
        write_whole(file, printed.decode())
    return Backtest.model_validate_json(printed)


def line_of(result, key, ours, theirs):
    measure = result.measure(key)
    first, verdict = next(iter(measure.scores)), None
    if measure.better != "neither":
        assert first in (ours, theirs), f"{key} has no paired difference of {ours} and {theirs}"
        verdict = measure.differences[theirs if ours == first else ours].verdict
        verdict = verdict if ours == first else REVERSED.get(verdict, verdict)
    return Line(
        measure=measure.name,
        better=measure.better,
        unit=measure.unit,
        ours=measure.scores[ours],
        against=NAMES.get(theirs) or result.method(theirs).name,
        theirs=measure.scores[theirs],
        verdict=verdict,
    )


def check_of(quoted, result):
    assert not result.mock
    en, zh = (each.format(n=f"{result.cases:,}") for each in quoted.data)
    return Check(
        id=quoted.id,
        part=part_of(quoted),
        task=Wording(en=quoted.task[0], zh=quoted.task[1]),
        data=Wording(en=en, zh=zh),
        model=result.model,
        split=result.split,
        command=f"folkmoot backtest {RUNS[quoted.run]}",
        lines=[line_of(result, *line.split()) for line in quoted.lines],
    )


def part_of(quoted):
    return quoted.id.partition(".")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", action="append", choices=get_args(Part), help="keep the others")
    parser.add_argument("--results", type=Path, help="save each result here, or reuse the one here")
    options = parser.parse_args()
    checks = {each.id: each for each in shipped_track_record().checks}
    wanted = [each for each in QUOTED if not options.only or part_of(each) in options.only]
    for run in dict.fromkeys(each.run for each in wanted):
        result = result_of(run, options.data, options.results)
        checks |= {each.id: check_of(each, result) for each in wanted if each.run == run}
    record = TrackRecord(checks=[checks[each.id] for each in QUOTED if each.id in checks])
    write_whole(RECORD, record.model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    main()
