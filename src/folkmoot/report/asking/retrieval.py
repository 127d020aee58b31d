"""Passages and claims that bear on a question, and a floor below which none is said to."""

import re
from collections.abc import Sequence, Set

from folkmoot.core.language import HAN, detect_language, has_han, to_simplified
from folkmoot.core.numerals import numerals
from folkmoot.core.tasks import Backend
from folkmoot.core.text import fold
from folkmoot.evidence.search import search
from folkmoot.inquiry.overlap import asked_terms, coverage, terms
from folkmoot.report.asking.question import Question, matter_of
from folkmoot.report.cues import cue
from folkmoot.report.dossier import Dossier, origin_of
from folkmoot.report.record import Claim, plain
from folkmoot.report.writer.senses import senses_in
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE

FOLLOWING_ON = ("decision.lead-again", "ask.group-next", "ask.group-near")
"""Topics of claims that mean nothing without the one before."""

_CANDIDATES = 16
_MOST_SHOWN = 2
_COUNTED = re.compile(rf"how many (\w+)|(?:多少|几)([{HAN}])")
_ROW_OR_QUOTE = re.compile(r"^$|\.row$|^track[.-]|^limits\.event|^principals\.passage")
# All assumed. A score is the share of the question's words that a text holds, plus the amount by
# which their cosine exceeds that of unrelated texts.
_UNRELATED = 0.2
_FLOOR = 0.36
_PARAPHRASE = 0.5
_COUNTS_IT = 0.25
_CLAIM_COSINE = 0.5
_SURE = 0.6
_NEAR = 0.85  # Of the best score.
_SOURCE_FIRST = 0.45
_MATTER_WEIGHT = 0.25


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
        cited = (c for c in self._dossier.claims if c.cites and origin_of(c) != "source")
        claims = [c for c in cited if not c.topic.startswith((*FOLLOWING_ON, "drafts."))]
        scores = self._by_words(query, [plain(claim.parts) for claim in claims])
        order = sorted(range(len(claims)), key=lambda n: -scores[n])
        return [claims[n] for n in order[:limit] if scores[n]]

    def answer(self, question: Question) -> tuple[list[Claim], bool]:
        """The few texts that bear on it most, if any does, and whether they surely answer it."""
        reported = self.in_report(question.text, _CANDIDATES)
        prose = [each for each in reported if not _ROW_OR_QUOTE.search(each.topic)]
        claims = self.in_evidence(question.text, _CANDIDATES)
        claims += [] if question.has("when", "who", "price", "documents") else prose[:4]
        claims = [claim for claim in claims if _could_answer(question, plain(claim.parts))]
        texts = [plain(claim.parts) for claim in claims]
        names = terms(" ".join(each.names[0] for each in question.named("principal", "entity")))
        words, cosines = (
            self._by_words(question.text, texts, names),
            self.nearness(question.text, texts),
        )
        scores = {}
        for claim, text, shared, cosine in zip(claims, texts, words, cosines, strict=True):
            if origin_of(claim) != "source" and self._judge and cosine < _CLAIM_COSINE:
                continue  # The report's own words, such as "leads", mean other things too.
            meaning = max(0.0, cosine - _UNRELATED)
            # Meaning stands in for shared words, and wholly so across languages.
            weight = _PARAPHRASE if detect_language(text) == self._dossier.language else 1.0
            scores[claim] = (
                max(shared, meaning * weight)
                + meaning
                - _SOURCE_FIRST * (origin_of(claim) != "source")
            )
            scores[claim] += _COUNTS_IT * _counts_the_same(question, text)
        ranked = sorted(scores, key=lambda claim: -scores[claim])
        best = max(scores.values(), default=0.0)
        if best < _SURE or self._misses_the_point(question, plain(ranked[0].parts)):
            near = (claim for claim in ranked[:_MOST_SHOWN] if scores[claim] >= _FLOOR)
            return [claim for claim in near if origin_of(claim) == "source"], False
        return [claim for claim in ranked[:_MOST_SHOWN] if scores[claim] >= _NEAR * best], True

    def _misses_the_point(self, question: Question, text: str) -> bool:
        """A text close in meaning may hold none of the words that set the question apart."""
        if not question.rest:
            return not (question.subjects or question.cues - {"filler"})
        same_language = detect_language(text) == self._dossier.language
        places = terms(" ".join(e.name for e in self._dossier.graph.entities if e.kind == "place"))
        return same_language and (question.rest - places or question.rest).isdisjoint(terms(text))

    def nearness(self, query: str, texts: Sequence[str]) -> list[float]:
        """Cosines; all 0 where there are no vectors."""
        if self._judge is None or not texts:
            return [0.0] * len(texts)
        asked, *vectors = self._judge.embed([query, *texts])
        return [float(asked @ vector) for vector in vectors]

    def _by_words(
        self, query: str, texts: Sequence[str], names: Set[str] = frozenset()
    ) -> list[float]:
        """Names and the study's own matter count for little, unless there is nothing else."""
        held = [_with_characters(terms(text)) for text in texts]
        held = [each | _reworded(query, text) for each, text in zip(held, texts, strict=True)]
        wanted = asked_terms(query) & terms(cue("documents").sub(" ", to_simplified(query)))
        telling = wanted & terms(cue("filler").sub(" ", to_simplified(query)))
        # "When does it take effect?" asks about the proposal, whatever its words.
        proposal = asked_terms(self._dossier.study.scenario.proposal)
        particular = telling - matter_of(self._dossier) - names or telling or proposal
        pairs = zip(
            *(coverage(_with_characters(each), held) for each in (particular, wanted)), strict=True
        )
        return [(1 - _MATTER_WEIGHT) * own + _MATTER_WEIGHT * whole for own, whole in pairs]


def _reworded(query: str, text: str) -> frozenset[str]:
    """The query's words that the text has in another form, as "raise fares" has "fares rise"."""
    asked = senses_in(query)
    same = terms(" ".join(asked[sense] for sense in asked.keys() & senses_in(text).keys()))
    return same if (asked_terms(query) - same) & terms(text) else frozenset()


def _with_characters(words: frozenset[str]) -> frozenset[str]:
    """Chinese words that share a character often share their meaning: 受伤 and 烫伤."""
    return words | {c for word in words if has_han(word) for c in word if not c.isnumeric()}


def _counts_the_same(question: Question, text: str) -> bool:
    """Whether a number in the text is of what "how many" asks about."""
    if not (counted := _COUNTED.search(fold(question.text))):
        return False
    after = rf"(?: \w+)? {counted[1]}" if counted[1] else counted[2]
    return any(re.match(after, fold(text[each.end :])) for each in numerals(text))


def _could_answer(question: Question, text: str) -> bool:
    """A question about a price, an amount or a time needs a text that gives one."""
    if question.has("price"):
        return bool(cue("money").search(to_simplified(text)))
    if question.has("when"):
        return bool(cue("time").search(to_simplified(text)))
    return bool(numerals(text)) or not question.has("amount")
