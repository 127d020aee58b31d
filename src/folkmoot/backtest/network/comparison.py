"""One function measures a real graph, and graphs generated at its size and its groups' sizes."""

import numpy as np

from folkmoot.backtest.result import Axis, Backtest, Measure, Method, Plot, Range, Series, Split
from folkmoot.backtest.wording import say
from folkmoot.core.draws import Draws, below, keyed
from folkmoot.core.errors import InputError
from folkmoot.crowd.follows.edge_list import NO_GROUP, EdgeList
from folkmoot.crowd.follows.measures import Numbers, Ties, edges_of, ties_of
from folkmoot.crowd.follows.own_graph import own_graph
from folkmoot.worlds.platforms.assumptions import draw_assumptions
from folkmoot.worlds.platforms.population import populate
from folkmoot.worlds.platforms.scenario import SMALLEST_CROWD, Narrative, Scenario, Segment, Size

_MOST_GROUPS = 1000
_POINTS = 40


def compare(edges: EdgeList, name: str, *, repeats: int, seed: int) -> Backtest:
    people, grouped = len(edges.groups), len(edges.group_names) > 1
    if people < SMALLEST_CROWD or len(edges.group_names) > _MOST_GROUPS:
        raise InputError(
            f"{name} has {people:,} accounts in {max(1, len(edges.group_names)):,} groups. Give "
            f"at least {SMALLEST_CROWD} accounts, in at most {_MOST_GROUPS:,} groups."
        )
    ungrouped = int((edges.groups == NO_GROUP).sum()) if grouped else 0
    groups = own_graph(edges).groups if ungrouped else np.maximum(edges.groups, 0)
    real = ties_of(edges.followers, edges.followed, groups)
    draws = [Draws(seed, repeat) for repeat in range(repeats)]
    graphs = {
        "generated": [generated_ties(np.bincount(groups), each) for each in draws],
        "real": [real],
        "random": [_random(real, each) for each in draws],
    }
    keys = ["gini", "clustering", *["homophily", "assortativity"] * grouped, "mean_degree"]
    notes = [say("network.ranges", n=repeats), say("network.fitted")]
    notes += [] if grouped else [say("network.no-groups")]
    notes += [say("network.ungrouped", n=f"{ungrouped:,}")] if ungrouped else []
    return Backtest(
        kind="network",
        title=say("network.title"),
        data=name,
        cases=people,
        settings={"repeats": repeats},
        split=Split(by=say("network.split"), folds=0, groups=1, seed=seed),
        methods=[
            Method(key="generated", name=say("network.generated"), role="method"),
            Method(key="real", name=say("network.real"), role="observed"),
            Method(key="random", name=say("network.random"), role="reference"),
        ],
        measures=[
            Measure(
                key=key,
                name=say(f"network.{key}"),
                unit="share" if key == "homophily" else "number",
                scores={kind: _range(each, key) for kind, each in graphs.items()},
            )
            for key in keys
        ],
        charts=[_degrees(graphs)],
        notes=notes,
    )


def plain_crowd(sizes: Numbers) -> Scenario:
    return Scenario(
        question="-",
        proposal="-",
        size=Size(crowd=int(sizes.sum())),
        segments=tuple(Segment(id=str(at), name="-", share=n) for at, n in enumerate(sizes)),
        narratives=(Narrative(id="none", name="-", text="-", stance=0),),
    )


def generated_ties(sizes: Numbers, draws: Draws) -> Ties:
    """As a run builds them, with that repeat's own draw of the assumptions."""
    scenario = plain_crowd(sizes)
    accounts = populate(scenario, draw_assumptions(scenario, draws), np.cumsum([0, *sizes]), draws)
    return ties_of(*edges_of(accounts.follows), accounts.people["segment"])


def _random(real: Ties, draws: Draws) -> Ties:
    ends = below(keyed(draws.key("random"), np.arange(real.degrees.sum())), len(real.degrees))
    return ties_of(ends[::2], ends[1::2], real.groups)


def _range(graphs: list[Ties], key: str) -> Range:
    values = [getattr(each, key) for each in graphs]
    low, high = np.quantile(values, [0.025, 0.975]) if len(values) > 1 else (None, None)
    return Range(mean=float(np.mean(values)), low=low, high=high)


def _degrees(graphs: dict[str, list[Ties]]) -> Plot:
    series = []
    for kind, each in graphs.items():
        degrees = np.sort(np.concatenate([ties.degrees for ties in each]))
        # Pooled graphs would reach further than one, so all stop at the share of one person.
        steps = np.unique(np.rint(np.geomspace(1, max(1, degrees[-len(each)]), _POINTS)))
        shares = 1 - np.searchsorted(degrees, steps) / len(degrees)
        series.append(
            Series(name=say(f"network.{kind}"), points=[*zip(steps, shares, strict=True)])
        )
    return Plot(
        key="degrees",
        title=say("network.degrees"),
        x=Axis(title=say("network.degrees-x"), log=True),
        y=Axis(title=say("network.degrees-y"), log=True, share=True),
        series=series,
    )
