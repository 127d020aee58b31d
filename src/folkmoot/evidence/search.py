"""Find statements by their words and by their meaning."""

from collections import defaultdict

from folkmoot.core.statement import Origin, Statement
from folkmoot.core.tasks import Judge
from folkmoot.store.evidence import EvidenceStore

# Reciprocal rank fusion. A small offset keeps each ranking's best few above middling agreement.
_RANK_OFFSET = 2
_CANDIDATES = 50


def search(
    store: EvidenceStore,
    query: str,
    judge: Judge | None,
    origin: Origin | None = None,
    limit: int = 10,
) -> list[Statement]:
    """The best statements first. Without a judge, only words are matched."""
    depth = max(limit, _CANDIDATES)
    rankings = [store.search_words(query, origin, depth)]
    if judge is not None and query.strip():
        rankings.append(store.search_meaning(judge.embed([query])[0], origin, depth))
    scores: dict[Statement, float] = defaultdict(float)
    for ranking in rankings:
        for rank, statement in enumerate(ranking):
            scores[statement] += 1 / (_RANK_OFFSET + rank)
    return sorted(scores, key=lambda statement: -scores[statement])[: max(limit, 0)]
