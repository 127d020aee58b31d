"""The tasks that need new words, by a chat model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from folkmoot.core.graph import EntityType, Kind
from folkmoot.core.language import Language, detect_language
from folkmoot.core.tasks import AffectedGroup, LineBrief, Link, NamedText
from folkmoot.models.chat import schemas
from folkmoot.models.chat.asking import Asker
from folkmoot.models.chat.exchange import Schema
from folkmoot.models.chat.judge import STANCES
from folkmoot.models.chat.parsing import read_choice, read_records
from folkmoot.models.chat.task import DATA_TOKENS, Answer, Task, clip, estimate_tokens
from folkmoot.models.chat.wording import checked_wording

_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
# The model picks a word, and these are the numbers that the words stand for (assumed).
_SIZES = {"tiny": 1.0, "small": 2.0, "medium": 4.0, "large": 8.0}
_LEANINGS = dict(zip(STANCES, (0.8, 0.4, 0.0, -0.4, -0.8), strict=True))
# Lengths in characters.
_LONGEST_SENTENCE = 200
_LONGEST_POST = 280
_LONGEST_DESCRIPTION = 120
_GROUP_WORDS = {"name": 60, "concern": 40, "want": 100, "fear": 100}
_MOST_TYPES = 8
_MOST_GROUPS = 8
_MOST_LINKS = 6


@dataclass(frozen=True)
class _Matter:
    """A question or a proposal, with the first passages that fit beside it."""

    subject: str
    passages: tuple[str, ...]
    language: Language

    @property
    def text(self) -> str:
        return "\n".join((self.subject, *self.passages))


class ChatWriter:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker

    def state_proposal(
        self, question: str, passages: Sequence[str], language: Language
    ) -> str | None:
        return self._consider(_PROPOSAL, question, passages, language)

    def suggest_types(self, question: str, passages: Sequence[str]) -> list[EntityType] | None:
        return self._consider(_TYPES, question, passages, detect_language(question))

    def suggest_groups(
        self, proposal: str, passages: Sequence[str], language: Language
    ) -> list[AffectedGroup] | None:
        return self._consider(_GROUPS, proposal, passages, language)

    def find_links(
        self, texts: Sequence[NamedText], types: Sequence[str]
    ) -> list[list[Link] | None]:
        linkable = {
            named: replace(named, text=clip(named.text))
            for named in texts
            if types and len(set(named.names)) > 1
        }
        links = self._asker.answer(_links_task(types), list(linkable.values()))
        return [links.get(linkable[named]) if named in linkable else [] for named in texts]

    def word_lines(self, briefs: Sequence[LineBrief], language: Language) -> list[str | None]:
        lines = self._asker.answer(_lines_task(language), briefs)
        return [lines.get(brief) for brief in briefs]

    def _consider(
        self, task: Task[_Matter, Answer], subject: str, passages: Sequence[str], language: Language
    ) -> Answer | None:
        subject = clip(subject, 300)
        room = DATA_TOKENS - estimate_tokens(subject)
        shown = []
        for passage in map(clip, passages):
            room -= estimate_tokens(passage) + 1
            if room < 0:
                break
            shown.append(passage)
        matter = _Matter(subject, tuple(shown), language)
        return self._asker.answer(task, [matter]).get(matter)


def _present_matter(subject: str, matters: Mapping[str, _Matter]) -> dict[str, Any]:
    (matter,) = matters.values()
    return {"passages": matter.passages, subject: matter.subject}


def _read_proposal(matter: _Matter, answer: object) -> str | None:
    proposal = checked_wording(answer, matter.text, matter.language, _LONGEST_SENTENCE)
    return None if proposal is None or proposal.endswith(("?", "？")) else proposal


def _read_types(_: _Matter, answer: object) -> list[EntityType] | None:
    records = read_records(answer, ("name", "kind", "description"))
    if records is None:
        return None
    types: dict[str, EntityType] = {}
    for label, kind, description in records:
        name = "_".join(re.findall(r"[^\W_]+", label.casefold()))
        is_new = 1 < len(name) <= 40 and name not in _KINDS
        if is_new and kind in _KINDS and description.isprintable():
            if len(description) >= _LONGEST_DESCRIPTION:
                description = description[:_LONGEST_DESCRIPTION] + "…"
            types.setdefault(name, EntityType(name, _KINDS[kind], description))
    return list(types.values())[:_MOST_TYPES]


def _read_groups(matter: _Matter, answer: object) -> list[AffectedGroup] | None:
    groups: dict[str, AffectedGroup] = {}
    for *written, size, leaning in read_records(answer, (*_GROUP_WORDS, "size", "leaning")) or []:
        name, concern, want, fear = (
            checked_wording(words, matter.text, matter.language, longest)
            for words, longest in zip(written, _GROUP_WORDS.values(), strict=True)
        )
        weight = _SIZES.get(read_choice(size, list(_SIZES)) or "")
        lean = _LEANINGS.get(read_choice(leaning, STANCES) or "")
        if name and concern and want and fear and want != fear and weight and lean is not None:
            group = AffectedGroup(name, concern, want, fear, weight, lean)
            groups.setdefault(name.casefold(), group)
    return list(groups.values())[:_MOST_GROUPS] if len(groups) > 1 else None


def _links_task(types: Sequence[str]) -> Task[NamedText, list[Link]]:
    def schema(named: NamedText) -> Schema:
        name = schemas.choice(named.names)
        link = schemas.record({"source": name, "type": schemas.choice(types), "target": name})
        return schemas.array(link, min(len(named.names), _MOST_LINKS))

    def read(named: NamedText, answer: object) -> list[Link] | None:
        records = read_records(answer, ("source", "target", "type"))
        if records is None:
            return None
        offered = {" ".join(name.split()): name for name in named.names}
        return [
            Link(offered[source], offered[target], relation)
            for source, target, relation in dict.fromkeys(records)
            if source != target and source in offered and target in offered and relation in types
        ]

    return Task(
        name="find_links",
        activity="Finding relations",
        language=lambda named: detect_language(named.text),
        present=lambda texts: {
            "types": list(types),
            "texts": {key: {"text": own.text, "names": own.names} for key, own in texts.items()},
        },
        schema=schema,
        read=read,
        batch_size=8,
    )


def _lines_task(language: Language) -> Task[LineBrief, str]:
    def present(brief: LineBrief) -> dict[str, str]:
        return {
            "speaker": brief.speaker,
            "persona": clip(brief.persona, 200),
            "proposal": clip(brief.proposal, 200),
            "stance": min(_LEANINGS, key=lambda word: abs(_LEANINGS[word] - brief.stance)),
            "move": brief.move,
            "point": clip(brief.point),
        }

    def read(brief: LineBrief, answer: object) -> str | None:
        given = "\n".join((brief.speaker, brief.persona, brief.proposal, brief.point))
        return checked_wording(answer, given, language, _LONGEST_POST)

    return Task(
        name="word_lines",
        activity="Wording posts",
        language=lambda _: language,
        present=lambda briefs: {"briefs": {key: present(own) for key, own in briefs.items()}},
        schema=lambda _: schemas.string(_LONGEST_POST, 10),
        read=read,
        batch_size=6,
        temperature=0.7,
    )


_PROPOSAL: Task[_Matter, str] = Task(
    name="state_proposal",
    activity="Stating the proposal",
    language=lambda matter: matter.language,
    present=lambda matters: _present_matter("question", matters),
    schema=lambda _: schemas.string(_LONGEST_SENTENCE, 6),
    read=_read_proposal,
    field="proposal",
)
_TYPE = schemas.record(
    {
        "name": schemas.string(30),
        "kind": schemas.choice(_KINDS),
        "description": schemas.string(_LONGEST_DESCRIPTION),
    }
)
_TYPES: Task[_Matter, list[EntityType]] = Task(
    name="suggest_types",
    activity="Suggesting types",
    language=lambda matter: matter.language,
    present=lambda matters: _present_matter("question", matters),
    schema=lambda _: schemas.array(_TYPE, _MOST_TYPES),
    read=_read_types,
    field="types",
)
_GROUP = schemas.record(
    {
        **{name: schemas.string(longest) for name, longest in _GROUP_WORDS.items()},
        "size": schemas.choice(_SIZES),
        "leaning": schemas.choice(_LEANINGS),
    }
)
_GROUPS: Task[_Matter, list[AffectedGroup]] = Task(
    name="suggest_groups",
    activity="Finding who is affected",
    language=lambda matter: matter.language,
    present=lambda matters: _present_matter("proposal", matters),
    schema=lambda _: schemas.array(_GROUP, _MOST_GROUPS, 3),
    read=_read_groups,
    field="groups",
)
