"""What every part of casting works from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.direction import main_sign
from folkmoot.casting.proposal import Proposal
from folkmoot.casting.trouble import Trouble
from folkmoot.core.language import HAN, Language, is_traditional, to_simplified, to_traditional
from folkmoot.core.statement import Document, Passage
from folkmoot.core.tables import load_table
from folkmoot.core.tasks import Backend
from folkmoot.evidence.voices import prose

_FUNCTION_WORDS = re.compile(
    r"the|and|that|for|with|from|must|should|will|would|are|its|has|"
    r"propos\w+|plans?|ruling|decision"
)


@dataclass(frozen=True)
class Brief:
    question: str
    language: Language
    documents: Sequence[Document]
    proposal: Proposal
    backend: Backend
    implied_direction: int | None = None
    """What the documents say that the proposal does, where its own words do not."""
    contrary_to: str = ""
    """The decision that the documents' speakers react to, where the proposal is its opposite."""
    trouble: Trouble | None = None
    """What the story is, where the proposal is to stand by an organisation."""
    owners: frozenset[str] = frozenset()
    """The entities whose side the proposal is, whatever their words seem to say."""
    _relevance: dict[str, dict[str, float]] = field(default_factory=dict, repr=False)
    """By proposal. A changed copy of the brief shares it."""

    @property
    def turn(self) -> int:
        """Takes a side on the documents' decision to a side on the proposal."""
        return -1 if self.contrary_to else 1

    @property
    def direction(self) -> int:
        """1 if the proposal favours its subject, and -1 if it curbs it."""
        return self.implied_direction or main_sign(self.proposal.text)

    @cached_property
    def passages(self) -> list[Passage]:
        headings = [p for d in self.documents for p in d.passages if p.kind != "note"]
        return prose(self.documents) or headings

    @cached_property
    def passages_by_id(self) -> dict[str, Passage]:
        return {passage.id: passage for passage in self.passages}

    @property
    def relevance(self) -> dict[str, float]:
        """How close each passage is to the proposal, by meaning and by shared words."""
        if self.proposal.text not in self._relevance:
            self._relevance[self.proposal.text] = self._closeness()
        return self._relevance[self.proposal.text]

    def _closeness(self) -> dict[str, float]:
        vectors = self.embed([p.text for p in self.passages])
        closeness = vectors @ self.embed([self.proposal.text])[0]
        return {
            passage.id: round(0.7 * float(cosine) + 0.3 * self.overlap(passage.text), 4)
            for passage, cosine in zip(self.passages, closeness, strict=True)
        }

    def most_relevant(self, passages: Sequence[Passage], count: int) -> list[Passage]:
        return sorted(passages, key=lambda passage: -self.relevance[passage.id])[:count]

    @cached_property
    def _proposal_stems(self) -> set[str]:
        return _stems(self.proposal.text)

    def overlap(self, text: str) -> float:
        """The share of the proposal's words that the text holds."""
        wanted = self._proposal_stems
        return len(wanted & _stems(text)) / max(len(wanted), 1)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self.backend.judge.embed(texts)

    def own(self, text: str) -> str:
        """Our own prose, in the script of the question."""
        return to_traditional(text) if is_traditional(self.question) else text

    def say(self, phrase: str, **parts: str) -> str:
        return say_for(self.question, self.language, phrase, **parts)

    def role(self, entity_type: str, kind: str) -> str:
        roles = load_table(__package__, "phrases")[self.language]["roles"]
        return self.own(roles.get(entity_type, roles[kind]))


def say_for(question: str, language: Language, phrase: str, **parts: str) -> str:
    """A phrase of the scenario's own prose, in the question's script."""
    template: str = load_table(__package__, "phrases")[language][phrase]
    return (to_traditional(template) if is_traditional(question) else template).format(**parts)


def role_in(persona: str, question: str, language: Language) -> str:
    """What a principal would say of themselves: not the notes that casting adds to a role."""
    role = persona.partition(say_for(question, language, "persona", role="", concern=""))[0]
    nobody = load_table(__package__, "phrases")[language]["roles"]["person"]
    return "" if role in (nobody, to_traditional(nobody)) else role


def mid_sentence(phrase: str) -> str:
    return phrase if phrase[:2].isupper() else phrase[:1].lower() + phrase[1:]


def unique_id(name: str, taken: Sequence[str]) -> str:
    """A readable id for a name, in the name's own script."""
    stem = re.sub(r"\W+", "_", name.casefold()).strip("_")[:60] or "unnamed"
    candidates = (stem if n == 1 else f"{stem}_{n}" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def _stems(text: str) -> set[str]:
    folded = to_simplified(text).casefold()
    words = re.findall(r"[a-z0-9]{3,}", folded)
    stems = {
        re.sub(r"(?:ing|e[sd]?|s)$", "", w)[:6] for w in words if not _FUNCTION_WORDS.fullmatch(w)
    }
    return stems | set(re.findall(f"(?=([{HAN}]{{2}}))", folded))
