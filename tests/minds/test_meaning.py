from contextlib import closing

import pytest

from folkmoot.core.errors import ModelError
from folkmoot.minds.meaning import matcher_for
from folkmoot.minds.mind import Mind
from folkmoot.minds.society import Situation, Society
from folkmoot.models.mock import MockJudge
from folkmoot.store.ledger import Ledger
from tests.minds.building import agent
from tests.needs import local_judge

PUB = Society(
    agents=[
        agent("bartender", activates_when="a customer speaks in the pub"),
        agent("酒保", activates_when="有顾客在酒馆里说话", knows="酒单"),
        agent("love"),
    ],
    k_lines=[{"symbol": "grandmother", "activates": "love"}],
)


@pytest.mark.parametrize(
    ("event", "woken"),
    [
        ("Don leans on the bar and asks for a pint", {"bartender", "酒保"}),
        ("酒吧里一位客人大声喊服务员", {"bartender", "酒保"}),
        ("The pub is empty; nobody speaks", set()),
        ("酒馆里空无一人，没有人说话", set()),
        ("I find a photograph of my granny", {"love"}),
        ("我想起了奶奶", {"love"}),
    ],
)
def test_the_local_models_match_by_meaning(event, woken):
    tick = Mind(PUB, matcher=matcher_for(local_judge())).step(Situation(events=event))
    assert set(tick.standings) == woken


@pytest.mark.parametrize("topic", ["about: money", "关于：money"])
def test_a_topic_is_met_by_any_mention_of_it(topic):
    mind = Mind(Society(agents=[agent("thrift", activates_when=topic)]))
    winners = [mind.step(Situation(events=text)).winner for text in ("No money!", "about time")]
    assert winners == ["thrift", None]


class Speechless(MockJudge):
    def entail(self, pairs):
        return [None] * len(pairs)


def test_a_failed_verdict_stops_the_run():
    with closing(Ledger(None)) as ledger, pytest.raises(ModelError, match="no usable answer"):
        matcher_for(Speechless(ledger))([("a customer speaks", "a customer speaks in the pub")])


BELL = [{"events": "a bell"}]
PROSE = [agent("ear", activates_when="a bell rings")]


@pytest.mark.parametrize(
    ("society", "needed"),
    [
        ({"agents": PROSE}, False),
        ({"agents": [agent("it", activates_when="tick > 1")], "situations": BELL}, False),
        ({"agents": PROSE, "situations": BELL}, True),
        ({"k_lines": [{"symbol": "gran"}], "situations": BELL}, True),
        ({"situations": [{"success": "won"}, {"at": 2, "events": "a bell"}]}, True),
        (
            {"personas": [{"id": "p", "agents": PROSE}], "situations": [*BELL, {"persona": "p"}]},
            True,
        ),
    ],
)
def test_a_matcher_is_asked_only_of_an_event_and_prose(society, needed):
    asked = []

    def matcher(pairs):
        asked.extend(pairs)
        return [False] * len(pairs)

    Mind(Society(**society), matcher=matcher).run(2)
    assert bool(asked) == needed


def test_a_name_with_a_value_is_a_signal_and_not_prose():
    mind = Mind(Society(agents=[agent("guard", activates_when="alarm")]))
    assert mind.step(Situation(events="an alarm")).winner == "guard"
    assert mind.step(Situation(events="an alarm", signals={"alarm": False})).winner is None
