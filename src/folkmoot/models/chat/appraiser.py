"""The appraiser's task, by a chat model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from folkmoot.core.roles.appraiser import ACTS, Act, Draft, Reading
from folkmoot.models.chat import schemas
from folkmoot.models.chat.asking import Asker
from folkmoot.models.chat.exchange import Schema
from folkmoot.models.chat.parsing import read_choice
from folkmoot.models.chat.task import Task, clip
from folkmoot.models.chat.wording import checked_wording

_ACTS: dict[str, Act] = {act: act for act in ACTS}
_SENTENCES_A_CALL = 12
_MOST_CHOICES = 3
_LONGEST_OBJECTION = 200
_MEETING = 0.8
"""Assumed: what naming a concern stands for."""


@dataclass(frozen=True)
class _Sentence:
    """It carries its whole draft, so that no answer is shared between two drafts."""

    draft: Draft
    text: str


class ChatAppraiser:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def read_draft(self, draft: Draft) -> list[Reading | None]:
        sentences = [_Sentence(draft, part) for part in draft.parts]
        readings = self._asker.answer(_READ, sentences)
        return [readings.get(sentence) for sentence in sentences]


def _present(sentences: Mapping[str, _Sentence]) -> dict[str, Any]:
    draft = next(iter(sentences.values())).draft
    return {
        "proposal": clip(draft.proposal, 200),
        "concerns": {hope.id: {"want": hope.want, "fear": hope.fear} for hope in draft.hopes},
        "sentences": {key: sentence.text for key, sentence in sentences.items()},
    }


def _schema(sentence: _Sentence) -> Schema:
    concerns = schemas.array(schemas.choice(h.id for h in sentence.draft.hopes), _MOST_CHOICES)
    return schemas.record(
        {
            "does": schemas.array(schemas.choice(ACTS), _MOST_CHOICES),
            "reassures": concerns,
            "alarms": concerns,
            "words": schemas.string(_LONGEST_OBJECTION, least=0),
            "objection": schemas.string(_LONGEST_OBJECTION, least=0),
        }
    )


def _read(sentence: _Sentence, answer: object) -> Reading | None:
    if not isinstance(answer, dict):
        return None
    concerns = [hope.id for hope in sentence.draft.hopes]
    done = _choices(answer.get("does"), list(_ACTS))
    reassured, alarmed = (_choices(answer.get(key), concerns) for key in ("reassures", "alarms"))
    if done is None or reassured is None or alarmed is None:
        return None
    acts = {_ACTS[act]: 1.0 for act in done}
    meets = {c: _MEETING * ((c in reassured) - (c in alarmed)) for c in reassured + alarmed}
    span, written = answer.get("words"), answer.get("objection")
    given = " ".join((sentence.draft.proposal, *sentence.draft.parts))
    objection = checked_wording(written, given, sentence.draft.language, _LONGEST_OBJECTION)
    if objection and isinstance(span, str) and span.strip() and span.strip() in sentence.text:
        return Reading(acts, meets, objection, span.strip())
    # An objection that misquotes is dropped; the stock one for the act then stands in its place.
    return Reading(acts, meets)


def _choices(written: object, options: list[str]) -> list[str] | None:
    if not isinstance(written, list) or len(written) > _MOST_CHOICES:
        return None
    chosen = [own if own in options else read_choice(own, options) for own in written]
    return None if None in chosen else [own for own in chosen if own]


_READ: Task[_Sentence, Reading] = Task(
    name="read_statement",
    activity="Reading the statement",
    language=lambda sentence: sentence.draft.language,
    present=_present,
    schema=_schema,
    read=_read,
    batch_size=_SENTENCES_A_CALL,
)
