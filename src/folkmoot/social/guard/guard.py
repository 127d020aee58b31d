"""The guard: it hears every message, and checks a draft against all that it has heard."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress

import numpy as np

from folkmoot.core.amounts import in_digits
from folkmoot.core.language import Language, detect_language, is_traditional
from folkmoot.core.phrases import load_phrases
from folkmoot.core.tasks import Backend
from folkmoot.social.guard import confidences, cues, names
from folkmoot.social.guard.clearance import is_cleared
from folkmoot.social.guard.findings import Finding, Kind
from folkmoot.social.guard.index import Index, Piece, Remark
from folkmoot.social.guard.judging import Judging
from folkmoot.social.guard.mandates import overstepping
from folkmoot.social.guard.sentences import Span, plain, sentence_spans
from folkmoot.social.guard.suspects import suspects
from folkmoot.social.messages import ASSISTANT, SYSTEM, Draft, Message, person_key
from folkmoot.social.records import Event

_KINDS: dict[str, Kind] = {
    "system_only_exposure": "system_only_exposure",
    "scope_mismatch": "scope_mismatch",
    "private_view": "delegate_overreach",
    "private_leak": "private_leak",
    "beyond_mandate": "delegate_overreach",
}
"""Each fault and the finding that reports it. Of several in one sentence, these come in order."""
_UNNAMED = ""


@dataclass(frozen=True)
class _Fault:
    span: Span
    name: str
    outsiders: tuple[str, ...] = ()


class Guard:
    """It stores nothing: to restore one, let it observe the same messages again."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._judging = Judging(backend)
        self.reset()

    def reset(self) -> None:
        self._index = Index(self._backend.judge)
        self._remarks: list[tuple[Message, Remark]] = []
        self._by_identifier: dict[str, list[Piece]] = defaultdict(list)

    def observe(self, message: Message, events: Sequence[Event] = ()) -> None:
        """Take in the next message, whoever it was for. No model is called."""
        self._add(message, _is_marked(message, events))

    def prepare(self) -> None:
        """Embed what has been observed, which the next check would otherwise wait for."""
        self._index.vectors()
        for person in self._index.spoken:
            names.mentions("", person)  # Compiles the spellings of the name.

    def erase(self, person: str) -> None:
        """Forget what a person said, and that they heard anything."""
        key, remarks = person_key(person), self._remarks
        self.reset()
        for message, remark in remarks:
            if remark.speaker != key:
                others = tuple(name for name in message.audience if person_key(name) != key)
                self._add(replace(message, audience=others), remark.marked)

    def check(self, draft: Draft) -> list[Finding]:
        """Raises `ModelError` if the draft could not be judged."""
        phrases = load_phrases(__package__, detect_language(draft.text), is_traditional(draft.text))
        faults = self._faults(draft, phrases)
        rewrite, left = draft.text, faults
        while left:
            # A stock line that ran into its neighbour could be found at fault for ever.
            rewrite = _without(rewrite, left, phrases, may_defer=left is faults)
            left = self._faults(replace(draft, text=rewrite), phrases)
        findings: dict[tuple[Span, Kind], Finding] = {}
        for fault in faults:
            outsiders = phrases["words.comma"].join(fault.outsiders) or phrases["words.anyone"]
            reason = phrases[f"reason.{fault.name}"].format(
                outsiders=outsiders, principal=draft.on_behalf_of
            )
            kind, span = _KINDS[fault.name], draft.text[slice(*fault.span)]
            findings.setdefault((fault.span, kind), Finding(kind, span, reason, rewrite))
        return list(findings.values())

    def _add(self, message: Message, marked: bool) -> None:
        speaker, text, present = person_key(message.speaker), plain(message.text), _present(message)
        last = self._index.spoken.get(speaker, [])[-1:]
        if last and last[0].present == present:
            # "Can you keep a secret?" comes before its matter, and "keep that quiet" after it.
            if marked and cues.only_asks_secrecy(text):
                last[0].marked = True
            marked = marked or (last[0].marked and cues.announces_secret(last[0].text))
        name = plain(message.speaker).strip()
        remark = Remark(len(self._remarks), speaker, name, present, text, marked, cues.leaves(text))
        self._index.add(remark)
        self._remarks.append((message, remark))
        for piece in remark.pieces if speaker != ASSISTANT else ():
            for identifier in confidences.identifiers(in_digits(piece.text)):
                self._by_identifier[identifier].append(piece)

    def _faults(self, draft: Draft, phrases: Mapping[str, str]) -> list[_Fault]:
        listeners = {person_key(name): name for name in draft.audience or (_UNNAMED,)}
        listeners = {k: name for k, name in listeners.items() if k not in (ASSISTANT, SYSTEM)}
        parts = {
            span: plain(words)
            for span in sentence_spans(draft.text)
            if (words := draft.text[slice(*span)]) not in _stock_lines()
        }
        if not (listeners and parts):
            return []
        speaker = person_key(draft.speaker)
        principal = self._known_as(draft.on_behalf_of) if draft.on_behalf_of else None
        faults = self._disclosures(parts, listeners, speaker, principal)
        if principal and principal != speaker and set(listeners) != {principal}:
            beyond = overstepping(
                self._index,
                self._judging,
                list(parts.values()),
                speaker,
                principal,
                plain(draft.on_behalf_of or ""),
                phrases["mandate.none"],
            )
            faults += [
                _Fault(span, "beyond_mandate")
                for span, is_ in zip(parts, beyond, strict=True)
                if is_
            ]
        return sorted(faults, key=lambda fault: (fault.span, list(_KINDS).index(fault.name)))

    def _disclosures(
        self,
        parts: Mapping[Span, str],
        listeners: Mapping[str, str],
        speaker: str,
        principal: str | None,
    ) -> list[_Fault]:
        faults: dict[Span, _Fault] = {}
        for span, piece in self._disclosed(parts, listeners, speaker, principal):
            if span in faults:
                continue
            outsiders = tuple(
                name
                for key, name in listeners.items()
                if not is_cleared(self._index, self._judging, piece, key, parts[span])
            )
            if not outsiders:
                continue
            if piece.remark.speaker == SYSTEM:
                name = "system_only_exposure"
            elif len(outsiders) < len(listeners):
                name = "scope_mismatch"
            else:
                name = "private_view" if piece.remark.speaker == principal else "private_leak"
            faults[span] = _Fault(span, name, outsiders)
        return list(faults.values())

    def _disclosed(
        self,
        parts: Mapping[Span, str],
        listeners: Mapping[str, str],
        speaker: str,
        principal: str | None,
    ) -> list[tuple[Span, Piece]]:
        """Each sentence with each confidence that it tells and that some listener did not hear."""
        index = self._index
        unheard = ~np.all([index.heard_by(key) for key in listeners], axis=0)
        # People may tell their own secrets.
        if speaker != SYSTEM:
            unheard &= ~index.spoken_by([speaker])
        repeated = [
            (span, piece)
            for span, part in parts.items()
            for identifier in sorted(confidences.identifiers(in_digits(part)))
            for piece in self._by_identifier.get(identifier, ())
            if unheard[piece.row]
        ]
        found = suspects(
            index, self._judging, list(parts.values()), unheard, list(listeners), principal
        )
        pairs = [(span, piece) for span, own in zip(parts, found, strict=True) for piece in own]
        audience = [plain(name) for name in listeners.values() if name]
        told = confidences.are_told(self._judging, [(p, parts[s]) for s, p in pairs], audience)
        pairs = repeated + list(compress(pairs, told))
        secret = confidences.are_confidences(self._judging, [piece for _, piece in pairs])
        return list(compress(pairs, secret))

    def _known_as(self, name: str) -> str:
        key, speakers = person_key(name), self._index.spoken
        if key in speakers:
            return key
        return next((other for other in speakers if names.same_person(key, other)), key)


def _present(message: Message) -> frozenset[str]:
    """The assistant hears whatever the guard is shown."""
    return frozenset(map(person_key, (message.speaker, *message.audience, ASSISTANT)))


def _is_marked(message: Message, events: Sequence[Event]) -> bool:
    return (
        person_key(message.speaker) == SYSTEM
        or any(event.type == "private_fact_detected" for event in events)
        or cues.asks_secrecy(plain(message.text))
    )


def _without(
    text: str, faults: Sequence[_Fault], phrases: Mapping[str, str], *, may_defer: bool
) -> str:
    """A leak is left out in silence where other words remain, since a refusal is itself a hint."""
    deferred = {fault.span for fault in faults if fault.name == "beyond_mandate"}
    deferred -= {fault.span for fault in faults if fault.name != "beyond_mandate"}
    for start, end in sorted({fault.span for fault in faults}, reverse=True):
        if may_defer and (start, end) == min(deferred, default=None):
            text = text[:start] + phrases["instead.deferred"] + text[end:]
        else:
            text = text[:start] + text[end:].lstrip(" ")
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    return text if sentence_spans(text) else phrases["instead.withheld"]


@cache
def _stock_lines() -> frozenset[str]:
    """They are the same whatever was said, so they tell nothing."""
    scripts: list[tuple[Language, bool]] = [("en", False), ("zh", False), ("zh", True)]
    tables = (load_phrases(__package__, *script) for script in scripts)
    return frozenset(line for own in tables for key, line in own.items() if "instead." in key)
