"""The clauses that lay a rule or a cost on someone, found by their words alone."""

import re
from dataclasses import dataclass

from folkmoot.casting import catalogue
from folkmoot.casting.catalogue import GroupEntry
from folkmoot.casting.segments import OWED
from folkmoot.casting.statements.acts import acts, cues_in
from folkmoot.casting.statements.parts import clauses_of, sentences_of
from folkmoot.core.language import to_simplified
from folkmoot.core.roles.appraiser import RULES, Act
from folkmoot.core.statement import Document
from folkmoot.worlds.platforms.scenario import Scenario

IMPOSITIONS: tuple[Act, ...] = ("burden", *RULES)
_NUMBERED = re.compile(
    r"第[\d一二三四五六七八九十百]+[条條]|[一二三四五六七八九十]+、|"
    r"(?:article|section|clause|rule|§) ?\d|\(?\d+[.)、](?!\d+[^\d. ])",
    re.IGNORECASE,
)
# Both assumed. A news story also tells of bans and fines, but among much else.
_LEAST_NUMBERED = 3
_LEAST_SHARE = 0.4


@dataclass(frozen=True)
class Imposition:
    act: Act
    subject: str
    """The words that say on whom it falls. There may be none."""


def makes_rules(scenario: Scenario) -> bool:
    """From an organisation in trouble, "you must not use it" is a warning, and no ban."""
    return not any(concern.id in OWED for concern in scenario.concerns)


def impositions_in(text: str) -> list[Imposition]:
    found = []
    for clause in (clause for sentence in sentences_of(text) for clause in clauses_of(sentence)):
        cues = cues_in(clause)
        for act in (act for act in IMPOSITIONS if cues.get(act, 0) > 0):
            for cue in acts()[act].words.find(clause)[:1]:
                # "Borne by tenants" holds its subject, and in "to protect residents, dogs must
                # not…" the residents are none.
                before = re.split("[,，;；:：]", to_simplified(clause)[: cue.start()])[-1]
                found.append(Imposition(act, before + cue[0]))
    return found


def groups_named(subject: str) -> list[list[GroupEntry]]:
    """For each name in it, the groups that it may mean, the likeliest first."""
    named: dict[tuple[int, int], list[GroupEntry]] = {}
    for group in sorted(catalogue.groups().values(), key=lambda group: not group.everyday):
        if not any(concern.id in OWED for concern in group.concerns):
            for match in group.words.find(subject):
                named.setdefault(match.span(), []).append(group)
    # "Delivery riders" are not also the riders of a bus.
    return [
        groups
        for (start, end), groups in named.items()
        if not any(s <= start and end <= e and e - s > end - start for s, e in named)
    ]


def is_policy_draft(document: Document) -> bool:
    """Whether it lays down rules itself, and does not merely report them."""
    texts = [passage.text for passage in document.passages]
    rules = sum(bool(impositions_in(text)) for text in texts)
    if sum(bool(_NUMBERED.match(text)) for text in texts) >= _LEAST_NUMBERED:
        return rules >= 1
    return rules >= max(2, _LEAST_SHARE * len(texts))
