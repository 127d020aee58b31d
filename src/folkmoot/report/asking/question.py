"""What a question names, and what kind of thing it asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from folkmoot.core.language import to_simplified
from folkmoot.core.text import blanked
from folkmoot.inquiry.naming import Subject, SubjectKind, hinted_at, named_in
from folkmoot.inquiry.overlap import asked_terms, terms
from folkmoot.report.cues import cue, cue_names
from folkmoot.report.dossier import Dossier

# These tell how a sentence is built, or what a passage holds. They explain no word of a question.
_UNTELLING = (
    "denied",
    "time",
    "money",
    "rise",
    "fall",
    "majority",
    "lead",
    "superior",
    "inferior",
    "side",
    "their",
    "surpasses",
    "whole",
)


@dataclass(frozen=True)
class Question:
    text: str
    cues: frozenset[str]
    subjects: tuple[Subject, ...]
    """Those that it names in full, then those that one of its words points to."""
    hinted: bool
    rest: frozenset[str]
    """Its words that are no cue, no name, and not the study's own matter."""

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def named(self, *kinds: SubjectKind) -> list[Subject]:
        return [subject for subject in self.subjects if subject.kind in kinds]

    @property
    def arms(self) -> list[str]:
        return [subject.id for subject in self.named("arm")]

    @property
    def side(self) -> str | None:
        """The one side that it asks about."""
        sides = [side for side in ("support", "opposition", "undecided") if side in self.cues]
        return sides[0] if len(sides) == 1 else None


def matter_of(dossier: Dossier) -> frozenset[str]:
    """Words of the study's question, or all over its documents. They single nothing out."""
    scenario, often = dossier.study.scenario, max(4, len(dossier.draft.sources.passages) // 5)
    common = {term for term, passages in dossier.vocabulary.items() if passages >= often}
    return terms(f"{scenario.question} {scenario.proposal}") | common


def read_question(dossier: Dossier, text: str) -> Question:
    namings = named_in(text, dossier.subjects)
    words = blanked(to_simplified(text), (each.span for each in namings), "_")
    found = {
        name: spans
        for name in cue_names()
        if not name.startswith(_UNTELLING)
        and (spans := [match.span() for match in cue(name).finditer(words)])
    }
    objects = terms(" ".join(cue("side-object").findall(words)))
    words = blanked(words, (span for spans in found.values() for span in spans), " ")
    subjects = list(dict.fromkeys(naming.subject for naming in namings))
    rest = (terms(words) & asked_terms(text)) - matter_of(dossier)
    # What one is for or against is the study's matter, in whichever of the documents' words.
    unexplained = rest - {term for term in objects if term in dossier.vocabulary}
    claimed: set[str] = set()
    kinds: Sequence[tuple[SubjectKind, ...]] = (("segment",), ("principal", "entity"), ("arm",))
    for kind in kinds:
        candidates = [each for each in dossier.subjects if each.kind in kind]
        described = _with_texts(dossier, candidates) if "draft" in found else candidates
        words_left = rest - claimed if kind == ("arm",) else rest
        hints = hinted_at(words_left, [each for each in described if each.id != "baseline"])
        for subject, hint in hints if kind != ("principal", "entity") else hints[:1]:
            if all((each.kind, each.id) != (subject.kind, subject.id) for each in subjects):
                subjects.append(subject)
            claimed |= hint
    return Question(text, frozenset(found), tuple(subjects), bool(claimed), unexplained - claimed)


def _with_texts(dossier: Dossier, subjects: Sequence[Subject]) -> list[Subject]:
    """A draft may be picked out by what it says, as in "the one with the refund"."""
    texts = {("arm", arm.name): arm.text for arm in dossier.study.scenario.arms}
    return [replace(each, title=texts.get((each.kind, each.id), each.title)) for each in subjects]
