"""Whose follow graph the runs used, and what was done to fit it to the platform."""

import numpy as np

from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim
from folkmoot.worlds.platforms.kernel.constants import FOLLOWS
from folkmoot.worlds.platforms.own_network import graph_of


def network(draft: Draft) -> list[Claim]:
    if (own := draft.runs.scenario.network) is None:
        return [draft.state("network.generated")]
    graph = graph_of(own)
    facts, beyond = graph.facts, np.maximum(graph.counts - FOLLOWS, 0)
    size = {"accounts": f"{facts.accounts:,}", "n": f"{len(graph.followed):,}"}
    claims = [
        draft.state("network.own", source=own.source or own.file, **size),
        draft.state(f"network.{facts.direction}"),
        draft.state("network.grouped" if facts.group_names else "network.cut"),
    ]
    kept = {"places": str(FOLLOWS), "share": f"{1 - beyond.sum() / len(graph.followed):.0%}"}
    for key, count, slots in (
        ("ungrouped", facts.ungrouped, {}),
        ("repeated", facts.repeated, {}),
        ("loops", facts.loops, {}),
        ("crowded", np.count_nonzero(beyond), kept),
    ):
        if count:
            claims.append(draft.state(f"network.{key}", n=f"{count:,}", **slots))
    return [*claims, draft.state("network.only-ties")]
