"""Other readings of a question whose words no rule knows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from folkmoot.core.language import detect_language
from folkmoot.core.tables import load_table
from folkmoot.inquiry.naming import named_in
from folkmoot.inquiry.overlap import without_terms
from folkmoot.report.asking.question import Question, read_question
from folkmoot.report.dossier import Dossier

Nearness = Callable[[str, Sequence[str]], list[float]]

# Cosines, all assumed. Each pair is enough to try a reading, and enough to trust it.
_WITHOUT_UNKNOWN_WORDS = 0.7, 0.8
_AS_A_USUAL_QUESTION = 0.55, 0.7
# If a question comes this much nearer to a usual one without its unknown words, they name another
# matter: "How will pensioners react?" is not "How will people react?".
_PULL = 0.1
_SIDES = frozenset({"support", "opposition", "undecided"})
_STAND_INS = {
    "en": {"arm": "this draft", "segment": "these people", "principal": "he", "entity": "he"},
    "zh": {"arm": "这份稿子", "segment": "这些人", "principal": "他", "entity": "他"},
}


@dataclass(frozen=True)
class Reading:
    question: Question
    sure: bool
    taken_as: str = ""
    """The usual question that stands in for it, in the reader's language."""


def readings(dossier: Dossier, question: Question, nearness: Nearness) -> Iterator[Reading]:
    """Without the words that no rule knows; then as the usual question that is nearest."""
    tried, trusted = _WITHOUT_UNKNOWN_WORDS
    kept = nearness(question.text, [without_terms(question.text, question.rest)])[0]
    if kept >= tried or question.arms or question.has("draft"):
        yield Reading(replace(question, rest=frozenset()), kept >= trusted)
    if not question.has("amount", "when", "documents"):
        yield from _as_usual(dossier, question, nearness)


def _as_usual(dossier: Dossier, question: Question, nearness: Nearness) -> Iterator[Reading]:
    """Vectors hardly tell for from against, or most from least, so its own words decide those."""
    table = load_table(__package__, "usual")
    known = {wording: key for key, wordings in table.items() for wording in (key, *wordings)}
    text = question.text
    for naming in reversed(named_in(text, dossier.subjects)):
        if stand_in := _STAND_INS[dossier.language].get(naming.subject.kind):
            text = text[: naming.start] + stand_in + text[naming.end :]
    cosine, nearest = max(zip(nearness(text, list(known)), known, strict=True))
    if (
        question.rest
        and nearness(without_terms(text, question.rest), [nearest])[0] > cosine + _PULL
    ):
        return
    usual = read_question(dossier, known[nearest])
    cues = usual.cues | (question.cues & {"least", "why"})
    if usual.side and question.side:
        cues = cues - _SIDES | {question.side}
    tried, trusted = _AS_A_USUAL_QUESTION
    shown = next(
        each for each in table[known[nearest]] if detect_language(each) == dossier.language
    )
    if cosine >= tried:
        reading = replace(question, cues=cues, rest=frozenset())
        yield Reading(reading, cosine >= trusted, shown if cues == usual.cues else "")
