"""Passages and claims that bear on a question, and a floor below which none is said to."""

from collections.abc import Sequence
from dataclasses import dataclass

from folkmoot.core.language import to_simplified
from folkmoot.core.tasks import Backend
from folkmoot.evidence.search import search
from folkmoot.inquiry.numerals import numerals
from folkmoot.inquiry.overlap import coverage, terms
from folkmoot.report.asking.question import matter_of
from folkmoot.report.cues import cue
from folkmoot.report.dossier import Dossier, origin_of
from folkmoot.report.record import Claim, plain
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE

_CANDIDATES = 16
_MOST_SHOWN = 2
# All assumed. A score is the share of the question's words that a text holds, plus the amount by
# which their cosine exceeds that of the study's own question, which any passage is close to.
_FLOOR = 0.6
_NEAR = 0.85  # Of the best score.
_SOURCE_FIRST = 0.1
_MATTER_WEIGHT = 0.25


@dataclass(frozen=True)
class _Match:
    claim: Claim
    score: float


class Retriever:
    def __init__(self, dossier: Dossier, backend: Backend) -> None:
        self._dossier = dossier
        # The mock's vectors mean nothing, and match no other model's.
        self._judge = None if backend.mock or dossier.results.mock else backend.judge

    def in_evidence(self, query: str, limit: int) -> list[Claim]:
        path = self._dossier.folder / EVIDENCE
        if not path.is_file():
            return []
        with EvidenceStore(path) as store:
            found = search(store, query, self._judge, "source", limit)
            found += search(store, query, None, "inferred", limit // 4)
        return [self._dossier.stated(statement) for statement in found]

    def in_report(self, query: str, limit: int) -> list[Claim]:
        claims = [c for c in self._dossier.claims if c.cites and origin_of(c) != "source"]
        scores = self._by_words(query, [plain(claim.parts) for claim in claims])
        order = sorted(range(len(claims)), key=lambda n: -scores[n])
        return [claims[n] for n in order[:limit] if scores[n]]

    def answer(self, question: str) -> list[Claim]:
        """The few texts that answer it; none if the best is beside the point."""
        claims = [*self.in_evidence(question, _CANDIDATES), *self.in_report(question, 4)]
        claims = [claim for claim in claims if _could_answer(question, plain(claim.parts))]
        texts = [plain(claim.parts) for claim in claims]
        scored = zip(
            claims, self._by_words(question, texts), self._by_meaning(question, texts), strict=True
        )
        matches = [
            _Match(claim, words + meaning - _SOURCE_FIRST * (origin_of(claim) != "source"))
            for claim, words, meaning in scored
        ]
        matches.sort(key=lambda match: -match.score)
        floor = max(_FLOOR, _NEAR * matches[0].score) if matches else _FLOOR
        return [match.claim for match in matches[:_MOST_SHOWN] if match.score >= floor]

    def _by_words(self, query: str, texts: Sequence[str]) -> list[float]:
        """The study's own matter counts for little, unless the query holds nothing else."""
        held = [terms(text) for text in texts]
        wanted = terms(cue("documents").sub(" ", to_simplified(query)))
        particular = wanted - matter_of(self._dossier) or wanted
        pairs = zip(coverage(particular, held), coverage(wanted, held), strict=True)
        return [(1 - _MATTER_WEIGHT) * own + _MATTER_WEIGHT * whole for own, whole in pairs]

    def _by_meaning(self, query: str, texts: Sequence[str]) -> list[float]:
        if self._judge is None or not texts:
            return [0.0] * len(texts)
        asked, *vectors = self._judge.embed([query, *texts])
        return [max(0.0, float(asked @ vector) - 0.2) for vector in vectors]


def _could_answer(question: str, text: str) -> bool:
    """A question about an amount or a time needs a text that gives one."""
    asked = to_simplified(question)
    if cue("when").search(asked):
        return bool(cue("time").search(to_simplified(text)))
    return bool(numerals(text)) or not cue("amount").search(asked)
